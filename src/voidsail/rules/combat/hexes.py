"""The hex map. Its rows run east and west, and each odd row lies half a hex to the east."""

import re
from functools import lru_cache

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.model.battle import Hex
from voidsail.text.names import choose

FACINGS = ("E", "SE", "SW", "W", "NW", "NE")
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # a hex is axial: q to the E, r to the SE
ORIGIN = (0, 0)
_IN_FULL = ("east", "south-east", "south-west", "west", "north-west", "north-east")
_FARTHEST = 10_000


def distance(start: Hex, other: Hex) -> int:
    q, r = start[0] - other[0], start[1] - other[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def ahead(start: Hex, facing: int, count: int = 1) -> Hex:
    q, r = STEPS[facing % 6]
    return start[0] + q * count, start[1] + r * count


def seen_from(origin: Hex, facing: int, other: Hex) -> Hex:
    """Where a hex would be if the ship at `origin` were at ORIGIN, facing east."""
    q, r = other[0] - origin[0], other[1] - origin[1]
    for _ in range(facing):
        q, r = q + r, -q
    return q, r


def point(where: Hex) -> tuple[float, float]:
    """A hex's centre, east and south, in hexes' widths."""
    return where[0] + where[1] / 2, where[1] * 3**0.5 / 2


def bearing(start: Hex, facing: int, goal: Hex) -> float:
    """How squarely a ship faces a hex: 1 dead ahead, and -1 dead astern."""
    x, y = point(seen_from(start, facing, goal))
    return float(x / (x * x + y * y) ** 0.5) if x else 0.0


@lru_cache(maxsize=4096)
def _facing_towards(goal: Hex) -> int:
    return max(range(6), key=lambda facing: bearing(ORIGIN, facing, goal))


def towards(start: Hex, goal: Hex) -> int:
    return _facing_towards(seen_from(start, 0, goal))


def at(column: int, row: int) -> Hex:
    return column - row // 2, row


def column_of(where: Hex) -> int:
    return where[0] + where[1] // 2


def say_hex(where: Hex) -> str:
    return f"{column_of(where)},{where[1]}"


def parse_hex(text: str) -> Hex:
    match = re.fullmatch(
        r"\(?\s*(-?[0-9]{1,9})\s*[,; ]\s*(-?[0-9]{1,9})\s*\)?", text.strip().replace("−", "-")
    )
    if not match:
        raise Refusal(f"cannot read the hex {quoted(text)}; give its column and row, as in 20,18")
    for number in match.groups():
        limits.within(int(number), -_FARTHEST, _FARTHEST, "a column or row")
    return at(int(match[1]), int(match[2]))


def parse_facing(text: str) -> int:
    spelled = dict(zip(_IN_FULL, FACINGS, strict=True))
    spelled |= {name.replace("-", ""): short for name, short in spelled.items()}
    return FACINGS.index(choose(text, FACINGS, "facing", spelled))
