"""Creatures and ships that fall through a world's sky."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.crew import Damaged, Moved
from voidsail.events.overboard import Fell, StartedFalling
from voidsail.events.ship import FallEnded, ShipFalling, ShipFell, ShipStruck
from voidsail.model.base import Gravity
from voidsail.model.creature import Creature, Fall
from voidsail.model.ship import Ship
from voidsail.play.crew import creatures
from voidsail.play.crew.checks import check
from voidsail.play.ship import helms
from voidsail.rules.creature import gravity, overboard, vitals
from voidsail.rules.ship import air, hull
from voidsail.text.durations import ROUND
from voidsail.world import places
from voidsail.world.world import World


def _hurt(world: World, creature: Creature, amount: int, kind: str, rule: str) -> Creature:
    return creatures.affect(world, creature, lambda life, now: vitals.hurt(life, now, amount, kind, rule))


def burn(world: World, creature: Creature, fallen_before: int, in_air: bool) -> None:
    if creature.vitals.dead or "fire" in creature.present_traits.immune:
        return
    if amount := gravity.burn_damage(fallen_before, in_air, world.rules.gravity, world.roller(creature)):
        _hurt(world, creature, amount, "fire", "gravity.burn")


def _strike(world: World, creature: Creature, amount: int) -> None:
    """Falling damage, which leaves whoever takes any prone."""
    heard = len(world.events)
    after = _hurt(world, creature, amount, "bludgeoning", "gravity.fall")
    hurt = any(event.is_a(Damaged) for event in world.events[heard:])
    if hurt and "prone" not in (*after.conditions, *after.present_traits.condition_immune):
        world.put(replace(after, conditions=(*after.conditions, "prone")))


def land(world: World, creature: Creature, feet: int, pull: Gravity) -> None:
    roll = world.roller(creature)
    unharmed = creature.vitals.dead or "bludgeoning" in creature.present_traits.immune
    amount = 0 if unharmed else gravity.fall_damage(feet, pull, world.rules.gravity, roll)
    roll.note(Fell(feet=feet), "gravity.fall", Attention.NOTABLE)
    if amount:
        _strike(world, creature, amount)


def drop(world: World, creature: Creature, body: int, feet: int) -> None:
    """Start a creature's fall from a ship."""
    fall = Fall(body, feet, world.now + ROUND)
    world.put(replace(creature, where="overboard", cabin=None, drift=None, fall=fall))
    world.note(creature, StartedFalling(feet=feet), "gravity.fall", Attention.NOTABLE)


def go_over(world: World, creature: Creature) -> None:
    """Send a creature over the rail: to hang on, drift, fall or step ashore, as its luck and place decide."""
    ship, creature = world.ships[creature.ship or 0], replace(creature, cabin=None, fishing=None)
    if overboard.hangs_on(ship, creature.vitals, creatures.moment_of(world, creature)):
        world.put(replace(creature, where="hanging"))
    elif (body := places.local_world(world, ship)) is None:
        drift = overboard.start_drift(world.now, air.reach(ship.hull, world.rules), world.rules)
        world.put(replace(creature, where="overboard", drift=drift))
    elif feet := places.height(world, ship):
        drop(world, creature, body.id, feet)
    else:
        world.put(replace(creature, where="ashore", ship=None, body=body.id))
        world.roller(creature, body.id).note(Moved(place=body.name), "overboard.drift")


def tick_creature(world: World, creature: Creature) -> None:
    fall = creature.fall
    if fall is None or fall.next_at != world.now:
        return
    body = world.atlas.bodies[fall.body]
    burn(world, creature, fall.fallen, body.breathable)
    creature, fallen = world.creatures[creature.id], fall.fallen + _pace(world, creature)
    if fallen < fall.height:
        world.put(replace(creature, fall=replace(fall, fallen=fallen, next_at=world.now + ROUND)))
        return
    world.put(replace(creature, fall=None, where="ashore", ship=None, body=body.id))
    land(world, creature, fall.height, body.gravity)


def drop_ship(world: World, ship: Ship, body: int, feet: int) -> None:
    world.put(replace(ship, fall=Fall(body, feet, world.now + ROUND)))
    world.note(ship, ShipFalling(feet=feet), "gravity.ship_fall", Attention.NOTABLE)


def settle(world: World, ship: Ship) -> None:
    """Start a fall if a ship in a world's sky has no running helm or tow, and end it once it has."""
    aloft = ship.helm.running or ship.tug is not None
    if ship.fall and aloft:
        world.put(replace(ship, fall=None))
        world.note(ship, FallEnded(feet=ship.fall.height - ship.fall.fallen), "gravity.ship_fall")
    elif not (ship.fall or aloft) and ship.place is None and (body := places.local_world(world, ship)):
        drop_ship(world, ship, body.id, places.height(world, ship))


def tick_ship(world: World, ship: Ship) -> None:
    """Play a round of a ship's fall, which its pilot may slow. The landing hurts all aboard as well."""
    fall, rule, key = ship.fall, world.rules.gravity.ship_fall, "gravity.ship_fall"
    if fall is None or fall.next_at != world.now:
        return
    body, pilot, slowed = world.atlas.bodies[fall.body], helms.pilot_of(world, ship), False
    if pilot and not ship.wrecked:
        test = check(world, pilot, "piloting", rule.dc, key)
        slowed = world.roller(pilot).test(test).passed
    fallen = fall.fallen + (rule.slowed_feet if slowed else _pace(world, ship))
    roll = world.roller(ship)
    roll.note(ShipFell(slowed=slowed, feet=max(0, fall.height - fallen)), key)
    if not slowed and (fire := gravity.burn_damage(fall.fallen, body.breathable, world.rules.gravity, roll)):
        ship = hull.damage(ship, fire, "fire", "gravity.burn", world.rules, roll)
    if fallen < fall.height:
        world.put(replace(ship, fall=replace(fall, fallen=fallen, next_at=world.now + ROUND)))
        return
    feet = min(fall.height, rule.slowed_feet) if slowed else fall.height
    amount = gravity.fall_damage(feet, body.gravity, world.rules.gravity, roll)
    world.roller(ship, body.id).note(ShipStruck(feet=feet, place=body.name), key, Attention.NOTABLE)
    ship = replace(ship, fall=None, course=None, held=False, place=body.id)
    world.put(hull.damage(ship, amount, "bludgeoning", key, world.rules, roll) if amount else ship)
    for creature in world.crew(ship):
        if amount and creature.on_ship:
            _strike(world, creature, amount)


def due(falling: Creature | Ship) -> int | None:
    return falling.fall.next_at if falling.fall else None


def lands_at(world: World, falling: Creature | Ship) -> int | None:
    """When a falling creature or ship hits the ground, unless something slows it."""
    if (fall := falling.fall) is None:
        return None
    return fall.next_at + (fall.height - fall.fallen - 1) // _pace(world, falling) * ROUND


def _pace(world: World, falling: Creature | Ship) -> int:
    rules = world.rules.gravity
    return (rules.ship_fall if isinstance(falling, Ship) else rules.fall).feet_per_round
