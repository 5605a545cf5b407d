"""Chance flowing through a chain as the clock jumps from one due second to the next.

States whose timers all agree are always due together, so each such cohort is stepped as one array.
"""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count

import numpy as np
from numpy.typing import NDArray

from voidsail.model.base import delayed
from voidsail.odds.chain import Chain, Move, Spread
from voidsail.odds.curve import Change
from voidsail.rules import hazards

Chances = NDArray[np.float64]

# With less than this still in doubt, the outcome is settled.
_NEGLIGIBLE = 1e-14
_CHECK_EVERY = 32
# A step over this many moves takes as long again as one over none.
_MOVES_A_STEP = 2_000


def _explore(chain: Chain, starts: Iterable[tuple[int, int]], end: int) -> dict[int, list[Move]]:
    """The moves of each state that can fall due by `end`, found from the earliest on."""
    queue = sorted(starts)
    soonest = {number: due for due, number in reversed(queue)}
    found: dict[int, list[Move]] = {}
    while queue and queue[0][0] <= end:
        due, number = heappop(queue)
        if number not in found:
            found[number] = chain.moves(number)
            for target, wait, _ in found[number]:
                if wait and due + wait < soonest.get(target, end + 1):
                    soonest[target] = due + wait
                    heappush(queue, (due + wait, target))
    return found


def _shifts(chain: Chain, moves: dict[int, list[Move]]) -> dict[int, tuple[float, float]]:
    """For each state that can pass out, come round or die: what its second does to those chances."""
    standing = [(v.conscious, not v.dead) for v in chain.states]
    shifts = {}
    for number, own in moves.items():
        conscious, alive = before = standing[number]
        if changed := [
            (*standing[target], chance) for target, _, chance in own if standing[target] != before
        ]:
            shifts[number] = (
                sum((after - conscious) * chance for after, _, chance in changed),
                sum((after - alive) * chance for _, after, chance in changed),
            )
    return shifts


def _leading_to(goals: Iterable[int], moves: dict[int, list[Move]]) -> set[int]:
    sources = defaultdict(list)
    for number, own in moves.items():
        for target, _, _ in own:
            sources[target].append(number)
    found: set[int] = set()
    fresh = set(goals)
    while fresh:
        found |= fresh
        fresh = {source for number in fresh for source in sources[number]} - found
    return found


class _Cohort:
    """States with the same timers, and the sums that carry their chances on."""

    def __init__(self) -> None:
        self.members: list[int] = []
        # Where its chances go: the wait, the cohort, and that cohort's part of a step's result.
        self.links: list[tuple[int, _Cohort, slice]] = []

    def wire(
        self,
        moves: dict[int, list[Move]],
        shifts: dict[int, tuple[float, float]],
        seats: dict[int, tuple["_Cohort", int]],
    ) -> None:
        starts: dict[tuple[int, _Cohort], int] = {}
        sources: list[int] = []
        targets: list[int] = []
        weights: list[float] = []
        self.width = 2  # a result starts with the shifts
        for seat, number in enumerate(self.members):
            if number in shifts:
                sources += [seat, seat]
                targets += [0, 1]
                weights += shifts[number]
            for target, wait, chance in moves.get(number, ()):
                if target in seats:
                    cohort, place = seats[target]
                    if (wait, cohort) not in starts:
                        starts[wait, cohort] = start = self.width
                        self.width += len(cohort.members)
                        self.links.append((wait, cohort, slice(start, self.width)))
                    sources.append(seat)
                    targets.append(starts[wait, cohort] + place)
                    weights.append(chance)
        self.sources, self.targets = np.array(sources, np.intp), np.array(targets, np.intp)
        self.weights = np.array(weights, np.float64)

    def step(self, chances: Chances) -> Chances:
        result = np.bincount(self.targets, chances[self.sources] * self.weights, self.width)
        return result.astype(np.float64, copy=False)


class _Agenda:
    """The chances of each cohort's states, by the second at which they are due."""

    def __init__(self) -> None:
        self.times: list[int] = []
        self.due: dict[int, dict[_Cohort, Chances]] = {}

    def add(self, time: int, cohort: _Cohort, chances: Chances) -> None:
        due = self.due.get(time)
        if due is None:
            self.due[time] = {cohort: chances}
            heappush(self.times, time)
        elif cohort in due:
            due[cohort] += chances
        else:
            due[cohort] = chances

    def in_doubt(self, end: int) -> float:
        return sum(
            float(part.sum()) for time in self.times if time <= end for part in self.due[time].values()
        )


def _seat(chain: Chain, numbers: Iterable[int]) -> dict[int, tuple[_Cohort, int]]:
    cohorts: defaultdict[object, _Cohort] = defaultdict(_Cohort)
    seats = {}
    for number in numbers:
        cohort = cohorts[hazards.timers(chain.states[number])]
        seats[number] = cohort, len(cohort.members)
        cohort.members.append(number)
    return seats


def flow(chain: Chain, spread: Spread, end: int, *, last: bool = False) -> tuple[Spread, list[Change]]:
    """The states after all that is due up to `end`, and how the chances changed on the way.

    The `last` flow of a curve gives no states, and so need not follow those whose fate is settled.
    """
    never = end + 1
    starts = [(*chain.number(v), chance) for v, chance in spread.items()]
    moves = _explore(chain, ((due, number) for number, due, _ in starts if due is not None), end)
    shifts = _shifts(chain, moves)
    reached = {number for number, _, _ in starts}.union(move[0] for own in moves.values() for move in own)
    seats = _seat(chain, _leading_to(shifts, moves) if last else reached)
    for cohort in dict.fromkeys(cohort for cohort, _ in seats.values()):
        cohort.wire(moves, shifts, seats)
        chain.budget.spend(steps=len(cohort.weights) / 20)

    agenda = _Agenda()
    for number, due, chance in starts:
        if number in seats:
            cohort, seat = seats[number]
            chances = np.zeros(len(cohort.members))
            chances[seat] = chance
            agenda.add(never if due is None else due, cohort, chances)

    changes: list[Change] = []
    for step in count(1):
        if not agenda.times or agenda.times[0] > end:
            break
        if step % _CHECK_EVERY == 0 and agenda.in_doubt(end) < _NEGLIGIBLE:
            break
        now = heappop(agenda.times)
        for cohort, chances in agenda.due.pop(now).items():
            chain.budget.spend(steps=1 + len(cohort.weights) / _MOVES_A_STEP)
            result = cohort.step(chances)
            changes.append((now, result.item(0), result.item(1)))
            for wait, target, part in cohort.links:
                agenda.add(now + wait if wait else never, target, result[part])

    left: Spread = {}
    for time in () if last else (time for time in agenda.times if time > end):
        for cohort, chances in agenda.due[time].items():
            for number, chance in zip(cohort.members, chances.tolist(), strict=True):
                if chance:
                    left[delayed(chain.states[number], time)] = chance
    return left, changes
