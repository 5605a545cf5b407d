"""What every calendar must be, wherever it comes from."""

from msgspec import Struct
from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.text.dates import Calendar, Date
from voidsail.text.message import message
from voidsail.text.names import fold

MONTH_DAYS, MONTHS, WEEKDAYS, HOLIDAYS, LEAP_EVERY = 1_000, 100, 100, 1_000, 1_000


class CalendarFile(Struct, frozen=True):
    """A file's calendar, today's date if the file states it, and what in the file was `left_out`."""

    calendar: Calendar
    today: Date | None = None
    left_out: tuple[str, ...] = ()


def check_day(hours: float) -> None:
    if hours != 24:
        raise Refusal(
            message(
                "its day has {} hours, not 24; only a world can have its own (`body set --day-hours`)",
                f"{hours:g}",
            )
        )


def checked_calendar(calendar: Calendar) -> Calendar:
    """The calendar, within the limits. If no year or every year is a leap year, a month has one length."""
    months = calendar.months
    if not (calendar.every or calendar.gregorian):
        months = tuple(replace(month, leap_days=month.days) for month in months)
    elif calendar.every == 1:
        months = tuple(replace(month, days=month.leap_days) for month in months)
    if not (any(month.days for month in months) and any(month.leap_days for month in months)):
        raise Refusal("its year has no days; give it a month that has some")
    limits.within(len(months), 1, MONTHS, "the number of months")
    limits.within(len(calendar.weekdays), 0, WEEKDAYS, "the number of weekdays")
    names = [fold(month.name) for month in months]
    for month, name in zip(months, names, strict=True):
        for days in (month.days, month.leap_days):
            limits.within(days, 0, MONTH_DAYS, f"the days of {month.name}")
        if names.count(name) > 1 or name == "day":
            raise Refusal(f"a date in {quoted(month.name)} could be taken for another; rename that month")
    return replace(calendar, months=months)
