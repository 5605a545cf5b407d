"""A Foundry VTT dnd5e actor, with its active effects laid over the stored values."""

import re
from math import prod

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import Notices
from voidsail.exchange.foundry.effects import changes, system
from voidsail.exchange.tree import Node

_SIZES = {"tiny": "tiny", "sm": "small", "med": "medium", "lg": "large", "huge": "huge", "grg": "gargantuan"}
_PRODUCT = r"[0-9]{1,9}(\*[+-]?[0-9]{1,9})*"
_SUM = re.compile(rf"[+-]{{0,3}}{_PRODUCT}([+-]{{1,3}}{_PRODUCT})*")


def feet(length: Node, units: Node) -> int:
    """A length in feet or metres. The game counts 1.5 m as 5 ft."""
    return round(length.fraction() * (10 / 3 if units.word == "m" else 1))


def is_actor(document: Node) -> bool:
    return document["type"].word in ("character", "npc", "vehicle") and bool(system(document)["abilities"])


class Actor:
    """`known` holds the figures that formulas may refer to, as in `@abilities.dex.mod`."""

    def __init__(self, document: Node, notices: Notices) -> None:
        game = (document["_stats.systemId"] or document["flags.exportSource.system"]).text
        if game and "5e" not in game:
            raise Refusal(f"it is made for the game {quoted(game)}; only dnd5e actors can be read")
        self.document = document
        self.system = system(document)
        self.notices = notices
        self.known: dict[str, int] = {}
        self._items = document["items"].each()
        self._changes = changes(document)

    def items(self, kind: str) -> list[Node]:
        return [item for item in self._items if item["type"].word == kind]

    def number(self, path: str, default: int = 0) -> int:
        return self.changed(path, self.system[path].number(default))

    def changed(self, path: str, start: int, formulas: bool = True) -> int:
        value = float(start)
        for mode, change in self._changes[path]:
            by = change.fraction() if change.numeric else self._worked_out(change, formulas)
            if by is not None:
                results = {"multiply": value * by, "add": value + by, "subtract": value - by, "override": by}
                value = (results | {"downgrade": min(value, by), "upgrade": max(value, by)}).get(mode, value)
                limits.within(value, -limits.NUMBER, limits.NUMBER, path)
        return int(value)

    def bonus(self, *paths: str, formulas: bool = True) -> int:
        """The sum of bonuses, which are text."""
        return sum(self.changed(path, self.plain(self.system[path], formulas), formulas) for path in paths)

    def plain(self, formula: Node, formulas: bool = True) -> int:
        return self._worked_out(formula, formulas) or 0

    def _worked_out(self, formula: Node, formulas: bool) -> int | None:
        """Sums and products of whole numbers and, with `formulas`, of known figures. Dice are left out."""
        known = self.known if formulas else {}
        text = re.sub(r"@([\w.]+(?:-[a-z][\w.]*)*)", lambda it: str(known.get(it[1], "?")), formula.text)
        text = re.sub(r"\[[^\[\]]*\]|\s", "", text)
        if len(text) > limits.NAME or not _SUM.fullmatch(text):
            if text:
                self._pass_over(formula)
            return None
        return sum(
            (-1) ** signs.count("-") * prod(map(int, product.split("*")))
            for signs, product, _ in re.findall(rf"([+-]*)({_PRODUCT})", text)
        )

    def _pass_over(self, formula: Node) -> None:
        self.notices.ignored.append(f"the formula {quoted(formula.text)}")

    def latest(self, path: str) -> Node:
        """What is stored, unless an effect replaces it."""
        stored = (self.document if path.startswith("flags.") else self.system)[path]
        return [stored, *(change for mode, change in self._changes[path] if mode == "override")][-1]

    def word(self, path: str) -> str:
        return self.latest(path).word

    def has(self, flag: str) -> bool:
        """One of the special traits that the sheet has a tick for."""
        path = f"flags.dnd5e.{flag}"
        last = [self.document[path], *(change for _, change in self._changes[path])][-1]
        return last.value is True or last.word in ("true", "1")

    def words(self, path: str) -> set[str]:
        words = set(self.system[path].words)
        for mode, change in self._changes[path]:
            named = set(change.words or re.findall("[a-z]+", change.text.lower()))
            if mode == "override":
                words = named
            elif mode == "subtract" or change.text.startswith("-"):
                words -= named
            else:
                words.update(change.words or [change.word])
        return words

    @property
    def size(self) -> str:
        word = self.word("traits.size")
        size = _SIZES.get(word, word)
        if size not in _SIZES.values():
            self.notices.assumed.append("medium size")
            return "medium"
        return size
