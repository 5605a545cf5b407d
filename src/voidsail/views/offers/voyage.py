"""The offers that set a ship's course, or carry on along it."""

from collections.abc import Iterator
from typing import Any

from voidsail.model.course import Course
from voidsail.model.ship import Ship
from voidsail.text.durations import write_duration
from voidsail.text.ids import write_id
from voidsail.text.names import short_list
from voidsail.views.documents import Document
from voidsail.views.offers.shapes import Offer
from voidsail.world.world import World


class WayThere(Document, kw_only=True):
    """How a ship can get to one place: by its present voyage (`on_course`), or by a new one.

    `orders` are the fields that give that voyage to `route` and `odds voyage`. `in_full` fills in the form
    that changes the voyage.
    """

    on_course: bool
    orders: dict[str, Any]
    in_full: dict[str, Any]


def sail_on(slot: str, world: World, ship: Ship, *, quiet: bool = False) -> Offer:
    """Carry on along the course that a ship or its leader has, with every stop of it."""
    convoy = world.convoy(ship)
    living = (creature for member in convoy for creature in world.living(member))
    lost = [creature.name for creature in living if creature.drift and creature.drift.aboard_at is None]
    text = f"Sail on without {short_list(lost, 2)}" if lost else "Sail on"
    return Offer(slot, text, "sail", {"ship": write_id(convoy[0].id)}, style="primary", quiet=quiet)


def wait_for_yard(slot: str, world: World, ship: Ship) -> Iterator[Offer]:
    if ship.works:
        wait = {"duration": f"{ship.works[-1].ends_at - world.now}s"}
        yield Offer(slot, "Wait for the work", "advance", wait, style="primary")


def _orders_for(world: World, course: Course) -> dict[str, Any]:
    """The fields of `sail` that ask for just what is left of this course."""
    stops = [write_id(stop.id) for stop in course.stops]
    gate = next((leg.gate for leg in course.legs if leg.kind == "passage"), None)
    if gate:
        # The portal's far end is the first stop, and the portal stands for it.
        del stops[0]
    stay = next((leg.seconds for leg in course.legs if leg.kind == "stay"), None)
    weather = world.rules.travel.weather
    return {
        "to": stops[-1] if stops else None,
        "via": stops[:-1] or "",
        "stay": write_duration(stay) if stay else "",
        "crossing": "" if any(leg.kind == "crossing" for leg in course.legs) else None,
        "portal": write_id(gate) if gate else None,
        "weather": course.weather or "",
        "push": "yes" if course.push else None,
        "force": "yes" if weather and course.weather in weather.refused else None,
    }


def way_there(world: World, ship: Ship, place: int, crossing: str | None) -> WayThere:
    """The way to a place. `crossing` is the time typed for a new course; a voyage under way keeps its own."""
    if ship.course and ship.course.calls_at(place):
        orders: dict[str, Any] = {"ship": write_id(world.convoy(ship)[0].id)}
        return WayThere(on_course=True, orders=orders, in_full=orders | _orders_for(world, ship.course))
    orders = {"ship": write_id(ship.id), "to": write_id(place), "crossing": crossing}
    return WayThere(on_course=False, orders=orders, in_full=orders | {"weather": ""})


def sailings(world: World, ship: Ship, way: WayThere) -> Iterator[Offer]:
    yield from wait_for_yard("route", world, ship)
    if way.on_course:
        yield sail_on("route", world, ship)
    else:
        yield Offer("route", "Change course" if ship.course else "Sail", "sail", way.orders, style="primary")
        yield Offer("course", "Only set the course", "sail", way.orders | {"set_course": True})
    yield Offer("route", "Sail straight through", "sail", way.orders | {"through": True})
