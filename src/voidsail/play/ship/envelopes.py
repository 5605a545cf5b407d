"""Ships' air on the clock. By the rules in use it is a `supply` that is breathed up, or a helm's `bubble`."""

from typing import get_args

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.air import AirChanged, CabinAirless, ColdSetIn, Warmed
from voidsail.events.ship import ShipsParted
from voidsail.model.base import Quality, earliest
from voidsail.model.ship import Air, Ship
from voidsail.rules.ship import air as rules
from voidsail.world import places
from voidsail.world.world import World


def ships_sharing_air(world: World, ship: Ship) -> list[Ship]:
    """The ships that share this one's air, itself included."""
    if world.rules.air.breach or ship.wrecked or not world.state.contacts:
        return [ship]
    return [other for other in world.joined(ship) if not other.wrecked]


def is_renewing(world: World, ship: Ship) -> bool:
    if not world.state.contacts:
        return places.open_air(world, ship)
    return any(places.open_air(world, other) for other in ships_sharing_air(world, ship))


def air_source(world: World, ship: Ship) -> tuple[Ship, int]:
    """The ship whose air supply this one breathes, and how much of that is used each second."""
    supply = world.rules.air.supply
    if supply is None or is_renewing(world, ship):
        return ship, 0
    group = [ship] if supply.bands else ships_sharing_air(world, ship)  # `join` has merged the bands
    if len(group) == 1:
        largest, drawn = group[0], world.muster(group[0]).air_use
    else:
        largest = rules.largest(group, world.rules)
        draws = [world.muster(other).air_use for other in group]
        drawn = rules.AirUse(sum(draw.breathers for draw in draws), sum(draw.weight for draw in draws))
    return largest, 0 if ship.wrecked else rules.rate(largest.hull, drawn, supply)


def elapsed(world: World, ship: Ship, later: Ship, seconds: int) -> Ship:
    largest, per_second = air_source(world, ship)
    breathed = per_second and largest.id == ship.id
    return replace(later, air=rules.after_breathing(ship.air, per_second, seconds)) if breathed else later


def worsens_in(world: World, ship: Ship) -> int | None:
    """Seconds until the ship's air next gets worse, if nothing else changes."""
    air, stale = ship.air, world.rules.air.stale
    if air.quality == "fresh" and air.stalled_at is not None and stale:
        return air.stalled_at + stale.after - world.now
    largest, per_second = air_source(world, ship)
    if not per_second or air.quality not in rules.STAGES[:-1]:
        return None
    return rules.seconds_until(largest.air, per_second, rules.STAGES[rules.STAGES.index(air.quality) + 1])


def due(world: World, ship: Ship) -> int | None:
    """When the air next worsens or, in a bubble whose helm has stalled, a shut cabin runs out of it."""
    air = ship.air
    if air.stalled_at is None:
        left = worsens_in(world, ship)
        return None if left is None else world.now + left
    worse = rules.next_stall_change(world.now - air.stalled_at, world.rules.air)
    cabins = (cabin.airless_at for cabin in air.cabins if cabin.airless_at > world.now)
    return earliest(None if worse is None else air.stalled_at + worse, *cabins)


def _measured(world: World, ship: Ship, outdoors: bool) -> Air:
    air, supply = rules.renewed(ship.air) if outdoors else ship.air, world.rules.air.supply
    if supply is None:
        return air
    breathers = world.muster(ship).air_use.breathers
    return rules.measured(air, ship.hull, breathers, supply, world.rules, ship.magic)


def settled_air(world: World, ship: Ship) -> Air:
    """What the ship's air should be now, given its place, its helm and the ships that it touches."""
    outdoors = is_renewing(world, ship)
    air, air_rules = _measured(world, ship, outdoors), world.rules.air
    space_cold = not outdoors and places.freezing(world, ship.system, ship.beyond)
    lost = ship.wrecked or (air.breached and air_rules.breach is not None)
    if air_rules.supply:
        largest = air_source(world, ship)[0] if world.state.contacts else ship
        if largest.id != ship.id:
            air = rules.shared(air, _measured(world, largest, outdoors))
        air = replace(air, quality=rules.quality(air), cold=space_cold, stalled_at=None)
    elif (
        air_rules.bubble
        and not outdoors
        and not any(other.helm.running for other in ships_sharing_air(world, ship))
    ):
        stalled_at = world.now if air.stalled_at is None else air.stalled_at
        quality, cold = rules.stalled(world.now - stalled_at, air_rules)
        air = replace(air, quality=quality, cold=cold, stalled_at=stalled_at)
        lost = lost or air.taken
    else:
        air = replace(air, quality="fresh", cold=lost and space_cold, stalled_at=None)
    if air.taken and (ship.helm.running or not air_rules.taken):
        air = replace(air, taken=False, cabins=())
    if not air_rules.breach and (air.breached or air.breached_cabins):
        air = replace(air, breached=False, breached_cabins=())
    return replace(air, quality="none") if lost and not outdoors else air


