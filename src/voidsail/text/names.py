"""Names as people type them: any case, no accents, the start of a word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar

from voidsail import limits
from voidsail.errors import Refusal, quoted, unknown_name
from voidsail.text.ids import read_ids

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


# A page checks its offers against the name of everyone in the campaign, many times over.
@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name for comparing: in lower case, with no accents, and with single spaces."""
    if name.isascii():
        return " ".join(name.lower().split())
    plain = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)
    return " ".join("".join(char for char in plain if not unicodedata.combining(char)).split())


# Each key of a condition or an effect comes here whenever its scene is considered.
@lru_cache(maxsize=1024)
def slug(text: str) -> str:
    """`First Mate` and `first_mate` are both `first-mate`."""
    return "-".join(re.findall(r"[^\W_]+", fold(text)))


def key_as_words(key: str) -> str:
    """A name from a rule file, as words."""
    return key.replace("-", " ")


def full_stop(text: str) -> str:
    """The text with a full stop, unless it has an ending of its own, as a title or a thread may."""
    return text if text.endswith((".", "?", "!", "…")) else text + "."


def capital(text: str) -> str:
    """The text with a capital letter. Unlike `str.capitalize`, this leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    safe = text.isprintable() or not re.search(_UNPRINTABLE, text)
    return text if safe else re.sub(_UNPRINTABLE, "\ufffd", text)


def clean_text(text: str, limit: int = limits.TEXT) -> str:
    if len(text) > limit:
        raise Refusal(f"{quoted(text)} is too long; the limit is {limit:,} characters")
    return printable(unicodedata.normalize("NFC", text.replace("\r\n", "\n")).strip())


def clean_name(text: str) -> str:
    name = clean_text(" ".join(text.split()), limits.NAME)
    if not name:
        raise Refusal("a name cannot be empty")
    if read_ids(name):
        raise Refusal(f"{quoted(name)} would be read as an id; choose another name")
    return name


@lru_cache(maxsize=256)
def _by_slug(options: tuple[W, ...]) -> dict[str, W]:
    return {slug(option): option for option in options}


def choose(text: str, choices: Iterable[W], what: str, synonyms: Mapping[str, W] | None = None) -> W:
    """One of a fixed list of words, whatever its case and spacing. A refusal calls it a `what`."""
    options, wanted = tuple(choices), slug(text)
    known: dict[str, W] = _by_slug(options) | dict(synonyms or {})
    if wanted not in known:
        raise unknown_name(what, text, options)
    return known[wanted]


def with_ids(text: str, things: Iterable[N]) -> list[N]:
    """The things whose ids the text gives, as `id:12-40,45` does."""
    runs = read_ids(text)
    return [thing for thing in things if (key := getattr(thing, "id", 0)) and any(key in run for run in runs)]


def _by_id(text: str, things: list[N], what: str) -> list[N]:
    if not (found := with_ids(text, things)):
        raise Refusal(f"no {what.removesuffix(' called')} has that id; it may have been removed")
    return found


def _matches(text: str, things: list[N]) -> list[N]:
    """Those with exactly this name; else with it in any case; else with a word that starts with it."""
    if exact := [thing for thing in things if thing.name == text]:
        return exact
    wanted = fold(text)
    folded = [(fold(thing.name), thing) for thing in things]
    if same := [thing for name, thing in folded if name == wanted]:
        return same
    start = re.compile(r"(?<![^\W_])" + "[ -]".join(map(re.escape, re.split("[ -]", wanted))))
    return [thing for name, thing in folded if wanted and start.search(name)]


def _listed(things: list[N]) -> str:
    return ", ".join(thing.name for thing in things[:4]) + (", ..." if len(things) > 4 else "")


def find(text: str, things: Iterable[N], what: str, *, whole: bool = False) -> N:
    """The one thing that `text` names, or gives the id of.

    A removal asks for the `whole` name: repeated with only a part, it would remove a second thing.
    """
    pool = list(things)
    if read_ids(text):
        first, *others = _by_id(text, pool, what)
        if others:
            raise Refusal(f"{quoted(text)} is {_listed([first, *others])}; this takes just one")
        return first
    found = _matches(text, pool)
    if not found:
        raise unknown_name(what, text, (thing.name for thing in pool))
    if whole and fold(found[0].name) != fold(text):
        raise Refusal(
            f"{quoted(text)} is only part of a name, and removing takes the whole of it: {_listed(found)}"
        )
    if len(found) > 1:
        raise Refusal(f"{quoted(text)} could be {_listed(found)}; type more of the name")
    return found[0]


def _group(start: str, things: list[N]) -> list[N]:
    wanted = fold(start)
    return [thing for thing in things if fold(thing.name).startswith(wanted)] or _matches(start, things)


def find_all(
    texts: Iterable[str],
    things: Iterable[N],
    what: str,
    *,
    whole: bool = False,
    offstage: Callable[[N], bool] = lambda _: False,
) -> list[N]:
    """Everything named, each once. `Deckhand*` is all whose names start with Deckhand.

    Such a group includes those `offstage` only if it has nobody else, and a bare `*` never does.
    """
    pool = list(things)
    found: dict[int, N] = {}
    for text in texts:
        if read_ids(text):
            group = _by_id(text, pool, what)
        elif text.endswith("*") and all(thing.name != text for thing in pool):
            start = text[:-1]
            group = _group(start, [thing for thing in pool if not offstage(thing)])
            if not group and pool and not fold(start):
                raise Refusal(f"* leaves out those offstage, and there is no other {what}; give a name")
            group = group or _group(start, pool)
            if not group:
                raise unknown_name(what, text, (thing.name for thing in pool))
        else:
            group = [find(text, pool, what, whole=whole)]
        found |= {id(thing): thing for thing in group}
    return list(found.values())


def group_name(name: str) -> str:
    """`Deckhand 7` belongs to the group `Deckhand`."""
    group, space, number = name.rpartition(" ")
    return group if space and number.isascii() and number.isdecimal() else name


def with_count(name: str, count: int) -> str:
    """`Pirate ×6`, or for one just `Pirate`."""
    return f"{name} ×{count}" if count > 1 else name


def with_counts(names: Iterable[str]) -> list[str]:
    """Each name once, with its count if it comes more often."""
    return [with_count(name, count) for name, count in Counter(names).items()]


def unused_name(name: str, others: Iterable[Named], what: str) -> str:
    """A new name, cleaned, and refused if one of `others` has it."""
    name = clean_name(name)
    if fold(name) in [fold(other.name) for other in others]:
        raise Refusal(f"there is already a {what} called {name}; choose another name")
    return name


def short_list(words: Iterable[str], most: int = 8, joint: str = ", ") -> str:
    """A list that fits in a sentence."""
    every = list(dict.fromkeys(words))
    return joint.join(every[:most]) + (f" and {len(every) - most:,} more" if len(every) > most else "")
