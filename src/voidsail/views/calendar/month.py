"""A month, with all that is due in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from voidsail.play.story import plans
from voidsail.text import dates
from voidsail.text.dates import Calendar
from voidsail.text.durations import DAY, MONTH, WEEK
from voidsail.text.message import message
from voidsail.views.documents import Document
from voidsail.views.page import Heading, Page, Span, Table, Text, Tone, Words, marked
from voidsail.views.status.coming import coming
from voidsail.views.status.dates import date_status
from voidsail.views.status.shapes import DateStatus
from voidsail.world.world import World

_SHOWN = ("arrival", "job", "yard", "project", "rations", "air")
_WEEK = WEEK // DAY


class Due(Document):
    at: int
    kind: str
    text: str
    secret: bool = False


class DayStatus(Document, kw_only=True):
    number: int
    date: str
    at: int
    today: bool
    past: bool
    due: list[Due]


class MonthStatus(Document, kw_only=True):
    """A month as a grid that is `width` days wide, with its first day in the column `lead`."""

    date: str
    calendar: DateStatus | None
    title: str
    weekdays: list[str]
    width: int
    lead: int
    days: list[DayStatus]

    @property
    def weeks(self) -> list[list[DayStatus | None]]:
        cells = [*[None] * self.lead, *self.days, *[None] * (-(self.lead + len(self.days)) % self.width)]
        return [cells[at : at + self.width] for at in range(0, len(cells), self.width)]


def _month_start_and_days(calendar: Calendar, now: int, ahead: int) -> tuple[int, int]:
    """The start and length of the month that is `ahead` months from the one that holds `now`."""
    if not calendar.months:
        return max(0, now // MONTH + ahead) * MONTH, MONTH // DAY
    at = now
    for _ in range(abs(ahead) + 1):
        date = dates.date_of(calendar, at)
        start = dates.seconds_of(calendar, date._replace(day=1))
        days = dates.month_lengths(calendar, date.year)[date.month]
        at = start + days * DAY if ahead > 0 else start - DAY
    return start, days


def _repeats(first: int, every: int | None, start: int, end: int) -> Iterable[int]:
    """The times of a repeating event from `start` to `end`, with at most one for each day."""
    if not every:
        return [first]
    times = (first + max(0, -(-(day - first) // every)) * every for day in range(start, end, DAY))
    return dict.fromkeys(times)


def _due(world: World, calendar: Calendar, start: int, end: int) -> Iterator[Due]:
    for event in world.state.scheduled.values():
        # A debt is paid in parts, so it has only so many payments `left`.
        left = None if event.total is None or not event.amount else -(-event.total // abs(event.amount))
        for at in _repeats(event.due_at, event.every, start, end):
            if left is None or at < event.due_at + left * (event.every or 1):
                yield Due(at, "scheduled", event.text, event.secret)
    for plan in world.state.plans.values():
        for at, step in plans.dates(plan):
            yield Due(at, "plan", plans.say_step(world, plan, step), secret=True)
    for at, holiday in dates.next_holidays(calendar, start) if calendar.holidays else ():
        yield Due(at, "holiday", holiday.name)
    for ship in filter(world.of_party, world.onstage()):
        for item in coming(world, ship):
            at = world.now + item.seconds
            if item.kind in _SHOWN:
                yield Due(at, item.kind, f"{ship.name}: {item.what}", item.secret)
            elif item.kind == "payday":
                for payday in _repeats(at, world.rules.ledger.wages.every, start, end):
                    yield Due(payday, "payday", f"{ship.name}: payday")
    for number, night in enumerate(world.state.nights, 1):
        yield Due(night.seconds, "night", f"Night {number}")


def month_status(world: World, calendar: Calendar, ahead: int, of: int | None = None) -> MonthStatus:
    """The month that is `ahead` months from this one, or from the one that holds the time `of`."""
    start, count = _month_start_and_days(calendar, world.now if of is None else of, ahead)
    today = world.now // DAY * DAY
    due: defaultdict[int, list[Due]] = defaultdict(list)
    for item in sorted(_due(world, calendar, start, start + count * DAY), key=lambda item: item.at):
        due[item.at // DAY * DAY].append(item)
    date = dates.date_of(calendar, start) if calendar.months else None
    weekday = dates.weekday_of(calendar, date) if date else None
    first = 1 if date else start // DAY + 1
    return MonthStatus(
        date=calendar.say(world.now),
        calendar=date_status(calendar, world.now),
        title=dates.say_month(calendar, date) if date else f"Days {first} to {first + count - 1}",
        weekdays=[] if weekday is None else list(calendar.weekdays),
        width=min(count, _WEEK) if weekday is None else len(calendar.weekdays),
        lead=weekday or 0,
        days=[
            DayStatus(
                number=number,
                date=calendar.say_day(at),
                at=at,
                today=at == today,
                past=at < today,
                due=due[at],
            )
            for number, at in enumerate(range(start, start + count * DAY, DAY), first)
        ],
    )


def _cell(day: DayStatus | None) -> Words:
    if day is None:
        return ""
    number = f"[{day.number}]" if day.today else str(day.number)
    tone: Tone = "strong" if day.today else "dim" if day.past else "plain"
    return Span(f"{number}*" if day.due else number, tone)


def month_page(month: MonthStatus) -> Page:
    due: list[list[Words]] = [
        [Span(day.date, "dim"), marked(item.secret, item.text)] for day in month.days for item in day.due
    ]
    listed: Page = [Heading("In this month"), Table((), due)] if due else []
    name = (
        f", by {month.calendar.name}" if month.calendar else message("; `calendar set` gives it a calendar")
    )
    return [
        Heading(month.title),
        Table(month.weekdays, [list(map(_cell, week)) for week in month.weeks]),
        *listed,
        Text(Span(message("It is {}{}.", month.date, name), "dim")),
    ]
