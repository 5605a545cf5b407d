"""A form for any entry of the catalogue."""

from typing import Any, Literal

from msgspec import Struct
from starlette.datastructures import QueryParams

from voidsail.catalogue.suggestions import suggest
from voidsail.commands.base import Command
from voidsail.commands.ids import is_id, say_ids
from voidsail.commands.request import Field, Request, fields
from voidsail.model.files.file import File
from voidsail.model.state import State
from voidsail.text.durations import DAY
from voidsail.web.html.effects import EffectForm, effect_forms
from voidsail.web.html.wording import label
from voidsail.world.world import World

Shape = Literal["line", "lines", "tick", "either", "choice", "picked", "upload", "download"]

# A form with more fields than this folds away those that are seldom needed.
_ROOM = 8
_USUAL = (
    *("name", "hp", "current_hp", "notes", "ship", "at", "rations", "file", "generate", "seed", "for", "to"),
    *("in", "every", "public", "on", "via", "through", "classes", "con", "dex", "station", "pc", "hidden"),
    *("count", "state", "condition", "gear", "description", "orbit"),
)
# Labels that are clearer than the field's own name on a form that edits something.
_EDIT_LABELS = {"name": "New name", "hp": "Maximum HP"}
_HINTS = {
    "duration": "10m, 8h, 3d",
    "miles": "150M",
    "money": "250gp",
    "tons": "2.5",
    "path": "a name for the download",
}


class Control(Struct, frozen=True):
    """One field of a form. A field given ids is `picked`: it shows `names`, and sends the ids in `values`."""

    name: str
    label: str
    help: str
    shape: Shape
    values: list[str]
    names: list[str]
    choices: list[str]
    hint: str
    required: bool
    many: bool


class Form(Struct, frozen=True):
    words: str
    title: str
    about: list[str]
    fixed: dict[str, list[str]]
    controls: list[Control]
    more: list[Control]
    writes: bool
    dice: bool
    effects: list[EffectForm]


def _shape(field: Field) -> Shape:
    if field.type is File:
        return "upload"
    if field.type is bool:
        return "tick" if field.default is False else "either"
    if field.arg.kind in ("path", "long"):
        return "download" if field.arg.kind == "path" else "lines"
    closed = field.choices and not field.arg.choices  # an `Arg`'s own choices are only suggestions
    return "choice" if (closed or field.arg.kind == "hull") and not field.arg.positional else "line"


def _is_basic(field: Field) -> bool:
    return field.arg.positional or field.required


def _control(field: Field, state: State, given: QueryParams, present: dict[str, Any], edit: bool) -> Control:
    """One field. `present` has the values of what is being edited, which a blank box shows as its hint."""
    current = present.get(field.attribute)
    current = str(current) if isinstance(current, str | int | float) else ""
    values = given.getlist(field.name) or ([current] if current and field.arg.kind == "long" else [])
    kind = field.arg.kind
    example = state.calendar.say(state.seconds + DAY) if kind == "date" else _HINTS.get(kind, "")
    return Control(
        field.name,
        (edit and _EDIT_LABELS.get(field.name)) or label(field.name),
        field.arg.help,
        "picked" if any(is_id(field, value) for value in values) else _shape(field),
        values,
        [say_ids(state, value) if is_id(field, value) else value for value in values],
        suggest(field, state),
        current or example,
        field.required or field.arg.form == "required",
        field.many,
    )


def form_for(entry: type[Request], state: State, given: QueryParams) -> Form:
    """The form for a request, filled in from the query parameters that are `given`."""
    edit, subject, fixed, present = False, [], {}, {}
    if issubclass(entry, Command) and entry.edits:
        edit, subject = True, given.getlist(entry.edits)
        if subject:
            fixed, present = {entry.edits: subject}, entry.present_values(World(state), subject)
    # A tick can only switch a thing on. If that is on already, an empty box would seem to switch it off.
    already_on = [
        field.name for field in fields(entry) if _shape(field) == "tick" and present.get(field.attribute)
    ]
    shown = [
        field
        for field in fields(entry)
        if not (field.arg.hidden or field.arg.form == "never" or field.name in (*fixed, *already_on))
    ]
    has_effects = any(field.arg.kind == "effect" for field in shown)
    shown = [field for field in shown if field.arg.kind != "effect"]
    shown.sort(key=lambda field: not _is_basic(field))
    usual = [field for field in shown if _is_basic(field) or field.name in (*_USUAL, *given)]
    first = shown if len(shown) <= _ROOM else usual
    about = [" ".join(part.split()) for part in (entry.__doc__ or "").split("\n\n")]
    return Form(
        entry.words,
        f"Edit {', '.join(say_ids(state, text) for text in subject)}" if subject else label(entry.words),
        ["A field that is left blank stays as it is.", *about[1:]] if subject else about,
        fixed,
        [_control(field, state, given, present, edit) for field in first],
        [_control(field, state, given, present, edit) for field in shown if field not in first],
        entry.changes_campaign,
        entry.takes_dice,
        effect_forms(World(state)) if has_effects else [],
    )
