"""The lists that names are picked from. Each gives the label for every value that can be sent."""

from collections import Counter
from collections.abc import Iterable

from voidsail.model.chart.system import Body
from voidsail.play.story import factions as membership
from voidsail.text.ids import write_id
from voidsail.text.names import group_name, key_as_words
from voidsail.web.forms.shapes import Box, pick
from voidsail.world.world import Thing, World

Choices = dict[str, str]


def things(listed: Iterable[Thing]) -> Choices:
    return {write_id(thing.id): thing.name for thing in listed}


def words(keys: Iterable[str]) -> Choices:
    return {key: key_as_words(key).capitalize() for key in keys}


def ships(world: World) -> Choices:
    return things(world.ships.values())


def people(world: World) -> Choices:
    """Everyone living who is not one of a numbered group, with the party's own last."""
    living = (person for person in world.creatures.values() if not person.vitals.dead)
    named = (person for person in living if group_name(person.name) == person.name)
    return things(sorted(named, key=world.of_party))


def people_and_factions(world: World) -> Choices:
    return things(world.state.factions.values()) | people(world)


def places(world: World) -> Choices:
    """Every place. Two systems may each have a place of one name, which then has its system beside it."""
    counts = Counter(place.name for place in world.atlas.bodies.values())

    def label(place: Body) -> str:
        system = world.atlas.system.get(place.id)
        return f"{place.name} ({system.name})" if system and counts[place.name] > 1 else place.name

    return {write_id(key): label(place) for key, place in world.atlas.bodies.items()}


def faction(world: World, member: int | None = None) -> Box:
    """The box for a faction, which starts at that of the `member` who is being edited."""
    choices = {membership.NONE: "None"} | things(world.state.factions.values())
    own = membership.of(world, member)
    return pick("faction", "Faction", choices, value=write_id(own.id) if own else membership.NONE)


def aboard(world: World) -> Choices:
    return {key: f"Aboard {name}" for key, name in ships(world).items()}


def party(world: World) -> str | None:
    """The value that picks the party's ship."""
    return write_id(world.state.party) if world.state.party else None
