"""What all the frozen data shares."""

from collections.abc import Mapping
from functools import cache
from inspect import get_annotations
from typing import Generic, Literal, TypeVar, get_args, get_origin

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


def _holds_time(hint: object) -> bool:
    """Whether a field of this type can have a clock time somewhere inside it."""
    if isinstance(hint, type):
        return issubclass(hint, Frozen) and bool(_timed_fields(hint))
    return get_origin(hint) is not dict and any(map(_holds_time, get_args(hint)))


@cache
def _timed_fields(kind: type) -> tuple[str, ...]:
    """The fields of a struct that are clock times, or can hold some. A type in quotes is not looked into."""
    hints = {name: hint for base in kind.__mro__ for name, hint in get_annotations(base).items()}
    return tuple(name for name, hint in hints.items() if name.endswith("_at") or _holds_time(hint))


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
