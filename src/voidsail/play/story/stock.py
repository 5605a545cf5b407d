"""The factions and people of the scenes that come with voidsail. Each is made when first named."""

from functools import cache

from msgspec import Struct, convert

from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.story.memory import Faction
from voidsail.play.ledger import markets
from voidsail.play.ship import crewing
from voidsail.play.story import cast, factions, people
from voidsail.rulesets import files
from voidsail.text.names import fold
from voidsail.world.world import World


class Entry(Struct, frozen=True):
    """A faction or a person, as `cast.toml` gives it. `faction` is the one that a person belongs to."""

    name: str
    description: str
    secret: str = ""
    faction: str = ""


@cache
def entries(section: str) -> dict[str, Entry]:
    """The `factions` or the `people`, by folded name."""
    tables = files.shared_file("cast")[section]
    return {fold(name): convert(table | {"name": name}, Entry) for name, table in tables.items()}


def lists(kind: str, name: str) -> bool:
    """Whether the name is that of a shipped faction or person, of one of `cast.KINDS`."""
    return (kind in ("faction", "someone", "role") and fold(name) in entries("factions")) or (
        kind in ("person", "someone", "being", "role") and fold(name) in entries("people")
    )


def unmade_faction(world: World, name: str) -> Entry | None:
    """The shipped faction of this name, unless the campaign has it, has removed it, or has its own."""
    entry = entries("factions").get(fold(name))
    is_new = entry and fold(name) not in world.state.named and not cast.exactly(world, "faction", name, {})
    return entry if is_new else None


def unmade_person(world: World, name: str) -> Entry | None:
    """The shipped person of this name, unless the campaign has them, has removed them, or has its own."""
    entry = entries("people").get(fold(name))
    return entry if entry and not people.exists_or_did(world, name, {}) else None


def make_faction(world: World, entry: Entry) -> Faction:
    faction = factions.add(world, entry.name, entry.description, entry.secret)
    world.update(named=world.state.named | {fold(entry.name): faction.id})
    return faction


def describe(world: World, person: Creature, entry: Entry) -> Creature:
    """Give someone who has just been made their description and their faction, which stays hidden."""
    world.amend(person, description=entry.description)
    if unmade := unmade_faction(world, entry.faction):
        make_faction(world, unmade)
    if entry.faction and (faction := cast.exactly(world, "faction", entry.faction, {})):
        factions.join(world, person, world.state.factions[faction.id])
    return world.creatures[person.id]


def home_near(world: World, ship: Ship | None) -> int | None:
    """Where someone whom the ship meets will live: a market of its system, or failing that any place."""
    seats = markets.all_seats(world)

    def remoteness(place: int) -> tuple[bool, bool]:
        system = world.atlas.system.get(place)
        return not (ship and system and system.id == ship.system), place not in seats

    return min(world.atlas.bodies, key=remoteness, default=None)


def make_resident(world: World, entry: Entry, home: int) -> Creature:
    """Make one of the scenes' people as a resident of `home`, offstage."""
    person = people.add_resident(world, crewing.unused_ship_name(world, entry.name), home)
    people.remember(world, entry.name, person)
    return describe(world, person, entry)