def settle(world: World, ship: Ship) -> None:
    air, before = settled_air(world, ship), ship.air
    if air != before:
        ship = replace(ship, air=air)
        world.put(ship)
    if air.quality != before.quality:
        # Better air needs nothing done about it, so it stops no voyage.
        worse = get_args(Quality).index(air.quality) > get_args(Quality).index(before.quality)
        attention = Attention.NOTABLE if worse else Attention.PLAIN
        world.note(ship, AirChanged(quality=air.quality), air_rule(world, ship), attention)
    if air.cold and not before.cold:
        world.note(ship, ColdSetIn(), "air.cold", Attention.NOTABLE)
    elif before.cold and not air.cold:
        world.note(ship, Warmed(), "air.cold")
    # The crew is looked at again only when something that it can feel has changed.
    ambience = (
        (air.quality, air.cold, air.breached_cabins and (air.breached_cabins, places.open_air(world, ship))),
        tuple(world.now < cabin.airless_at for cabin in air.cabins),
        (places.ship_gravity(world, ship), ship.beyond, ship.melee, ship.offstage),
        (world.rules.air.holed and ship.holes, places.lies_in_heat(world, ship)),
    )
    if world.ambience.get(ship.id) != ambience:
        world.ambience[ship.id] = ambience
        world.unsettled.update(world.muster(ship).crew)


def tick(world: World, ship: Ship) -> None:
    for cabin in ship.air.cabins:
        if cabin.airless_at == world.now and ship.air.quality == "none":
            world.note(ship, CabinAirless(cabin=cabin.name), "air.taken", Attention.NOTABLE)


def air_rule(world: World, ship: Ship) -> str:
    """The key of the rule that governs the ship's air now."""
    own = world.rules.air
    if ship.wrecked:
        return "combat.wreck"
    if own.supply:
        shared = is_renewing(world, ship) or len(ships_sharing_air(world, ship)) > 1
        return "air.merge" if shared else "air.supply"
    if own.breach:
        return "air.breach"
    return "air.taken" if ship.air.taken else "air.stale" if ship.air.quality == "stale" else "air.held"


def join(world: World, ship: Ship, approached: Ship) -> None:
    """Put two ships, and all that they touch, in contact. Air that is counted in bands is mixed now."""
    ours, theirs = world.joined(ship), world.joined(approached)
    if ship.id in (other.id for other in theirs):
        return
    group = theirs + ours
    supply = world.rules.air.supply
    if supply and supply.bands:
        sides = [rules.largest(theirs, world.rules), rules.largest(ours, world.rules)]
        larger = rules.largest(sides, world.rules)
        used, stage = rules.banded_merge(larger, sides[1 - sides.index(larger)], world.rules)
        for other in group:
            world.put(replace(other, air=replace(other.air, used=used, stage=stage, stated=False)))
    ids = tuple(other.id for other in group)
    world.update(contacts=(*(old for old in world.state.contacts if old[0] not in ids), ids))


def meeting_rule(world: World) -> str:
    own = world.rules.air
    return "air.merge" if own.supply else "air.breach" if own.breach else "air.join"


def cast_off(world: World, ship: Ship) -> None:
    """Part from any ships that it touches, and say so."""
    if others := [other for other in world.joined(ship) if other.id != ship.id]:
        roll = world.roller(ship, *(other.id for other in others))
        roll.note(ShipsParted(other=", ".join(other.name for other in others)), meeting_rule(world))
        part(world, ship)


def part(world: World, ship: Ship) -> None:
    """Take a ship out of contact with all others. Each keeps the air that it has."""
    groups = (tuple(key for key in group if key != ship.id) for group in world.state.contacts)
    world.update(contacts=tuple(group for group in groups if len(group) > 1))
