"""A step of the history in words: as it was typed for the terminal, and as what happened for a page."""

import sqlite3

from voidsail.dice.requests import Attention
from voidsail.store import history, log
from voidsail.text.dates import Calendar
from voidsail.text.durations import MINUTE, say_duration
from voidsail.text.message import joined, on_page
from voidsail.views.log.events import describe

_EVENTS, _SAID = 12, 3  # how many of a step's events are read, and how many are told


def _what_happened(db: sqlite3.Connection, step: history.Step, calendar: Calendar) -> str:
    if step.parent is None:
        return "The campaign begins."
    start, events = history.step(db, step.parent).seconds, log.first_of(db, step.revision, _EVENTS)
    news = [event for event in events if not event.attention & Attention.ROUTINE]
    if (passed := step.seconds - start) >= MINUTE:
        # What came up along the way does not tell one wait from another.
        cause = [describe(event, calendar) for event in news[:1] if event.seconds == start]
        return joined(" ", [*cause, f"Time passes: {say_duration(passed)}."])
    if events:
        said = joined(" ", (describe(event, calendar) for event in news[:_SAID] or events[:1]))
        return said + (" …" if len(news) > _SAID else "")
    return "A roll waits." if "pending" in history.delta_of(db, step.revision) else "A small change."


def say_step(db: sqlite3.Connection, step: history.Step, calendar: Calendar) -> str:
    return on_page(step.typed, _what_happened(db, step, calendar))
