"""A long run in which every state falls due on one beat, taken many beats at a time."""

from collections.abc import Iterator

import numpy as np

from voidsail.odds.exact.chain import NEGLIGIBLE, Agenda, Chain, Move
from voidsail.odds.exact.curve import Change

_DOUBLINGS = 6
_STRIDE = 2**_DOUBLINGS
# Squaring the table of moves costs the cube of this.
_MOST_STATES = 300
_LEAST_BEATS = 8 * _STRIDE


def shared_wait(moves: dict[int, list[Move]], followed: set[int], start: Agenda, end: int) -> int | None:
    """The one wait that all these states share, if they have one and strides would pay."""
    waits = {wait for number in followed for target, wait, _ in moves[number] if target in followed}
    times = [time for time, part in start.items() if part.keys() & followed]
    if len(waits) != 1 or len(times) != 1 or len(followed) > _MOST_STATES:
        return None
    wait = waits.pop()
    return wait if wait and (end - times[0]) // wait >= _LEAST_BEATS else None


def strides(
    chain: Chain, moves: dict[int, list[Move]], followed: set[int], start: Agenda, wait: int, end: int
) -> Iterator[Change]:
    """Each beat's change up to `end`, for `followed` states that all fall due every `wait` seconds."""
    seats = {number: seat for seat, number in enumerate(followed)}
    table, shifts = np.zeros((len(seats), len(seats))), np.zeros((len(seats), 2))
    for number, seat in seats.items():
        shifts[seat] = chain.shifts.get(number, 0.0)
        for target, _, chance in moves[number]:
            if target in seats:
                table[seat, seats[target]] += chance
    # Afterwards `shifts` has a pair of columns for each beat of a stride, and `table` spans the stride.
    for _ in range(_DOUBLINGS):
        shifts, table = np.hstack((shifts, table @ shifts)), table @ table
    now, part = next((time, part) for time, part in start.items() if part.keys() & followed)
    chances = np.array([part.get(number, 0.0) for number in seats])
    while now <= end and chances.sum() >= NEGLIGIBLE:
        chain.budget.spend(steps=_STRIDE)
        pairs = (chances @ shifts).tolist()
        yield from zip(range(now, end + 1, wait), pairs[::2], pairs[1::2], strict=False)
        chances, now = chances @ table, now + _STRIDE * wait
