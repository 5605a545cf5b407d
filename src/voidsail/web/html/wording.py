"""Messages on a page, where a command is its button and a flag is its field."""

from collections.abc import Mapping
from contextvars import ContextVar

from voidsail.text.message import Command, Flag, Message, Part, TerminalOnly, Working
from voidsail.text.names import capital
from voidsail.web.html.controls import control_for

# Whether this request comes from a game master who has switched on Show the workings.
WORKINGS = ContextVar("workings", default=False)


def label(name: str) -> str:
    words = ("dice" if name == "expr" else name).replace("_", " ").replace("-", " ").split()
    shouted = ("hp", "ac", "mr", "pc", "dc", "svg", "toml")
    return capital(" ".join(word.upper() if word in shouted else word for word in words))


def _say_part(part: Part) -> str:
    if isinstance(part, Command):
        control = control_for(part)
        return f"“{control.label}”" if control.opens_form else control.label
    if isinstance(part, Flag):
        return f"“{label(part.name)}”"
    if isinstance(part, Working):
        return for_page(part.text if WORKINGS.get() else part.instead)
    return for_page(part.instead) if isinstance(part, TerminalOnly) else part


def for_page(text: str) -> str:
    return "".join(map(_say_part, text.parts)) if isinstance(text, Message) else text


def with_labels(text: str, labels: Mapping[str, str]) -> str:
    """A message in which each flag that a form has a box for is that box's label."""

    def relabelled(part: Part) -> Part:
        own = labels.get(part.name.replace("-", "_")) if isinstance(part, Flag) else None
        return f"“{own}”" if own else part

    return Message(*map(relabelled, text.parts)) if isinstance(text, Message) else text
