"""Dealing lines from a table, so that none comes twice while an unused one fits."""

from _blake2 import blake2b
from collections import Counter
from collections.abc import Sequence
from zlib import crc32

from msgspec.structs import replace

from voidsail.world.world import World


def _mark(line: str) -> int:
    return crc32(line.encode())


class Dealer:
    """Deals by the campaign's secret and a key. No stream of dice is used, so looking changes nothing."""

    def __init__(self, world: World) -> None:
        self._secret, self._dealt = world.state.secret, world.state.local.dealt
        self._held = Counter[int]()  # lines set aside by `hold`
        self._hand = Counter[int]()  # lines dealt since the last `hold` or `record`

    def number(self, key: str) -> int:
        return int.from_bytes(blake2b(f"{self._secret}:{key}".encode(), digest_size=8).digest())

    def wear(self, line: str) -> tuple[int, int]:
        """How often a line has been used, and how often `hold` has set it aside."""
        mark = _mark(line)
        return self._dealt.get(mark, 0) + self._hand[mark], self._held[mark]

    def deal(self, key: str, lines: Sequence[str]) -> str:
        """The least used line, searching from a random one, so that one use seldom changes other deals."""
        start = self.number(key) % len(lines)
        in_turn = [*lines[start:], *lines[:start]]
        unworn = (line for line in in_turn if not any(self.wear(line)))
        line = next(unworn, None) or min(in_turn, key=self.wear)
        self._hand[_mark(line)] += 1
        return line

    def hold(self) -> None:
        """Set aside what has been dealt so far, for a card that the campaign has yet to have."""
        self._held += self._hand
        self._hand = Counter()

    def record(self, world: World) -> None:
        """Count what has been dealt, and not set aside, as used in the campaign."""
        self._dealt = dict(sorted((Counter(self._dealt) + self._hand).items()))
        self._hand = Counter()
        world.update(local=replace(world.state.local, dealt=self._dealt))
