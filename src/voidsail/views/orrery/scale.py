"""From miles to the chart. Only the orbits and the edge set the scale, so it holds still over time."""

import math
from collections.abc import Sequence

from voidsail.model.base import Point
from voidsail.text.distances import MILLION

CENTRE: Point = (400.0, 432.0)
RIM = 348.0
# Orbits keep within this radius, so that a distant edge does not squeeze them.
_ORBITS = 312.0
# Any closer to the centre, the innermost orbit is lost in the primary's glare.
_LEAST = 30.0
_NAMES = {1: "Linear scale", 2: "Square-root scale", 3: "Cube-root scale"}


class Scale:
    """The scale nearest to linear that keeps the innermost orbit readable. Angles are never distorted."""

    def __init__(self, orbits: Sequence[int], edge: int) -> None:
        real = [orbit for orbit in orbits if orbit > 0] or [max(edge, 1)]
        self.outermost = max(real)
        self.edge = max(edge, self.outermost)
        inmost = min(real) / self.outermost
        self.root = next((root for root in _NAMES if _ORBITS * inmost ** (1 / root) >= _LEAST), 3)
        unstretched = RIM * (self.outermost / self.edge) ** (1 / self.root)
        self.shortened = unstretched < _ORBITS
        self.last = max(unstretched, _ORBITS)  # the radius of the outermost orbit on the page

    @property
    def words(self) -> str:
        return _NAMES[self.root] + (", shortened past the last orbit" if self.shortened else "")

    def radius(self, miles: float) -> float:
        if miles >= self.edge:
            return RIM
        if miles > self.outermost and self.shortened:
            return self.last + (RIM - self.last) * (miles - self.outermost) / (self.edge - self.outermost)
        return self.last * math.pow(miles / self.outermost, 1 / self.root)

    def point(self, miles: Point) -> Point:
        return at(self.radius(math.hypot(*miles)), math.degrees(math.atan2(miles[1], miles[0])))

    def line(self, start: Point, end: Point) -> list[Point]:
        """A straight course, which the scale may bend."""
        steps = 48
        (x, y), dx, dy = start, (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
        return [self.point((x + dx * step, y + dy * step)) for step in range(steps + 1)]

    def ticks(self, room: float) -> list[tuple[float, str]]:
        """Round distances for the ruler in millions of miles, at least `room` apart, from the outside in."""
        top = math.floor(math.log10(self.outermost))
        if self.root == 1:
            sizes = (step * 10.0**power for power in (top - 1, top, top + 1) for step in (1, 2, 2.5, 5))
            step = next(size for size in sizes if size / self.outermost * self.last >= room)
            rounds = [step * count for count in range(int(self.outermost / step), 0, -1)]
        else:
            rounds = [step * 10.0**power for power in range(top, top - 4, -1) for step in (5, 2, 1)]
        ticks: list[tuple[float, str]] = []
        for miles in (self.outermost, *rounds):
            radius = self.radius(miles)
            if not ticks or (miles < self.outermost and room * 0.6 <= radius <= ticks[-1][0] - room):
                ticks.append((radius, f"{miles / MILLION:,.6f}".rstrip("0").removesuffix(".")))
        return ticks


def at(radius: float, degrees: float, centre: Point = CENTRE) -> Point:
    """Counter-clockwise from the right, on a page whose y runs down."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] - radius * math.sin(angle)
