"""Making a campaign."""

from pathlib import Path
from typing import Annotated

from voidsail.campaign import disk
from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Operation, RuleFlags, seed_arg
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.files.file import opened
from voidsail.text.message import message
from voidsail.views.page import Text


class New(RuleFlags, Operation, frozen=True):
    """Make a campaign file. An existing file is never overwritten."""

    words = "new"
    example = "new ours.voidsail --rules spheres"
    local = True
    changes_campaign = False

    file: Annotated[
        str, Arg("The file to make; .voidsail is added if it has no ending.", positional=True, kind="path")
    ]
    seed: Annotated[
        int | None,
        seed_arg(
            "A seed, to get the same dice again in a test. Not for play: a few rolls give a short seed away, "
            "and then every roll can be predicted, secret ones too."
        ),
    ] = None
    export: Annotated[
        str | None, Arg("Restore this JSON export, history, pictures and all.", name="from", kind="path")
    ] = None

    def answer(self, context: Context) -> Answer:
        if not Path(self.file).name:
            raise Refusal("give the campaign a file name, as in ours.voidsail")
        path = self.file if Path(self.file).suffix else self.file + disk.SUFFIX
        if self.export and (self.rules or self.use or self.house or self.seed is not None):
            raise Refusal(
                message("an export brings its own rules and dice; restore it, and then use `rules set`")
            )
        if self.export:
            with opened(self.export) as (name, export):
                file = disk.restore(path, name, export)
        else:
            file = disk.create(path, self.mixed_rulebook(), self.seed)
        made = Context(lambda: file)
        preset = made.state.rulebook.preset
        data = {"file": path, "rules": preset, "seconds": made.state.seconds, "revision": made.revision}
        text = f"Restored {path}" if self.export else f"Made {path}"
        hint = "" if self.export else message(" Next: `system add`, then `ship add`.")
        return Answer(
            data | {"stopped": None, "events": []}, lambda: [Text(f"{text}, under the {preset} rules.{hint}")]
        )
