"""Passing a battle's turns, and letting the captain play them."""

from typing import Annotated

from voidsail import clock
from voidsail.battle import turns
from voidsail.battle.fight import Fight
from voidsail.battle.melee.fray import holds_the_ships, is_engaged
from voidsail.commands.base import Command
from voidsail.commands.battle.fights import WhoseTurn, check_turn, open_fight, refuse_in_melee, ships_named
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.battle.prizes import Boarded
from voidsail.text.message import message
from voidsail.world.world import TrialPassed, World


class PlayOn(Command, frozen=True):
    """Go on to the next turn, and let the automatic captain play the turns of `ships`."""

    words = "battle play-on"
    internal = True

    ships: tuple[int, ...]
    last_round: int | None = None

    def run(self, world: World) -> None:
        self.play(open_fight(world))

    def play(self, fight: Fight, first_event: int | None = None) -> None:
        """Play on, stopping if an event from index `first_event` on puts a player character in peril."""
        if (world := fight.world).on_trial:
            raise TrialPassed  # a trial only asks whether the command is allowed, and by now it is
        since = len(world.events) if first_event is None else first_event

        def must_stop() -> bool:
            nonlocal since
            world.stopped = world.stopped or clock.stopping_event(world, world.events[since:], through=True)
            # A boarding that a player character is in is fought at the table, so it stops play too.
            boarders = (new for new in world.events[since:] if (sent := new.read(Boarded)) and sent.table)
            world.stopped, since = world.stopped or next(boarders, None), len(world.events)
            return world.stopped is not None

        while not (must_stop() or fight.over):
            fight.save()
            world.bookmark(self)
            if holds_the_ships(fight):
                break
            if fight.turn is None:
                turns.next_turn(fight, self, self.ships)
            elif is_engaged(fight, fight.turn.ship):
                turns.end_turn(fight)
            elif fight.turn.ship in self.ships and fight.round <= (self.last_round or fight.round):
                # A turn that the table plays needs none of the captain's code.
                from voidsail.captain.play import play_turn

                play_turn(fight, must_stop)
            else:
                break
        fight.save()


def ships_on_auto(fight: Fight) -> tuple[int, ...]:
    return tuple(fighter.ship for fighter in fight.fighters.values() if fighter.auto)


class NextTurn(Command, frozen=True):
    """End this ship's turn. After the last ship's, the clock runs a round.

    The clock stops before each death save of a player character, and the next use then rolls it.
    """

    words = "battle next"
    example = "battle next"

    ship: WhoseTurn = None
    manual: Annotated[tuple[str, ...], Arg("A ship or side to take back from the captain.", kind="ship")] = ()

    def run(self, world: World) -> None:
        fight = open_fight(world)
        refuse_in_melee(world)
        check_turn(fight, self.ship)
        # If the automatic captain's turn was interrupted, the captain finishes it below.
        if fight.turn and not fight.fighters[fight.turn.ship].auto:
            turns.end_turn(fight)
        for ship in ships_named(fight, self.manual):
            fight.change(ship, auto=False)
        PlayOn(ships_on_auto(fight)).play(fight)


class AutoBattle(Command, frozen=True):
    """Let the automatic captain play every ship to the end, or the named ships until another's turn.

    Play stops when a player character is in peril. The captain always orders first aid, and never spends
    spell slots or ki.
    """

    words = "battle auto"
    example = "battle auto Shrike"

    ships: Annotated[
        tuple[str, ...], Arg("The ships or sides to play; all if left out.", positional=True, kind="ship")
    ] = ()
    turn: Annotated[bool, Arg("Play just the rest of this turn.")] = False
    rounds: Annotated[int | None, Arg("Play this many rounds, counting this one.", range=(1, 1_000))] = None

    def run(self, world: World) -> None:
        fight, since = open_fight(world), len(world.events)
        refuse_in_melee(world)
        if self.turn and self.rounds:
            raise Refusal(message("give --turn or --rounds, not both"))
        named = ships_named(fight, self.ships)
        if named and fight.turn and fight.turn.ship not in (*named, *ships_on_auto(fight)):
            check_turn(fight, fight.name(named[0]))
        if self.turn and fight.turn:
            from voidsail.captain.play import play_turn

            play_turn(fight, lambda: bool(clock.stopping_event(world, world.events[since:], through=True)))
        ships = () if self.turn else named or tuple(fight.fighters)
        last_round = self.rounds and fight.round + self.rounds - 1
        PlayOn((*ships, *ships_on_auto(fight)), last_round).play(fight, since)
