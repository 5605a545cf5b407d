"""The ids that a request gives in place of names."""

from collections.abc import Callable
from typing import Any

from voidsail.commands.request import Field, R, fields
from voidsail.model.base import replace_by_name
from voidsail.model.chart.atlas import Atlas
from voidsail.model.state import State
from voidsail.text.ids import read_ids
from voidsail.text.names import short_list

_KINDS = ("ship", "creature", "place", "system", "body", "thing", "faction", "plan", "someone")


def is_id(field: Field, value: object) -> bool:
    """Whether this value of the field is an id. In a field of free text, `id:12` is only text."""
    return field.arg.kind in _KINDS and isinstance(value, str) and bool(read_ids(value))


def swap_ids(request: R, swap: Callable[[str], str]) -> R:
    """The request with each of its ids replaced by what `swap` gives for it."""
    changes: dict[str, Any] = {}
    for field in fields(type(request)):
        if not (value := getattr(request, field.attribute)):
            continue
        items = value if field.many else [value]
        if any(is_id(field, item) for item in items):
            swapped = tuple(swap(item) if is_id(field, item) else item for item in items)
            changes[field.attribute] = swapped if field.many else swapped[0]
    return replace_by_name(request, changes)


def say_ids(state: State, text: str) -> str:
    """The names of the things with these ids, as in `Mage 1, Mage 2, Mage 3 and 9 more`."""
    bodies = Atlas(state.systems, state.ports, state.towns).bodies
    runs = read_ids(text)
    names = (
        things[key].name
        for things in (state.ships, state.creatures, bodies, state.systems, state.factions, state.plans)
        for key in sorted(key for run in runs for key in things if key in run)
    )
    return short_list(names, 3) or text


def with_names(request: R, state: State) -> R:
    """The request as people should read it in the history, with names in place of ids."""
    return swap_ids(request, lambda text: say_ids(state, text))
