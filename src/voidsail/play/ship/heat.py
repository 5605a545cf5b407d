"""A ship that lies at a sun takes fire damage, which never takes its last hit point."""

from msgspec.structs import replace

from voidsail.dice.requests import Throw
from voidsail.model.ship import Ship
from voidsail.rules.ship import hull
from voidsail.world import places
from voidsail.world.world import World

RULE = "travel.heat"


def settle(world: World, ship: Ship) -> None:
    burning = places.lies_in_heat(world, ship) and hull.burns(ship) and ship.hp > 1
    if burning != (ship.scorch_at is not None):
        world.amend(ship, scorch_at=world.now + world.rules.travel.heat.every if burning else None)


def tick(world: World, ship: Ship) -> None:
    if ship.scorch_at == world.now:
        rule, roll = world.rules.travel.heat, world.roller(ship)
        amount = min(ship.hp - 1, roll.total(Throw(RULE, "fire damage", rule.damage)))
        ship = hull.damage(ship, amount, "fire", RULE, world.rules, roll, threshold=False)
        world.put(replace(ship, scorch_at=world.now + rule.every))
