"""A creature's possible states, carried through time and into new surroundings."""

import sys
from collections import defaultdict

from voidsail.model.creature import Vitals
from voidsail.odds.exact import countdowns
from voidsail.odds.exact.chain import NEGLIGIBLE, Agenda, Chain, Spread
from voidsail.odds.exact.curve import Change
from voidsail.rules.creature import hazards

# How many plain moves are made before turning to arrays. Loading NumPy costs several times the second
# figure, but work that has gone this far usually goes much further, and the slowest answer matters most.
BEFORE_ARRAYS = 5_000
BEFORE_LOADING = 60_000
# In plain moves: what any step counts for, and what one step of the budget pays for.
_STEP_OVERHEAD = 5
_BUDGET_STEP = 100
# Once the earliest death is known, a state this unlikely is dropped. All of them together never show.
_FAINT = 1e-19


def settle(chain: Chain, spread: Spread, now: int) -> tuple[Spread, Change]:
    """The states in new surroundings, and what that adds to being conscious (`woken`) or alive (`spared`)."""
    settled: defaultdict[Vitals, float] = defaultdict(float)
    woken = spared = 0.0
    for before, after, chance in chain.tried(hazards.settle, spread, now):
        settled[after] += chance
        woken += chance * (after.conscious - before.conscious)
        spared += chance * (before.dead - after.dead)
    return settled, (now, woken, spared)


def advance(chain: Chain, spread: Spread, end: int, *, last: bool = False) -> tuple[Spread, list[Change]]:
    """The states after all that is due up to `end`, and how the chances changed on the way.

    The `last` advance of a curve gives no states.
    """
    changes: list[Change] = []
    # With an hourly save counting down, each minute's states would be new ones, so go from save to save.
    while hourly := _hourly_saves(chain, spread):
        save = min(hourly.values())
        aside = {countdowns.without_hourly_timers(state, hourly): chance for state, chance in spread.items()}
        aside = _stretch(chain, aside, min(end, save - 1), changes, last and end < save)
        spread = {countdowns.with_hourly_timers(state, hourly): chance for state, chance in aside.items()}
        if end < save:
            return spread, changes
        spread = _stretch(chain, spread, save, changes, False)
    return _stretch(chain, spread, end, changes, last), changes


def _hourly_saves(chain: Chain, spread: Spread) -> dict[str, int]:
    """When each hourly save is due, if all the states agree on that and other dice come before it."""
    times = {name: {getattr(state, name) for state in spread} - {None} for name in countdowns.HOURLY}
    hourly: dict[str, int] = {name: own.pop() for name, own in times.items() if len(own) == 1}
    for state in spread if hourly else ():
        number, due = chain.number(countdowns.without_hourly_timers(state, hourly))
        if due is not None and due < min(hourly.values()) and len(chain.moves(number)) > 1:
            return hourly
    return {}


def _stretch(chain: Chain, spread: Spread, end: int, changes: list[Change], last: bool) -> Spread:
    """The states at `end`. How the chances shift on the way is added to `changes`."""
    agenda: Agenda = defaultdict(lambda: defaultdict(float))
    for state, chance in spread.items():
        number, due = chain.number(state)
        agenda[end + 1 if due is None else due][number] += chance
    work, worthwhile = 0, BEFORE_ARRAYS if "numpy" in sys.modules else BEFORE_LOADING
    least = _FAINT if any(spared for _, _, spared in changes) else 0.0
    while work < worthwhile and _in_doubt(agenda, end):
        change, cost = _step(chain, agenda, end, least, last)
        changes.append(change)
        work += cost
        _, _, spared = change
        least = _FAINT if spared else least
    chain.budget.spend(steps=work / _BUDGET_STEP)
    if _in_doubt(agenda, end):
        from voidsail.odds.exact.matrices import step_with_matrices

        agenda = step_with_matrices(chain, agenda, end, changes, last=last)
    left: defaultdict[Vitals, float] = defaultdict(float)
    for time, part in () if last else agenda.items():
        for number, chance in part.items() if time > end else ():
            left[countdowns.shifted(chain.states[number], time)] += chance
    return left


def _in_doubt(agenda: Agenda, end: int) -> bool:
    return any(time <= end and sum(part.values()) > NEGLIGIBLE for time, part in agenda.items())


def _step(chain: Chain, agenda: Agenda, end: int, least: float, last: bool) -> tuple[Change, int]:
    """Play the next second that is due, but for chances under `least`. Return its change and its work."""
    now, work = min(agenda), _STEP_OVERHEAD
    woken = spared = 0.0
    for number, chance in agenda.pop(now).items():
        if chance < least:
            continue
        moves = chain.moves(number)
        if last and len(moves) == 1 and moves[0][0] == number:
            continue  # it will be just as it is for ever
        work += len(moves)
        for target, wait, share in moves:
            agenda[now + wait if wait else end + 1][target] += chance * share
        if shift := chain.shifts.get(number):
            woken += chance * shift[0]
            spared += chance * shift[1]
    return (now, woken, spared), work
