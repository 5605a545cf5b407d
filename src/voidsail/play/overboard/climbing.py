"""Back aboard from the rail or a tether."""

from voidsail.dice.requests import Attention
from voidsail.events.overboard import ClimbedBack, StillHanging
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.rules.creature import vitals
from voidsail.rules.ship import helm
from voidsail.text.names import short_list
from voidsail.world import places
from voidsail.world.world import World

RULE = "overboard.climb"


def can_climb(world: World, creature: Creature) -> bool:
    held = {*world.rules.overboard.climb.held, "unconscious"}.intersection(creature.present_conditions)
    traits = creature.present_traits
    moves = vitals.speed(creature.vitals, traits.speed or traits.fly, world.rules) > 0
    able = creature.vitals.conscious and helm.conditions_allow_work(creature, world.rules.helm)
    return able and moves and not held


def settle(world: World, creature: Creature) -> None:
    climbing = creature.where == "hanging" and can_climb(world, creature)
    if climbing != (creature.climbs_at is not None):
        world.amend(creature, climbs_at=world.now + world.rules.overboard.climb.takes if climbing else None)


def climb(world: World, creature: Creature) -> None:
    world.amend(creature, where="aboard", climbs_at=None)
    world.note(creature, ClimbedBack(), RULE)


def tick(world: World, creature: Creature) -> None:
    if creature.climbs_at == world.now and creature.where == "hanging" and can_climb(world, creature):
        climb(world, creature)


def clear_the_rail(world: World, ship: Ship) -> None:
    """Before a take-off or landing, all on the rail climb aboard. If one cannot, the ship heaves to."""
    if not (ship.course and (leg := places.leg_of(ship)) and leg.kind in ("takeoff", "landing")):
        return
    if ship.course.done or (leader := world.convoy(ship)[0]).held:
        return
    for creature in [world.creatures[key] for key in world.muster(ship).hanging]:
        if can_climb(world, creature):
            climb(world, creature)
    if left := [world.creatures[key] for key in world.muster(ship).hanging]:
        world.amend(leader, held=True)
        hanging = StillHanging(short_list(creature.name for creature in left))
        world.roller(ship, *(creature.id for creature in left)).note(hanging, RULE, Attention.NOTABLE)
