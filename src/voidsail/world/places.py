"""Where a ship is, and what that place is like. `beyond` means outside every system."""

from msgspec.structs import replace

from voidsail.model.base import Gravity, Point, Realm
from voidsail.model.chart.system import SUN, Body
from voidsail.model.course import Course, Goal, Leg
from voidsail.model.ship import Ship
from voidsail.rules.voyage import orbits
from voidsail.world.world import World


def leg_of(ship: Ship) -> Leg | None:
    return ship.course.legs[0] if ship.course else None


def realm(world: World, beyond: bool) -> Realm:
    if not beyond:
        return "system"
    return "flow" if world.rules.travel.flow else "sea"


def local_world(world: World, ship: Ship) -> Body | None:
    """The world or port that the ship lies at, is taking off from, or is landing on."""
    if ship.place is not None:
        return world.atlas.bodies[ship.place]
    leg = leg_of(ship)
    return world.atlas.bodies[leg.goal.id] if leg and leg.kind in ("takeoff", "landing") else None


def open_air(world: World, ship: Ship) -> bool:
    """Whether breathable air lies all around the ship."""
    body = local_world(world, ship)
    return body.breathable if body else realm(world, ship.beyond) == "sea"


def freezing(world: World, system: int | None, beyond: bool) -> bool:
    here = None if beyond or system is None else world.state.systems.get(system)
    degrees = here.temperature_f if here else None
    return degrees is not None and degrees <= world.rules.travel.temperature.cold_f


def scorching(world: World, body: Body) -> bool:
    """Whether a place is dangerously hot: a sun, or a primary of fire."""
    if body.kind == SUN:
        return True
    return (
        body.terrain[:1] == ("fire",)
        and (system := world.atlas.system.get(body.id)) is not None
        and system.primary is not None
        and system.primary.id == world.atlas.world_of(body.id)
    )


def lies_in_heat(world: World, ship: Ship) -> bool:
    return ship.place is not None and scorching(world, world.atlas.bodies[ship.place])


def ship_gravity(world: World, ship: Ship) -> Gravity:
    if ship.place is not None:
        return world.atlas.bodies[ship.place].gravity
    if realm(world, ship.beyond) == "sea":
        return "normal"
    if ship.wrecked:
        return "none"
    weak = world.rules.air.weak_pull  # in some rules, gravity fades without a running helm
    if weak and not ship.helm.running:
        return weak.gravity
    return ship.gravity or "normal"


def body_position(world: World, body: int, seconds: int) -> Point:
    orbiter = world.atlas.orbiter.get(body)
    return orbits.position(orbiter, seconds) if orbiter else (0.0, 0.0)


def on_leg(world: World, leg: Leg, done: int, seconds: int) -> Point:
    """Where a ship is, `done` seconds into a leg, when the clock reads `seconds`."""
    if leg.kind in ("landing", "passage") or (leg.kind == "stay" and leg.goal.kind == "body"):
        return body_position(world, leg.goal.id, seconds)
    if leg.kind != "cruise":
        return leg.start
    part = leg.covered(done) / leg.covered(leg.seconds) if done < leg.seconds else 1.0
    (x, y), (end_x, end_y) = leg.start, leg.end
    return x + part * (end_x - x), y + part * (end_y - y)


def position(world: World, ship: Ship) -> Point:
    """Where the ship is, in miles from its system's primary."""
    if ship.place is not None:
        return body_position(world, ship.place, world.now)
    if ship.course and ship.course.watch is None and (body := local_world(world, ship)):
        # A ship halted in a world's sky goes round with that world.
        return body_position(world, body.id, world.now)
    if ship.course:
        return on_leg(world, ship.course.legs[0], ship.course.done, world.now)
    return ship.position


def height(world: World, ship: Ship) -> int:
    """The ship's feet above the world that it is taking off from, landing on or falling toward."""
    if ship.fall:
        return ship.fall.height - ship.fall.fallen
    leg = leg_of(ship)
    if not ship.course or not leg or leg.kind not in ("takeoff", "landing"):
        return 0
    climbed = ship.course.done if leg.kind == "takeoff" else leg.seconds - ship.course.done
    return world.rules.travel.takeoff.feet * climbed // max(1, leg.seconds)


def beside(world: World, ship: Ship, other: Ship) -> bool:
    """Whether two ships are close enough to slow each other."""
    if ship.id == other.id or (ship.system, ship.beyond) != (other.system, other.beyond):
        return False
    miles = orbits.miles_between(position(world, ship), position(world, other))
    return ship.place == other.place and miles <= world.rules.travel.slow.within_miles


def alongside(world: World, ship: Ship, other: Ship) -> Ship:
    """A copy of the ship, moved to where another is. A ship that has to move gives up its course."""
    if beside(world, ship, other):
        return ship
    return replace(
        ship,
        system=other.system,
        beyond=other.beyond,
        place=other.place,
        position=position(world, other),
        course=None,
        held=False,
        fall=None,
        crossed=0,
        left_port=other.left_port,
    )


def _timed_by_secret(world: World, leg: Leg) -> bool:
    """Whether the leg's length would give away a hidden fact: its world's year, or its size."""
    if leg.kind == "cruise" and (orbiter := world.atlas.orbiter.get(leg.goal.id)):
        return "year_days" in orbiter.hidden_facts
    by_size = leg.kind == "landing" and bool(world.rules.travel.takeoff.by_size)
    return by_size and "size" in world.atlas.bodies[leg.goal.id].hidden_facts


def led_away(world: World, ship: Ship) -> bool:
    """Whether the ship has been captured, and follows strangers who do not say where they are bound."""
    leader = world.ships.get(ship.leader or 0)
    return ship.captor is not None and leader is not None and not world.of_party(leader)


def open_course(world: World, ship: Ship, course: Course) -> tuple[bool, bool]:
    """Whether players know where a course ends, and when.

    In the Flow, the game master's dice decide both. Nor are they told a time that follows from a hidden fact.
    """
    if led_away(world, ship):
        return False, False
    legs = course.legs
    flow = world.rules.travel.flow is not None and any(leg.kind in ("portal", "crossing") for leg in legs)
    named = world.knows(course.goal.id) and (ship.guided or not flow)
    foreseeable = all(world.knows(leg.goal.id) and not _timed_by_secret(world, leg) for leg in legs)
    return named, named and foreseeable and not flow


def goal_name(world: World, goal: Goal) -> str:
    if goal.kind == "edge":
        return f"the edge of {world.state.systems[goal.id].name}"
    return (world.ships[goal.id] if goal.kind == "ship" else world.atlas.bodies[goal.id]).name
