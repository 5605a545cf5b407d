"""Calendars, game nights, threads, and the people of a place."""

from voidsail.events.base import EventContext, EventKind, PublicEvent, WarningEvent


class CalendarSet(PublicEvent, tag="calendar-set"):
    calendar: str
    today: str
    system: str | None = None

    def words(self, context: EventContext) -> str:
        whose = f"Dates in {self.system}" if self.system else "Dates"
        return f"{whose} follow {self.calendar or 'no calendar'} now: today is {self.today}."


class LeftOut(WarningEvent, tag="calendar-left-out"):
    what: str

    def words(self, context: EventContext) -> str:
        return f"Left out of the calendar: {self.what}."


class NightStarted(PublicEvent, tag="night-started"):
    number: int
    title: str | None = None

    def words(self, context: EventContext) -> str:
        return f"Night {self.number} begins" + (f": {self.title}" if self.title else ".")


class ThreadClosed(PublicEvent, tag="thread-closed"):
    text: str

    def words(self, context: EventContext) -> str:
        return f"Settled: {self.text}"


class Settled(EventKind, tag="settled"):
    place: str
    count: int = 1

    def words(self, context: EventContext) -> str:
        count = f" (×{self.count})" if self.count > 1 else ""
        return f"{context.who}{count} lives at {self.place}."


class Locals(EventKind, tag="locals"):
    place: str
    people: str
    threads: str

    def words(self, context: EventContext) -> str:
        people = f" Living here: {self.people}." if self.people else ""
        return f"At {self.place}.{people}" + (f" Open: {self.threads}" if self.threads else "")
