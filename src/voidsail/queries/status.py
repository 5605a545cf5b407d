"""The screen that a game master keeps open."""

import re
from typing import Annotated, ClassVar

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands import finding
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.text.names import find_all
from voidsail.views.documents import as_json
from voidsail.views.page import Page
from voidsail.views.status.document import status


class Status(Query, frozen=True):
    """Show where each ship is, who is hurt or in danger, and what is coming."""

    words = "status"
    example = "status Ilsa"
    mistaken: ClassVar = {
        f"{thing} {verb}": f"there is no `{thing} {verb}`; `status` shows them all, and `status NAME` one"
        for thing in ("crew", "ship", "helm", "cargo")
        for verb in ("list", "show")
    }

    name: Annotated[
        str | None, Arg("Just this creature, group or ship, in full.", positional=True, kind="creature")
    ] = None
    ship: finding.Among = None

    def answer(self, context: Context) -> Answer:
        world = context.world
        ships, crew = list(world.ships.values()), list(world.creatures.values())
        only_creatures = False
        if self.name is not None:
            among = world.crew(finding.ship(world, self.ship)) if self.ship else crew
            things: list[Ship | Creature] = [*ships, *among]
            try:
                found = find_all([self.name], things, "creature or ship")
            except Refusal:
                if not (self.name.startswith("@") or re.search(r",|[0-9] ?[-–] ?[0-9]", self.name)):
                    raise
                found = list(finding.creatures(world, [self.name], self.ship))
            ships = [thing for thing in found if isinstance(thing, Ship)]
            named = [thing for thing in found if isinstance(thing, Creature)]
            crew = named or [creature for ship in ships for creature in world.crew(ship)]
            only_creatures = not ships
        elif self.ship:
            ships = [finding.ship(world, self.ship)]
            crew = list(world.crew(ships[0]))
        elif context.options.page_only:
            # The page lists no crew of a ship that is offstage.
            crew = [member for member in crew if not (member.ship and world.ships[member.ship].offstage)]
        data = status(world, context.revision, ships, crew)

        def page() -> Page:
            from voidsail.views.status.page import creature_page, status_page

            if only_creatures and len(crew) == 1:
                return creature_page(data)
            return status_page(data, whole=self.name is None and not self.ship)

        return Answer(as_json(data), page)
