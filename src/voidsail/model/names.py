"""Names as people type them: any case, no accents, the start of a word."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol, TypeVar

from voidsail import limits
from voidsail.errors import Refusal, quoted, unknown

# Letters that Unicode does not split into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i", "’": "'"}
)
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Label(NamedTuple):
    """A name to look an id up by."""

    name: str
    id: int


N = TypeVar("N", bound=Named)
W = TypeVar("W", bound=str)


def fold(name: str) -> str:
    if name.isascii():
        return " ".join(name.lower().split())
    plain = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)
    return " ".join("".join(char for char in plain if not unicodedata.combining(char)).split())


def slug(text: str) -> str:
    """`First Mate` and `first_mate` are both `first-mate`."""
    return "-".join(re.findall(r"[^\W_]+", fold(text)))


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, "\ufffd", text)


def clean_text(text: str, limit: int = limits.TEXT) -> str:
    if len(text) > limit:
        raise Refusal(f"{quoted(text)} is too long; the limit is {limit:,} characters")
    return printable(unicodedata.normalize("NFC", text.replace("\r\n", "\n")).strip())


def clean_name(text: str) -> str:
    name = clean_text(" ".join(text.split()), limits.NAME)
    if not name:
        raise Refusal("a name cannot be empty")
    return name


def choose(text: str, choices: Iterable[W], what: str, synonyms: Mapping[str, W] | None = None) -> W:
    """One of a fixed list of words, whatever its case and spacing."""
    options = list(choices)
    known = {slug(option): option for option in options} | dict(synonyms or {})
    if slug(text) not in known:
        raise unknown(what, text, options)
    return known[slug(text)]


def _matches(text: str, things: list[N]) -> list[N]:
    if exact := [thing for thing in things if thing.name == text]:
        return exact
    wanted = fold(text)
    folded = [(fold(thing.name), thing) for thing in things]
    if same := [thing for name, thing in folded if name == wanted]:
        return same
    start = re.compile(r"(?<![^\W_])" + "[ -]".join(map(re.escape, re.split("[ -]", wanted))))
    return [thing for name, thing in folded if wanted and start.search(name)]


def find(text: str, things: Iterable[N], what: str) -> N:
    """The one thing that `text` names."""
    pool = list(things)
    found = _matches(text, pool)
    if not found:
        raise unknown(what, text, (thing.name for thing in pool))
    if len(found) > 1:
        shown = ", ".join(thing.name for thing in found[:4]) + (", ..." if len(found) > 4 else "")
        raise Refusal(f"{quoted(text)} could be {shown}; type more of the name")
    return found[0]


def find_all(texts: Iterable[str], things: Iterable[N], what: str) -> list[N]:
    """Everything named, each once. `Deckhand*` is all whose names start so."""
    pool = list(things)
    found: dict[int, N] = {}
    for text in texts:
        if text.endswith("*") and all(thing.name != text for thing in pool):
            start = fold(text[:-1])
            group = [thing for thing in pool if fold(thing.name).startswith(start)]
            group = group or _matches(text[:-1], pool)
            if not group:
                raise unknown(what, text, (thing.name for thing in pool))
        else:
            group = [find(text, pool, what)]
        found |= {id(thing): thing for thing in group}
    return list(found.values())


def group_name(name: str) -> str:
    """`Deckhand 7` belongs to the group `Deckhand`."""
    return re.sub(r" [0-9]+$", "", name)
