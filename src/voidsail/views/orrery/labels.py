"""Finding room for names, so that none covers another or a body."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from voidsail.model.base import Point
from voidsail.views.orrery.scale import CENTRE, RIM, at

_CELL = 64
_GAP = 2
_TURNS = tuple(sorted(range(-160, 181, 20), key=abs))
_REACHES = (18, 30, 44, 60, 80, 104, 132, 170, 220)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Spot(NamedTuple):
    """Where a name goes, and the line that leads to it if it is not right beside its mark."""

    x: float
    y: float
    anchor: str
    leader: tuple[Point, Point] | None


def _width_in_ems(char: str) -> float:
    if unicodedata.combining(char):
        return 0.0
    if char in "mwMWÆŒæœ@%—…" or ord(char) > 0x24F:  # past the Latin letters
        return 1.3 if ord(char) > 0x2FFF else 1.06  # East Asian scripts and emoji are the widest
    if char in " iljI.,'():;!|-ftr":
        return 0.4
    return 0.8 if char.isupper() or char in "&<>=+#~^" else 0.62


def text_width(text: str, size: float) -> float:
    """A generous guess, since the reader's fonts are not known."""
    return size * sum(map(_width_in_ems, text))


def shortened(text: str, size: float, width: float) -> str:
    if text_width(text, size) <= width:
        return text
    while text and text_width(text + "…", size) > width:
        text = text[:-1]
    return text.rstrip() + "…"


class _Layer:
    """Boxes, filed by the squares of the page that they touch."""

    def __init__(self) -> None:
        self._cells: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    def add(self, *boxes: Box) -> None:
        for box in boxes:
            for cell in _cells(box):
                self._cells[cell].append(box)

    def hits(self, box: Box) -> bool:
        left, top, right, bottom = box
        for cell in _cells(box):
            for other_left, other_top, other_right, other_bottom in self._cells.get(cell, ()):
                if left < other_right and other_left < right and top < other_bottom and other_top < bottom:
                    return True
        return False


class Room:
    """The part of the page where names may go, and what already lies in it."""

    def __init__(self, page: Box) -> None:
        self._page = page
        self._words, self._bodies, self._lines = _Layer(), _Layer(), _Layer()
        self.marks: list[tuple[Point, float]] = []

    def take(self, *boxes: Box) -> None:
        self._words.add(*boxes)

    def mark(self, point: Point, radius: float) -> None:
        self.marks.append((point, radius))
        self._bodies.add(_box_around(point, radius))

    def line(self, points: Iterable[Point]) -> None:
        self._lines.add(*(_box_around(point, 1) for point in points))

    def place(self, point: Point, radius: float, width: float, size: float, tries: int = 0) -> Spot | None:
        """The best free spot for a name: near, outward and unambiguous. None if there is none in reach.

        With `tries`, it is the best of that many free spots, the nearest first.
        """
        outward = math.degrees(math.atan2(CENTRE[1] - point[1], point[0] - CENTRE[0]))
        side = 0 if math.cos(math.radians(outward)) >= 0 else 180
        beside = [(0, side + turn) for turn in (0, 180, 90, -90, 45, -45, 135, -135)]
        away = [(reach, outward + turn) for reach in _REACHES for turn in _TURNS]
        best: tuple[float, Box, Spot] | None = None  # its cost comes first, and is at least its reach
        tried = 0
        for reach, degrees in (*beside, *away):
            if best and (best[0] <= reach or tried == tries):
                break
            tip = at(radius + (reach or 4), degrees, point)
            box, anchor = _text_box(tip, degrees, width, size)
            if not self._is_free(box):
                continue
            tried += 1
            leader = (at(radius, degrees, point), at(radius + reach - 1, degrees, point)) if reach else None
            cost = reach + (0 if leader else self._ambiguity_cost(point, tip))
            for more in self._overlap_costs(box, leader):
                cost += more
                if best and cost >= best[0]:
                    break
            else:
                best = cost, box, Spot(tip[0], box.top + size * 0.92, anchor, leader)
        if best is None:
            return None
        _, box, spot = best
        self._words.add(box)
        self._lines.add(*_along(spot.leader))
        return spot

    def _is_free(self, box: Box) -> bool:
        page = self._page
        if box.left < page.left or box.top < page.top or box.right > page.right or box.bottom > page.bottom:
            return False
        spaced = Box(box.left - _GAP, box.top - _GAP, box.right + _GAP, box.bottom + _GAP)
        return not self._words.hits(spaced) and not self._bodies.hits(box)

    def _overlap_costs(self, box: Box, leader: tuple[Point, Point] | None) -> Iterator[float]:
        """The costs of what a name or its leader line would cross, in the same units as the line's length.

        They come one at a time, since most spots are soon worse than the best so far.
        """
        corners = ((x, y) for x in (box.left, box.right) for y in (box.top, box.bottom))
        yield 12 * any(math.dist(corner, CENTRE) > RIM for corner in corners) + 70 * self._lines.hits(box)
        steps = []
        for step in _along(leader):
            steps.append(step)
            yield 25 * self._bodies.hits(step)
        yield 150 * any(map(self._words.hits, steps))
        yield 15 * any(map(self._lines.hits, steps))

    def _ambiguity_cost(self, point: Point, tip: Point) -> float:
        """A high cost if a name with no leader line is not clearly nearer its own mark than any other."""
        return 200 * any(math.dist(tip, other) < reach + 10 for other, reach in self.marks if other != point)


def _box_around(point: Point, radius: float) -> Box:
    return Box(point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius)


def _text_box(tip: Point, degrees: float, width: float, size: float) -> tuple[Box, str]:
    """The box and the SVG anchor of a name that starts at `tip`, and lies `degrees` from its mark."""
    across, up = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    anchor, share = ("start", 0.0) if across > 0.3 else ("end", 1.0) if across < -0.3 else ("middle", 0.5)
    height = size * 1.2
    left, top = tip[0] - width * share, tip[1] - height * (1 + up) / 2
    return Box(left, top, left + width, top + height), anchor


def _along(leader: tuple[Point, Point] | None) -> Iterator[Box]:
    """Dots along a leader, once it is clear of its own mark."""
    if leader is not None:
        (x, y), (end_x, end_y) = leader
        length = math.dist(*leader)
        for far in range(9, int(length), 6):
            yield _box_around((x + (end_x - x) * far / length, y + (end_y - y) * far / length), 1.5)


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = box
    return product(
        range(int(left // _CELL), int(right // _CELL) + 1), range(int(top // _CELL), int(bottom // _CELL) + 1)
    )
