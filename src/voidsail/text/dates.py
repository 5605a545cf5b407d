"""Calendars: from a time on the clock to its date in words, and back."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from voidsail.text.durations import DAY, HOUR, MINUTE
from voidsail.text.message import working


def say_time(seconds: int) -> str:
    """`06:00`, with the seconds only if there are any."""
    rest = seconds % DAY
    return f"{rest // HOUR:02}:{rest % HOUR // MINUTE:02}" + (f":{rest % MINUTE:02}" if rest % MINUTE else "")


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Month(_Part, frozen=True):
    """A `festival` of a single day is written by its name alone. Only `weekly` days have a weekday."""

    name: str
    days: int
    leap_days: int
    festival: bool = False
    weekly: bool = True


class Holiday(_Part, frozen=True):
    """A yearly holiday. `month` is an index into the calendar's months."""

    name: str
    month: int
    day: int


class Calendar(_Part, frozen=True):
    """How a campaign writes and reads its dates. With no `months`, it only counts days.

    A leap year comes `every` so many years counted from `leap_from`, or by the Gregorian rule. A `numbered`
    calendar reads `Month 3, day 5`, and stores that 3 as the year. Days are numbered from the first of
    year 0, which has the weekday `first_weekday`; the clock starts on the day `start`.
    """

    name: str = ""
    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    prefix: str = ""
    era: str = ""
    every: int = 0
    gregorian: bool = False
    leap_from: int = 0
    numbered: bool = False
    first_weekday: int = 0
    holidays: tuple[Holiday, ...] = ()
    start: int = 0

    def say_day(self, seconds: int) -> str:
        if not self.months:
            return f"Day {seconds // DAY + 1}"
        return say_date(self, date_of(self, seconds))

    def say(self, seconds: int) -> str:
        return f"{self.say_day(seconds)}, {say_time(seconds)}"

    def when(self, seconds: int) -> str:
        """The same as `say`, but a page leaves out the seconds unless it shows the workings."""
        day = self.say_day(seconds)
        return working(f"{day}, {say_time(seconds)}", f"{day}, {say_time(seconds - seconds % MINUTE)}")


class Date(NamedTuple):
    """A day of a calendar. `month` is an index into its months, and `day` counts from 1."""

    year: int
    month: int
    day: int


def _leaps_before(calendar: Calendar, year: int) -> int:
    """The number of leap years from year 0 up to this one. It is negative for a year before 0."""

    def multiples(every: int) -> int:
        return (year - 1 - calendar.leap_from) // every - (-1 - calendar.leap_from) // every

    if calendar.gregorian:
        return multiples(4) - multiples(100) + multiples(400)
    return multiples(calendar.every) if calendar.every else 0


def month_lengths(calendar: Calendar, year: int) -> list[int]:
    leap = _leaps_before(calendar, year + 1) > _leaps_before(calendar, year)
    return [month.leap_days if leap else month.days for month in calendar.months]


def day_number(calendar: Calendar, date: Date, *, weekly: bool = False) -> int:
    """The days from the start of year 0 to a date; with `weekly`, only those that have a weekday."""
    counted = [at for at, month in enumerate(calendar.months) if month.weekly or not weekly]
    leaps, own = _leaps_before(calendar, date.year), month_lengths(calendar, date.year)
    years = sum(
        calendar.months[at].days * (date.year - leaps) + calendar.months[at].leap_days * leaps
        for at in counted
    )
    return years + sum(own[at] for at in counted if at < date.month) + date.day - 1


def seconds_of(calendar: Calendar, date: Date) -> int:
    return (day_number(calendar, date) - calendar.start) * DAY


@lru_cache(maxsize=64)
def _year_of(calendar: Calendar, number: int) -> int:
    """The year of the day with this `day_number`. Leap years repeat in cycles, so only one is searched."""
    cycle = 400 if calendar.gregorian else calendar.every or 1
    whole, rest = divmod(number, day_number(calendar, Date(cycle, 0, 1)))
    begun = bisect_right(range(cycle), rest, key=lambda year: day_number(calendar, Date(year, 0, 1)))
    return whole * cycle + begun - 1


def date_of(calendar: Calendar, seconds: int) -> Date:
    year = _year_of(calendar, number := calendar.start + seconds // DAY)
    left = number - day_number(calendar, Date(year, 0, 1))
    ends = list(accumulate(month_lengths(calendar, year)))
    month = bisect_right(ends, left)
    return Date(year, month, left - (ends[month - 1] if month else 0) + 1)


def weekday_of(calendar: Calendar, date: Date) -> int | None:
    if not (calendar.weekdays and calendar.months[date.month].weekly):
        return None
    return (calendar.first_weekday + day_number(calendar, date, weekly=True)) % len(calendar.weekdays)


def with_weekday(calendar: Calendar, date: Date, weekday: int) -> Calendar:
    """The calendar with its weeks moved, so that this date (or the next with a weekday) has that weekday."""
    first = (weekday - day_number(calendar, date, weekly=True)) % (len(calendar.weekdays) or 1)
    return replace(calendar, first_weekday=first)


def is_one_day_festival(calendar: Calendar, month: int) -> bool:
    own = calendar.months[month]
    return own.festival and max(own.days, own.leap_days) == 1


def month_name(calendar: Calendar, date: Date) -> str:
    return f"Month {date.year}" if calendar.numbered else calendar.months[date.month].name


def say_month(calendar: Calendar, date: Date) -> str:
    year = "" if calendar.numbered else f" {calendar.prefix} {date.year} {calendar.era}"
    return " ".join((month_name(calendar, date) + year).split())


def say_date(calendar: Calendar, date: Date) -> str:
    if calendar.numbered:
        return f"Month {date.year}, day {date.day}"
    return ("" if is_one_day_festival(calendar, date.month) else f"{date.day} ") + say_month(calendar, date)


def say_with_weekday(calendar: Calendar, seconds: int) -> str:
    weekday, day = weekday_of(calendar, date_of(calendar, seconds)), calendar.say_day(seconds)
    return day if weekday is None else f"{calendar.weekdays[weekday]}, {day}"


def occurrences(calendar: Calendar, month: int, day: int, after: int) -> Iterator[int]:
    """The start of this day in each year, from the day that `after` falls in. Some year must have it."""
    for year in count(date_of(calendar, after).year):
        at = seconds_of(calendar, Date(year, month, day))
        if day <= month_lengths(calendar, year)[month] and at > after - DAY:
            yield at


def next_holidays(calendar: Calendar, after: int) -> list[tuple[int, Holiday]]:
    """When each holiday next falls, soonest first. A holiday that is today counts."""
    found = [(next(occurrences(calendar, day.month, day.day, after)), day) for day in calendar.holidays]
    return sorted(found, key=lambda pair: pair[0])
