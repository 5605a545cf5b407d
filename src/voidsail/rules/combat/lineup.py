"""Where ships start."""

from collections.abc import Collection, Iterator
from itertools import count

from voidsail.model.battle import Hex
from voidsail.rules.combat.hexes import ahead, at, towards

# Far enough from 0,0 that few battles see a minus sign.
CENTRE = at(20, 20)


def anchors(sides: int, apart: int) -> list[tuple[Hex, int]]:
    """The hex and facing of each side's first ship: `apart` from its neighbours, and facing inwards."""
    west = ahead(CENTRE, 3, apart // 2)
    if sides <= 3:
        corners = [(west, 0), (ahead(west, 0, apart), 3), (ahead(west, 1, apart), 5)]  # facing E, W and NE
        return corners[:sides]
    radius = apart * -(-sides // 6)  # more sides stand on a hexagon, round the centre
    ring = [
        ahead(ahead(CENTRE, 3 + edge, radius), 5 + edge, step)
        for edge in range(6)
        for step in range(0, radius, apart)
    ]
    return [(where, towards(where, CENTRE)) for where in ring[:sides]]


def abreast(anchor: Hex, facing: int, taken: Collection[Hex]) -> Iterator[Hex]:
    """The free places in a line across the facing, from its middle outwards."""
    for step in count():
        away = (step + 1) // 2 * (1 if step % 2 else -1)
        where = ahead(ahead(anchor, facing + 1, away), facing + 2, away)
        if where not in taken:
            yield where
