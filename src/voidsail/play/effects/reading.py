"""Reading effects as they are written, and putting ids in place of the names in them."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from voidsail.errors import Refusal, likely_misspelling, unknown_name
from voidsail.model.story.memory import Roles
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects import memory, rewards, story
from voidsail.play.effects.base import OTHER, Effect, Field, Targeted, listed_choice
from voidsail.play.story import cast
from voidsail.rulesets.tables import Keys, prefix_refusals, text, words
from voidsail.text.ids import write_id
from voidsail.text.names import choose, slug
from voidsail.world.world import World

Kinds = Mapping[str, type[Effect]]
_NAMING = {*cast.KINDS, "newcomer"}


def kinds_in(*modules: ModuleType) -> dict[str, type[Effect]]:
    """The effects that these modules define, by their names in TOML. Each is marked `@final`."""
    return {
        kind.tag(): kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Effect) and "__final__" in vars(kind)
    }


@cache
def step_kinds() -> Kinds:
    """The effects that a plan's step can have. None of them needs the party to be there, or to roll."""
    return kinds_in(memory, rewards) | {
        kind.tag(): kind for kind in (story.Place, story.Chart, story.Schedule)
    }


def _target(value: object) -> str:
    name = words(value)
    return choose(name, [OTHER], "target") if name.startswith("@") else name


def read_table(table: object, rules: Rules, kinds: Kinds) -> list[Effect]:
    """One table may hold several effects, and a `target` for them all."""
    keys, found = Keys(table, (*kinds, "target"), "effect"), list[Effect]()
    target = keys.get("target", _target, "")
    if list(keys.values) == ["target"]:
        raise Refusal('a target goes with its effect, as in { hull = "10%", target = "Shrike" }')
    for name in filter(kinds.__contains__, keys.values):
        with prefix_refusals(name):
            effect = kinds[name].read(keys.values[name], rules)
            if isinstance(effect, Targeted):
                found.append(replace(effect, target=target))
            elif effect and target:
                raise Refusal("it takes no target")
            elif effect:
                found.append(effect)
    return found


def read_stored(tables: Iterable[object], rules: Rules, kinds: Kinds) -> tuple[list[Effect], list[str]]:
    """Stored effects, and why any can no longer be read, as when its good has been dropped."""
    found, lapsed = [], []
    for table in tables:
        try:
            found += read_table(table, rules, kinds)
        except Refusal as refusal:
            lapsed.append(str(refusal))
    return sorted(found, key=lambda effect: effect.last), lapsed


def with_names_swapped(
    tables: Iterable[object], rules: Rules, kinds: Kinds, swap: Callable[[str, str], str]
) -> tuple[dict[str, Any], ...]:
    """Written effects, with `swap(kind, text)` in place of each name of something in the campaign."""

    def in_box(field: Field, value: object) -> object:
        if field.kind not in _NAMING or listed_choice(text(value), field.choices):
            return value
        try:
            return swap(field.kind, text(value))
        except Refusal:
            if likely_misspelling(slug(text(value)), field.choices):
                raise unknown_name(field.label.lower(), text(value), field.choices) from None
            raise

    def in_effect(kind: type[Effect], value: object) -> object:
        boxes = {field.key: field for field in kind.form(rules)}
        if not any(field.kind in _NAMING for field in boxes.values()):
            return value
        with prefix_refusals(kind.tag()):
            if "" in boxes:  # the effect is written as one value, not as a table
                return in_box(boxes[""], value)
            if isinstance(value, str) and "name" in boxes:
                return in_box(boxes["name"], value)
            keys = kind.keys(value, rules)
            return {key: in_box(boxes[key], given) for key, given in keys.values.items()}

    def in_table(key: str, value: object) -> object:
        if key in kinds:
            return in_effect(kinds[key], value)
        with prefix_refusals(key):
            return value if _target(value) == OTHER else swap("target", text(value))

    found = []
    for number, table in enumerate(tables, 1):
        with prefix_refusals(f"number {number}"):
            written = Keys(table, (*kinds, "target"), "effect").values.items()
            found.append({key: in_table(key, value) for key, value in written})
    return tuple(found)


def bound(world: World, tables: Iterable[object], kinds: Kinds, roles: Roles) -> tuple[dict[str, Any], ...]:
    """Written effects with ids for their names, so that a later renaming changes nothing. Roles are kept.

    A name that the campaign lacks is refused.
    """

    def bind(kind: str, name: str) -> str:
        if kind == "newcomer":
            return name
        thing = cast.named(world, kind, name, roles)
        return cast.role_called(name, roles) or write_id(thing.id)

    return with_names_swapped(tables, world.rules, kinds, bind)
