"""An encounter on demand."""

from typing import Annotated

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.play.ship import helms
from voidsail.play.story import encounters
from voidsail.text.names import find
from voidsail.world.world import World


class RollEncounter(Command, frozen=True):
    """Roll an encounter now, in secret. A cruising ship heaves to, and the party's gets a scene."""

    words = "encounter"
    example = "encounter --theme pirates"

    ship: finding.ShipFlag = None
    theme: Annotated[
        str | None, Arg("A theme from `rules show travel.encounter`, instead of a roll.", kind="theme")
    ] = None

    def run(self, world: World) -> None:
        ship = finding.onstage(world, self.ship)
        theme = find(self.theme, world.rules.travel.encounter.themes, "theme") if self.theme else None
        encounters.encounter(
            world, ship, theme, heave_to=helms.cruising(world, ship), playable=not ship.fighting
        )
