"""Starting a battle, passing its turns, and ending it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from voidsail import clock
from voidsail.battle import boarding, gathering, harm, turns
from voidsail.battle.fight import Fight
from voidsail.battle.turns import Entry
from voidsail.captain.play import play_turn
from voidsail.commands.base import Command
from voidsail.commands.battle.sides import identify, listed
from voidsail.commands.request import Arg
from voidsail.commands.voyage.advance import RunClock
from voidsail.errors import Refusal, quoted
from voidsail.events.battle import BattleClosed, BattleStarted, MeleeEnded, MeleeFought
from voidsail.events.prizes import Boarded
from voidsail.events.voyage import HoveTo, Resumed
from voidsail.model.battle import Hex
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.rules.combat.hexes import parse_facing, parse_hex
from voidsail.text.message import message
from voidsail.text.names import Label, clean_name, find, fold
from voidsail.world.world import World

NO_BATTLE = message("there is no battle; start one[[, as in: voidsail battle start Monarch Shrike]]")
DECIDED = message("the battle is over; `battle end` puts it away, and `undo` goes back")
WhoseTurn = Annotated[str | None, Arg("Refuse unless it is this ship's turn.", kind="ship")]


def opened(world: World) -> Fight:
    """The battle, with all that other commands have done to its ships since. That may have decided it."""
    if world.state.battle is None:
        raise Refusal(NO_BATTLE)
    if world.state.battle.over:
        raise Refusal(DECIDED)
    fight = Fight(world, world.state.battle)
    fight.settle()
    return fight


def fighter(fight: Fight, name: str) -> int:
    ships = fight.world.ships
    try:
        return find(
            name, (Label(fight.name(one), one) for one in fight.fighters), "ship in this battle called"
        ).id
    except Refusal:
        if other := next((ship for ship in ships.values() if fold(ship.name) == fold(name)), None):
            raise Refusal(
                message("{} is not in this battle; `battle show` lists those that are", other.name)
            ) from None
        raise


def ships_named(fight: Fight, names: Iterable[str]) -> tuple[int, ...]:
    """Each name is a side's, or else a ship's."""
    found = []
    for name in names:
        side = [one.ship for one in fight.fighters.values() if fold(one.side) == fold(name)]
        found += side or [fighter(fight, name)]
    return tuple(found)


def check_turn(fight: Fight, name: str | None) -> None:
    if name is not None and fight.turn and (ship := fighter(fight, name)) != fight.turn.ship:
        raise Refusal(
            message(
                "it is the turn of {}, not {}; see `battle next`",
                fight.name(fight.turn.ship),
                fight.name(ship),
            )
        )


def in_turn(world: World, name: str | None) -> Fight:
    """The battle, at a turn in which a ship can act."""
    fight = opened(world)
    if fight.over:
        raise Refusal(DECIDED)
    if fight.turn is None or fight.fighters[fight.turn.ship].out:
        raise Refusal(message("no ship can act just now; `battle next` goes on to the next turn"))
    check_turn(fight, name)
    return fight


def strike(world: World, ship: Ship, amount: int, kind: str | None, rule: str, *, threshold: bool) -> None:
    """Damage from outside the battle's own rules, such as a spell, to a ship that is fighting."""
    assert world.state.battle
    fight = Fight(world, world.state.battle)
    harm.damage(fight, ship.id, amount, kind, rule, threshold=threshold)
    fight.save()


class PlayOn(Command, frozen=True):
    """The part of a command that goes on to the next turn, and has the captain play those of some ships."""

    words = "battle play-on"
    internal = True

    ships: tuple[int, ...]
    last_round: int | None = None

    def run(self, world: World) -> None:
        self.play(opened(world))

    def play(self, fight: Fight, heard: int | None = None) -> None:
        """It stops for a player character's peril, among the events from `heard` on."""
        world = fight.world
        since = len(world.events) if heard is None else heard

        def alarmed() -> bool:
            nonlocal since
            world.stopped = world.stopped or clock.stopping(world, world.events[since:], through=True)
            boarders = (e for e in world.events[since:] if e.is_a(Boarded) and e.facts["table"])
            world.stopped, since = world.stopped or next(boarders, None), len(world.events)
            return world.stopped is not None

        while not (alarmed() or fight.over):
            fight.save()
            world.bookmark(self)
            if fight.turn is None:
                turns.next_turn(fight, self)
            elif fight.turn.ship in self.ships and fight.round <= (self.last_round or fight.round):
                play_turn(fight, alarmed)
            else:
                break
        fight.save()


def _automatic(fight: Fight) -> tuple[int, ...]:
    return tuple(one.ship for one in fight.fighters.values() if one.auto)


def parse_place(text: str) -> tuple[Hex, int | None]:
    """A hex, and its facing if it has one."""
    where, _, last = text.replace(",", " ").rpartition(" ")
    faces = bool(where) and last[:1].isalpha()
    return parse_hex(where if faces else text), parse_facing(last) if faces else None


