"""A message's advice: buttons for the game master, and none for a player, who has no such buttons."""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

from markupsafe import Markup, escape
from msgspec import Struct

from voidsail.catalogue import lookup
from voidsail.commands.request import fields
from voidsail.text.message import Command, Flag, Message, Part, Pause, Value
from voidsail.web.access.seats import Seat
from voidsail.web.html.controls import CONTROLS, control_for
from voidsail.web.html.wording import for_page

# A value that a template spells out, as in `--gear suit`. A placeholder is in capitals.
_LITERAL = re.compile(r" ([a-z0-9][a-z0-9.-]*) ?")


class Piece(Struct, frozen=True, omit_defaults=True):
    """Some words of a message. They may lead to an `address`, or name a `field` of the form that was sent."""

    text: str
    address: str = ""
    opens_form: bool = False
    field: str = ""


def _clauses(text: Message) -> Iterator[list[Part]]:
    clause: list[Part] = []
    for part in text.parts:
        if isinstance(part, Pause):
            yield clause
            clause = []
        clause.append(part)
    yield clause


def without_advice(text: str) -> str:
    """The message, less each later clause that names a command or a flag."""
    if not isinstance(text, Message):
        return text
    cause, *others = _clauses(text)
    kept = (clause for clause in others if not any(isinstance(part, Command | Flag) for part in clause))
    return Message(*cause, *(part for clause in kept for part in clause))


def _filled_in(command: Command, about: str) -> str:
    """The query that starts a command's form with its own values, or else with what its message is about.

    The query also says which fields the form `needs` to show: those that the message names.
    """
    known = fields(lookup.entry(command.words.strip()))
    places: Iterator[str] = (field.name for field in known if field.arg.positional)
    flags = {field.name.replace("_", "-"): field.name for field in known}
    given: dict[str, str] = {}
    name = next(places, "")
    for part in command.rest:
        if isinstance(part, Flag):
            name, places = flags.get(part.name, ""), iter(())
        elif isinstance(part, Value):
            given[name], name = part, next(places, "")
        elif isinstance(part, str) and name and (literal := _LITERAL.fullmatch(part)):
            given[name], name = literal[1], next(places, "")
        elif not isinstance(part, str) or part.strip(' "'):
            # The template's own words, such as a placeholder, stand where this field's value would.
            name, places = "", iter(())
    given.pop("", None)
    has_values = any(isinstance(part, Value) for part in command.rest)
    if not has_values and about and control_for(command).takes_subject:
        given["about"] = about
    named = (part.name.removeprefix("no-") for part in command.rest if isinstance(part, Flag))
    needs = [("needs", flags[flag]) for flag in named if flag in flags]
    return f"?{urlencode([*given.items(), *needs])}" if given or needs else ""


def _piece(part: Part, seat: Seat, about: str) -> Piece:
    if isinstance(part, Command) and (control := control_for(part)).address:
        query = _filled_in(part, about) if control.opens_form and part.words.strip() in CONTROLS else ""
        return Piece(control.label, seat.base + control.address + query, control.opens_form)
    return Piece(for_page(Message(part)), field=part.name.replace("-", "_") if isinstance(part, Flag) else "")


def pieces(text: str, seat: Seat) -> list[Piece]:
    if seat.role != "master" or not isinstance(text, Message):
        return [Piece(for_page(without_advice(text)))]
    about = next((part for part in text.parts if isinstance(part, Value)), "")
    return [_piece(part, seat, about) for part in text.parts]


def _as_html(piece: Piece) -> Markup:
    if not piece.address:
        return escape(piece.text)
    form = Markup('class="button small" data-form' if piece.opens_form else "")
    return Markup('<a {} href="{}">{}</a>').format(form, piece.address, piece.text)


def with_buttons(text: str, seat: Seat) -> str:
    """A message for a template to draw. The result is HTML only if it has a button or a link."""
    if not (isinstance(text, Message) and any(isinstance(part, Command) for part in text.parts)):
        return text
    return Markup("").join(_as_html(piece) for piece in pieces(text, seat))
