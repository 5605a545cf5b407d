"""A Foundry VTT dnd5e actor, with its active effects laid over the stored values."""

import re
from collections import defaultdict
from collections.abc import Iterator

from voidsail import limits
from voidsail.errors import quoted
from voidsail.exchange.contents import Notices
from voidsail.exchange.tree import Node

_MULTIPLY, _ADD, _LOWER, _HIGHER, _REPLACE = range(1, 6)
_SIZES = {"tiny": "tiny", "sm": "small", "med": "medium", "lg": "large", "huge": "huge", "grg": "gargantuan"}


def system(document: Node) -> Node:
    """It was `data` before dnd5e 2.0."""
    return document["system"] or document["data"]


def is_actor(document: Node) -> bool:
    return document["type"].word in ("character", "npc", "vehicle") and bool(system(document)["abilities"])


class Actor:
    def __init__(self, document: Node, notices: Notices) -> None:
        self.document = document
        self.system = system(document)
        self.notices = notices
        self._items = document["items"].each()
        self._changes: dict[str, list[tuple[int, Node]]] = defaultdict(list)
        changes = [change for effect in self._effects() for change in effect["changes"].each()]
        for change in sorted(
            changes, key=lambda change: change["priority"].number(10 * change["mode"].number())
        ):
            key = re.sub(r"^(system|data)\.", "", change["key"].text)
            self._changes[key].append((change["mode"].number(), change["value"]))

    def items(self, kind: str) -> list[Node]:
        return [item for item in self._items if item["type"].word == kind]

    def _effects(self) -> Iterator[Node]:
        own = self.document["effects"].each()
        yield from (effect for effect in own if not effect["disabled"].value)
        if not self._transfers():
            return
        copied = {
            (e["origin"].text.rpartition(".")[2], (e["name"] or e["label"]).text) for e in own if e["origin"]
        }
        for item in filter(_in_use, self._items):
            for effect in item["effects"].each():
                twice = (item["_id"].text, (effect["name"] or effect["label"]).text) in copied
                if effect["transfer"].value and not effect["disabled"].value and not twice:
                    yield effect

    def _transfers(self) -> bool:
        """From 3.0 an item's effects stay on the item. The stated version may be missing or stale."""
        return (
            any(major >= 3 for major in self.document["_stats.systemVersion"].numbers_in_text()[:1])
            or self.system["traits.dm"].value is not None
            or any(isinstance(system(item)["properties"].value, list) for item in self._items)
        )

    def number(self, path: str, default: int = 0) -> int:
        return self.changed(path, self.system[path].number(default))

    def changed(self, path: str, start: int) -> int:
        value = float(start)
        for mode, change in self._changes[path]:
            if not change.numeric:
                self._pass_over(change)
                continue
            by = change.fraction()
            results = {_MULTIPLY: value * by, _ADD: value + by, _REPLACE: by}
            value = (results | {_LOWER: min(value, by), _HIGHER: max(value, by)}).get(mode, value)
            limits.within(value, -limits.NUMBER, limits.NUMBER, path)
        return int(value)

    def bonus(self, *paths: str) -> int:
        """The sum of bonuses, which are formulas. Only plain numbers count."""
        total = 0
        for path in paths:
            value = self.plain(self.system[path])
            for mode, change in self._changes[path]:
                by = self.plain(change)
                value = {_ADD: value + by, _LOWER: min(value, by), _HIGHER: max(value, by), _REPLACE: by}.get(
                    mode, value
                )
            total += value
        return total

    def plain(self, formula: Node) -> int:
        text = formula.text.replace(" ", "")
        if re.fullmatch(r"(\+?[+-]?[0-9]{1,9})?(\+?[+-][0-9]{1,9})*", text):
            return sum(map(int, re.findall(r"-?[0-9]+", text)))
        self._pass_over(formula)
        return 0

    def _pass_over(self, formula: Node) -> None:
        self.notices.ignored.append(f"the formula {quoted(formula.text)}")

    def word(self, path: str) -> str:
        replaced = [change for mode, change in self._changes[path] if mode == _REPLACE]
        return [self.system[path], *replaced][-1].word

    def words(self, path: str) -> set[str]:
        words = set(self.system[path].words)
        for mode, change in self._changes[path]:
            if mode == _REPLACE:
                words = set(re.findall("[a-z]+", change.text.lower()))
            elif change.text.startswith("-"):
                words.discard(change.word)
            else:
                words.add(change.word)
        return words

    @property
    def size(self) -> str:
        word = self.word("traits.size")
        size = _SIZES.get(word, word)
        if size not in _SIZES.values():
            self.notices.assumed.append("medium size")
            return "medium"
        return size


def _in_use(item: Node) -> bool:
    state = system(item)
    needs_attuning = state["attunement"].word == "required" and not state["attuned"].value
    return state["equipped"].value is not False and not needs_attuning and state["attunement"].word != "1"
