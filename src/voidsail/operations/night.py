"""Starting a game night."""

from typing import Annotated

from voidsail.campaign.answer import Answer, page_of
from voidsail.campaign.changes import changing, record
from voidsail.campaign.query import Context, Operation
from voidsail.commands.base import apply
from voidsail.commands.request import Arg, for_history
from voidsail.commands.story.night import BeginNight
from voidsail.play.story import threads
from voidsail.queries.story.nights import recap_of, recap_page
from voidsail.store import history
from voidsail.store.state import read_state
from voidsail.text.names import clean_name
from voidsail.views.page import Page, Span, Text
from voidsail.views.status.notes import notes_page, notes_status


class StartNight(Operation, frozen=True):
    """Mark the start of a game night, which is also a checkpoint, and show the last night's recap."""

    words = "night start"
    example = 'night start "The Drowned Bell"'

    title: Annotated[str, Arg("A title, which players are not told.", positional=True, kind="name")] = ""

    def answer(self, context: Context) -> Answer:

        title = self.title and clean_name(self.title)
        recap = recap_of(context.file, context.world, None, players=False)[1] if context.state.nights else []
        with changing(context, self) as (db, state):
            revision, _, _ = read_state(db)
            applied = apply(state, BeginNight(revision + 1, title))
            done, number = record(db, context, for_history(self), applied), len(applied.state.nights)
            mark = history.set_new_checkpoint(db, f"night-{number} {title}".strip())

        def page() -> Page:
            listed = notes_status(context.world, threads.open_threads(state))
            before = recap_page(recap) if recap else notes_page("Open threads", listed)
            return [*before, *page_of(done), Text(Span(f"Checkpoint {mark} is set.", "dim"))]

        return Answer(done | {"night": number, "checkpoint": mark}, page)
