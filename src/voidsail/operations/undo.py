"""Moving through a campaign's history."""

import sqlite3
from typing import Annotated

from voidsail import limits
from voidsail.campaign.answer import Answer
from voidsail.campaign.changes import answer_to_change, changing
from voidsail.campaign.query import Context, Operation
from voidsail.campaign.steps import say_step
from voidsail.commands.base import Applied
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.store import history
from voidsail.store.state import decode_state, read_state
from voidsail.text.message import joined, message, on_page
from voidsail.text.names import clean_name
from voidsail.views.page import Text

_OPEN, _CLOSE = on_page("", "“"), on_page("", "”")
Count = Annotated[
    int | None, Arg("How many steps (1 unless given).", positional=True, range=(1, limits.NUMBER))
]


def _answer_for_head(db: sqlite3.Connection, context: Context, lead: list[Text]) -> Answer:
    """The answer for wherever the history now stands, after the lines in `lead`."""
    revision, _, data = read_state(db)
    return answer_to_change(context, revision, Applied(decode_state(data), ()), lead)


def _go_to(db: sqlite3.Connection, context: Context, target: int) -> Answer:
    """Move to the revision `target`, and say what was undone and redone, leaving out answers to rolls."""
    _, _, data = read_state(db)
    lead, calendar = [], decode_state(data).calendar
    for verb, steps in zip(("Undid", "Redid"), history.move(db, target), strict=True):
        if given := [step for step in steps if not step.continues]:
            more = f", and {len(given) - 5:,} more" if len(given) > 5 else ""
            said = joined("; ", (_OPEN + say_step(db, step, calendar) + _CLOSE for step in given[:5]))
            lead.append(Text(message("{}: {}{}[[.]]", verb, said, more)))
    return _answer_for_head(db, context, lead)


class Undo(Operation, frozen=True):
    """Take back steps, or go to a checkpoint or revision, even one in an abandoned future."""

    words = "undo"
    example = "undo --to before-the-storm"

    count: Count = None
    to: Annotated[str | int | None, Arg("A checkpoint or a revision; `history` lists them.")] = None

    def answer(self, context: Context) -> Answer:
        if self.to is not None and self.count is not None:
            raise Refusal(message("give a number of steps or --to, not both"))
        with changing(context, self) as (db, _):
            if self.to is None:
                _, head, _ = read_state(db)
                return _go_to(db, context, history.undo_target(db, head, self.count or 1))
            return _go_to(db, context, history.step_named(db, str(self.to)))


class Redo(Operation, frozen=True):
    """Do again what was undone."""

    words = "redo"
    example = "redo 2"

    count: Count = None

    def answer(self, context: Context) -> Answer:
        with changing(context, self) as (db, _):
            _, head, _ = read_state(db)
            return _go_to(db, context, history.redo_target(db, head, self.count or 1))


class Checkpoint(Operation, frozen=True):
    """Name this moment, to come back to with `undo --to`."""

    words = "checkpoint"
    example = "checkpoint before-the-storm"

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]

    def answer(self, context: Context) -> Answer:
        name = clean_name(self.name)
        if name.isdecimal():
            raise Refusal(f"a bare number stands for a revision; use a name such as night-{name}")
        with changing(context, self) as (db, _):
            if history.set_checkpoint(db, name):
                lead = f"The checkpoint {name} now stands here instead."
            else:
                lead = f"Checkpoint {name} is set."
            return _answer_for_head(db, context, [Text(lead)])
