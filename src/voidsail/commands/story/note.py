"""A note in the log."""

from typing import Annotated

from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.story import Noted
from voidsail.world.world import World


class Note(Command, frozen=True):
    """Write a note in the log. It is yours alone unless it is public."""

    words = "note"
    example = 'note "Pip owes the harbour master 40 gp"'
    waits_for_rolls = False

    text: Annotated[str, Arg("The note.", positional=True, kind="long")]
    public: Annotated[bool, Arg("Players see it too.")] = False

    def run(self, world: World) -> None:
        if not self.text:
            raise Refusal("the note is empty; give its text in quotes")
        world.note(None, Noted(text=self.text), "", Attention.PLAIN if self.public else Attention.SECRET)
