"""Boarding, which is fought hand to hand."""

from typing import Annotated

from msgspec.structs import replace

from voidsail import clock
from voidsail.battle import boarding
from voidsail.battle.fight import Fight
from voidsail.commands.base import Command
from voidsail.commands.battle.fights import undecided_fight
from voidsail.commands.melee.start import EndMelee
from voidsail.commands.request import Arg
from voidsail.commands.voyage.advance import RunClock
from voidsail.errors import Refusal
from voidsail.events.battle.fight import MeleeEnded, MeleeFought
from voidsail.text.message import message
from voidsail.world.world import World


class Melee(Command, frozen=True):
    """Run the clock for boarding, which is fought at the table between grappled ships.

    Until it ends, no death save is rolled for a player character. Enter the results with `crew hurt` and
    `crew set`. To have voidsail keep the order and roll the fight, use `melee start` instead.
    """

    words = "battle melee"
    example = "battle melee --rounds 3"

    rounds: Annotated[
        int | None, Arg("How many rounds of six seconds; one if left out.", range=(0, 1_000))
    ] = None
    roll: Annotated[
        bool, Arg("Roll the fight between the crews for those rounds, or until a side yields.")
    ] = False
    end: Annotated[bool, Arg("The hand-to-hand fighting is over.")] = False

    def run(self, world: World) -> None:
        if world.state.melee and self.end and not (self.rounds or self.roll):
            EndMelee().run(world)
            return
        if world.state.melee:
            raise Refusal(message("this melee has an order of turns; `melee next` goes on with it"))
        fight = undecided_fight(world)
        ships = [world.ships[fighter.ship] for fighter in fight.fighters.values() if fighter.grappled]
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
        fight.seen(None, (MeleeEnded if self.end else MeleeFought)(names, rounds), "combat.board")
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
            raise Refusal(message("--roll needs a melee under way between enemies; see `battle show`"))
        for _ in range(rounds):
            if fight.over or world.stopped or not boarding.fight_round(fight):
                return
            fight.save()
            clock.run(world, world.now + fight.rules.board.round, through=True)
            fight.settle()
