"""How long each part of a voyage takes."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.model.base import Point
from voidsail.model.chart.system import Body
from voidsail.model.course import Leg
from voidsail.model.hull import Hull
from voidsail.model.values.rulebook import Rules
from voidsail.model.values.travel import TravelRules
from voidsail.rules.ship.hull import flying_speed
from voidsail.rules.ship.watches import Watches
from voidsail.rules.voyage import orbits
from voidsail.text.durations import DAY, ROUND


class MovingTarget(Struct, frozen=True):
    """Something to meet: where it is at any time, and the most miles that it covers in a second."""

    at: Callable[[int], Point]
    speed: float = 0.0


def orbiting(body: Body) -> MovingTarget:
    return MovingTarget(lambda seconds: orbits.position(body, seconds), orbits.orbit_speed(body))


def takeoff_seconds(hull: Hull, body: Body, weather: str | None, rules: Rules, *, short: bool = False) -> int:
    """Landing takes as long. A ship is `short` below its minimum crew."""
    rule, sky = rules.travel.takeoff, rules.travel.weather
    seconds = rule.by_size.get(body.size) or ROUND * -(-rule.feet // flying_speed(hull, rules))
    seconds *= rules.travel.crew.short_times if short and rules.travel.crew else 1
    return seconds * (sky.times.get(weather, 1) if sky and weather else 1)


def intercept(
    start: Point,
    quarry: MovingTarget,
    watches: Watches,
    rules: TravelRules,
    slowed: int = 1,
    swift: int = 0,
    gain: int = 0,
) -> tuple[int, Point]:
    """The first second at the helm by which a straight cruise has met the quarry, and where.

    The cruise is `slowed` times slower than usual, and for `swift` seconds goes `gain` hundredths faster.
    `watches` is left at that second. Each step is the gap over both speeds, so no meeting is jumped.
    """
    per_day = max(1, rules.cruise.miles_per_day // slowed)
    closing = per_day * (100 + gain) / (100 * DAY) + quarry.speed
    if not orbits.miles_between(start, quarry.at(watches.now)):
        return 0, start
    sailed = 0
    while sailed <= limits.DAYS * DAY:
        stretch = watches.stretch() or limits.DAYS * DAY + 1
        step = 1
        while step <= stretch:
            end = quarry.at(watches.now + step)
            covered = 100 * (sailed + step) + gain * min(sailed + step, swift)
            gap = (orbits.miles_between(start, end) * DAY * 100 - covered * per_day) / 100
            if gap <= 0:
                watches.serve(step)
                return sailed + step, end
            # A mile is held back for the rounding of distances.
            step += max(1, int((gap / DAY - 1) / closing))
        watches.serve(stretch)
        sailed += stretch
    raise Refusal(f"that cruise is too long; the limit is {limits.DAYS:,} days at the helm")


def hastened(leg: Leg, done: int, swift: int, gain: int) -> Leg:
    """A crossing with `done` seconds sailed, whose next `swift` seconds now go `gain` hundredths faster."""
    way = leg.covered(leg.seconds) - leg.covered(done)
    fast = -(-way // (100 + gain))
    left = fast if fast <= swift else -(-(way - swift * gain) // 100)
    saved = leg.plain_seconds - done - left
    return replace(leg, seconds=done + left, swift=done + swift if swift else 0, gain=gain, saved=saved)
