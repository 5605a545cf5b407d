"""When and where each leg of a course will be sailed."""

from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from voidsail.model.base import Point
from voidsail.model.chart.system import Body
from voidsail.model.course import Course, Leg
from voidsail.model.ship import Ship
from voidsail.play.crew import duties
from voidsail.play.ship import helms
from voidsail.rules.ship.watches import ConvoyWatches, Watches
from voidsail.rules.voyage import orbits
from voidsail.rules.voyage.route import MovingTarget, hastened, intercept, orbiting, takeoff_seconds
from voidsail.text.durations import DAY
from voidsail.world import places
from voidsail.world.world import World


class Stretch(Struct, frozen=True):
    """Unbroken progress along a leg, which starts `done` seconds into it."""

    start: int
    seconds: int
    leg: Leg
    done: int


def watches_ahead(world: World, ship: Ship, push: bool) -> Watches:
    """The convoy's pilots' watches from now on. With `push`, pilots serve on past the end of a watch."""
    rules = world.rules.helm
    steered = (member for member in world.convoy(ship) if helms.needs_pilot(world, member))
    parts = [
        Watches(bill, member.helm.pilot, push, rules, world.now)
        for member in steered
        if (bill := helms.watch_bill(world, member))
    ]
    if len(parts) > 1:
        return ConvoyWatches(parts, world.now)
    return parts[0] if parts else Watches({}, None, push, rules, world.now)


def sky_seconds(world: World, ship: Ship, body: Body, weather: str | None) -> int:
    """How long a take-off or landing takes, at the pace of the slowest ship in the convoy."""
    return max(
        takeoff_seconds(member.hull, body, weather, world.rules, short=helms.short_handed(world, member))
        for member in world.convoy(ship)
        if not member.tug
    )


def _spend(watches: Watches, leg: Leg, seconds: int) -> list[tuple[int, int]]:
    """Move the `watches` on by so much of a leg. Returns the start and length of each unbroken part."""
    if leg.kind != "stay":
        return watches.sail(seconds)
    start = watches.now
    watches.stay(seconds)
    return [(start, seconds)]


def timetable(world: World, ship: Ship, course: Course) -> Iterator[Stretch]:
    """The rest of a course, supposing that nothing goes wrong."""
    watches, done = watches_ahead(world, ship, course.push), course.done
    for leg in course.legs:
        for start, seconds in _spend(watches, leg, leg.seconds - done) or [(watches.now, 0)]:
            yield Stretch(start, seconds, leg, done)
            done += seconds
        done = 0


def track(world: World, ship: Ship) -> MovingTarget:
    """Where a ship will be in its present system. A ship that leaves it stays at its last point there."""
    course = ship.course
    if course is None or course.watch is None:
        if (body := places.local_world(world, ship)) and body.id in world.atlas.orbiter:
            return orbiting(world.atlas.orbiter[body.id])
        here = places.position(world, ship)
        return MovingTarget(lambda _: here)
    stretches: list[Stretch] = []
    for stretch in timetable(world, ship, course):
        if stretches and (stretch.leg.system != ship.system or stretch.leg.beyond):
            break
        stretches.append(stretch)
    starts = [stretch.start for stretch in stretches]

    def at(seconds: int) -> Point:
        stretch = stretches[max(0, bisect_right(starts, seconds) - 1)]
        done = stretch.done + min(stretch.seconds, max(0, seconds - stretch.start))
        return places.on_leg(world, stretch.leg, done, seconds)

    gain = max(leg.gain for leg in course.legs)
    bodies = (world.atlas.orbiter.get(leg.goal.id) for leg in course.legs)
    fastest = max((orbits.orbit_speed(body) for body in bodies if body), default=0.0)
    return MovingTarget(at, max(fastest, world.rules.travel.cruise.miles_per_day * (1 + gain / 100) / DAY))


def _goal_as_target(world: World, leg: Leg, start: Point) -> MovingTarget:
    """Where a leg's goal will be at any time. An edge is met straight outward from `start`."""
    if leg.goal.kind == "body":
        return orbiting(world.atlas.orbiter[leg.goal.id])
    end = leg.end
    if leg.goal.kind == "edge":
        end = orbits.outward(start, orbits.edge_miles(world.state.systems[leg.goal.id], world.rules.travel))
    elif (other := world.ships[leg.goal.id]).system == leg.system and not other.beyond:
        return track(world, other)
    return MovingTarget(lambda _: end)


