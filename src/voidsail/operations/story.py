"""Starting a story from its file."""

from typing import Annotated

from voidsail import limits
from voidsail.campaign.query import Prepared
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.files.file import File
from voidsail.model.state import State
from voidsail.rulesets import mixing, stories
from voidsail.text.message import message
from voidsail.text.names import slug


class StartStory(Prepared, frozen=True):
    """Start a story, in secret: its places are cast from the party's system, and its plans begin."""

    words = "story start"
    example = "story start the-crooked-lane"

    file: Annotated[
        File,
        Arg(
            "A story in TOML, or the name of one from `story list`.",
            positional=True,
            choices=stories.shipped_names(),
            range=(0, limits.STORY_BYTES),
        ),
    ]

    def prepare(self, state: State) -> Command:
        # A story needs every effect, which the list of commands does not.
        from voidsail.commands.stories.begin import BeginStory

        name = self.file.name
        if name in stories.shipped_names() and not self.file.data:
            return BeginStory(name, stories.shipped(name))
        tables = mixing.parse_toml(self.file.text(limits.STORY_BYTES), name)
        if "name" not in map(slug, tables):
            raise Refusal(
                message(
                    '{} is no story: it must begin with a line such as name = "The salt tithe"'
                    "[[; `scene load` takes a file of scenes]]",
                    name,
                )
            )
        return BeginStory(name, tables)
