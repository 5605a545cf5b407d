"""Messages are written for the terminal. On a page, a command is its button and a flag is its field."""

import re
from functools import cache

from voidsail.campaign import catalogue
from voidsail.commands.request import fields

_BUTTONS = {
    "answer": "the roll bar",
    "battle end": "“End the battle”",
    "battle melee": "“Boarding”",
    "battle next": "“End the turn”",
    "battle show": "the Battle page",
    "battle start": "“Start the battle”",
    "helm start": "“Start the helm”",
    "rules show": "the Rules page",
    "sail": "“Sail on”",
    "ship hold": "“Heave to”",
    "ship resume": "“Sail on”",
    "ship reveal": "“Reveal”",
}
_ASIDE = re.compile(r" \((?:see )?`(?:battle end|battle next|ship resume|[a-z ]+ --help)`[a-z ]*\)")
_COMMAND = re.compile(r"`([^`]+)`")
_FLAG = re.compile(r"(?<![^\s(])--([a-z][a-z-]*)(:?)")


def label(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ").split()
    shouted = ("hp", "ac", "mr", "pc", "dc", "svg", "toml")
    text = " ".join(word.upper() if word in shouted else word for word in words)
    return text[:1].upper() + text[1:]


@cache
def _flags() -> set[str]:
    return {field.name.replace("_", "-") for entry in catalogue.entries().values() for field in fields(entry)}


def _command(match: re.Match[str]) -> str:
    typed = match[1].split()
    for count in (2, 1):
        if (words := " ".join(typed[:count])) in catalogue.entries():
            rest = " ".join(typed[count:])
            if words == "battle act" and rest:
                return f"“{label(rest)}”"
            return _BUTTONS.get(words) or f"“{label(words)}”" + (f" with {rest}" if rest else "")
    return match[0]


def _flag(match: re.Match[str]) -> str:
    if match[1] not in _flags():
        return match[0]
    return f"{label(match[1])}:" if match[2] else f"“{label(match[1])}”"


def for_page(text: str) -> str:
    """Whatever is not one of voidsail's commands or flags is left as it is."""
    return _FLAG.sub(_flag, _COMMAND.sub(_command, _ASIDE.sub("", text)))
