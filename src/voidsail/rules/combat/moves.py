"""Moves. A path is a letter for each point of Speed: F for a hex forward, L or R for a turn."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.model.battle import Hex, Lasting
from voidsail.rules.combat.hexes import ahead, say_hex

_STEP = re.compile(r"(forward|ahead|left|port|right|starboard|f|l|r)\s*([0-9]{0,6})[\s,]*")
_LETTERS = {"f": "F", "a": "F", "l": "L", "p": "L", "r": "R", "s": "R"}
_TURNS = {"L": -1, "R": 1}
_LONGEST = 1_000


class Walked(Struct, frozen=True):
    hex: Hex
    facing: int
    passed: bool


def parse_path(text: str) -> str:
    """From `F3 L F`, `f3lf` or `forward 3, left, forward`."""
    rest, path, at = text.strip().lower(), "", 0
    while at < len(rest) or not path:
        match = _STEP.match(rest, at)
        if not match:
            raise Refusal(
                f"cannot read the path {quoted(text)}; F is a hex forward, L and R are turns, as in F3 L F"
            )
        limits.within(len(path) + int(match[2] or 1), 0, _LONGEST, "the length of a path")
        path += _LETTERS[match[1][0]] * int(match[2] or 1)
        at = match.end()
    return path


def say_path(path: str) -> str:
    runs = ((letter, len(list(run))) for letter, run in groupby(path))
    return " ".join(f"{letter}{count}" if count > 1 else letter for letter, count in runs)


def straight_after(path: str, before: int) -> int:
    """Hexes in a line at the end of a path, if there were `before` at its start."""
    rest = path.rstrip("F")
    return len(path) - len(rest) + (0 if rest else before)


def walk(start: Hex, facing: int, path: str, occupied: Mapping[Hex, str], may_pass: bool = False) -> Walked:
    """Where a path ends. `occupied` names what is in each hex; with `may_pass`, one can be flown through."""
    here, passed = start, False
    for letter in path:
        if letter != "F":
            facing = (facing + _TURNS[letter]) % 6
            continue
        here = ahead(here, facing)
        if here in occupied:
            if passed or not may_pass:
                raise Refusal(f"{occupied[here]} is in the way at {say_hex(here)}; steer round it")
            passed = True
    if here in occupied:
        raise Refusal(f"{occupied[here]} is at {say_hex(here)}; a flyby must end in a free hex")
    return Walked(here, facing, passed)


def clear_run(start: Hex, facing: int, most: int, occupied: Mapping[Hex, str]) -> int:
    """How many hexes are free in a line, up to `most`."""
    return next((count for count in range(most) if ahead(start, facing, count + 1) in occupied), most)


def reach(
    start: Hex, facing: int, points: int, occupied: Mapping[Hex, str], may_pass: bool = False
) -> dict[tuple[Hex, int], str]:
    """A shortest path to each hex and facing that these points pay for, the cheapest first."""
    paths = {(start, facing, may_pass): ""}
    edge = list(paths)
    for _ in range(points):
        last, edge = edge, []
        for state in last:
            here, side, can_pass = state
            onward = ahead(here, side)
            steps = [("L", (here, (side - 1) % 6, can_pass)), ("R", (here, (side + 1) % 6, can_pass))]
            if can_pass or onward not in occupied:
                steps.insert(0, ("F", (onward, side, can_pass and onward not in occupied)))
            for letter, after in steps:
                if after not in paths:
                    paths[after] = paths[state] + letter
                    edge.append(after)
    found: dict[tuple[Hex, int], str] = {}
    for (here, side, _), path in paths.items():
        if here not in occupied:
            found.setdefault((here, side), path)
    return found


def slowed(speed: int, losses: Sequence[Lasting], least: int) -> int:
    return max(min(speed, least), speed - sum(loss.what for loss in losses))


def costs_without_facing(start: Hex, points: int, occupied: Collection[Hex]) -> dict[Hex, int]:
    """The cost for a monster, which need not turn, to reach each hex, the cheapest first."""
    costs, edge = {start: 0}, [start]
    for cost in range(1, points + 1):
        onward = (ahead(here, side) for here in edge for side in range(6))
        edge = [spot for spot in dict.fromkeys(onward) if spot not in costs and spot not in occupied]
        costs |= dict.fromkeys(edge, cost)
    return costs
