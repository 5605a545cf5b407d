"""A player has nothing more to do in this turn."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.story.play import Ready
from voidsail.text.message import message
from voidsail.world.world import World


class Done(Command, frozen=True):
    """Say that a character is done for this turn. It is still the game master who ends the turn."""

    words = "battle done"
    example = "battle done Ilsa"
    waits_for_rolls = False

    name: Annotated[str | None, Arg("Who is done.", positional=True, kind="creature", form="required")] = None

    def run(self, world: World) -> None:
        battle = world.state.battle
        if battle is None or battle.turn_key is None or battle.turn is None:
            raise Refusal("it is no ship's turn just now")
        if self.name is None:
            raise Refusal(message("say who is done[[, as in: {}]]", self.example))
        turn = battle.turn
        for creature in finding.living(world, [self.name]):
            if creature.ship != turn.ship:
                raise Refusal(f"it is not the turn of the ship that {creature.name} is on")
            turn = replace(turn, ready=tuple(sorted({*turn.ready, creature.id})))
            world.note(creature, Ready(), "crew.orders", Attention.ROUTINE)
        world.update(battle=replace(battle, turn=turn))
