"""What comes with time: attuning to a helm, adapting to high gravity, and getting over space sickness."""

from msgspec.structs import replace

from voidsail.events.overboard import Adapted
from voidsail.model.base import earliest
from voidsail.model.creature import Creature
from voidsail.play.crew import creatures
from voidsail.play.ship import helms
from voidsail.world.world import World


def settle(world: World, creature: Creature) -> None:
    """Note how far the ship had cruised when a passenger embarked, and time adapting to high gravity."""
    if creature.role == "passenger" and creature.embarked is None and (ship := world.ship_of(creature)):
        world.amend(creature, embarked=ship.cruised)
    heavy = (
        not (creature.traits.acclimatised or creature.vitals.dead)
        and creatures.surroundings(world, creature).gravity == "high"
    )
    if heavy != (creature.adapts_at is not None):
        world.amend(creature, adapts_at=world.now + world.rules.gravity.strain.adapts if heavy else None)


def due(creature: Creature) -> int | None:
    if creature.attunes_at is None:
        return creature.adapts_at
    return earliest(creature.adapts_at, creature.attunes_at)


def tick(world: World, creature: Creature) -> None:
    if creature.attunes_at == world.now:
        world.amend(creature, attunes_at=None)
    if creature.adapts_at == world.now:
        world.amend(creature, adapts_at=None, traits=replace(creature.traits, acclimatised=True))
        world.note(creature, Adapted(), "gravity.strain")


def space_sick(world: World, creature: Creature) -> bool:
    ship = world.ship_of(creature)
    if ship is None or creature.role != "passenger" or creature.embarked is None:
        return False
    is_newcomer = ship.cruised - creature.embarked < world.rules.travel.sickness.lasts
    return is_newcomer and creature.present_traits.eats and helms.cruising(world, ship)
