"""Where the hazard rules can take a creature next. Each state is put to the rules only once."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from voidsail.dice.enumerator import Enumerator
from voidsail.model.creature import Surroundings, Vitals
from voidsail.model.traits import Traits
from voidsail.model.values.rulebook import Rules
from voidsail.odds.exact import countdowns
from voidsail.odds.exact.budget import MOST_OUTCOMES, Budget
from voidsail.rules.creature import hazards
from voidsail.rules.creature.moment import Moment

T = TypeVar("T")
# The states that a creature may be in, each with its chance.
Spread = dict[Vitals, float]
# A state by its number, the seconds until it is due (0 if it never is), and the chance of going there.
Move = tuple[int, int, float]
_Landing = tuple[tuple[int, int], float]  # a move, as ((state, wait), chance)
# The chances of states, by the second at which they are due and then by their numbers.
Agenda = dict[int, dict[int, float]]

# With less than this still in doubt, the outcome is settled.
NEGLIGIBLE = 1e-14


class Chain:
    """The states of one creature in unchanging surroundings.

    A state's timers count from the second at which it is due, so the same plight at any time is one state.
    """

    def __init__(self, traits: Traits, around: Surroundings, rules: Rules, budget: Budget) -> None:
        self.states: list[Vitals] = []
        # For each state that can pass out, come round or die: what it adds to being conscious, and alive.
        self.shifts: dict[int, tuple[float, float]] = {}
        self.budget = budget
        self._standings: list[tuple[bool, bool]] = []  # for each state: conscious, and alive
        self._numbers: dict[Vitals, int] = {}
        self._moves: dict[int, list[Move]] = {}
        self._settled: dict[Vitals, list[_Landing]] = {}
        self._dice = Enumerator()
        self._setting = traits, around, rules
        self._moment = Moment(0, *self._setting, self._dice)

    def number(self, vitals: Vitals) -> tuple[int, int | None]:
        """The number of the state that these vitals are, given now if it is new, and when it is due."""
        due = countdowns.due(vitals)
        state = countdowns.shifted(vitals, -due) if due else vitals
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self._standings.append((state.conscious, not state.dead))
        return number, due

    def moves(self, number: int) -> list[Move]:
        """Where a state can go when its timers fall due. This also fills in its `shifts`."""
        if number in self._moves:
            return self._moves[number]
        state = self.states[number]
        # Many dice lead to the same wounds, which need settling and following just once.
        merged: dict[tuple[int, int], float] = {}
        for vitals, chance in self._runs(hazards.tick_function(state, 0), state, self._moment):
            for place, share in self._settled.get(vitals) or self._settle(vitals):
                merged[place] = merged.get(place, 0.0) + chance * share
        moves = self._moves[number] = [(target, wait, chance) for (target, wait), chance in merged.items()]
        standings = self._standings
        conscious, alive = before = standings[number]
        if changed := [(*standings[to], chance) for to, _, chance in moves if standings[to] != before]:
            self.shifts[number] = (
                sum((after - conscious) * chance for after, _, chance in changed),
                sum((after - alive) * chance for _, after, chance in changed),
            )
        return moves

    def _settle(self, vitals: Vitals) -> list[_Landing]:
        """The states that these vitals can become once their timers are started and stopped."""
        landings = self._settled[vitals] = []
        for settled, chance in self._runs(hazards.settle, vitals, self._moment):
            number, due = self.number(settled)
            landings.append(((number, due or 0), chance))
        return landings

    def tried(
        self, rule: Callable[[Vitals, Moment], T], spread: Spread, now: int
    ) -> Iterator[tuple[Vitals, T, float]]:
        """Each state with each result that a rule can give it at this time, and the chance of the pair."""
        moment = Moment(now, *self._setting, self._dice)
        for vitals, chance in spread.items():
            for result, share in self._runs(rule, vitals, moment):
                yield vitals, result, chance * share

    def split(self, rule: Callable[[Vitals, Moment], bool], spread: Spread, now: int) -> dict[bool, Spread]:
        """The parts of a spread that pass and that fail a test, leaving out a part that is empty."""
        parts: dict[bool, Spread] = {}
        for vitals, passed, chance in self.tried(rule, spread, now):
            part = parts.setdefault(passed, {})
            part[vitals] = part.get(vitals, 0.0) + chance
        return parts

    def _runs(
        self, rule: Callable[[Vitals, Moment], T], vitals: Vitals, moment: Moment
    ) -> list[tuple[T, float]]:
        runs = list(islice(self._dice.runs(rule, vitals, moment), MOST_OUTCOMES + 1))
        self.budget.spend(len(runs))
        return runs