def _pair(text: str, form: str) -> tuple[str, str]:
    left, equals, right = (part.strip() for part in text.partition("="))
    if not (left and equals and right):
        raise Refusal(f"cannot read {quoted(text)}; write it like {form}")
    return left, right


class StartBattle(Command, frozen=True):
    """Start a battle and roll initiative. Each ship is its own side, unless --side says otherwise.

    With one side named, the party's ship is the other. The ships are brought to where it is. A hull's
    name that no ship has makes a new ship, and one with no crew at all gets a trained one.
    """

    words = "battle start"
    example = "battle start Monarch Shrike --auto Shrike"

    ships: Annotated[
        tuple[str, ...], Arg("Ships, hulls, monsters or their kinds.", positional=True, kind="ship")
    ] = ()
    side: Annotated[tuple[str, ...], Arg('A side and its ships, as in "Pirates=Shrike,Magpie".')] = ()
    at: Annotated[tuple[str, ...], Arg('A ship\'s hex, and its facing if you like: "Shrike=22,18,SW".')] = ()
    auto: Annotated[tuple[str, ...], Arg("A ship or side whose turns the captain plays.", kind="ship")] = ()

    def _sides(self, world: World) -> list[tuple[Ship | Creature | str, str | None]]:
        loose = identify(world, self.ships)
        found: list[tuple[Ship | Creature | str, str | None]] = [(one, None) for one in loose]
        spellings: dict[str, str] = {}
        for text in self.side:
            side, names = _pair(text, '"Pirates=Shrike,Magpie"')
            side = spellings.setdefault(fold(side), clean_name(side))
            for one in identify(world, listed(world, names)):
                if (one, None) in found:
                    found[found.index((one, None))] = one, side
                elif not isinstance(one, str) and any(one == other for other, _ in found):
                    raise Refusal(message("{} is on two sides; name it in one --side", one.name))
                else:
                    found.append((one, side))
        return found

    def run(self, world: World) -> None:
        if world.state.battle and not world.state.battle.over:
            raise Refusal(message("a battle is under way; `battle show` shows it, and `battle end` ends it"))
        sides = self._sides(world)
        party = world.party_ship
        if (
            party
            and len({side or index for index, (_, side) in enumerate(sides)}) == 1
            and party not in (one for one, _ in sides)
        ):
            sides.insert(0, (identify(world, [party.name])[0], None))
        self.between(world, sides)

    def between(self, world: World, sides: list[tuple[Ship | Creature | str, str | None]]) -> None:
        ships = gathering.gather(world, [one for one, _ in sides])
        entries = {
            ship.id: Entry(ship.id, side or ship.name) for ship, (_, side) in zip(ships, sides, strict=True)
        }
        if len({entry.side for entry in entries.values()}) < 2:
            raise Refusal(
                message("a battle needs two sides[[, as in: voidsail battle start Monarch Shrike]]")
            )
        for text in self.at:
            name, place = _pair(text, '"Shrike=22,18,SW"')
            ship, (spot, facing) = find(name, ships, "ship in this battle called").id, parse_place(place)
            entries[ship] = replace(entries[ship], hex=spot, facing=facing)
        fight = turns.line_up(world, list(entries.values()))
        for ship in ships_named(fight, self.auto):
            fight.change(ship, auto=True)
        fight.seen(None, BattleStarted(ships=", ".join(ship.name for ship in ships)), "combat.start")
        turns.roll_initiative(fight)
        PlayOn(_automatic(fight)).play(fight)


class NextTurn(Command, frozen=True):
    """End this ship's turn. After the last ship's, the clock runs a round."""

    words = "battle next"
    example = "battle next"

    ship: WhoseTurn = None
    manual: Annotated[tuple[str, ...], Arg("A ship or side to take back from the captain.", kind="ship")] = ()

    def run(self, world: World) -> None:
        fight = opened(world)
        check_turn(fight, self.ship)
        # A turn of the captain's that was interrupted is finished, not lost.
        if fight.turn and not fight.fighters[fight.turn.ship].auto:
            turns.end_turn(fight)
        for ship in ships_named(fight, self.manual):
            fight.change(ship, auto=False)
        PlayOn(_automatic(fight)).play(fight)


class AutoBattle(Command, frozen=True):
    """Let the captain play: every ship to the end, or the ships named until it is another's turn.

    It stops when a player character is in peril. It never spends spell slots or ki.
    """

    words = "battle auto"
    example = "battle auto Shrike"

    ships: Annotated[
        tuple[str, ...], Arg("The ships or sides to play; all if left out.", positional=True, kind="ship")
    ] = ()
    turn: Annotated[bool, Arg("Play just the rest of this turn.")] = False
    rounds: Annotated[int | None, Arg("Play this many rounds, counting this one.", range=(1, 1_000))] = None

    def run(self, world: World) -> None:
        fight, heard = opened(world), len(world.events)
        if self.turn and self.rounds:
            raise Refusal(message("give --turn or --rounds, not both"))
        named = ships_named(fight, self.ships)
        if named and fight.turn and fight.turn.ship not in (*named, *_automatic(fight)):
            check_turn(fight, fight.name(named[0]))
        if self.turn and fight.turn:
            play_turn(fight, lambda: clock.stopping(world, world.events[heard:], through=True) is not None)
        ships = () if self.turn else named or tuple(fight.fighters)
        PlayOn((*ships, *_automatic(fight)), self.rounds and fight.round + self.rounds - 1).play(fight, heard)


