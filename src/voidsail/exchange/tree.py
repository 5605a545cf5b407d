"""Other people's JSON, in which any key may be missing, null or of another type than expected."""

import json
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import DEPTH, JSON_GROUPS, JSON_LIST, JSON_VALUES
from voidsail.rulesets.tables import prefix_refusals
from voidsail.text.names import slug
from voidsail.text.numbers import refuse_ambiguous

TOO_DEEP = f"it is nested too deeply; the limit is {DEPTH} levels"
TOO_MUCH = f"it holds too much; the limit is {JSON_VALUES:,} values and {JSON_GROUPS:,} lists and objects"
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(\.[0-9]{1,20})?")


class Node:
    """A place in a document. Asking for what is not there gives an empty node, never an error."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value = value
        self.path = path

    def __getitem__(self, keys: str) -> "Node":
        value = self.value
        for key in keys.split("."):
            if isinstance(value, list) and key.isdigit():
                value = value[int(key)] if int(key) < len(value) else None
            else:
                value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{keys}".removeprefix("."))

    def __bool__(self) -> bool:
        """Whether a value is stated. 0 and false count as stated."""
        return self.value is not None and self.value not in ("", [], {})

    def each(self) -> list["Node"]:
        """The members of a list, or of an object keyed by id."""
        members: Iterable[tuple[object, Any]] = ()
        if isinstance(self.value, dict | list):
            if len(self.value) > JSON_LIST:
                raise Refusal(f"{quoted(self.path)} has too many entries; the limit is {JSON_LIST:,}")
            members = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return [Node(value, f"{self.path}.{key}") for key, value in members]

    @property
    def text(self) -> str:
        if isinstance(self.value, float):
            return f"{self.value:.15g}"
        return str(self.value)[: limits.TEXT].strip() if type(self.value) in (str, int) else ""

    @property
    def word(self) -> str:
        return slug(self.text[: limits.NAME])

    @property
    def words(self) -> list[str]:
        """The plain strings of a list."""
        return [node.word for node in self.each() if isinstance(node.value, str)]

    @property
    def numeric(self) -> bool:
        return bool(_PLAIN_NUMBER.fullmatch(self._digits))

    @property
    def _digits(self) -> str:
        return unicodedata.normalize("NFKC", self.text).replace("−", "-").replace("–", "-")

    def fraction(self, default: float = 0) -> float:
        if not self:
            return default
        if not self.numeric:
            raise Refusal(f"{quoted(self.path)} should be a number, not {quoted(self.value)}; correct it")
        return float(self._digits)

    def number(self, default: int = 0) -> int:
        self._refuse_ambiguous()
        return int(self.fraction(default))

    def numbers_in_text(self) -> list[int]:
        """`20 crew, 1,200 passengers` holds 20 and 1200."""
        self._refuse_ambiguous()
        found = re.findall(r"([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.[0-9]+)?", self.text)
        return [int(digits.replace(",", "")) for digits in found]

    def first_number(self, default: int = 0) -> int:
        return next(iter(self.numbers_in_text()), default)

    def _refuse_ambiguous(self) -> None:
        """A JSON number was written by a program, but a string may have been typed by anyone."""
        if isinstance(self.value, str):
            with prefix_refusals(quoted(self.path or self.text)):
                refuse_ambiguous(self.text)


def parse_json(text: str) -> Node:
    """One document, or a list of them if there is one on each line, as in Foundry's packs."""
    groups = text.count("{") + text.count("[")
    if text.startswith("[" * DEPTH):
        raise Refusal(TOO_DEEP)
    if groups > JSON_GROUPS or text.count(",") > JSON_VALUES:
        raise Refusal(TOO_MUCH)
    try:
        value = _decode(text)
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"it is not valid JSON at {where} ({error.msg}); export it again") from None
    except ValueError:
        raise Refusal("it holds a number that is too long; export it again") from None
    check_depth(value)
    return Node(value)


def check_depth(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(DEPTH):
        members = (group.values() if isinstance(group, dict) else group for group in level)
        level = [item for group in members for item in group if isinstance(item, dict | list)]
    if level:
        raise Refusal(TOO_DEEP)


def _decode(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" or not text.startswith("{", error.pos):
            raise
        return json.loads("[" + re.sub(r"\}([\r\n]+)(?=\{)", r"},\1", text) + "]")
