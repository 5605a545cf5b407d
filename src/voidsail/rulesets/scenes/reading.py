"""Scenes, as a file writes them. A mistake is refused by scene and field."""

import re
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.model.base import Realm
from voidsail.model.story.called_checks import CalledCheck
from voidsail.model.story.memory import Role, Roles
from voidsail.model.story.scenes import ASHORE, BEST, Choice, Outcome, Scene
from voidsail.model.values.rulebook import Rules
from voidsail.rulesets.scenes.values import read_call, scene_id, station_or_duty
from voidsail.rulesets.tables import Keys, a_name, listed, prefix_refusals, read_each, switch, text, words
from voidsail.text.names import choose, clean_name, fold, slug

T = TypeVar("T")
_CHOICES = 2, 4
_FIELDS = "theme", "where", "title", "read", "secret", "when", "once", "scale", "cast", "choice"
_REALMS: dict[str, Realm] = {"astral-sea": "sea", "astral": "sea", "space": "system"}


def theme_named(name: str, rules: Rules) -> str:
    """The theme that a name stands for, with or without its article, as in `a dragon`."""
    themes = [*(theme.name for theme in rules.travel.encounter.themes), *ASHORE]
    bare = {re.sub(r"^an?-", "", slug(theme)): theme for theme in themes}
    with_article = {f"{article}-{key}": bare[key] for key in bare for article in ("a", "an")}
    return choose(name, themes, "theme", bare | with_article)


def _outcome(table: object) -> Outcome:
    keys = Keys({"say": table} if isinstance(table, str) else table, ("say", "effects"), effect="effects")
    return Outcome(keys.get("say", text, ""), tuple(keys.get("effects", listed, [])))


def _check(table: object) -> tuple[CalledCheck, str]:
    keys = Keys(table, ("by", "skill", "save", "dc"))
    return read_call(keys), keys.get("by", station_or_duty, BEST)


def _when(value: object) -> tuple[Any, ...]:
    limits.within(len(tables := listed(value)), 0, limits.CONDITIONS, "the number of conditions")
    return tuple(tables)


def read_roles(table: object, example: str, read: Callable[[object], T]) -> dict[str, T]:
    """A table of roles, each with what `read` makes of its value."""
    if not isinstance(table, dict):
        raise Refusal(f"{quoted(table)} is not a table of roles, such as {{ {example} }}")
    limits.within(len(table), 0, limits.ROLES, "the number of roles")
    found: dict[str, T] = {}
    for given, value in table.items():
        with prefix_refusals(role := clean_name(given)):
            if fold(role) in map(fold, found):
                raise Refusal("it is given twice")
            if re.search("[{}]", role):
                raise Refusal("a role has braces only where it stands in a text")
            found[role] = read(value)
    return found


def _cast(table: object) -> Roles:
    return {role: Role(0, name) for role, name in read_roles(table, 'vex = "Captain Vex"', words).items()}


def _choice(table: object) -> Choice:
    keys = Keys(table, ("label", "when", "check", "success", "failure"))
    check, by = keys.need("check", _check) if "check" in keys.values else (None, BEST)
    if check is None and "failure" in keys.values:
        raise Refusal("it has a failure, but no check to fail")
    success, failure = (keys.get(end, _outcome, Outcome()) for end in ("success", "failure"))
    return Choice(keys.need("label", a_name), success, failure, check, by, keys.get("when", _when, ()))


def _realms(value: object) -> tuple[Realm, ...]:
    return tuple(
        dict.fromkeys(choose(text(place), get_args(Realm), "place", _REALMS) for place in listed(value))
    )


def _scene(name: str, table: object, theme: Callable[[str], str]) -> Scene:
    keys = Keys(table, _FIELDS, choices="choice")
    return Scene(
        name,
        keys.need("read", words),
        read_each(keys.need("choice", listed), "choice", _CHOICES, _choice),
        keys.get("title", a_name, ""),
        keys.get("theme", lambda given: theme(text(given)), None),
        keys.get("where", _realms, ()),
        keys.get("secret", text, ""),
        keys.get("when", _when, ()),
        keys.get("once", switch, False),
        keys.get("scale", switch, False),
        keys.get("cast", _cast, {}),
    )


def read_scenes(tables: object, theme: Callable[[str], str]) -> dict[str, Scene]:
    """A file's scenes by id, with effects and conditions left as written. `theme` reads a theme's name."""
    if not isinstance(tables, dict):
        raise Refusal("each scene goes under a heading of its own, such as [scenes.glass-hail]")
    limits.within(len(tables), 0, limits.SCENES, "the number of scenes")
    found: dict[str, Scene] = {}
    for given, table in tables.items():
        with prefix_refusals(f"scene {scene_id(given)}"):
            if (name := scene_id(given)) in found:
                raise Refusal("it is given twice")
            found[name] = _scene(name, table, theme)
    return found
