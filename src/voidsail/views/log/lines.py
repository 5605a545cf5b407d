"""The log for reading. Routine events are counted, and a numbered group's matching events share a line."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import groupby

from msgspec import Struct

from voidsail.dice.requests import Attention, Fact
from voidsail.dice.table import Rolled
from voidsail.events.base import WarningEvent
from voidsail.model.event import Event, FactName
from voidsail.text.dates import Calendar
from voidsail.text.durations import MINUTE
from voidsail.text.message import Message, working
from voidsail.text.names import group_name
from voidsail.views.log.events import ROUTINE, describe, is_secret, kind_of, say_roll
from voidsail.views.page import SECRET, Page, Span, Table, Tone

# Up to this many routine events in a row, or like events in one second, are shown one by one.
_FEW = 2


class Line(Struct, frozen=True):
    seconds: int
    text: str
    dice: tuple[str, ...] = ()
    rule: str = ""
    tone: Tone = "plain"
    opens: bool = False  # on a screen, the first line of a command
    secret: bool = False  # the line says something that players were not told
    about: tuple[int, ...] = ()
    by: str | None = None
    kind: str = ""
    facts: Mapping[FactName, Fact] | None = None

    @property
    def routine(self) -> bool:
        return self.tone == "dim"


@cache
def _tone(flags: int) -> Tone:
    """Testing flags is slow, and a long voyage has thousands of lines."""
    attention = Attention(flags)
    if attention & (Attention.NOTABLE | Attention.PERIL):
        return "bad" if Attention.PERIL in attention else "warn"
    return "dim" if Attention.ROUTINE in attention else "plain"


def _die(roll: Rolled) -> str:
    """A roll in words. One with no DC is `working`: a quiet page, with Show the workings off, omits it."""
    return working(say_roll(roll)) if roll.dc is None else say_roll(roll)


def line(event: Event, calendar: Calendar, count: int = 1) -> Line:
    """The event's line. A `count` over 1 makes it stand for that many of a numbered group, with no dice."""
    tone = _tone(event.attention)
    text = describe(event, calendar, f"{group_name(event.subject)} (×{count})" if count > 1 else None)
    if issubclass(kind_of(event), WarningEvent):
        text, tone = Message("Warning: ", text), "warn"
    rolls = tuple(map(_die, event.rolls)) if count == 1 else ()
    return Line(
        event.seconds,
        text,
        rolls,
        event.rule,
        tone,
        secret=is_secret(event),
        about=event.about,
        by=event.by,
        kind=event.kind,
        facts=event.facts,
    )


def _routine_lines(routine: list[Event], calendar: Calendar) -> Iterator[Line]:
    if len(routine) <= _FEW:
        yield from (line(event, calendar) for event in routine)
        return
    counts = Counter(kind_of(event).plural_name or event.kind for event in routine)
    first, last = routine[0].seconds, routine[-1].seconds
    until = f" to {calendar.say(last)}" if last > first else ""
    text = f"Routine{until}: " + ", ".join(f"{name} {count:,}" for name, count in counts.items()) + "."
    yield Line(first, text, tone="dim", secret=any(map(is_secret, routine)))


def grouping_key(event: Event) -> tuple[object, ...]:
    return (group_name(event.subject), event.kind, event.rule, event.party, *event.facts.items())


def say_stop(stop: Event, events: Iterable[Event], calendar: Calendar) -> Line:
    """The line for the event that stopped the clock, counting all of a numbered group that it happened to."""
    key = grouping_key(stop)
    whom = {event.subject for event in events if event.seconds == stop.seconds and grouping_key(event) == key}
    return line(stop, calendar, len(whom))


def _grouped_lines(events: list[Event], calendar: Calendar) -> Iterator[Line]:
    """Lines for one second's events. Over `_FEW` alike in a numbered group (`Deckhand 1`…) share one."""
    if len(events) <= _FEW or all(group_name(event.subject) == event.subject for event in events):
        yield from (line(event, calendar) for event in events)
        return
    keys = [grouping_key(event) for event in events]
    # A key starts with the group's name, which is the subject's own name if it is in no group.
    counts = Counter(key for key, event in zip(keys, events, strict=True) if key[0] != event.subject)
    for key, event in zip(keys, events, strict=True):
        if key[0] == event.subject or 0 < counts[key] <= _FEW:
            yield line(event, calendar)
        elif counts[key]:
            yield line(event, calendar, counts.pop(key))


def folded_lines(events: Iterable[Event], calendar: Calendar) -> Iterator[Line]:
    """The log's lines, with each run of routine events folded into one count, placed where the run starts."""
    routine: list[Event] = []
    for _, same_second in groupby(events, key=lambda event: event.seconds):
        batch = list(same_second)
        unfolded = [at for at, event in enumerate(batch) if not event.attention & ROUTINE]
        if not unfolded:
            routine += batch
            continue
        to_fold = [at for at in range(unfolded[-1]) if batch[at].attention & ROUTINE]
        if len(routine) + len(to_fold) <= _FEW:
            yield from _routine_lines(routine, calendar)
            yield from _grouped_lines(batch[: unfolded[-1] + 1], calendar)
        else:
            lead = 0 if routine else to_fold[0]
            yield from _grouped_lines(batch[:lead], calendar)
            yield from _routine_lines(routine + [batch[at] for at in to_fold], calendar)
            yield from _grouped_lines([batch[at] for at in unfolded if at >= lead], calendar)
        routine = batch[unfolded[-1] + 1 :]  # these start the next run
    yield from _routine_lines(routine, calendar)


def with_mark(shown: Line) -> list[Span]:
    """The line, led by the secret mark if it needs one, so that nobody reads it aloud by mistake."""
    return [SECRET, Span(shown.text, shown.tone)] if shown.secret else [Span(shown.text, shown.tone)]


def _dice(shown: Line) -> str:
    against_a_number = "; ".join(roll for roll in shown.dice if not isinstance(roll, Message))
    return working(f" [{'; '.join(shown.dice)}]", against_a_number and f" [{against_a_number}]")


@lru_cache(maxsize=256)
def _rule_note(rule: str) -> Span:
    return Span(working(f" ({rule})"), "dim")


def log_page(lines: Iterable[Line], calendar: Calendar, quiet_until: int = 0) -> Page:
    """The lines as a table. A quiet page (workings off) omits routine ones before the time `quiet_until`."""
    rows, previous, quiet_previous, lines = [], None, None, list(lines)
    # A count of routine events has no kind. It is worth showing only if there is nothing else to say.
    has_news = any(not shown.routine for shown in lines)
    for shown in lines:
        words = with_mark(shown)
        words += [Span(_dice(shown), "accent")] if shown.dice else []
        words += [_rule_note(shown.rule)] if shown.rule else []
        words += [Span(f" (ordered by {shown.by})", "dim")] if shown.by else []
        time, quiet_time = calendar.say(shown.seconds) if shown.seconds != previous else "", ""
        # A quiet page gives the seconds only of a peril.
        rounded = shown.seconds if shown.tone == "bad" else shown.seconds - shown.seconds % MINUTE
        if shown.routine and (shown.seconds < quiet_until or (quiet_until and has_news and not shown.kind)):
            words = [Span(working(span.text), span.tone) for span in words]
        elif rounded != quiet_previous:
            quiet_time = time if time and rounded == shown.seconds else calendar.say(rounded)
            quiet_previous = rounded
        rows.append([[Span(working(time, quiet_time), "dim")], words])
        previous = shown.seconds
    return [Table((), rows)] if rows else []
