"""A creature's chances over time."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from voidsail.errors import Refusal
from voidsail.odds.exact.budget import MOST_POINTS
from voidsail.text.durations import write_duration
from voidsail.text.message import message

# Sums of many chances are good to about 1e-14. Rounding to fewer places keeps 0 and 1 exact.
PLACES = 12

# A second, and what it adds to the chances of being conscious and of being alive.
Change = tuple[int, float, float]
Standing = Literal["conscious", "alive"]


class Point(Struct, frozen=True):
    seconds: int
    conscious: float
    alive: float


class Milestones(Struct, frozen=True):
    """When something may first have happened, is as likely as not, and is nine in ten; None if not yet."""

    earliest: int | None
    median: int | None
    nine_in_ten: int | None


def round_chance(chance: float) -> float:
    return min(1.0, max(0.0, round(chance, PLACES)))


def require_points(seconds: int, every: int) -> None:
    if seconds // every > MOST_POINTS:
        raise Refusal(
            message(
                "that is {} points; the limit is {}. Give --every {} or more, or a shorter --for",
                f"{seconds // every:,}",
                f"{MOST_POINTS:,}",
                write_duration(-(-seconds // MOST_POINTS)),
            )
        )


class Curve:
    """A creature's chances of being conscious and alive, from second 0 to `seconds`."""

    def __init__(self, seconds: int, changes: Iterable[Change]) -> None:
        """`changes` are in order, and start from a creature that is certainly conscious."""
        self.seconds = seconds
        self._earliest: dict[Standing, int] = {}
        levels = {0: (1.0, 1.0)}
        conscious = alive = 1.0
        for now, woken, spared in changes:
            if woken or spared:
                # The first chance of a loss is often far too small to show in the sum.
                if woken < 0:
                    self._earliest.setdefault("conscious", now)
                if spared < 0:
                    self._earliest.setdefault("alive", now)
                conscious, alive = levels[now] = conscious + woken, alive + spared
        self._times = list(levels)
        self._levels = list(levels.values())

    def at(self, seconds: int) -> Point:
        """The chances after all that happens in that second."""
        conscious, alive = self._levels[bisect_right(self._times, seconds) - 1]
        return Point(seconds, round_chance(conscious), round_chance(alive))

    def points(self, every: int) -> list[Point]:
        require_points(self.seconds, every)
        times = range(every, self.seconds + 1, every)
        moving = [self.at(seconds) for seconds in times[: self._times[-1] // every]]
        end = self.at(self.seconds)
        return moving + [Point(seconds, end.conscious, end.alive) for seconds in times[len(moving) :]]

    def milestones(self, standing: Standing) -> Milestones:
        """The milestones of ceasing to be conscious, or alive."""
        which = int(standing == "alive")  # each level is a pair: conscious, alive

        def falls_to(level: float) -> int | None:
            steps = zip(self._times, self._levels, strict=True)
            return next((now for now, levels in steps if levels[which] <= level + 10**-PLACES), None)

        return Milestones(self._earliest.get(standing), falls_to(0.5), falls_to(0.1))

    def steps(self) -> list[Point]:
        """A point for second 0, and for each second at which anything changes."""
        return [Point(now, *levels) for now, levels in zip(self._times, self._levels, strict=True)]
