"""How a form is declared: a function from the world, and what its link gave, to a `Form`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from voidsail.world.world import World

# The most boxes that a form may show before More.
ROOM = 8

# `way` is a list whose values are each `field=value`, for a choice between fields. `files` takes folders.
Shape = Literal["line", "number", "lines", "tick", "ticks", "list", "way", "files"]


class Box(Struct, frozen=True):
    """One field of a command, under a label of its own.

    `hint` is what a blank box shows. In an edit, `wiped` is sent for a box that has been emptied; without it,
    a box that held something cannot be left blank.
    """

    name: str
    label: str
    hint: str = ""
    shape: Shape = "line"
    choices: Mapping[str, str] = {}
    value: Any = None
    required: bool = False
    wiped: str = ""
    help: str = ""


class Form(Struct, frozen=True):
    """A question, whose answer is one command. `fixed` holds the fields that are settled already.

    An edit has the `present` values of its boxes, and sends only those that are changed. `command` is needed
    only if it is not the form's name. A `grave` form destroys something, and `preview` offers a dry run.
    """

    title: str
    button: str
    boxes: Sequence[Box] = ()
    more: Sequence[Box] = ()
    about: str = ""
    fixed: Mapping[str, Any] = {}
    present: Mapping[str, Any] | None = None
    command: str = ""
    grave: bool = False
    preview: bool = False


Given = Mapping[str, str]
Maker = Callable[[World, Given], Form]


def named(label: str, hint: str, name: str = "name") -> Box:
    return Box(name, label, hint, required=True)


def number(name: str, label: str, hint: str = "") -> Box:
    return Box(name, label, hint, "number")


def lines(name: str, label: str, hint: str = "", *, required: bool = False) -> Box:
    return Box(name, label, hint, "lines", required=required)


def tick(name: str, label: str) -> Box:
    return Box(name, label, shape="tick")


def pick(name: str, label: str, choices: Mapping[str, str], blank: str = "", value: Any = None) -> Box:
    """A list to pick from. `blank` words the choice of none; without it, something must be picked."""
    return Box(name, label, blank, "list", choices, value, required=not blank)


def confirm(question: str, button: str, about: str, **fixed: Any) -> Form:
    """A form with nothing to fill in, for what is destroyed."""
    return Form(question, button, about=f"{about} Undo brings it back.", fixed=fixed, grave=True)
