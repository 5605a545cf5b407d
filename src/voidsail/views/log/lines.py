"""The log for reading: routine events counted, and a numbered group's like events on one line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from voidsail.dice.requests import Attention
from voidsail.model.event import Event
from voidsail.text.dates import say_date
from voidsail.text.names import group_name
from voidsail.views.log.events import describe, is_secret, say_roll
from voidsail.views.page import SECRET, Page, Span, Table, Tone
from voidsail.views.wording import phrases

# Up to this many routine events in a row, or like events in one second, are shown one by one.
_FEW = 2
_WRITTEN = ("note", "plot", "scheduled", "unscheduled", "body-noted", "hailed")


class Line(Struct, frozen=True):
    seconds: int
    text: str
    rolls: str = ""
    rule: str = ""
    tone: Tone = "plain"
    verbatim: bool = False  # it holds what a user wrote, so no page may reword it
    opens: bool = False  # on a screen, the first line of a command
    secret: bool = False  # it says something that players were not told


def line(event: Event, count: int = 1) -> Line:
    attention = Attention(event.attention)
    tone: Tone = "dim" if Attention.ROUTINE in attention else "plain"
    if attention & (Attention.NOTABLE | Attention.PERIL):
        tone = "bad" if Attention.PERIL in attention else "warn"
    text = describe(event, who=f"{group_name(event.subject)} (×{count})") if count > 1 else describe(event)
    if event.kind.startswith("warn-"):
        text, tone = f"Warning: {text}", "warn"
    rolls = "; ".join(map(say_roll, event.rolls)) if count == 1 else ""
    return Line(event.seconds, text, rolls, event.rule, tone, event.kind in _WRITTEN, secret=is_secret(event))


def _tally(routine: list[Event]) -> Iterator[Line]:
    if len(routine) <= _FEW:
        yield from map(line, routine)
        return
    names = {kind: phrase.tally for kind, phrase in phrases().items()}
    counts = Counter(names.get(event.kind) or event.kind for event in routine)
    first, last = routine[0].seconds, routine[-1].seconds
    until = f" to {say_date(last)}" if last > first else ""
    yield Line(
        first,
        f"Routine{until}: " + ", ".join(f"{name} {n:,}" for name, n in counts.items()) + ".",
        tone="dim",
        secret=any(map(is_secret, routine)),
    )


def likeness(event: Event) -> tuple[object, ...]:
    return (group_name(event.subject), event.kind, event.rule, event.party, *event.facts.items())


def say_stop(stop: Event, events: Iterable[Event]) -> Line:
    """What stopped the clock, for all of a numbered group to whom it happened at once."""
    key = likeness(stop)
    whom = {event.subject for event in events if event.seconds == stop.seconds and likeness(event) == key}
    return line(stop, len(whom))


def _grouped(events: list[Event]) -> Iterator[Line]:
    keys = [likeness(event) for event in events]
    counts = Counter(key for key, event in zip(keys, events, strict=True) if key[0] != event.subject)
    for key, event in zip(keys, events, strict=True):
        if key[0] == event.subject or 0 < counts[key] <= _FEW:
            yield line(event)
        elif counts[key]:
            yield line(event, counts.pop(key))


def folded(events: Iterable[Event]) -> Iterator[Line]:
    """Routine events are counted where the first of them falls, so never after anything that came later."""
    routine: list[Event] = []
    for _, same_second in groupby(events, key=lambda event: event.seconds):
        batch = list(same_second)
        others = [at for at, event in enumerate(batch) if not event.attention & Attention.ROUTINE]
        if not others:
            routine += batch
            continue
        among = [at for at in range(others[-1]) if batch[at].attention & Attention.ROUTINE]
        if len(routine) + len(among) <= _FEW:
            yield from map(line, routine)
            yield from _grouped(batch[: others[-1] + 1])
        else:
            lead = 0 if routine else among[0]
            yield from _grouped(batch[:lead])
            yield from _tally(routine + [batch[at] for at in among])
            yield from _grouped([batch[at] for at in others if at >= lead])
        routine = batch[others[-1] + 1 :]
    yield from _tally(routine)


def marked(shown: Line) -> list[Span]:
    """The mark comes first, where it is seen before the line is read aloud."""
    return [SECRET] * shown.secret + [Span(shown.text, shown.tone)]


def log_page(lines: Iterable[Line]) -> Page:
    rows, shown = [], None
    for one in lines:
        words = marked(one)
        words += [Span(f" [{one.rolls}]", "accent")] if one.rolls else []
        words += [Span(f" ({one.rule})", "dim")] if one.rule else []
        rows.append([[Span(say_date(one.seconds) if one.seconds != shown else "", "dim")], words])
        shown = one.seconds
    return [Table((), rows)] if rows else []
