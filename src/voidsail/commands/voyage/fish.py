"""Fishing."""

from typing import Annotated

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.commands.voyage.advance import RunClock, refuse_in_battle
from voidsail.errors import Refusal
from voidsail.events.crew import StartedFishing
from voidsail.model.creature import Fishing
from voidsail.play.ledger import trading
from voidsail.play.ship import helms
from voidsail.play.voyage import fishing
from voidsail.text.durations import HOUR
from voidsail.text.message import message
from voidsail.world.world import World

RULE = "travel.fishing"


class Fish(Command, frozen=True):
    """Fish ashore, or from a ship that is not cruising. The clock runs meanwhile."""

    words = "fish"
    example = "fish Pip --hours 4"

    names: Annotated[tuple[str, ...], Arg("Who fishes.", positional=True, kind="creature")] = ()
    hours: Annotated[int, Arg("For how many hours (1 unless given).", range=(1, 1_000))] = 1
    beaten: Annotated[bool, Arg("Instead: the hostile catch was beaten, and goes into the rations.")] = False
    through: finding.Through = False
    ship: finding.Among = None

    def run(self, world: World) -> None:
        if self.beaten:
            self._add_beaten_catch(world)
        else:
            self.cast_lines(world).run(world)

    def cast_lines(self, world: World) -> RunClock:
        """Start the creatures fishing, and return the command that runs the clock until they finish."""
        refuse_in_battle(world)
        if not self.names:
            raise Refusal(message("say who fishes[[, as in: fish Pip --hours 4]]"))
        rule, fishers = world.rules.travel.fishing, finding.living(world, self.names, self.ship)
        casts = max(1, self.hours * HOUR // rule.every)
        for fisher in fishers:
            ship = fishing.ship_for_catch(world, fisher)
            has_footing = fisher.where in ("aboard", "ashore") and not world.is_offstage(fisher)
            if not (has_footing and fisher.vitals.conscious):
                raise Refusal(
                    f"{fisher.name} must be conscious, and ashore or aboard a ship in play, to fish"
                )
            if ship and helms.cruising(world, ship):
                raise Refusal(
                    message("nobody can fish while {} is cruising; heave to with `ship hold`", ship.name)
                )
            if ship:
                trading.buy_tackle(world, ship)
            world.amend(fisher, fishing=Fishing(world.now + rule.every, casts))
            world.note(fisher, StartedFishing(seconds=casts * rule.every, cost=rule.tackle_sp), RULE)
        until = world.now + casts * rule.every
        return RunClock(until, self.through, fishers=tuple(fisher.id for fisher in fishers))

    def _add_beaten_catch(self, world: World) -> None:
        named = {creature.ship for creature in finding.creatures(world, self.names, self.ship)}
        ships = [finding.ship(world, self.ship)] if self.ship else list(world.ships.values())
        hooked = [ship for ship in ships if ship.catch is not None and (not named or ship.id in named)]
        if not hooked:
            raise Refusal("there is no hostile catch on the line")
        for ship in hooked:
            fishing.add_beaten_catch(world, ship)
