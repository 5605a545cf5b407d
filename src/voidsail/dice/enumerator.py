"""Every way that the dice can fall, with its chance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, TypeVar

from voidsail.dice.notation import Term, parse_dice
from voidsail.dice.requests import D20, Attention, D20Test, Grade, Roller, Throw
from voidsail.errors import Refusal, quoted
from voidsail.events.base import EventKind

MOST_FACES = 1_000  # on all the dice of one throw together
MOST_HANDS = 20_000  # different sets of faces, where only some of the dice are kept

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
# Each result that can come up, lowest first, with its chance.
Chances = tuple[tuple[T, float], ...]


def _chances(ways: Counter[Any]) -> Chances[Any]:
    every = ways.total()
    return tuple((result, count / every) for result, count in sorted(ways.items()))


@lru_cache(maxsize=16)
def _faces(edge: int) -> Counter[int]:
    test, faces = D20Test("", "", 0, edge=edge), range(1, D20 + 1)
    return Counter(
        (test.kept((first, second)) for first in faces for second in faces) if test.edge else faces
    )


@lru_cache(maxsize=1024)
def grades(test: D20Test) -> Chances[Grade]:
    """How a d20 test can go."""
    ways: Counter[Grade] = Counter()
    for face, count in _faces(test.edge).items():
        ways[test.grade(face + test.bonus, face)] += count
    return _chances(ways)


def chance_to_pass(test: D20Test) -> float:
    return sum((chance for grade, chance in grades(test) if grade.passed), 0.0)


def scores(test: D20Test) -> Chances[int]:
    """What a d20 roll can add up to."""
    return _chances(Counter({face + test.bonus: count for face, count in _faces(test.edge).items()}))


def _parts(term: Term) -> list[Counter[int]]:
    """The ways to each value, for each part of a term that can be added up on its own."""
    faces = range(1, term.sides + 1)
    if not term.keep:
        return [Counter(term.sign * face for face in faces)] * term.count
    ways: Counter[int] = Counter()
    for hand in combinations_with_replacement(faces, term.count):
        ways[term.total(hand)] += factorial(term.count) // prod(map(factorial, Counter(hand).values()))
    return [ways]


@lru_cache(maxsize=256)
def totals(throw: Throw) -> Chances[int]:
    """What a throw can add up to."""
    dice = parse_dice(throw.dice)
    too_many = f"{quoted(throw.dice)} is too many dice for exact odds; the limit is"
    if sum(term.count * term.sides for term in dice.terms) > MOST_FACES:
        raise Refusal(f"{too_many} {MOST_FACES:,} faces in all")
    if sum(comb(term.count + term.sides - 1, term.count) for term in dice.terms if term.keep) > MOST_HANDS:
        raise Refusal(f"{too_many} {MOST_HANDS:,} different hands to keep dice from")
    ways = {dice.bonus: 1}
    for part in (part for term in dice.terms for part in _parts(term)):
        before, ways = ways, defaultdict(int)
        for total, count in before.items():
            for value, times in part.items():
                ways[total + value] += count * times
        if len(ways) > MOST_FACES:
            raise Refusal(f"{too_many} {MOST_FACES:,} different totals")
    divided = Counter[int]()
    for total, count in ways.items():
        divided[total // dice.divide] += count
    return _chances(divided)


class Enumerator:
    """A `Roller` that runs a rule once for each way that its dice can fall, and hears no reports."""

    def __init__(self) -> None:
        # For each roll of the present run: its result, the chance of the run so far, and the results left.
        self._results: list[Any] = []
        self._chances = [1.0]
        self._untried: list[Iterator[tuple[Any, float]]] = []
        self._asked = 0

    def runs(self, rule: Callable[..., T], *arguments: Any) -> Iterator[tuple[T, float]]:
        """Each result of a pure rule, with its chance. The rule's `arguments` must lead it to this roller."""
        results, chances, untried = self._results, self._chances, self._untried
        del results[:], chances[1:], untried[:]
        while True:
            self._asked = 0
            yield rule(*arguments), chances[-1]
            # The latest roll that has a result left takes it, and the rolls after it are forgotten.
            while untried:
                if following := next(untried[-1], None):
                    results[-1] = following[0]
                    chances[-1] = chances[-2] * following[1]
                    break
                del results[-1], chances[-1], untried[-1]
            else:
                return

    def _answer(self, request: Any, odds: Callable[[Any], Chances[T]]) -> T:
        """This run's next result: the one set for that roll, or for a new roll its first possible one."""
        asked = self._asked
        self._asked = asked + 1
        if asked == len(self._results):
            self._untried.append(iter(odds(request)))
            first, chance = next(self._untried[-1])
            self._results.append(first)
            self._chances.append(self._chances[-1] * chance)
        result: T = self._results[asked]
        return result

    def test(self, test: D20Test) -> Grade:
        return self._answer(test, grades)

    def score(self, test: D20Test) -> int:
        return self._answer(test, scores)

    def total(self, throw: Throw) -> int:
        return self._answer(throw, totals)

    def note(self, what: EventKind, rule: str = "", attention: Attention = Attention.PLAIN) -> None:
        pass


def outcomes(rule: Callable[[Roller], H]) -> dict[H, float]:
    """All that a pure rule can give, with the chance of each."""
    roller = Enumerator()
    found: defaultdict[H, float] = defaultdict(float)
    for result, chance in roller.runs(rule, roller):
        found[result] += chance
    return dict(found)
