"""What all the frozen data shares."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin

from msgspec import Struct
from msgspec.structs import replace

Gravity = Literal["normal", "low", "high", "none"]
Quality = Literal["fresh", "stale", "foul", "deadly", "none"]
Realm = Literal["system", "sea", "flow"]
Point = tuple[float, float]


class Frozen(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value. Defaults are left out of the file, so they are part of its format.

    A field whose name ends in `_at` is a clock time, or None.
    """


T = TypeVar("T", bound=Struct)


class FieldOf(Generic[T]):
    """In `**changes: FieldOf[Ship]`, this has mypy check each change against the fields of `Ship`."""


def replace_by_name(value: T, changes: Mapping[str, object]) -> T:
    """`replace`, for fields whose names come from data, such as flags or a file. mypy cannot check these."""
    return replace(value, **changes)  # type: ignore[misc]


@cache
def field_types(kind: type[Struct]) -> dict[str, Any]:
    """The annotation of each of a struct's fields. `msgspec.structs.fields` is slower."""
    hints: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        hints |= getattr(base, "__annotations__", {})
    return {name: hints[name] for name in kind.__struct_fields__}


def _holds_time(hint: object) -> bool:
    """Whether a field of this type can have a clock time somewhere inside it."""
    if isinstance(hint, type):
        return issubclass(hint, Frozen) and bool(_timed_fields(hint))
    return get_origin(hint) is not dict and any(map(_holds_time, get_args(hint)))


@cache
def _timed_fields(kind: type[Struct]) -> tuple[str, ...]:
    """The fields of a struct that are clock times, or can hold some. A type in quotes is not looked into."""
    return tuple(
        name for name, hint in field_types(kind).items() if name.endswith("_at") or _holds_time(hint)
    )


def delayed(value: T, seconds: int) -> T:
    """The struct with every clock time in it moved later."""
    changes: dict[str, object] = {}
    for name in _timed_fields(value.__class__):
        if (field := getattr(value, name)) is None:
            continue
        if isinstance(field, int):
            changes[name] = field + seconds
        elif isinstance(field, Frozen):
            changes[name] = delayed(field, seconds)
        elif field:
            changes[name] = tuple(delayed(item, seconds) for item in field)
    return replace_by_name(value, changes) if changes else value


def earliest(*times: int | None) -> int | None:
    first = None
    for time in times:
        if time is not None and (first is None or time < first):
            first = time
    return first
