"""What all the frozen data shares."""

from collections.abc import Mapping
from typing import Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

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


def delayed(value: T, seconds: int) -> T:
    """A copy of the struct with every clock time in it moved later.

    A delay of minus the present time turns the timers into countdowns, so that two creatures in the same
    plight compare equal.
    """
    changes: dict[str, object] = {}
    for name, field in zip(value.__struct_fields__, astuple(value), strict=True):
        if field is None or type(field) in (bool, str):
            continue
        if name.endswith("_at"):
            changes[name] = field + seconds
        elif isinstance(field, Frozen) and name != "traits":  # a large struct, with no clock time in it
            changes[name] = delayed(field, seconds)
        elif isinstance(field, tuple) and field and isinstance(field[0], Frozen):
            changes[name] = tuple(delayed(item, seconds) for item in field)
    return replace_by_name(value, changes)


def earliest(*times: int | None) -> int | None:
    first = None
    for time in times:
        if time is not None and (first is None or time < first):
            first = time
    return first
