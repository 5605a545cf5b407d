"""The people of the story, for the game master."""

from voidsail.model.creature import Creature
from voidsail.play.story import cast, factions
from voidsail.views.documents import Document
from voidsail.world.world import World


class PersonStatus(Document, kw_only=True):
    """`plight` is `dead` or `prisoner`, if the person is either."""

    id: int
    name: str
    description: str
    where: str
    faction: str | None
    plight: str | None
    met: bool


def _plight(person: Creature) -> str | None:
    if person.vitals.dead:
        return "dead"
    return "prisoner" if person.role == "prisoner" else None


def person_status(world: World, person: Creature) -> PersonStatus:
    home, faction = cast.with_id(world, person.ship or person.body), factions.of(world, person.id)
    return PersonStatus(
        id=person.id,
        name=person.name,
        description=person.description,
        where=f"{'aboard' if person.ship else 'at'} {home.name}" if home else "in space",
        faction=faction.name if faction else None,
        plight=_plight(person),
        met=person.id in world.state.met,
    )


def people_of(world: World) -> list[Creature]:
    """Everyone who lives ashore, has a faction, a plan or a description, has been met, or is a villain."""
    state = world.state
    planners = (plan.of for plan in state.plans.values())
    involved = {*state.members, *state.met, *state.named.values(), *planners}
    return [
        person
        for person in world.creatures.values()
        if not person.pc and (person.id in involved or person.description or person.where == "ashore")
    ]
