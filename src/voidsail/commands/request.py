"""What every entry of the catalogue shares: typed fields, read the same way from a shell, a form or JSON."""

import os
from collections.abc import Callable, Collection, Mapping
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal, quoted, unknown_name
from voidsail.model.base import field_types, replace_by_name
from voidsail.model.files.file import File
from voidsail.text.distances import parse_miles
from voidsail.text.durations import DAY, parse_duration, write_duration
from voidsail.text.message import Flag, Message, message
from voidsail.text.names import choose, clean_text, slug
from voidsail.text.numbers import parse_whole, refuse_ambiguous

# What a field holds, for help and for forms. `path` is a file to write.
Kind = Literal[
    "text", "name", "duration", "miles", "money", "tons", "ship", "creature", "place", "hull", "system",
    "body", "good", "lot", "weapon", "theme", "scene", "monster", "thing", "date", "path", "long", "effect",
    "fact", "faction", "plan", "someone",
]  # fmt: skip


class Arg(Struct, frozen=True):
    """How a user gives a field. `name` is the flag's name, where that differs from the name in Python.

    `read` turns text into the value. `range` bounds a number. `choices` are suggestions, and `also` are
    suggested beside the names of the field's `kind`. `endings` are for a file that the request writes; see
    `output_arg`. A `relative` field takes +5 and -5 as changes; see `adjustable_arg`. `form` says whether a
    web form insists on the field, or leaves it out.
    """

    help: str
    positional: bool = False
    kind: Kind = "text"
    name: str | None = None
    range: tuple[float, float] | None = None
    read: Callable[[str], Any] | None = None
    choices: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    hidden: bool = False
    endings: tuple[str, ...] = ()
    relative: bool = False
    units: tuple[str, ...] = ()  # words that may follow its number with no quotes, as in 2d6 fire
    bonus: bool = False  # +3 is the value itself, and not a change
    form: Literal["usual", "required", "never"] = "usual"


def output_arg(help: str, ending: str, *others: str, positional: bool = False) -> Arg:
    """A field that names a file to write. Only such files are saved, and the request gains `--replace`."""
    return Arg(help, positional, "path", endings=(ending, *others))


def adjustable_arg(what: str, range: tuple[int, int]) -> Arg:
    """A number that can be set (5) or changed (+5). The request's `relative` lists the changed ones."""
    return Arg(
        f"{what}, or a change such as +5 or -5. A change is an edit, not damage.",
        range=range,
        relative=True,
    )


class Request(Struct, frozen=True, omit_defaults=True):
    """An entry of the catalogue. Its docstring is its help, and each field is `Annotated[type, Arg]`."""

    words: ClassVar[str]
    example: ClassVar[str]
    # True for a request that only voidsail itself gives, never a user.
    internal: ClassVar[bool] = False
    # Whether the request can change the open campaign, and so takes --dry-run.
    changes_campaign: ClassVar[bool] = True
    # Whether the request takes --dice, and --ask.
    takes_dice: ClassVar[bool] = True
    takes_ask: ClassVar[bool] = True
    # True for a request that uses this computer's files or terminal, and so is not on the web table.
    local: ClassVar[bool] = False
    # Wrong words that people type for this request, each with a message that gives the right ones.
    mistaken: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def will_change(cls, given: Collection[str]) -> bool:
        """Whether the request changes the campaign when it is given the fields with these names."""
        return cls.changes_campaign

    @property
    def never_stale(self) -> bool:
        """Whether the request names its target by id, and so is safe to give from an out-of-date page."""
        return False

    def given(self, *names: str) -> dict[str, Any]:
        """The values of these fields, leaving out each that is None or an empty list."""
        return {name: value for name in names if (value := getattr(self, name)) not in (None, ())}

    def require_change(self, changes: object) -> None:
        """Refuse an edit that has no `changes`, with an example of one that does."""
        if not changes:
            raise Refusal(message("say what to change[[, as in: voidsail {}]]", self.example))


class Field(Struct, frozen=True):
    """A field of a request. `type` is that of one value; a field that takes `many` is a tuple of them."""

    attribute: str
    name: str
    arg: Arg
    type: Any
    many: bool
    required: bool
    default: Any

    @property
    def flag(self) -> str:
        return str(self.span)

    @property
    def span(self) -> Message:
        """The field's name as part of a message, which each front end shows in its own way."""
        return Message(
            Flag(self.name if self.arg.positional else self.name.replace("_", "-"), self.arg.positional)
        )

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.type) if get_origin(self.type) is Literal else self.arg.choices


_WIDEST = 70
R = TypeVar("R", bound=Request)


@cache
def fields(request: type[Request]) -> tuple[Field, ...]:
    """The fields that users give, positional ones first."""
    defaults = dict(
        zip(reversed(request.__struct_fields__), reversed(request.__struct_defaults__), strict=False)
    )
    found = []
    for attribute, hint in field_types(request).items():
        if get_origin(hint) is not Annotated:
            continue
        kind, *_, arg = get_args(hint)
        if get_origin(kind) in (Union, UnionType):
            kind = reduce(or_, (part for part in get_args(kind) if part is not NoneType))
        many = get_origin(kind) is tuple
        default = defaults.get(attribute, msgspec.NODEFAULT)
        required = default is msgspec.NODEFAULT
        item_type = get_args(kind)[0] if many else kind
        default = None if required else default
        found.append(Field(attribute, arg.name or attribute, arg, item_type, many, required, default))
    return tuple(sorted(found, key=lambda field: not field.arg.positional))


@cache
def fields_by_name(request: type[Request]) -> dict[str, Field]:
    """Each field under both of its names: the one in Python, and the one that users type."""
    return {name: field for field in fields(request) for name in (field.attribute, field.name)}


