"""A scene's effects as part of a command, and as the game master types them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.text.message import message
from voidsail.text.names import choose
from voidsail.world.world import World

if TYPE_CHECKING:
    from voidsail.model.scenes import Effect

Effects = Annotated[
    tuple[str, ...], Arg("An effect as a scene has them, as in delay=6h or hull=10%.", name="effect")
]


def typed(world: World, texts: Iterable[str]) -> "tuple[Effect, ...]":
    from voidsail.rulesets import mixing
    from voidsail.rulesets.scenes import library
    from voidsail.rulesets.scenes.effects import EffectReader

    def scene(name: object) -> str:
        return choose(str(name), library.every(world.state.rulebook), "scene")

    tables = [dict([mixing.read_setting(text)]) for text in texts]
    try:
        return EffectReader(world.rules, scene).read(tables)
    except Refusal as refusal:
        raise Refusal(message("--effect {}", refusal)) from None
