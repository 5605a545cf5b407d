"""Creatures off their ship, on the clock: `overboard` is within its air, and `adrift` is outside."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.overboard import Adrift, BackInAir, PickedUp, ShipGone
from voidsail.model.base import earliest
from voidsail.model.creature import Creature, Drift
from voidsail.rules.creature import overboard, vitals
from voidsail.rules.ship import air
from voidsail.text.durations import ROUND
from voidsail.world import places
from voidsail.world.world import World

WAYS_BACK = {"line": "overboard.line", "ship": "overboard.turn_back", "itself": "gravity.weightless"}


def air_edge(world: World, creature: Creature) -> int:
    ship = world.ship_of(creature)
    return overboard.air_edge(air.reach(ship.hull, world.rules), world.rules) if ship else 0


def cruised_since(world: World, creature: Creature) -> int:
    """How long a creature's ship has cruised since the creature left its air."""
    ship, drift = world.ship_of(creature), creature.drift
    return ship.cruised - drift.cruised if ship and drift and creature.where == "adrift" else 0


def misses_ship(world: World, creature: Creature) -> int | None:
    """When a creature making its own way back will find that its ship has gone, or None if it will not."""
    drift, ship = creature.drift, world.ship_of(creature)
    if not (drift and ship and creature.where == "adrift"):
        return None
    at = drift.enters_at or (drift.aboard_at if drift.by == "itself" else None)
    if at is None:
        return None
    cruised = cruised_since(world, creature)
    if ship.course and ship.course.watch is not None:
        # Most questions of odds have no course, and so load no rules of voyages.
        from voidsail.play.voyage import aiming

        for part in aiming.timetable(world, ship, ship.course):
            if part.start >= at:
                break
            cruised += min(part.seconds, at - part.start) * (part.leg.kind in ("cruise", "crossing"))
    return at if overboard.left_behind(cruised, world.rules) else None


def flying_speed(world: World, creature: Creature) -> int:
    """A creature's flying speed, or in the Astral Sea its speed of thought if that is more."""
    traits, sea, ship = creature.present_traits, world.rules.travel.sea, world.ship_of(creature)
    if creature.where == "adrift" and creature.drift:
        beyond = creature.drift.beyond
    else:
        beyond = ship.beyond if ship else creature.body in world.state.ports
    thought = sea.fly_per_int * traits.intelligence if sea and places.realm(world, beyond) == "sea" else 0
    return vitals.speed(creature.vitals, max(traits.fly, thought), world.rules)


def obstacles(world: World, creature: Creature) -> dict[str, str | None]:
    """For each way back aboard, the quickest first, why it cannot be used now, or None if it can."""
    ship, drift, rules = world.ship_of(creature), creature.drift, world.rules
    fly = None if creature.vitals.conscious and flying_speed(world, creature) else "they cannot fly"
    if ship is None or drift is None:
        why = "they are falling" if creature.fall else "they have no ship"
        return {"fly": fly if ship else why, "line": why, "turn_back": why}
    if drift.by == "line":
        return dict.fromkeys(("fly", "line", "turn_back"), "they are being hauled aboard already")
    gone = "the ship has cruised on" if overboard.left_behind(cruised_since(world, creature), rules) else None
    line = turn = None
    if not overboard.in_reach(drift, world.now, rules):
        feet = overboard.distance(drift, world.now)
        line = f"they are {feet:,} ft away, and a line reaches {rules.overboard.line.feet}"
    elif drift.missed_at is not None and world.now < drift.missed_at + ROUND:
        # Catching a line is a reaction, and a creature has one in a round.
        line = "they have missed one in this round; the next can be thrown in the next round"
    if drift.by == "ship":
        turn = "the ship is turning back already"
    elif not ship.helm.running:
        turn = "the helm is not running"
    return {"fly": fly or gone, "line": gone or line, "turn_back": turn}


def cast_adrift(world: World, creature: Creature, drift: Drift) -> None:
    """Set a creature adrift outside any air. It stays where it is if the ship sails on."""
    if ship := world.ship_of(creature):
        drift = replace(drift, cruised=ship.cruised, system=ship.system, beyond=ship.beyond)
    else:
        system = world.atlas.system.get(creature.body or 0)
        drift = replace(drift, system=system.id if system else None, beyond=system is None)
    world.put(replace(creature, where="adrift", cabin=None, fall=None, drift=replace(drift, leaves_at=None)))
    at_sea = places.realm(world, drift.beyond) == "sea"
    world.note(creature, Adrift(at_sea=at_sea), "overboard.drift", Attention.NOTABLE)


def bring_back(world: World, creature: Creature, by: str, rule: str) -> None:
    ship = world.ship_of(creature)
    world.put(replace(creature, where="aboard" if ship else "ashore", drift=None, fall=None))
    world.note(creature, PickedUp(by=by), rule, Attention.NOTABLE)
    update_wait(world, creature.ship)


def update_wait(world: World, ship_id: int | None) -> None:
    """A ship's voyage waits until the last of those that it turned back for is aboard."""
    if ship := world.ships.get(ship_id or 0):
        drifts = (creature.drift for creature in world.crew(ship))
        times = [drift.aboard_at or 0 for drift in drifts if drift and drift.by == "ship"]
        world.put(replace(ship, waits_at=max(times, default=None)))


def tick(world: World, creature: Creature) -> None:
    drift = creature.drift
    if drift is None:
        return
    own_way = drift.enters_at == world.now or (drift.aboard_at == world.now and drift.by == "itself")
    if own_way and overboard.left_behind(cruised_since(world, creature), world.rules):
        # The creature has reached where the ship used to be.
        still = overboard.pushed(drift, feet_per_round=0, edge=0, in_air=False, now=world.now)
        world.put(replace(creature, drift=still))
        world.note(creature, ShipGone(), "overboard.drift", Attention.NOTABLE)
    elif drift.aboard_at == world.now:
        bring_back(world, creature, drift.by or "itself", WAYS_BACK[drift.by or "itself"])
    elif drift.leaves_at == world.now:
        cast_adrift(world, creature, drift)
    elif drift.enters_at == world.now:
        world.put(replace(creature, where="overboard", drift=replace(drift, enters_at=None)))
        rule = "gravity.capture" if world.rules.gravity.capture else "gravity.weightless"
        world.note(creature, BackInAir(), rule, Attention.NOTABLE)


def due(creature: Creature) -> int | None:
    drift = creature.drift
    return earliest(drift.leaves_at, drift.enters_at, drift.aboard_at) if drift else None
