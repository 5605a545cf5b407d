"""A change to a campaign, as one transaction."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Prepared
from voidsail.commands.base import Applied, Command, apply
from voidsail.commands.request import Request, as_typed
from voidsail.errors import Refusal, Stale
from voidsail.model.state import State
from voidsail.store import history
from voidsail.store.file import decode_state, read_state
from voidsail.text.dates import say_date
from voidsail.views.log.events import describe, event_json
from voidsail.views.log.lines import folded, log_page, marked, say_stop
from voidsail.views.page import Page, Span, Text
from voidsail.views.status.pending import pending_json


class _DryRun(Exception):
    """Leaves a transaction without committing it."""


@contextmanager
def changing(context: Context) -> Iterator[tuple[sqlite3.Connection, State]]:
    """The file, locked, and its state. A dry run's writes are thrown away."""
    options = context.options
    try:
        with context.file.transaction(write=True) as db:
            revision, _, data = read_state(db)
            if options.revision not in (None, revision):
                raise Stale(
                    f"the campaign has moved on (revision {revision}, not {options.revision}); look again"
                )
            yield db, decode_state(data)
            if options.dry_run:
                raise _DryRun
    except _DryRun:
        pass


def change(request: Request, context: Context) -> Answer:
    options = context.options
    with changing(context) as (db, state):
        command = request.prepare(state) if isinstance(request, Prepared) else request
        assert isinstance(command, Command)
        if (pending := pending_json(state)) and command.waits_for_rolls:
            raise Refusal(f"a roll is waiting ({pending['text']}); give it with `answer`, or `undo`")
        asking = options.ask or state.real_dice
        applied = apply(state, command, faces=options.dice, ask=asking, progress=options.progress)
        answer = _record(
            db, context, {"words": request.words, "typed": as_typed(request)}, applied, continues=False
        )
    return answer


def answer_roll(
    context: Context, load: Callable[[str], type[Request]], text: str, *, rest: bool = False
) -> Answer:
    """Answer the waiting roll and carry on. With `rest`, all later rolls of that command are made unasked."""
    with changing(context) as (db, state):
        pending = state.pending
        if pending is None:
            raise Refusal("no roll is waiting")
        command = msgspec.convert(pending.command, load(pending.words))
        assert isinstance(command, Command)
        applied = apply(
            replace(state, pending=None),
            command,
            faces=pending.faces,
            ask=not rest,
            answers=(*pending.answers, text),
            progress=context.options.progress,
        )
        answer = _record(
            db, context, {"words": "answer", "typed": f"answer {text}".strip()}, applied, continues=True
        )
    return answer


def _record(
    db: sqlite3.Connection, context: Context, command: dict[str, Any], applied: Applied, *, continues: bool
) -> Answer:
    revision = history.record(db, command, applied.state, applied.events, continues=continues)
    return outcome(context, revision, applied)


def outcome(context: Context, revision: int, applied: Applied, lead: Sequence[Text] = ()) -> Answer:
    """The answer to a change. A dry run reports the revision that the campaign is still at."""
    dry_run, state = context.options.dry_run, applied.state
    revision -= dry_run
    stopped = describe(applied.stopped) if applied.stopped else None
    pending = pending_json(state)

    def page() -> Page:
        blocks: Page = [*lead, *log_page(folded(applied.events))]
        if applied.stopped:
            why = say_stop(applied.stopped, applied.events)
            if applied.stopped.kind == "encounter":
                ours = applied.stopped.about[0] == state.party
                why = replace(
                    why,
                    text=f"an encounter; `sail{'' if ours else ' ' + applied.stopped.subject}` carries on.",
                )
            blocks.append(
                Text(
                    [
                        Span(f"Stopped at {say_date(state.seconds)}: ", "strong"),
                        *marked(replace(why, tone="plain")),
                    ]
                )
            )
        elif not pending and (not applied.events or applied.events[-1].seconds != state.seconds):
            blocks.append(Text(Span(f"It is {say_date(state.seconds)}.", "strong")))
        if pending:
            blocks.append(Text([Span("Waiting: ", "warn"), f"{pending['text']} ({pending['rule']})."]))
        if dry_run:
            blocks.append(Text(Span("A dry run: nothing was saved.", "warn")))
        return blocks

    data = {
        "seconds": state.seconds,
        "revision": revision,
        "stopped": stopped or (pending and f"Waiting: {pending['text']}."),
        "pending": pending,
        "events": [event_json(event, revision) for event in applied.events],
    }
    return Answer(data, page)
