"""A long rest by hand."""

from typing import Annotated

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.dice.requests import Attention
from voidsail.events.crew import RestCalled
from voidsail.play.ship import relief
from voidsail.text.numbers import plural
from voidsail.world.world import World


class Rest(Command, frozen=True):
    """Give a long rest now. The clock does not move.

    Anyone who is still starving or suffocating keeps the exhaustion that this caused.
    """

    words = "rest"
    example = "rest Ilsa Pip"

    names: Annotated[
        tuple[str, ...],
        Arg("Who rests; the party and its crew if left out.", positional=True, kind="creature"),
    ] = ()
    ship: Annotated[str | None, Arg("Rest all who belong to this ship.", kind="ship")] = None

    def run(self, world: World) -> None:
        if self.names:
            found = finding.living(world, self.names, self.ship)
        elif self.ship:
            found = world.crew(finding.ship(world, self.ship))
        else:
            found = [
                creature
                for creature in world.creatures.values()
                if world.of_party(world.ship_of(creature)) or creature.pc or creature.where == "ashore"
            ]
        found = [creature for creature in found if creature.vitals.hp]
        known = [creature for creature in found if not creature.hidden] or found
        who = known[0].name if len(known) == 1 else plural(len(known), "creature")
        # Players hear nothing if only a stowaway rests, so they must hear nothing if nobody does.
        attention = Attention.PLAIN if known else Attention.SECRET
        world.note(known[0] if known else None, RestCalled(count=who), "vitals.rest", attention)
        for creature in found:
            relief.long_rest(world, creature)
