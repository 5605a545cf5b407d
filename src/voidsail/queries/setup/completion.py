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

    shell: Annotated[
        Literal["bash", "zsh", "fish", "powershell"], Arg("Bash, zsh, fish or PowerShell.", positional=True)
    ]

    def answer(self, context: Context) -> Answer:
        source = f"_VOIDSAIL_COMPLETE={self.shell}_source voidsail"
        script = {
            "fish": f"{source} | source",
            "powershell": "$env:_VOIDSAIL_COMPLETE = 'powershell_source'; "
            "voidsail | Out-String | Invoke-Expression; Remove-Item Env:_VOIDSAIL_COMPLETE",
        }.get(self.shell, f'eval "$({source})"')
        return Answer({"script": script}, lambda: [Drawing([script])])
