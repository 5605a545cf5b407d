"""Names for what the generator makes."""

from collections.abc import Iterable, Sequence

from voidsail.model.names import fold
from voidsail.model.rules.system import Names, Syllables
from voidsail.rules.generator.dice import TableDice

_RULE = "system.names"
_PERCENT = range(100)
_TRIES = 4


class Namer:
    """Names in one tongue. No two start alike until a list runs out, so a few letters find each."""

    def __init__(self, rules: Names, roll: TableDice, taken: Iterable[str] = ()) -> None:
        self._rules = rules
        self._pick = roll.pick
        self._tongue = roll.pick(rules.tongues, _RULE, "tongue")
        self._taken = {"edge", *map(fold, taken)}
        self._unused: dict[int, list[str]] = {}

    def world(self, terrain: str = "") -> str:
        sailors = self._rules.by_terrain.get(terrain)
        if sailors and self._pick(_PERCENT, _RULE, "name") < self._rules.by_terrain_percent:
            return self._fresh(sailors)
        return self._fresh(self._tongue)

    def moon(self) -> str:
        return self._fresh(None)

    def phrase(self, patterns: Sequence[str]) -> str:
        return self._fresh(self._tongue, self._pick(patterns, _RULE, "name"))

    def _fresh(self, syllables: Syllables | None, pattern: str = "*") -> str:
        for _ in range(_TRIES):
            word = self._word(syllables) if syllables else self._draw(self._rules.moons)
            if self._claim(name := pattern.replace("*", word)):
                return name
        number = 2
        while not self._claim(f"{name} {number}"):
            number += 1
        return f"{name} {number}"

    def _claim(self, name: str) -> bool:
        plain = name.lower() if name.isascii() else fold(name)
        free = plain not in self._taken
        self._taken.add(plain)
        return free

    def _draw(self, words: tuple[str, ...]) -> str:
        left = self._unused.get(id(words))
        if not left:
            left = self._unused[id(words)] = list(words)
        return left.pop(self._pick(range(len(left)), _RULE, "name"))

    def _word(self, syllables: Syllables) -> str:
        start = self._draw(syllables.starts)
        for _ in range(_TRIES):
            end = self._pick(syllables.ends, _RULE, "name")
            # A stammer, as in Vaivao or Stormmere, reads badly.
            if start[-1] != end[0] and end[:2] not in start.lower():
                break
        return start + end
