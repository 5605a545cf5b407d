"""What a system's file holds beside its chart: goods of its own, its calendar, and who lives there."""

from collections.abc import Iterator
from typing import Any

from voidsail.exchange.calendars.toml import calendar_table
from voidsail.exchange.stories.figures import ability_keys, trait_keys
from voidsail.exchange.stories.layout import block
from voidsail.model.chart.system import System
from voidsail.model.creature import Creature
from voidsail.model.traits import Traits
from voidsail.play.story import factions
from voidsail.rulesets import files
from voidsail.scenes.writing import stated
from voidsail.world.world import World


def _with_nested(world: World, system: System) -> Iterator[System]:
    yield system
    for other in world.state.systems.values():
        if other.within and world.atlas.system[other.within].id == system.id:
            yield from _with_nested(world, other)


def _resident(world: World, person: Creature, home: int) -> dict[str, Any]:
    faction = factions.of(world, person.id)
    own = stated(
        name=person.name,
        at=world.atlas.bodies[home].name,
        faction=faction and faction.name,
        description=person.description,
        notes=person.notes,
    )
    abilities = [ability_keys(ability) for ability in person.abilities]
    return own | trait_keys(person.traits, Traits()) | stated(abilities=abilities)


def write_extras(world: World, system: System) -> str:
    """TOML to follow the system's own. Its goods are the house goods that its places name."""
    systems = {inner.id for inner in _with_nested(world, system)}
    places = {key: world.atlas.bodies[key] for key, home in world.atlas.system.items() if home.id in systems}
    traded = {good for place in places.values() for good in (*place.exports, *place.imports)}
    own = sorted((traded & world.rules.goods.keys()) - files.shared_file("goods")["goods"].keys())
    blocks = [block("[goods]\n", {good: {"gp": world.rules.goods[good].gp} for good in own})] if own else []
    if calendar := world.state.calendars.get(system.id):
        blocks.append(block("[calendar]\n", calendar_table(calendar, world.now)))
    for person in world.creatures.values():
        if person.body in places and not (person.pc or person.vitals.dead or world.of_party(person)):
            blocks.append(block("[[resident]]\n", _resident(world, person, person.body)))
    return "".join(f"\n{text}" for text in blocks)
