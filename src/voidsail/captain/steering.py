"""The path to sail. Every ship is taken to be at ORIGIN facing east, so that answers can be cached."""

from functools import cache, lru_cache

from voidsail.captain.firepower import Stance
from voidsail.model.battle import Hex
from voidsail.rules.combat import moves
from voidsail.rules.combat.hexes import ORIGIN, ahead, bearing, distance, seen_from

# A faster ship steers in several goes.
FARTHEST = 10
_OUT_OF_BAND = 3  # the extra cost of each hex outside the stance's `low` to `high`
# Facing the right way is worth less than a hex, so that a ship sails when it can and turns when it must.
_FACING = 0.45
_PER_POINT = 0.001  # breaks a tie for the shorter path


@cache
def _open_space(points: int) -> dict[tuple[Hex, int], tuple[str, frozenset[Hex]]]:
    """For each hex and facing that this much Speed reaches on an empty map: the path, and its hexes."""
    found = {}
    for end, path in moves.reach(ORIGIN, 0, points, {}).items():
        trail = frozenset(moves.walk(ORIGIN, 0, path[: at + 1], {}).hex for at in range(len(path)))
        found[end] = path, trail - {ORIGIN}
    return found


@lru_cache(maxsize=20_000)
def keep_range(
    target: Hex, points: int, stance: Stance, blocked: frozenset[Hex], line_up: bool = False
) -> str:
    """The path that ends nearest the wanted range; with `line_up`, with the target dead ahead if it can."""
    best, chosen = float("inf"), ""
    for (end, facing), (path, trail) in _open_space(points).items():
        hexes = distance(end, target)
        off = hexes - stance.wanted
        outside = max(0, stance.low - hexes, hexes - stance.high)
        cost = abs(off) + _OUT_OF_BAND * outside + _PER_POINT * len(path)
        if cost - _FACING >= best or not trail.isdisjoint(blocked):
            continue
        if line_up and stance.low <= hexes <= stance.high:
            cost += 0 if seen_from(end, facing, target) == (hexes, 0) else stance.high - stance.low + 2
            cost -= _FACING * bearing(end, facing, target)
        else:
            cost -= _FACING * (bearing(end, facing, target) * (1 if off > 0 else -1) if off else 1)
        if cost < best:
            best, chosen = cost, path
    return chosen


@lru_cache(maxsize=20_000)
def run_up(target: Hex, points: int, least: int, blocked: frozenset[Hex]) -> str | None:
    """The path with the longest straight run, of `least` hexes or more, that ends with the target ahead."""
    paths = _open_space(points)
    for run in range(points, least - 1, -1):
        for facing in range(6):
            start = ahead(target, facing, -run - 1)
            path, trail = paths.get((start, facing), (None, blocked))
            line = {ahead(start, facing, step + 1) for step in range(run)}
            if path is not None and len(path) + run <= points and blocked.isdisjoint(trail | line):
                return path + "F" * run
    return None
