"""Effects as the game master types them."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

from voidsail.commands.request import Arg
from voidsail.errors import Refusal, quoted
from voidsail.model.story.memory import Roles
from voidsail.text.message import message
from voidsail.world.world import World

if TYPE_CHECKING:
    from voidsail.play.effects.base import Effect

Effects = Annotated[
    tuple[str, ...],
    Arg('An effect, as in delay=6h or "hull=10%, target=Shrike".', kind="effect", name="effect"),
]


def typed_table(text: str, what: str, example: str) -> dict[str, Any]:
    """Read text as an inline TOML table, as in a scene's file. A plain value may omit its quotes."""
    from voidsail.rulesets import mixing

    if "=" not in text:
        raise Refusal(f"cannot read {quoted(text)}; write {what} and its value, as in {example}")
    try:
        table: dict[str, Any] = mixing.parse_toml(f"table = {{{text}}}", what)["table"]
    except Refusal:
        table = {}
    parts = re.split(r"(?i)[,\s](?=target\s*=)", text, maxsplit=1)
    return table or dict(mixing.read_setting(part.rstrip(", ")) for part in parts)


def typed_effect(text: str) -> dict[str, Any]:
    return typed_table(text, "an effect", "delay=6h")


def _read(
    world: World, texts: Iterable[str], roles: Roles, *, in_step: bool
) -> "tuple[list[Effect], tuple[dict[str, Any], ...]]":
    """Each --effect, and its table to store. Unknown names are refused. `in_step` is for a plan's step."""
    from voidsail.play.effects import reading
    from voidsail.play.effects.base import OTHER, Targeted, target_named
    from voidsail.rulesets.scenes import library
    from voidsail.scenes import table

    try:
        scenes = cache(lambda: library.all_scenes(world.state.rulebook))
        tables = list(map(typed_effect, texts))
        effects = table.read(tables, world.rules, scenes, in_step=in_step)
        for effect in effects:
            if isinstance(effect, Targeted) and effect.target not in ("", OTHER):
                target_named(world, effect.target)
        return effects, reading.bound(world, tables, table.kinds(), roles)
    except Refusal as refusal:
        raise Refusal(message("--effect {}", refusal)) from None


def read_typed_effects(world: World, texts: Iterable[str]) -> "list[Effect]":
    """The effects of a ruling, which happen now."""
    return _read(world, texts, {}, in_step=False)[0]


def written_step_effects(world: World, texts: tuple[str, ...], roles: Roles) -> tuple[dict[str, Any], ...]:
    """The effects of a plan's step, as they are stored."""
    return _read(world, texts, roles, in_step=True)[1] if texts else ()
