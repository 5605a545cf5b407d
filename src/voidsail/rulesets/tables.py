"""A table of a TOML file, read key by key. A refusal says where in the file its cause is."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.text.message import message
from voidsail.text.names import choose, clean_name, clean_text, printable
from voidsail.text.numbers import parse_whole

T = TypeVar("T")


def _prefixed(where: str, refusal: Refusal) -> Refusal:
    return Refusal(message("{}: {}", printable(where), refusal))


@contextmanager
def prefix_refusals(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _prefixed(where, refusal) from None


class Keys:
    def __init__(self, table: object, known: Iterable[str], what: str = "field", **synonyms: str) -> None:
        """Refuse a key that is not `known`, calling it a `what`. `synonyms` are other spellings of keys."""
        names = list(known)
        if not isinstance(table, dict):
            raise Refusal(f"{quoted(table)} is not a table; it takes {', '.join(names[:4])}")
        self.values: dict[str, Any] = {}
        for key, value in table.items():
            name = key if key in names else choose(key, names, what, synonyms)
            if name in self.values:
                raise Refusal(f"{name} is given twice")
            self.values[name] = value

    def get(self, key: str, read: Callable[[Any], T], default: T) -> T:
        return self.need(key, read) if key in self.values else default

    def need(self, key: str, read: Callable[[Any], T]) -> T:
        if key not in self.values:
            raise Refusal(f"{key} is missing")
        try:
            return read(self.values[key])
        except Refusal as refusal:
            raise _prefixed(key, refusal) from None


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        raise Refusal(f"{quoted(value)} is not text; put it in quotes")
    return clean_text(str(value))


def a_name(value: object) -> str:
    return clean_name(text(value))


def words(value: object) -> str:
    if not (found := text(value)):
        raise Refusal("it is empty")
    return found


def switch(value: object) -> bool:
    return choose(str(value), ("true", "false"), "such value as", {"yes": "true", "no": "false"}) == "true"


def whole(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        limits.within(number := parse_whole(text(value)), low, high, "it")
        return number

    return read


def listed(value: object) -> list[Any]:
    """A value as a list. A single value stands for a list of just that value."""
    return value if isinstance(value, list) else [value]


def read_each(value: object, what: str, count: tuple[int, int], read: Callable[[object], T]) -> tuple[T, ...]:
    """Read each table of a list, whose length must be within `count`. A refusal names its table by number."""
    limits.within(len(tables := listed(value)), *count, f"the number of {what}s")
    found = []
    for number, table in enumerate(tables, 1):
        with prefix_refusals(f"{what} {number}"):
            found.append(read(table))
    return tuple(found)