class Melee(Command, frozen=True):
    """Run the clock for boarding, which is fought at the table between grappled ships.

    Until it ends, no death save is rolled for a player character. Enter the results with `crew hurt` and
    `crew set`.
    """

    words = "battle melee"
    example = "battle melee --rounds 3"

    rounds: Annotated[
        int | None, Arg("How many rounds of six seconds; one if left out.", range=(0, 1_000))
    ] = None
    roll: Annotated[
        bool, Arg("Roll the fight between the hands for those rounds, or until a side yields.")
    ] = False
    end: Annotated[bool, Arg("The hand-to-hand fighting is over.")] = False

    def run(self, world: World) -> None:
        fight = opened(world)
        if fight.over:
            raise Refusal(DECIDED)
        ships = [world.ships[one.ship] for one in fight.fighters.values() if one.grappled]
        if self.end and (self.rounds or not any(ship.melee for ship in ships)):
            raise Refusal(
                message("--end stops a melee that is under way, and takes no --rounds; see `battle show`")
            )
        if not ships:
            raise Refusal(message("no ships are grappled; move next to one, and then `battle act grapple`"))
        for ship in ships:
            world.put(replace(ship, melee=not self.end))
        rounds = 0 if self.end else 1 if self.rounds is None else self.rounds
        names = ", ".join(ship.name for ship in ships)
        fight.seen(
            None, (MeleeEnded if self.end else MeleeFought)(ships=names, rounds=rounds), "combat.board"
        )
        fight.save()
        if self.roll:
            self._roll(fight, rounds)
        else:
            RunClock(world.now + rounds * fight.rules.board.round, through=True).run(world)
        fight.settle()
        fight.save()

    def _roll(self, fight: Fight, rounds: int) -> None:
        world = fight.world
        if self.end or not boarding.melees(fight):
            raise Refusal(message("--roll is for a melee that goes on between enemies; see `battle show`"))
        for _ in range(rounds):
            if fight.over or world.stopped or not boarding.fight_round(fight):
                return
            fight.save()
            clock.run(world, world.now + fight.rules.board.round, through=True)
            fight.settle()


class Surrender(Command, frozen=True):
    """A ship strikes its colours, and is captured. `ship take` makes it a prize.

    With none named, it is the one whose turn it is.
    """

    words = "battle surrender"
    example = "battle surrender Shrike --to Monarch"

    ship: Annotated[
        str | None,
        Arg("The ship that gives up.", positional=True, kind="ship", form="required"),
    ] = None
    to: Annotated[str | None, Arg("Its captor; the nearest enemy if left out.", kind="ship")] = None

    def run(self, world: World) -> None:
        fight = opened(world) if self.ship else in_turn(world, None)
        ship = fighter(fight, self.ship) if self.ship else fight.acting.ship
        if fight.over or fight.fighters[ship].out not in (None, "silent"):
            raise Refusal(DECIDED if fight.over else f"{fight.name(ship)} is out of the battle already")
        captor = fighter(fight, self.to) if self.to else None
        if captor and fight.fighters[captor] not in fight.enemies(ship):
            raise Refusal(f"{fight.name(captor)} is not an enemy that is still fighting; name one that is")
        turns.surrender(fight, ship, captor)
        if fight.turn and fight.turn.ship == ship:
            turns.end_turn(fight)
            PlayOn(_automatic(fight)).play(fight)
        fight.save()


class EndBattle(Command, frozen=True):
    """End the battle, or put away one that is decided. Its damage lasts, and voyages go on.

    A ship stays hove to while it is grappled or has someone overboard.
    """

    words = "battle end"
    example = "battle end"

    def run(self, world: World) -> None:
        if world.state.battle is None:
            raise Refusal(NO_BATTLE)
        fight = Fight(world, world.state.battle)
        fight.settle()
        if not fight.over:
            fight.finish(None, "ended")
        elif world.state.battle.over:
            fight.seen(None, BattleClosed(), "combat.end")
        world.update(battle=None)
        for one in fight.fighters.values():
            if one.out == "fled" and not fight.is_ship(one.ship):
                world.amend(world.creatures[one.ship], offstage=True)
        for ship in [world.ships[one] for one in fight.fighters if fight.is_ship(one)]:
            if ship.held and ship.course and not (ship.wrecked or ship.leader):
                adrift = any(one.drift and not one.vitals.dead for one in world.crew(ship))
                stays = adrift or len(world.joined(ship)) > 1 or fight.fighters[ship.id].out == "surrendered"
                world.put(replace(ship, held=stays))
                world.note(ship, (HoveTo if stays else Resumed)(), "travel.hold")
