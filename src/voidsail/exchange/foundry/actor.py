"""A Foundry VTT dnd5e actor, with its active effects laid over the stored values."""

import re
from collections.abc import Iterator

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import JSON_LIST, Notices
from voidsail.exchange.foundry import formulas, paths
from voidsail.exchange.foundry.effects import changes, identifier, system
from voidsail.exchange.tree import Node
from voidsail.text.names import short_list

_SIZES = {"tiny": "tiny", "sm": "small", "med": "medium", "lg": "large", "huge": "huge", "grg": "gargantuan"}


def feet(length: Node, units: Node) -> int:
    """A length in feet or metres. The game counts 1.5 m as 5 ft."""
    return round(length.fraction() * (10 / 3 if units.word == "m" else 1))


def is_actor(document: Node) -> bool:
    return document["type"].word in ("character", "npc", "vehicle") and bool(system(document)["abilities"])


def _leaves(node: Node, path: str) -> Iterator[tuple[str, Node]]:
    if not isinstance(node.value, dict):
        yield paths.standard_path(path), node
        return
    limits.within(len(node.value), 0, JSON_LIST, "the number of entries in an object")
    for key, value in node.value.items():
        yield from _leaves(Node(value, f"{node.path}.{key}"), f"{path}.{key[: limits.NAME]}")


class Actor:
    """An actor's figures. Each path that is read is noted, so that `report_unread` can name all others.

    `known` holds the figures that formulas may refer to, as in `@abilities.dex.mod`, and `dice` those that
    are dice. `casting` is each class's ability for spells.
    """

    def __init__(self, document: Node, notices: Notices) -> None:
        game = (document["_stats.systemId"] or document["flags.exportSource.system"]).text
        if game and "5e" not in game:
            raise Refusal(f"it is made for the game {quoted(game)}; only dnd5e actors can be read")
        version = document["_stats.systemVersion"] or document["flags.exportSource.systemVersion"]
        self.version = version.first_number()
        if self.version > paths.NEWEST:
            notices.assumed.append(
                f"that dnd5e {self.version} keeps its figures as {paths.NEWEST} does, "
                "the newest version that is known; check them against the sheet"
            )
        self.document = document
        self.system = system(document)
        self.notices = notices
        self.known: dict[str, float] = {}
        self.dice: dict[str, str] = {}
        self.mods: dict[str, int] = {}
        self.proficiency = 0
        self._items = document["items"].each()
        self.casting = {
            (system(item)["classIdentifier"] or identifier(item)).word: ability
            for item in self.items("class", "subclass")
            if (ability := system(item)["spellcasting.ability"].word)
        }
        self._changes = changes(document)
        watched = [
            *((self.system[path], path) for path in paths.WATCHED),
            (document["flags.dnd5e"], "flags.dnd5e"),
        ]
        self._stored = {path: leaf for node, top in watched for path, leaf in _leaves(node, top) if leaf}
        self._read: set[str] = set()

    def report_unread(self) -> None:
        stored = [path for path, leaf in self._stored.items() if leaf.value not in (0, "0", False)]
        unread = [path for path in (*self._changes, *stored) if path and path not in self._read]
        if rest := [quoted(path) for path in unread if not paths.IDLE.fullmatch(path)]:
            self.notices.ignored.append(f"what is not understood: {short_list(rest)}")

    def items(self, *kinds: str) -> list[Node]:
        return [item for item in self._items if item["type"].word in kinds]

    def at(self, path: str) -> Node:
        """The value that is stored at a path, before any effect."""
        self._read.add(path)
        return self._stored.get(path) or self.system[path]

    def changes(self, path: str) -> list[tuple[str, Node]]:
        self._read.add(path)
        return self._changes.get(path, [])

    def number(self, path: str, default: int = 0) -> int:
        return int(self.changed(path, self.at(path).number(default)))

    def fraction(self, path: str, default: float = 0) -> float:
        return self.changed(path, self.at(path).fraction(default))

    def changed(self, path: str, value: float) -> float:
        """The value after each active effect on this path, in order."""
        for mode, change in self.changes(path):
            if (by := self.formula(change)) is not None:
                results = {"multiply": value * by, "add": value + by, "subtract": value - by, "override": by}
                results |= {"downgrade": min(value, by), "upgrade": max(value, by)}
                if mode not in results:
                    self.notices.ignored.append(f"a custom change to {path}")
                value = results.get(mode, value)
                limits.within(value, -limits.NUMBER, limits.NUMBER, path)
        return value

    def bonus(self, *places: str) -> int:
        """The sum of the bonuses at these paths, each of which is a formula."""
        return sum(int(self.changed(path, self.plain(self.at(path)))) for path in places)

    def plain(self, formula: Node) -> int:
        return int(self.formula(formula) or 0)

    def formula(self, formula: Node) -> float | None:
        value = formula.fraction() if formula.numeric else formulas.evaluate(formula.text, self.known)
        if value is None and formula.text:
            self.notices.ignored.append(f"the formula {quoted(formula.text)}")
        return value

    def with_dice(self, formula: str) -> str:
        """The formula with dice for each name such as `@scale.monk.die`."""
        return re.sub(formulas.NAME, lambda name: self.dice.get(name[1], name[0]), formula)

    def latest(self, path: str) -> Node:
        """The value that is stored at a path, unless an effect replaces it."""
        return [self.at(path), *(change for mode, change in self.changes(path) if mode == "override")][-1]

    def word(self, path: str) -> str:
        return self.latest(path).word

    def has(self, flag: str) -> bool:
        """Whether the actor has a special trait that the sheet has a tick box for."""
        path = f"flags.dnd5e.{flag}"
        last = [self.at(path), *(change for _, change in self.changes(path))][-1]
        return last.value is True or last.word in ("true", "1")

    def words(self, path: str) -> set[str]:
        """The set of words at a path, such as damage types, after effects have added or removed some."""
        words = set(self.at(path).words)
        for mode, change in self.changes(path):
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
