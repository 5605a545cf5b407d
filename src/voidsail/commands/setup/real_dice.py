"""Who rolls for the player characters."""

from typing import Annotated, Literal

from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.events.story.encounters import RealDiceSet
from voidsail.world.world import World


class RealDice(Command, frozen=True):
    """Have play always wait for player characters' rolls, on their phones or by `answer`."""

    words = "real-dice"
    example = "real-dice on"
    waits_for_rolls = False

    setting: Annotated[Literal["on", "off"], Arg("On or off.", positional=True)]

    def run(self, world: World) -> None:
        world.update(real_dice=self.setting == "on")
        world.note(None, RealDiceSet(on=world.state.real_dice))