def _entry_point(world: World, leg: Leg, seconds: int) -> Point:
    if leg.gate is not None:
        return places.body_position(world, leg.gate, seconds)
    edge = orbits.edge_miles(world.state.systems[leg.system or 0], world.rules.travel)
    return orbits.outward(_goal_as_target(world, leg, (1.0, 0.0)).at(seconds), edge)


def _on_target(world: World, leg: Leg, left: int, watches: Watches) -> bool:
    """Whether a cruise with `left` seconds to go will still end where its goal is by then."""
    trial = watches.fork()
    trial.sail(left)
    return orbits.miles_between(leg.end, _goal_as_target(world, leg, leg.start).at(trial.now)) == 0


def _manned_seconds(watches: Watches, until: int | None) -> int:
    """How long the helm will be manned between now and `until`."""
    if until is None:
        return 0
    trial, seconds = watches.fork(), 0
    while trial.now < until:
        stretch = trial.stretch()
        if (step := min(stretch or until, until - trial.now)) > 0:
            trial.serve(step)
            seconds += step
    return seconds


def aimed(world: World, ship: Ship, course: Course, *, lucky_until: int | None = None) -> Course:
    """The course with its cruises aimed and its arrival known.

    A cruise under way is kept if it will still meet its goal; one with no `arrives_at` is aimed afresh.
    A navigator's success counts until the next check, or else every check succeeds up to `lucky_until`.
    """
    watches = watches_ahead(world, ship, course.push)
    tow_divisor = world.rules.travel.tow.slows if any(member.tug for member in world.convoy(ship)) else 1
    legs: list[Leg] = []
    first, done = course.legs[0], course.done
    if first.kind == "takeoff" and course.watch is None:
        # The ship was halted, and its world has moved on since the order was given.
        first = replace(first, start=places.body_position(world, first.goal.id, world.now))
    point, moored = first.start, ship.place is not None and course.arrives_at is None
    helped_until = lucky_until or (
        duties.next_check(world, ship) if duties.success_counts(world, ship, "navigate") else None
    )
    for leg in (first, *course.legs[1:]):
        sailed = 0 if legs else done  # `legs` is empty only for the first, which may be partly sailed
        if helped_until and not lucky_until:
            if leg.kind == "stay":
                helped_until += leg.seconds - sailed  # time in port does not bring the next check nearer
            elif (legs[-1].ends_in_port if legs else moored) and duties.may_check(world, ship, watches.now):
                helped_until = None  # the navigator rolls again on leaving port
        steered = leg.kind == "cruise" or (leg.kind == "crossing" and world.rules.travel.flow)
        helped = _manned_seconds(watches, helped_until) if steered else 0
        gain = world.rules.duty.navigate.faster_percent if helped else 0
        same_pace = helped == max(0, leg.swift - sailed)  # as when the leg was last aimed
        if leg.kind == "crossing" and not same_pace:
            leg = hastened(leg, sailed, helped, gain)
        if leg.kind in ("takeoff", "landing") and not sailed:
            body = world.atlas.bodies[leg.goal.id]
            leg = replace(leg, seconds=sky_seconds(world, ship, body, course.weather))
        left = leg.seconds - sailed
        if legs:
            point = _entry_point(world, leg, watches.now) if leg.enters else point
            leg = replace(leg, start=point)
        if leg.kind == "cruise" and (
            legs or course.arrives_at is None or not (same_pace and _on_target(world, leg, left, watches))
        ):
            if sailed:
                point, done = places.on_leg(world, leg, done, world.now), 0
            quarry = _goal_as_target(world, leg, point)
            seconds, end = intercept(point, quarry, watches, world.rules.travel, tow_divisor, helped, gain)
            leg = replace(leg, start=point, end=end, seconds=seconds, swift=helped, gain=gain)
        else:
            _spend(watches, leg, left)
        point = places.on_leg(world, leg, leg.seconds, watches.now)
        legs.append(leg)
    return replace(course, legs=tuple(legs), done=done, arrives_at=watches.now)


def seconds_crossed(ship: Ship) -> int:
    """How far a ship is from where its crossing began, in seconds at the helm with no navigator."""
    if ship.course is None:
        return ship.crossed
    leg = ship.course.legs[0]
    if leg.kind != "crossing":
        return ship.crossed if leg.beyond else 0
    homeward = leg.goal.id == (ship.left_port or ship.system)
    left = (leg.covered(leg.seconds) - leg.covered(ship.course.done)) // 100  # `covered` is in hundredths
    return left if homeward else max(0, leg.plain_seconds - left)
