"""A change to a campaign, as one transaction."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from msgspec.structs import replace

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Prepared
from voidsail.commands.base import Applied, Command, apply
from voidsail.commands.ids import with_names
from voidsail.commands.request import Request, for_history
from voidsail.errors import Refusal, Stale
from voidsail.events.battle.prizes import MonsterAdded
from voidsail.events.story.encounters import Encountered, ShipStaged, StagedNext
from voidsail.events.story.play import Checked
from voidsail.events.story.scenes import SceneOpened
from voidsail.events.story.stories import StoryStarted
from voidsail.model.state import State
from voidsail.store import history
from voidsail.store.state import decode_state, read_state
from voidsail.text.message import message, on_page, working
from voidsail.views.documents import as_json
from voidsail.views.log.events import describe, event_json
from voidsail.views.log.lines import folded_lines, log_page, say_stop, with_mark
from voidsail.views.page import Page, Span, Text
from voidsail.views.status.pending import waiting_rolls
from voidsail.world.world import World


class _DryRun(Exception):
    """Leaves a transaction without committing it."""


@contextmanager
def changing(context: Context, request: Request) -> Iterator[tuple[sqlite3.Connection, State]]:
    """Lock the file, and give its connection and state. A dry run's writes are thrown away."""
    options = context.options
    with suppress(_DryRun), context.file.transaction(write=True) as db:
        revision, _, data = read_state(db)
        # Whether a player's order is stale is for its permit to judge, so it always passes here.
        based_on = revision if options.revision is None or options.by is not None else options.revision
        if based_on != revision and not (based_on < revision and _is_still_valid(db, request, based_on)):
            raise Stale(f"the campaign has moved on (revision {revision}, not {based_on}); look again")
        yield db, decode_state(data)
        if options.dry_run:
            raise _DryRun


def _is_still_valid(db: sqlite3.Connection, request: Request, revision: int) -> bool:
    """Whether a request based on an older revision still stands.

    A player's order since then does not make it stale, but an answer to a roll does: that may run the clock.
    In the history, a player's command has `by`, and an answer has `question`.
    """
    if history.moved_since(db, revision):
        return False
    return request.never_stale or (
        isinstance(request, Command)
        and all("by" in given and "question" not in given for given in history.given_since(db, revision))
    )


def change(request: Request, context: Context) -> Answer:
    options = context.options
    with changing(context, request) as (db, state):
        command = request.prepare(state) if isinstance(request, Prepared) else request
        assert isinstance(command, Command)
        if command.waits_for_rolls and (rolls := waiting_rolls(state)):
            raise Refusal(message("a roll is waiting ({}); give it with `answer`, or `undo`", rolls[0].text))
        asking = options.ask or (state.real_dice and not options.auto_roll)
        applied = apply(state, command, faces=options.dice, ask=asking, progress=options.progress)
        return record(db, context, for_history(with_names(request, state)), applied)


def record(
    db: sqlite3.Connection,
    context: Context,
    given: dict[str, Any],
    applied: Applied,
    *,
    continues: bool = False,
) -> Answer:
    """Store a command and its result, giving new rolls ids. One that `continues` is undone with the last."""
    if pending := applied.state.pending:
        revision = read_state(db)[0] + 1
        waiting = (replace(roll, id=roll.id or f"{revision}.{at}") for at, roll in enumerate(pending.waiting))
        pending = replace(pending, waiting=tuple(waiting))
        applied = replace(applied, state=replace(applied.state, pending=pending))
    revision = history.record(db, given, applied.state, applied.events, continues=continues)
    return answer_to_change(context, revision, applied)


def answer_to_change(context: Context, revision: int, applied: Applied, lead: Sequence[Text] = ()) -> Answer:
    """The answer to a change. A dry run reports the revision that the campaign is still at."""
    dry_run, state = context.options.dry_run, applied.state
    revision, calendar = revision - dry_run, state.calendar
    stopped = str(describe(applied.stopped, calendar)) if applied.stopped else None
    waiting = waiting_rolls(state)

    def page() -> Page:
        blocks: Page = [*lead, *log_page(folded_lines(applied.events, calendar), calendar, state.seconds)]
        if applied.stopped:
            why = say_stop(applied.stopped, applied.events, calendar)
            if applied.stopped.is_a(Encountered):
                ours = applied.stopped.about[0] == state.party
                onward = "passes it by" if state.scene else "carries on"
                ship = "" if ours else " " + applied.stopped.subject
                why = replace(why, text=message("an encounter; `sail{}` {}.", ship, onward))
            stopped_at = Span(message("Stopped at {}: ", calendar.when(state.seconds)), "strong")
            blocks.append(Text([stopped_at, *with_mark(replace(why, tone="plain"))]))
        elif not waiting and (not applied.events or applied.events[-1].seconds != state.seconds):
            blocks.append(Text(Span(message("It is {}.", calendar.when(state.seconds)), "strong")))
        blocks += [
            Text([Span("Waiting: ", "warn"), roll.text, working(f" ({roll.rule})"), "."]) for roll in waiting
        ]
        if state.scene and any(event.is_a(SceneOpened) for event in applied.events):
            from voidsail.views.status.scene import scene_page, scene_status

            told = any(event.is_a(Encountered) for event in applied.events)
            blocks += scene_page(scene_status(World(state), state.scene), read=not told)
        if dry_run:
            blocks.append(Text(Span(on_page("A dry run", "A preview") + ": nothing was saved.", "warn")))
        return blocks

    listed = () if context.options.page_only else applied.events
    data: dict[str, Any] = {
        "seconds": state.seconds,
        "revision": revision,
        "stopped": stopped or (f"Waiting: {waiting[0].text}." if waiting else None),
        "pending": as_json(waiting[0]) if waiting else None,
        "waiting": as_json(waiting),
        "events": [event_json(event, revision, calendar) for event in listed],
    }
    checks = ((event.subject, event.read(Checked)) for event in listed)
    results = [
        {"name": name, "total": check.total, "passed": check.passed} for name, check in checks if check
    ]
    if any(event.is_a(StagedNext) for event in listed):
        data["staged"] = [
            event.subject for event in listed if event.is_a(ShipStaged) or event.is_a(MonsterAdded)
        ]
    if any(event.is_a(StoryStarted) for event in listed):
        newest = state.stories[max(state.stories)]
        data["places"] = {role: place.name for role, place in newest.places.items()}
    return Answer(data | ({"results": results} if results or applied.lists_results else {}), page)
