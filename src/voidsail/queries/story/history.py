"""Listing a campaign's history."""

from typing import Annotated

from voidsail import limits
from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.campaign.steps import say_step
from voidsail.commands.request import Arg
from voidsail.store import history
from voidsail.text.message import on_page
from voidsail.text.names import short_list
from voidsail.views.page import Page, Span, Table, Text, Words


class History(Query, frozen=True):
    """List the latest changes with their revisions, undone ones too, and the checkpoints."""

    words = "history"
    example = "history --last 50"

    last: Annotated[int, Arg("How many changes (20 unless given).", range=(1, limits.NUMBER))] = 20

    def answer(self, context: Context) -> Answer:
        calendar = context.state.calendar
        with context.file.transaction() as db:
            steps = history.steps(db, self.last)
            marks = history.checkpoints(db)
            ends = history.undone_branches(db)
            said = {step.revision: say_step(db, step, calendar) for step in (*steps, *ends)}

        def row(step: history.Step) -> list[Words]:
            what = said[step.revision] if step.live else Span(said[step.revision] + " (undone)", "dim")
            return [str(step.revision), calendar.say(step.seconds), what]

        def page() -> Page:
            named = "; ".join(f"{name} (revision {head})" for name, head in marks.items())
            table = Table(("Revision", "Then", on_page("Command", "Change")), list(map(row, steps)), (0,))
            blocks: Page = [table, Text(f"Checkpoints: {named or 'none'}.")]
            if older := [str(end.revision) for end in ends if end not in steps]:
                blocks.append(Text(f"Earlier abandoned futures end at revision {short_list(older, 20)}."))
            return blocks

        def listed(step: history.Step) -> dict[str, object]:
            when = {"revision": step.revision, "seconds": step.seconds}
            return when | {"command": said[step.revision], "undone": not step.live}

        commands, futures = list(map(listed, steps)), list(map(listed, ends))
        return Answer({"commands": commands, "checkpoints": marks, "futures": futures}, page)
