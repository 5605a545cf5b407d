"""Messages are written for the terminal. On a page, a command is its button and a flag is its field."""

import re
from functools import cache

from voidsail.catalogue.lookup import SHARED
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
_ASIDE = re.compile(
    r" \((?:see )?`(?:battle end|battle next|fish --beaten|ship resume|[a-z ]+ --help)`[a-z ]*\)"
)
_EXAMPLE = re.compile(r"(?:, as in|; try): (?:voidsail )?([a-z][^();]*?)(?=[);]|\.?$)")
_COMMAND_OR_FLAG = re.compile(r"`(?P<typed>[^`]+)`|(?<![^\s(])--(?P<flag>[a-z][a-z-]*)(?P<colon>:?)")


def label(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ").split()
    shouted = ("hp", "ac", "mr", "pc", "dc", "svg", "toml")
    text = " ".join(word.upper() if word in shouted else word for word in words)
    return text[:1].upper() + text[1:]


@cache
def _flags() -> set[str]:
    return {field.name.replace("_", "-") for entry in SHARED.entries().values() for field in fields(entry)}


def _split(typed: str) -> tuple[str, str] | None:
    """A command's words and what follows them, if it is a command."""
    parts = typed.split()
    for count in (2, 1):
        if (words := " ".join(parts[:count])) in SHARED.entries():
            return words, " ".join(parts[count:])
    return None


def _command(match: re.Match[str]) -> str:
    if not (found := _split(match["typed"])):
        return match[0]
    words, rest = found
    if words == "battle act" and rest:
        return f"“{label(rest)}”"
    name = _BUTTONS.get(words) or f"“{label(words)}”" + (f" with {for_page(rest)}" if rest else "")
    opens_sentence = match.string[: match.start()].endswith(". ")
    return name[0].upper() + name[1:] if opens_sentence else name


def _flag(match: re.Match[str]) -> str:
    if match["flag"] not in _flags():
        return match[0]
    return f"{label(match['flag'])}:" if match["colon"] else f"“{label(match['flag'])}”"


def for_page(text: str) -> str:
    """Examples of what to type are dropped. All else but voidsail's commands and flags is left as it is."""
    text = _EXAMPLE.sub(lambda match: "" if _split(match[1]) else match[0], _ASIDE.sub("", text))
    return _COMMAND_OR_FLAG.sub(lambda match: (_command if match["typed"] else _flag)(match), text)
