"""Threads, and notes about things."""

from collections.abc import Iterable

from voidsail.model.state import KeptNote
from voidsail.text.durations import say_due
from voidsail.views.documents import only_fields_of
from voidsail.views.page import Heading, Page, Span, Text, marked
from voidsail.views.status.shapes import NoteStatus
from voidsail.world.world import World


def notes_status(world: World, notes: Iterable[KeptNote]) -> list[NoteStatus]:
    def name(key: int) -> str | None:
        lists = world.creatures, world.ships, world.atlas.bodies, world.state.systems
        return next((things[key].name for things in lists if key in things), None)

    return [
        only_fields_of(
            NoteStatus,
            note,
            about=list(filter(None, map(name, note.about))),
            due=None if note.due_at is None else world.calendar.when(note.due_at),
            due_in=None if note.due_at is None else note.due_at - world.now,
        )
        for note in notes
    ]


def notes_about(world: World, things: Iterable[int]) -> list[NoteStatus]:
    wanted = set(things)
    return notes_status(
        world, (note for note in world.state.notes.values() if not wanted.isdisjoint(note.about))
    )


def notes_page(title: str, notes: list[NoteStatus]) -> Page:
    page: Page = [Heading(title)] if notes else []
    for note in notes:
        about = f" ({', '.join(note.about)})" if note.about else ""
        due = f" {note.due}: {say_due(note.due_in)}" if note.open and note.due_in is not None else ""
        lead = f"  {note.id}. " if note.open else "  Settled: " if note.settled else "  "
        words = marked(not note.public, note.text, Span(about, "dim"), Span(due, "warn"))
        page.append(Text([lead, *words]))
    return page
