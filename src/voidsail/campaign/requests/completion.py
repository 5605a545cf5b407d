"""Tab completion for a shell."""

from typing import Annotated, Literal

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.request import Arg
from voidsail.views.page import Drawing


class Completion(Query, frozen=True):
    """Print the script that makes a shell complete commands, flags, and the names in your campaign."""

    words = "completion"
    example = "completion bash >> ~/.bashrc"
    local = True

    shell: Annotated[Literal["bash", "zsh", "fish"], Arg("Bash, zsh or fish.", positional=True)]

    def answer(self, context: Context) -> Answer:
        source = f"_VOIDSAIL_COMPLETE={self.shell}_source voidsail"
        script = f"{source} | source" if self.shell == "fish" else f'eval "$({source})"'
        return Answer({"script": script}, lambda: [Drawing([script])])
