"""Messages that name commands and flags. Each front end says those in its own way."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct

from voidsail.errors import Refusal


class Command(Struct, frozen=True):
    """A command to give: its words, and what follows them."""

    words: str
    rest: tuple["Part", ...]


class Flag(Struct, frozen=True):
    name: str
    positional: bool = False


class TerminalOnly(Struct, frozen=True):
    """What makes sense only to someone who types commands, and what a page says `instead`."""

    parts: tuple["Part", ...]
    instead: str = ""


class Working(Struct, frozen=True):
    """Detail that a page has only under Show the workings, and what it says `instead` when that is off."""

    text: str
    instead: str = ""


# Plain text is final: no front end reads it, so it may be a user's.
Part = str | Command | Flag | TerminalOnly | Working

_MARKUP = re.compile(r"\[\[(.*?)\]\](?!\])|`([^`]*)`|(?<![^\s(])--([a-z][a-z-]*|\{\})|(\{\})|(; )", re.DOTALL)


class Pause(str):
    """The semicolon between two clauses of a template, such as a cause and what to do about it."""


class Value(str):
    """What filled a `{}` of a template, such as a ship's name."""


class Message(str):
    """The text as the terminal has it, with the `parts` that it was made of."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> "Message":
        flat: list[Part] = []
        for part in parts:
            flat += part.parts if isinstance(part, Message) else [part]
        made = super().__new__(cls, "".join(map(_typed, parts)))
        made.parts = tuple(flat)
        return made

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def _typed(part: Part) -> str:
    if isinstance(part, str):
        return part
    if isinstance(part, Working):
        return part.text
    if isinstance(part, Command):
        return f"`{part.words}{''.join(map(_typed, part.rest))}`"
    if isinstance(part, Flag):
        return part.name.upper() if part.positional else f"--{part.name}"
    return "".join(map(_typed, part.parts))


def _parts(template: str, values: Iterator[object]) -> Iterator[Part]:
    """Split a template into text, commands, flags and asides, filling each `{}` from `values`."""
    at = 0
    for mark in _MARKUP.finditer(template):
        yield template[at : mark.start()]
        at, (aside, command, flag, _, pause) = mark.end(), mark.groups()
        if aside is not None:
            yield TerminalOnly(tuple(_parts(aside, values)))
        elif command is not None:
            words = re.match(r"\{\}|(?:[a-z][a-z-]*(?: (?=[a-z])|\b))*", command)
            assert words
            own = str(next(values)) if words[0] == "{}" else words[0]
            yield Command(own, tuple(_parts(command[words.end() :], values)))
        elif pause:
            yield Pause(pause)
        elif flag is not None:
            yield Flag(str(next(values)) if flag == "{}" else flag)
        else:
            value = next(values, "{}")
            value = value.message if isinstance(value, Refusal) else value
            yield value if isinstance(value, Message) else Value(value)
    yield template[at:]


def message(template: str, *values: object) -> Message:
    """A message from a template of ours, which marks `a command`, a --flag and [[an aside for the terminal]].

    Each `{}` takes a value, which is never read as markup. A value that is a message keeps its parts.
    """
    return Message(*(part for part in _parts(template, iter(values)) if part != ""))


def cause_in(text: str) -> str:
    """A refusal without its advice, for the log. Stored text cannot be reworded for a page."""
    if not isinstance(text, Message):
        return text
    clause = takewhile(lambda part: not isinstance(part, Pause), text.parts)
    return "".join(_typed(part) for part in clause if not isinstance(part, TerminalOnly))


def working(text: str, instead: str = "") -> str:
    return text if text == instead else Message(Working(text, instead))


def on_page(typed: str, shown: str) -> Message:
    """What the terminal and JSON have as `typed`, and a page has as `shown`."""
    return Message(TerminalOnly((typed,), shown))


def joined(joint: str, texts: Iterable[str]) -> Message:
    return Message(*[part for text in texts for part in (joint, text)][1:])
