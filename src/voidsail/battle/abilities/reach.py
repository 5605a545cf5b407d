"""Whether an ability reaches its target (`ability.reach`)."""

from voidsail.battle.abilities.targets import Target, carrier
from voidsail.battle.fight import Fight
from voidsail.model.abilities import Ability
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew.monsters import is_monster
from voidsail.play.overboard import drifters
from voidsail.rules.combat.hexes import distance
from voidsail.rules.creature import overboard
from voidsail.rules.creature.abilities import hexes_reached
from voidsail.text.numbers import plural
from voidsail.world import places
from voidsail.world.world import World


def _ground(thing: Ship | Creature) -> int | None:
    """The world or port where a ship lies or a creature is ashore."""
    return thing.place if isinstance(thing, Ship) else thing.body


def _ship_in_sight(world: World, thing: Ship | Creature) -> Ship | None:
    """A ship itself, or the one that a monster has appeared beside."""
    if isinstance(thing, Ship):
        return thing
    return (world.ships.get(thing.near or 0) or world.party_ship) if is_monster(thing) else None


def _hexes_between(
    world: World, fight: Fight | None, here: Ship | Creature, there: Ship | Creature
) -> int | None:
    """The hexes between two ships, monsters or creatures ashore: 0 if they touch, None if out of sight."""
    ships = isinstance(here, Ship) and isinstance(there, Ship)
    if here.id == there.id or (isinstance(here, Ship) and there in world.joined(here)):
        return 0
    mapped = [fight.fighters.get(here.id), fight.fighters.get(there.id)] if fight else []
    if any(mapped):
        first, second = mapped
        if not (first and second) or "fled" in (first.out, second.out):
            return None
        hexes = distance(first.hex, second.hex)
        return 0 if hexes == 1 and not ships else hexes  # ships touch only when joined
    if _ground(here) is not None and _ground(here) == _ground(there):
        return 1 if ships else 0
    near, far = _ship_in_sight(world, here), _ship_in_sight(world, there)
    if near and far and (near.id == far.id or places.beside(world, near, far)):
        return 1 if ships else 0
    return None


def _feet_adrift(world: World, thing: Ship | Creature) -> int | None:
    """How far a creature is from its ship. None if it is falling, or the ship has cruised on."""
    if isinstance(thing, Ship):
        return 0
    if thing.fall or thing.flight or overboard.left_behind(drifters.cruised_since(world, thing), world.rules):
        return None
    return overboard.distance(thing.drift, world.now) if thing.drift else 0


def why_out_of_reach(
    world: World, fight: Fight | None, user: Creature, ability: Ability, target: Target
) -> str | None:
    """The reason that the ability does not reach the target, or None if it does."""
    thing = target.thing(world)
    if thing.id == user.id:
        return None
    here, there = carrier(world, user), carrier(world, thing)
    hexes = _hexes_between(world, fight, here, there)
    user_feet, target_feet = _feet_adrift(world, user), _feet_adrift(world, thing)
    if hexes is None or user_feet is None or target_feet is None:
        return f"{thing.name} is nowhere near {user.name}"
    feet = abs(user_feet - target_feet) if here.id == there.id else user_feet + target_feet
    if feet > ability.reach:
        return f"{thing.name} is {feet} ft away, and {ability.name} reaches {ability.reach} ft"
    if hexes <= (most := hexes_reached(ability.reach, world.rules)):
        return None
    reaches = plural(most, "hex", "hexes") if most else "only a grappled ship or an adjacent monster"
    return f"{thing.name} is {plural(hexes, 'hex', 'hexes')} away, and {ability.name} reaches {reaches}"
