"""Travel times between bodies, and the best day to leave."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.chart.system import Body
from voidsail.model.course import Goal
from voidsail.model.ship import Ship
from voidsail.model.values.rulebook import Rules
from voidsail.play.voyage.plotting import Itinerary, plot
from voidsail.rules.ship.watches import Watches
from voidsail.rules.voyage import orbits
from voidsail.rules.voyage.route import intercept, orbiting
from voidsail.text.durations import DAY
from voidsail.text.message import message
from voidsail.world.world import World


def cruising_times(start: Body, ends: Sequence[Body], rules: Rules, seconds: int) -> list[int]:
    """Seconds of unbroken cruising to meet each of `ends`, leaving at this clock time."""
    point = orbits.position(start, seconds)
    return [
        intercept(point, orbiting(end), Watches({}, None, False, rules.helm, seconds), rules.travel)[0]
        for end in ends
    ]


def voyage_seconds(world: World, ship: Ship, orders: Itinerary) -> int:
    course = plot(world, ship, orders)
    if course.wanted:  # set only if the Flow would carry the ship somewhere else
        raise Refusal(
            message("{} has no guide, and would stray in the Flow; `route` says where to", ship.name)
        )
    return (course.arrives_at or 0) - world.now


def voyage_times(world: World, ship: Ship, start: Body, ends: Sequence[Body]) -> list[int]:
    """Whole voyages, with take-off, rests and landing, as if the ship lay at `start` now."""
    ship = replace(ship, system=world.atlas.system[start.id].id, place=start.id, beyond=False, course=None)
    return [
        0 if end is start else voyage_seconds(world, ship, Itinerary((Goal("body", end.id),))) for end in ends
    ]


def world_after(world: World, seconds: int) -> World:
    """A scratch world in which only the sky has moved on, and pilots have rested."""
    return World(replace(world.state, seconds=seconds))


def departures(
    world: World,
    ship: Ship,
    orders: Itinerary,
    within: int,
    progress: Callable[[int, int], None] | None = None,
) -> list[tuple[int, int]]:
    """The wait and the length of the voyage, for leaving now and at this hour on each later day."""
    found = []
    for wait in range(0, within + 1, DAY):
        found.append((wait, voyage_seconds(world_after(world, world.now + wait), ship, orders)))
        if progress:
            progress(wait, within)
    return found
