"""The people whom a system's file brings."""

from collections.abc import Sequence
from typing import Any

from voidsail.commands.stories.parts import Parts
from voidsail.errors import Refusal
from voidsail.model.chart.system import Body
from voidsail.play.story import cast, factions
from voidsail.rulesets.tables import a_name, prefix_refusals
from voidsail.text.ids import write_id
from voidsail.text.names import find
from voidsail.world.world import World


def settle(world: World, residents: Sequence[Any], places: list[Body]) -> None:
    """Each is written as a story's person is, and lives at one of the `places`. A new faction is hidden."""
    for number, table in enumerate(residents, 1):
        with prefix_refusals(f"resident {number}"):
            if not (isinstance(table, dict) and "at" in table):
                raise Refusal('it needs a name and a home, as in name = "Orrel" and at = "Anvil"')
            home = find(a_name(table["at"]), places, "place")
            if "faction" in table and not cast.exactly(world, "faction", a_name(table["faction"]), {}):
                factions.add(world, a_name(table["faction"]))
            Parts(world, {}).person(table | {"at": write_id(home.id)})
