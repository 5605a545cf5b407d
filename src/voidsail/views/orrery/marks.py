"""Where a system's ships are, for the game master or for players."""

from itertools import islice, pairwise, starmap, takewhile
from math import atan2, degrees, dist, hypot

from msgspec import Struct

from voidsail.model.base import Point
from voidsail.model.chart.system import System
from voidsail.model.course import Leg
from voidsail.model.ship import Ship
from voidsail.play.voyage import aiming
from voidsail.rules.voyage import orbits
from voidsail.rules.voyage.known import UNCHARTED_SYSTEM, charted
from voidsail.text.distances import say_miles
from voidsail.world import places
from voidsail.world.world import World


class ShipMark(Struct, frozen=True):
    """A ship, in miles from the primary. `course` is the points that it has still to sail through."""

    name: str
    position: Point
    course: tuple[Point, ...] = ()
    id: int = 0
    hidden: bool = False
    place: int | None = None  # the body where it lies now


def system_as_seen(
    world: World, system: System, seconds: int, *, players: bool, most_offstage: int | None = None
) -> tuple[System, list[ShipMark]]:
    """The system as this reader knows it, and its ships at that time. A past time has no ships.

    Of the offstage ships, only the latest are given if there are more than `most_offstage`.
    """
    ships = sorted(world.ships.values(), key=lambda ship: ship.id != world.state.party)
    if players:
        system = charted(world.state).get(system.id) or System(UNCHARTED_SYSTEM, id=system.id)
        marks = _players_marks(world, ships, system, seconds)
    else:
        away = (_mark(world, ship, system, seconds) for ship in reversed(ships) if ship.offstage)
        latest = {mark.id: mark for mark in islice(filter(None, away), most_offstage)}
        found = (
            latest.get(ship.id) if ship.offstage else _mark(world, ship, system, seconds) for ship in ships
        )
        marks = list(filter(None, found))
    return system, marks if seconds >= world.now else []


def _foreseen(world: World, ship: Ship, seconds: int) -> tuple[int, Point]:
    """The index of the leg that a ship will be on at that time, and its position. A stuck ship stays put."""
    course = ship.course
    if course is None or course.watch is None or ship.offstage:  # no watch: it cannot sail
        return 0, aiming.track(world, ship).at(seconds) if ship.place else places.position(world, ship)
    latest = None
    for stretch in aiming.timetable(world, ship, course):
        if latest and stretch.start > seconds:
            break
        latest = stretch
    assert latest is not None
    done = latest.done + min(latest.seconds, max(0, seconds - latest.start))
    index = next(index for index, leg in enumerate(course.legs) if leg is latest.leg)
    return index, places.on_leg(world, latest.leg, done, seconds)


def _is_in_system(leg: Leg | Ship, system: System) -> bool:
    return leg.system == system.id and not leg.beyond


def _ahead(legs: list[Leg], point: Point) -> tuple[Point, ...]:
    """The turning points of these legs, of which the first is under way."""
    points: list[Point] = []
    for index, leg in enumerate(legs):
        if leg.kind == "cruise":
            points += (leg.start, leg.end) if index else (leg.end,)
    return tuple(dict.fromkeys(other for other in points if other != point))


def _mark(world: World, ship: Ship, system: System, seconds: int) -> ShipMark | None:
    index, point = _foreseen(world, ship, seconds)
    legs = ship.course.legs[index:] if ship.course else ()
    if not _is_in_system(legs[0] if legs else ship, system):
        return None
    here = list(takewhile(lambda leg: _is_in_system(leg, system), legs))
    return ShipMark(ship.name, point, _ahead(here, point), ship.id, ship.offstage, ship.place)


def _players_marks(world: World, ships: list[Ship], known: System, seconds: int) -> list[ShipMark]:
    """The party's ships and those beside them. A course is drawn only as far as players know it."""
    party = [ship for ship in ships if world.of_party(ship) and _is_in_system(ship, known)]
    marks = [_party_mark(world, ship, known, seconds) for ship in party]
    strangers = (other for other in ships if other not in party and not other.offstage)
    for other in strangers if seconds == world.now else ():
        if any(places.beside(world, other, ours) for ours in party):
            marks.append(ShipMark(other.name, places.position(world, other), id=other.id, place=other.place))
    return marks


def _party_mark(world: World, ship: Ship, known: System, seconds: int) -> ShipMark:
    """A party ship's mark, from only what players know: it must not show where a hidden body will be."""
    predictable = {body.id for body, orbiter in known.places() if "year_days" not in orbiter.hidden_facts}
    edge, now = orbits.edge_miles(known, world.rules.travel), places.position(world, ship)

    def open_to_them(leg: Leg) -> bool:
        fixed = leg.kind == "takeoff" or leg.goal.kind == "edge"
        return _is_in_system(leg, known) and (fixed or leg.goal.id in predictable)

    def within(point: Point) -> Point:
        """The point, kept inside the edge that players know of. The true edge may lie farther out."""
        return orbits.outward(point, edge) if hypot(*point) > edge else point

    if ship.course is None:
        point = _foreseen(world, ship, seconds)[1] if ship.place in predictable else now
        return ShipMark(ship.name, point, id=ship.id, place=ship.place)
    legs = [] if places.led_away(world, ship) else list(takewhile(open_to_them, ship.course.legs))
    index, point = _foreseen(world, ship, seconds)
    if index >= len(legs) or (ship.place is not None and ship.place not in predictable and not index):
        cruised = [leg.end for leg in legs[:index] if leg.kind == "cruise"]
        point = cruised[-1] if cruised else now
    point = now if seconds == world.now else within(point)
    stops = map(within, _ahead(legs[index:], point))
    course = tuple(stop for stop in stops if orbits.miles_between(stop, within(point)))
    return ShipMark(ship.name, point, course, ship.id, place=ship.place)


def whereabouts(mark: ShipMark, system: System, seconds: int) -> str:
    """Where a ship on the chart is, in words."""
    # A moon is wherever its planet is, so the position alone cannot tell them apart.
    for body, orbiter in sorted(system.places(), key=lambda pair: pair[0].id != mark.place):
        if not orbits.miles_between(mark.position, orbits.position(orbiter, seconds)):
            where = f"At {body.name}"
            break
    else:
        x, y = mark.position
        where = f"{say_miles(hypot(x, y))} from the centre, at {round(degrees(atan2(y, x))) % 360}°"
    if left := sum(starmap(dist, pairwise((mark.position, *mark.course)))):
        where += f", with {say_miles(left)} to sail here"
    return f"{where}, offstage." if mark.hidden else f"{where}."
