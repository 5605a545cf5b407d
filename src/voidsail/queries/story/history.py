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
from voidsail.views.page import Page, Span, Table, Text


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
            said = {s.revision: say_step(db, s, calendar) for s in (*steps, *ends)}

        def page() -> Page:
            rows = [
                [
                    str(s.revision),
                    calendar.say(s.seconds),
                    said[s.revision] if s.live else Span(said[s.revision] + " (undone)", "dim"),
                ]
                for s in steps
            ]
            older = [str(end.revision) for end in ends if end not in steps]
            named = "; ".join(f"{name} (revision {head})" for name, head in marks.items())
            return [
                Table(("Revision", "Then", on_page("Command", "Change")), rows, (0,)),
                Text(f"Checkpoints: {named or 'none'}."),
                *(
                    [Text(f"Earlier abandoned futures end at revision {short_list(older, 20)}.")]
                    if older
                    else []
                ),
            ]

        commands, futures = (
            [
                {
                    "revision": s.revision,
                    "seconds": s.seconds,
                    "command": said[s.revision],
                    "undone": not s.live,
                }
                for s in listed
            ]
            for listed in (steps, ends)
        )
        return Answer({"commands": commands, "checkpoints": marks, "futures": futures}, page)
