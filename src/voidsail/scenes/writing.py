"""A scene with other text in place of its names, and written back as a table."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from voidsail.model.story.scenes import BEST, Choice, Outcome, Scene
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects import conditions, reading
from voidsail.rulesets.tables import prefix_refusals
from voidsail.scenes import table
from voidsail.text.ids import write_id

# Gives the text to stand for a name, from its kind (one of `cast.KINDS`, or `newcomer`) and the text there.
Swap = Callable[[str, str], str]


def with_names_swapped(scene: Scene, rules: Rules, swap: Swap) -> Scene:
    """The scene with the names in its conditions and effects swapped. A refusal gives the name's place."""

    def when(tables: tuple[Any, ...]) -> tuple[Any, ...]:
        with prefix_refusals("when"):
            return conditions.with_names_swapped(tables, rules, swap)

    def outcome(end: str, written: Outcome) -> Outcome:
        with prefix_refusals(f"{end}: effects"):
            return replace(
                written, effects=reading.with_names_swapped(written.effects, rules, table.kinds(), swap)
            )

    def choice(number: int, written: Choice) -> Choice:
        with prefix_refusals(f"choice {number}"):
            success, failure = outcome("success", written.success), outcome("failure", written.failure)
            return replace(written, when=when(written.when), success=success, failure=failure)

    return replace(
        scene,
        when=when(scene.when),
        choices=tuple(choice(number, written) for number, written in enumerate(scene.choices, 1)),
    )


def stated(**values: object) -> dict[str, Any]:
    """A table of only those values that are not blank."""
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items() if value}


def _choice_table(choice: Choice) -> dict[str, Any]:
    check = choice.check and {
        **stated(by=choice.by != BEST and choice.by, skill=choice.check.skill, save=choice.check.save),
        "dc": choice.check.dc,
    }
    success, failure = (stated(say=end.say, effects=end.effects) for end in (choice.success, choice.failure))
    return stated(label=choice.label, when=choice.when, check=check, success=success, failure=failure)


def as_table(scene: Scene) -> dict[str, Any]:
    """The scene as a file would write it. What it names is given by id."""
    roles = {key: write_id(role.id) if role.id else role.name for key, role in scene.cast.items()}
    return stated(
        theme=scene.theme,
        where=scene.where,
        title=scene.title,
        once=scene.once,
        scale=scene.scale,
        when=scene.when,
        cast=roles,
        read=scene.read,
        secret=scene.secret,
        choice=[_choice_table(choice) for choice in scene.choices],
    )
