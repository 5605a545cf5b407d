"""Starting a melee, joining it and leaving it."""

from collections.abc import Sequence
from typing import Annotated

from voidsail.battle.melee import ending, entering
from voidsail.battle.melee.fray import is_standing, say_names
from voidsail.commands.base import Command
from voidsail.commands.melee.finding import (
    Boarders,
    Count,
    Quality,
    entrants,
    in_melee,
    new_boarders,
    open_fray,
    require_together,
    side_called,
)
from voidsail.commands.melee.turns import MeleeOn
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.battle.melee import LeavesMelee
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.text.message import message
from voidsail.text.names import clean_name
from voidsail.world.world import World

Sides = dict[str, list[Creature]]
_NOBODY = message(
    "there is nobody to fight; grapple or `ship join` a ship, or name the enemy with --against or --boarders"
)


def _crews_that_touch(world: World, ship: Ship) -> Sides:
    sides: Sides = {}
    touching = [ship, *(other for other in world.joined(ship) if other.id != ship.id and not other.offstage)]
    for key, side in entering.sides_of_ships(world, touching).items():
        sides.setdefault(side, []).extend(entering.crew_of(world, world.ships[key]))
    return sides


def _unnamed_sides(world: World) -> Sides:
    """The crews of the first ships that touch an enemy, beginning with the party's."""
    for ship in sorted(world.onstage(), key=lambda ship: not world.of_party(ship)):
        if len(sides := _crews_that_touch(world, ship)) > 1:
            manned = {name: side for name, side in sides.items() if any(map(is_standing, side))}
            return manned if len(manned) > 1 else sides
    raise Refusal(_NOBODY)


def _crews_against(world: World, own: Sequence[Creature]) -> list[Creature]:
    """The enemy crews that touch the ship of the first of `own` who has a ship."""
    if (ship := next(filter(None, map(world.ship_of, own)), None)) is None:
        return []
    sides = _crews_that_touch(world, ship).values()
    return [hand for side in sides if all(other.ship != ship.id for other in side) for hand in side]


class StartMelee(Command, frozen=True):
    """Start a fight hand to hand, and roll initiative.

    With nobody named, the sides are the fit crews of the ships that touch. With only the enemy named, the
    party's people on the spot fight them.
    """

    words = "melee start"
    example = "melee start --boarders Pirate --count 6"

    who: Annotated[
        tuple[str, ...],
        Arg("One side: creatures, groups, or ships for their crews.", positional=True, kind="creature"),
    ] = ()
    against: Annotated[
        tuple[str, ...],
        Arg("The other side: creatures, monsters, or ships for their crews.", kind="creature"),
    ] = ()
    boarders: Boarders = None
    count: Count = None
    quality: Quality = None

    def _named_sides(self, world: World, boarders: Sequence[Creature]) -> Sides:
        own, enemies = entrants(world, self.who), [*entrants(world, self.against), *boarders]
        against = {enemy.id for enemy in enemies}
        if both := [creature for creature in own if creature.id in against]:
            raise Refusal(f"{both[0].name} is named on both sides; name each creature on one")
        if not own:
            there = entering.party_on_the_spot(world, enemies, world.party_ship)
            own = [creature for creature in there if creature.id not in against]
        enemies = enemies or [creature for creature in _crews_against(world, own) if creature not in own]
        if not enemies:
            raise Refusal(_NOBODY)
        if not own:
            raise Refusal("nobody of the party is there to fight; name who does")
        return entering.two_sides(world, own, enemies)

    def run(self, world: World) -> None:
        if world.state.melee:
            raise Refusal(message("a melee is under way; `melee join` adds to it, and `melee end` ends it"))
        boarders = new_boarders(world, self.boarders, self.count, self.quality)
        named = self.who or self.against or boarders
        sides = self._named_sides(world, boarders) if named else _unnamed_sides(world)
        for name, side in sides.items():
            if not any(map(is_standing, side)):
                raise Refusal(f"nobody on the side of {name} can fight")
        require_together(world, [creature for side in sides.values() for creature in side])
        MeleeOn().play(entering.begin(world, sides, boarders))


class JoinMelee(Command, frozen=True):
    """Bring creatures or monsters into the melee, and roll their initiative.

    Unless --side says otherwise, the party's own join the party, and anyone else joins its enemies.
    """

    words = "melee join"
    example = "melee join --boarders Pirate --count 3"

    who: Annotated[
        tuple[str, ...],
        Arg("Creatures, monsters, or ships for their crews.", positional=True, kind="creature"),
    ] = ()
    side: Annotated[str | None, Arg("The side that they join, or anyone who is on it.")] = None
    boarders: Boarders = None
    count: Count = None
    quality: Quality = None

    def run(self, world: World) -> None:
        fray = open_fray(world)
        named = entrants(world, self.who)
        boarders = new_boarders(world, self.boarders, self.count, self.quality)
        if not (named or boarders):
            raise Refusal(message("say who joins[[, as in: voidsail melee join Pip]], or give --boarders"))
        if not (newcomers := [new for new in (*named, *boarders) if new.id not in fray.melee.sides]):
            raise Refusal(f"{named[0].name} is in the melee already")
        require_together(world, [*fray.everyone(), *newcomers])
        chosen = side_called(fray, clean_name(self.side)) if self.side else None
        sides: Sides = {}
        for creature in newcomers:
            sides.setdefault(chosen or entering.usual_side(fray, [creature]), []).append(creature)
        for side, own in sides.items():
            entering.join(fray, own, side, [creature for creature in own if creature in boarders])


class LeaveMelee(Command, frozen=True):
    """Take creatures out of the melee, as when they run or go below. Boarders who leave are gone for good."""

    words = "melee leave"
    example = "melee leave Pip"

    who: Annotated[tuple[str, ...], Arg("Creatures or groups.", positional=True, kind="creature")]

    def run(self, world: World) -> None:
        fray = open_fray(world)
        leaving, had_turn = in_melee(fray, self.who), fray.acting is not None
        fray.tell(LeavesMelee(say_names(leaving)), entering.SIDES, leaving)
        ending.send_off(fray, leaving)
        ending.take_stock(fray)
        if had_turn:
            MeleeOn().play(fray)


class EndMelee(Command, frozen=True):
    """End the melee. Wounds last, and the battle or the voyage goes on.

    With no --loser, nobody has won: boarders are gone, and no ship is captured.
    """

    words = "melee end"
    example = "melee end --loser Pirate"

    loser: Annotated[str | None, Arg("The side that gives up, or anyone who is on it.")] = None

    def run(self, world: World) -> None:
        fray = open_fray(world)
        if self.loser is None:
            ending.finish(fray, None)
        else:
            ending.lose(fray, side_called(fray, self.loser), yielded=True)
            ending.take_stock(fray)
