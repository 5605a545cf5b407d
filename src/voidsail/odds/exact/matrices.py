"""Long or wide stretches of time, stepped with NumPy.

A state is one set of a creature's vitals, known by its number in a `Chain`. A move is where the dice can take
it next. States whose timers all agree are always due together, so each such cohort is stepped as one array.
"""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count

import numpy as np
from numpy.typing import NDArray

from voidsail.odds.exact.chain import NEGLIGIBLE, Agenda, Chain, Move
from voidsail.odds.exact.curve import Change
from voidsail.odds.exact.strides import shared_wait, strides
from voidsail.rules.creature import hazards

Chances = NDArray[np.float64]

_CHECK_EVERY = 32
# A step over this many moves takes as long again as one over none.
_MOVES_A_STEP = 2_000


def _explore(chain: Chain, starts: Iterable[tuple[int, int]], end: int) -> dict[int, list[Move]]:
    """The moves of each state that can fall due by `end`. `starts` are pairs of a time and a state."""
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


def _states_leading_to(goals: Iterable[int], moves: dict[int, list[Move]]) -> set[int]:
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
        # Where the cohort's chances go: the wait, the next cohort, and that cohort's part of a step's result.
        self.links: list[tuple[int, _Cohort, slice]] = []

    def wire(
        self,
        moves: dict[int, list[Move]],
        shifts: dict[int, tuple[float, float]],
        seats: dict[int, tuple["_Cohort", int]],
    ) -> None:
        """Lay the members' moves out as arrays of sources, targets and weights, for `step` to sum."""
        starts: dict[tuple[int, _Cohort], int] = {}
        sources: list[int] = []
        targets: list[int] = []
        weights: list[float] = []
        self.width = 2  # a result starts with what the step adds to being conscious, and alive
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


class _Arrays:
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
    """Sort states into cohorts, and return each state's cohort and its index, or seat, there."""
    cohorts: defaultdict[object, _Cohort] = defaultdict(_Cohort)
    seats = {}
    for number in numbers:
        cohort = cohorts[hazards.timers(chain.states[number])]
        seats[number] = cohort, len(cohort.members)
        cohort.members.append(number)
    return seats


def step_with_matrices(chain: Chain, start: Agenda, end: int, changes: list[Change], *, last: bool) -> Agenda:
    """What is left after all that is due up to `end`. How the chances shift is added to `changes`.

    The `last` flow of a curve leaves out the states whose fate is settled.
    """
    never = end + 1
    moves = _explore(chain, ((due, number) for due, part in start.items() for number in part), end)
    if last:
        followed = _states_leading_to(chain.shifts.keys() & moves.keys(), moves)
        if wait := shared_wait(moves, followed, start, end):
            changes += strides(chain, moves, followed, start, wait, end)
            return {}
    else:
        followed = {target for own in moves.values() for target, _, _ in own}.union(*start.values())
    seats = _seat(chain, followed)
    for cohort in dict.fromkeys(cohort for cohort, _ in seats.values()):
        cohort.wire(moves, chain.shifts, seats)
        chain.budget.spend(steps=len(cohort.weights) / 20)

    agenda = _Arrays()
    for due, part in start.items():
        for number in part.keys() & followed:
            cohort, seat = seats[number]
            chances = np.zeros(len(cohort.members))
            chances[seat] = part[number]
            agenda.add(due, cohort, chances)

    for step in count(1):
        if not agenda.times or agenda.times[0] > end:
            break
        if step % _CHECK_EVERY == 0 and agenda.in_doubt(end) < NEGLIGIBLE:
            break
        now = heappop(agenda.times)
        for cohort, chances in agenda.due.pop(now).items():
            chain.budget.spend(steps=1 + len(cohort.weights) / _MOVES_A_STEP)
            result = cohort.step(chances)
            changes.append((now, result.item(0), result.item(1)))
            for wait, target, own in cohort.links:
                agenda.add(now + wait if wait else never, target, result[own])

    return {
        time: {
            number: chance
            for cohort, chances in due.items()
            for number, chance in zip(cohort.members, chances.tolist(), strict=True)
            if chance
        }
        for time, due in agenda.due.items()
    }
