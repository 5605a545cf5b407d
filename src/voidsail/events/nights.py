"""Calendars, game nights, threads, and the people of a place."""

from voidsail.events.base import Caution, Happening, Telling, Told


class CalendarSet(Told, tag="calendar-set"):
    calendar: str
    today: str
    system: str | None = None

    def words(self, t: Telling) -> str:
        whose = f"Dates in {self.system}" if self.system else "Dates"
        return f"{whose} follow {self.calendar or 'no calendar'} now: today is {self.today}."


class LeftOut(Caution, tag="calendar-left-out"):
    what: str

    def words(self, t: Telling) -> str:
        return f"Left out of the calendar: {self.what}."


class NightStarted(Told, tag="night-started"):
    number: int
    title: str | None = None

    def words(self, t: Telling) -> str:
        return f"Night {self.number} begins" + (f": {self.title}" if self.title else ".")


class ThreadClosed(Told, tag="thread-closed"):
    text: str

    def words(self, t: Telling) -> str:
        return f"Settled: {self.text}"


class Settled(Happening, tag="settled"):
    place: str
    count: int = 1

    def words(self, t: Telling) -> str:
        return f"{t.who}{f' (×{self.count})' * (self.count > 1)} lives at {self.place}."


class Locals(Happening, tag="locals"):
    place: str
    people: str
    threads: str

    def words(self, t: Telling) -> str:
        people = f" Living here: {self.people}." * bool(self.people)
        return f"At {self.place}.{people}" + f" Open: {self.threads}" * bool(self.threads)
