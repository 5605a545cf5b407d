"""Every effect by its name, and reading an outcome's effects as they are written."""

from collections.abc import Callable, Iterable
from functools import cache

from voidsail import limits
from voidsail.battle import effects as hulls
from voidsail.errors import Refusal, unknown_name
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects import memory, people, reading, rewards, stores, story
from voidsail.play.effects.base import Effect
from voidsail.rulesets.tables import prefix_refusals
from voidsail.scenes import boarders, effects


@cache
def kinds() -> dict[str, type[Effect]]:
    return reading.kinds_in(hulls, stores, people, story, memory, rewards, effects, boarders)


def read(
    tables: Iterable[object], rules: Rules, scenes: Callable[[], Iterable[str]], *, in_step: bool = False
) -> list[Effect]:
    """Read newly written effects, in the order that they happen. They may open only these `scenes`.

    With `in_step`, they are for a step of a plan, which takes fewer kinds.
    """
    found: list[Effect] = []
    for number, table in enumerate(tables, 1):
        with prefix_refusals(f"number {number}"):
            for effect in reading.read_table(table, rules, kinds()):
                found.append(effect)
                if in_step and effect.tag() not in (allowed := reading.step_kinds()):
                    raise Refusal(f"a plan's step cannot have {effect.tag()}; it takes {', '.join(allowed)}")
                if missing := [name for name in effect.sequels if name not in scenes()]:
                    with prefix_refusals(effect.tag()):
                        raise unknown_name("scene", missing[0], scenes())
        limits.within(len(found), 0, limits.EFFECTS, "the number of effects")
    if sum(isinstance(effect, story.Next | effects.Chase) for effect in found) > 1:
        raise Refusal("only one scene can follow; keep one next or chase")
    return sorted(found, key=lambda effect: effect.last)  # a battle or a melee waits for the other effects


def read_stored(tables: Iterable[object], rules: Rules) -> tuple[list[Effect], list[str]]:
    """The effects of a stored scene, and why any can no longer be read, as when its good has been dropped."""
    return reading.read_stored(tables, rules, kinds())
