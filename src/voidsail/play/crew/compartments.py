"""Those who are caught where a sealed hull is holed."""

from voidsail.dice import lots
from voidsail.dice.requests import Attention, Throw
from voidsail.events.overboard import Compartment
from voidsail.model.creature import Creature, Trapped
from voidsail.model.ship import Ship
from voidsail.play.crew import creatures
from voidsail.rules.creature.moment import save
from voidsail.world import places
from voidsail.world.world import World

RULE = "air.holed"


def _save_or_be_trapped(world: World, creature: Creature, hole: int) -> None:
    rule, now = world.rules.air.holed, creatures.moment_of(world, creature)
    assert rule
    passed = save(creature.vitals, now, "dex", rule.dc, RULE).passed
    now.roll.note(
        Compartment(passed), RULE, Attention.PLAIN if passed or not creature.trapped else Attention.ROUTINE
    )
    world.amend(creature, trapped=None if passed else Trapped(hole, world.now + rule.every))


def trap_creatures(world: World, ship: Ship, hole: int) -> None:
    """A sealed hull is holed: some of the crew, chosen by the dice, are in the compartment and must save."""
    if not (rule := world.rules.air.holed) or ship.wrecked or places.open_air(world, ship):
        return
    roll = world.roller(ship)
    present = (member for member in world.crew(ship) if member.is_available)
    left = [member.id for member in present if not (member.vitals.dead or member.trapped)]
    caught = lots.pick_several(roll, left, roll.total(Throw(RULE, "creatures there", rule.creatures)), RULE)
    world.together(caught, lambda world, creature: _save_or_be_trapped(world, creature, hole))


def settle(world: World, creature: Creature) -> None:
    if creature.trapped:
        ship = world.ship_of(creature)
        open_still = (
            ship and world.rules.air.holed and ship.holes >= creature.trapped.hole and not ship.wrecked
        )
        if not open_still or creature.vitals.dead or creature.where != "aboard":
            world.amend(creature, trapped=None)


def due(creature: Creature) -> int | None:
    return creature.trapped.save_at if creature.trapped else None


def tick(world: World, creature: Creature) -> None:
    if creature.trapped and creature.trapped.save_at == world.now and not creature.vitals.dead:
        _save_or_be_trapped(world, creature, creature.trapped.hole)
