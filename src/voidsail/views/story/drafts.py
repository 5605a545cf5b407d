"""A scene or a step as the editor's boxes hold it: by their keys, with one effect to a table."""

from collections.abc import Iterable, Iterator
from typing import Any

from voidsail.model.story.memory import Step
from voidsail.model.story.scenes import BEST, Choice, Outcome, Scene
from voidsail.play.effects import conditions
from voidsail.play.effects.base import Effect, Field, Switch, Targeted
from voidsail.play.story import cast
from voidsail.rulesets.tables import Keys, switch
from voidsail.scenes import table
from voidsail.scenes.writing import as_table
from voidsail.text.durations import write_duration
from voidsail.text.ids import read_ids
from voidsail.world.world import World

Boxes = dict[str, Any]


def _in_box(world: World, field: Field, value: object) -> object:
    if field.kind == "tick":
        return switch(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    # A newcomer's name is typed, so their id would mean nothing there.
    if field.kind == "newcomer" and read_ids(str(value)):
        return cast.name_of(world, str(value), {})
    return value


def _in_boxes(world: World, fields: Iterable[Field], values: Boxes) -> Boxes:
    return {field.key: _in_box(world, field, values[field.key]) for field in fields if field.key in values}


def _effect(world: World, kind: type[Effect], value: object) -> object:
    """One effect's boxes: True if it has none, a bare value if its one box has no key, or else a table."""
    fields = kind.form(world.rules)
    if not (fields and fields[0].key):
        return _in_box(world, fields[0], value) if fields else True
    keys = kind.keys({"name": value} if isinstance(value, str) else value, world.rules)
    return _in_boxes(world, fields, keys.values)


def _effects(world: World, tables: Iterable[object]) -> Iterator[Boxes]:
    kinds = table.kinds()
    for written in tables:
        values = Keys(written, (*kinds, "target"), "effect").values
        target = {"target": values.pop("target")} if "target" in values else {}
        for name, value in values.items():
            if not issubclass(kind := kinds[name], Switch) or switch(value):
                yield {name: _effect(world, kind, value)} | (target if issubclass(kind, Targeted) else {})


def _conditions(world: World, tables: Iterable[object]) -> list[Boxes]:
    found = (conditions.kind_and_keys(written, world.rules) for written in tables)
    return [_in_boxes(world, kind.form(world.rules), keys.values) for kind, keys in found]


def _outcome(world: World, outcome: Outcome) -> Boxes:
    return {"say": outcome.say, "effects": list(_effects(world, outcome.effects))}


def _choice(world: World, choice: Choice) -> Boxes:
    call = choice.check
    by = None if choice.by == BEST else choice.by
    return {
        "label": choice.label,
        "check": {"skill": call.skill, "save": call.save, "dc": call.dc, "by": by} if call else {},
        "success": _outcome(world, choice.success),
        "failure": _outcome(world, choice.failure),
        "when": _conditions(world, choice.when),
    }


def scene_boxes(world: World, scene: Scene | None) -> Boxes:
    if scene is None:
        return {"once": True, "choice": [{}, {}]}
    written = as_table(scene)
    return (
        written
        | {f"in-{realm}": True for realm in scene.where}
        | {
            "cast": [{"role": role, "name": name} for role, name in written.get("cast", {}).items()],
            "when": _conditions(world, scene.when),
            "choice": [_choice(world, choice) for choice in scene.choices],
        }
    )


def step_boxes(world: World, step: Step | None) -> Boxes:
    if step is None:
        return {"after": "10d"}
    return {
        "after": write_duration(step.after),
        "text": step.text,
        "news": step.news,
        "effect": list(_effects(world, step.effects)),
    }