def outputs(request: type[Request]) -> list[Field]:
    return [field for field in fields(request) if field.arg.endings]


def summary(request: type[Request]) -> str:
    return " ".join((request.__doc__ or "").strip().split("\n\n")[0].split())


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _WIDEST else text[: _WIDEST - 3] + "..."


def for_history(request: Request) -> dict[str, Any]:
    """The request as the history shows it: `typed` is for the terminal."""
    typed, signed = [request.words], signed_changes(request)
    for field in fields(type(request)):
        value = getattr(request, field.attribute)
        for item in () if value == field.default else value if field.many else [value]:
            if isinstance(item, bool):
                typed.append(field.flag if item else f"--no-{field.flag[2:]}")
                continue
            if field.arg.kind == "duration" and isinstance(item, int):
                item = write_duration(item)
            text = signed.get(field.attribute, item.name if isinstance(item, File) else str(item))
            typed += [text] if field.arg.positional else [field.flag, text]
    return {"words": request.words, "typed": _shortened(" ".join(typed))}


def with_change_applied(request: R, name: str, now: int, low: int, high: int) -> R:
    """If field `name` is a change such as +5, make it `now` plus that, kept between `low` and `high`."""
    if name not in getattr(request, "relative", ()):
        return request
    return replace_by_name(request, {name: min(high, max(low, now + getattr(request, name)))})


def signed_changes(request: Request) -> dict[str, str]:
    """The `adjustable_arg` fields that were given as changes, each written with its sign."""
    return {name: f"{getattr(request, name):+}" for name in getattr(request, "relative", ())}


def build(request: type[R], values: Mapping[str, Any]) -> R:
    """Make a request from text or JSON values, by field name. None and empty lists count as not given."""
    known = fields_by_name(request)
    given: dict[str, Any] = {}
    for key, value in values.items():
        field = known.get(key.replace("-", "_").rstrip("_")) or known.get(key)
        if field is None:
            names = (other.name for other in fields(request))
            raise unknown_name(f"option of {request.words} called", key, names)
        if value is None or (isinstance(value, list | tuple) and not value):
            continue
        if field.arg.relative and isinstance(value, str) and value.strip()[:1] in ("+", "-", "−"):
            given["relative"] = (*given.get("relative", ()), field.attribute)
            field = replace(field, arg=replace(field.arg, range=None))
        try:
            _refuse_change(request, field, value)
            items = value if isinstance(value, list | tuple) and field.many else [value]
            limits.within(len(items), 0, limits.CREATURES, "the number of values")
            read = tuple(read_value(field, item) for item in items)
        except Refusal as refusal:
            raise Refusal(message("{}: {}", field.span, refusal)) from None
        given[field.attribute] = read if field.many else read[0]
    for field in fields(request):
        if field.required and field.attribute not in given:
            raise missing_field(request, field.attribute)
    return request(**given)


def missing_field(request: type[Request], name: str) -> Refusal:
    span = fields_by_name(request)[name].span
    return Refusal(
        message("`{}` needs {}[[; for example: voidsail {}]]", request.words, span, request.example)
    )


def _refuse_change(request: type[Request], field: Field, value: object) -> None:
    """Refuse +5 for a field that takes no changes, if others of its request do. It would be read as 5."""
    unsigned = field.type is int and field.arg.range and field.arg.range[0] >= 0 and not field.arg.bonus
    signed_text = isinstance(value, str) and value.strip().startswith("+")
    if unsigned and "relative" in request.__struct_fields__ and signed_text:
        raise Refusal(f"{quoted(value)} would be a change, which this does not take; give the new figure")


def read_value(field: Field, value: Any) -> Any:
    """One value of a field, from text or JSON, checked. A file's `choices` stand for built-in files."""
    arg = field.arg
    if field.type is File:
        if isinstance(value, str) and slug(value) in arg.choices:
            return File(slug(value), b"")
        if not isinstance(value, File):
            raise Refusal("send the file itself, not its name")
        return value
    if isinstance(value, str):
        value = _from_text(field, value)
    else:
        try:
            value = msgspec.convert(value, field.type)
        except msgspec.ValidationError as error:
            raise Refusal(f"cannot use {quoted(value)}: {str(error).replace('`', '').lower()}") from None
    if isinstance(value, int | float) and not isinstance(value, bool):
        usual = {"duration": (0, limits.DAYS * DAY), "miles": (0, limits.MILES), "money": (0, limits.GOLD)}
        low, high = arg.range or usual.get(arg.kind, (-limits.NUMBER, limits.NUMBER))
        limits.within(value, low, high, "it")
    return value


def _from_text(field: Field, text: str) -> Any:
    arg = field.arg
    if arg.read:
        return arg.read(text)
    if arg.kind in ("duration", "miles"):
        return parse_duration(text) if arg.kind == "duration" else parse_miles(text)
    if get_origin(field.type) is Literal:
        return choose(text, field.choices, field.name.replace("_", " "))
    if field.type is bool:
        yes = ("yes", "true", "on", "1")
        return choose(text, (*yes, "no", "false", "off", "0"), "answer") in yes
    if field.type is int:
        return parse_whole(text)
    if field.type is float:
        refuse_ambiguous(text)
        try:
            return float(text.replace("−", "-"))
        except ValueError:
            raise Refusal(f"{quoted(text)} is not a number") from None
    if arg.kind != "path":
        return clean_text(text)
    if "\0" in text:
        raise Refusal(f"{quoted(text)} cannot be the name of a file")
    if arg.endings and os.path.splitext(text)[1].lower() not in arg.endings:
        raise Refusal(f"{quoted(text)} has the wrong ending; end its name in {' or '.join(arg.endings)}")
    return text
