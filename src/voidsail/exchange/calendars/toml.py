"""A calendar as TOML."""

from typing import Any

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.exchange.calendars.checking import (
    HOLIDAYS,
    LEAP_EVERY,
    MONTH_DAYS,
    MONTHS,
    CalendarFile,
    check_day,
    checked_calendar,
)
from voidsail.rulesets.tables import Keys, a_name, listed, prefix_refusals, read_each, switch, text, whole
from voidsail.text.dates import Calendar, Date, Holiday, Month, say_with_weekday, with_weekday
from voidsail.text.names import choose
from voidsail.text.typed_dates import read_date, split_time

_KEYS = ("name", "era", "weekdays", "leap", "month", "holiday", "day_hours", "numbered", "prefix", "today")
_SYNONYMS = {
    "months": "month",
    "holidays": "holiday",
    "weekday": "weekdays",
    "hours": "day_hours",
    "hours-in-day": "day_hours",
}


def _month(table: object) -> Month:
    keys = Keys(table, ("name", "days", "leap_days", "festival", "weekly"))
    days, festival = keys.need("days", whole(0, MONTH_DAYS)), keys.get("festival", switch, False)
    return Month(
        keys.need("name", a_name),
        days,
        keys.get("leap_days", whole(0, MONTH_DAYS), days),
        festival=festival,
        weekly=keys.get("weekly", switch, not festival),
    )


def _leap(value: object) -> tuple[int, int, bool]:
    """How many years apart the leap years are, one of them, and whether the rule is the Gregorian instead."""
    if isinstance(value, dict):
        keys = Keys(value, ("every", "from"))
        since = keys.get("from", whole(-limits.NUMBER, limits.NUMBER), 0)
        return keys.need("every", whole(1, LEAP_EVERY)), since, False
    if text(value).isdecimal():
        return whole(1, LEAP_EVERY)(value), 0, False
    return 0, 0, choose(text(value), ("gregorian", "none"), "leap rule") == "gregorian"


def _holiday(table: object, calendar: Calendar) -> Holiday:
    keys = Keys(table, ("name", "date"))
    date = keys.need("date", lambda given: read_date(calendar, text(given)))
    if date.year is not None:
        raise Refusal("date: a holiday comes every year; leave the year out")
    return Holiday(keys.need("name", a_name), date.month, date.day)


def read_toml(top: dict[str, Any], name: str) -> CalendarFile:
    """Read a calendar from parsed TOML. Year 1 starts on the first weekday, unless `today` says otherwise."""
    keys = Keys(top["calendar"] if top.keys() == {"calendar"} else top, _KEYS, **_SYNONYMS)
    check_day(keys.get("day_hours", whole(0, limits.NUMBER), 24))
    (every, since, gregorian), given = keys.get("leap", _leap, (0, 0, False)), keys.values.get("weekdays", [])
    months = read_each(keys.values.get("month", []), "month", (0, MONTHS), _month)
    for month in () if every or gregorian else months:
        if month.days != month.leap_days:
            advice = "add leap = { every = 4 } at the top"
            raise Refusal(f"{month.name} has leap_days, but no year is a leap year; {advice}")
    with prefix_refusals("weekdays"):
        weekdays = tuple(map(a_name, given.split(",") if isinstance(given, str) else listed(given)))
    calendar = checked_calendar(
        Calendar(
            keys.get("name", a_name, name),
            months,
            weekdays,
            era=keys.get("era", lambda era: text(era) and a_name(era), ""),
            prefix=keys.get("prefix", a_name, ""),
            every=every,
            leap_from=since,
            gregorian=gregorian,
            numbered=keys.get("numbered", switch, False),
        )
    )
    if calendar.numbered and len(months) > 1:
        raise Refusal("numbered months are all alike; give just one")
    tables = keys.values.get("holiday", [])
    holidays = read_each(tables, "holiday", (0, HOLIDAYS), lambda table: _holiday(table, calendar))
    calendar = replace(with_weekday(calendar, Date(1, 0, 1), 0), holidays=holidays)
    return keys.get("today", lambda given: on_date(calendar, text(given)), CalendarFile(calendar))


def on_date(calendar: Calendar, today: str, now: int = 0) -> CalendarFile:
    """The calendar with today's date. A weekday before the date moves the weeks to suit."""
    year, month, day, weekday = read_date(calendar, split_time(today)[0], now)
    if year is None:
        raise Refusal(f'today\'s date needs its year too, as in "{calendar.say_day(now)}"')
    date = Date(year, month, day)
    return CalendarFile(calendar if weekday is None else with_weekday(calendar, date, weekday), date)


def _month_table(month: Month) -> dict[str, Any]:
    table = {"name": month.name, "days": month.days} | ({"festival": True} if month.festival else {})
    table |= {"leap_days": month.leap_days} if month.leap_days != month.days else {}
    return table | ({"weekly": month.weekly} if month.weekly == month.festival else {})


def calendar_table(calendar: Calendar, now: int) -> dict[str, Any]:
    """A calendar under the keys of its file, with the date that it has at the time `now`."""
    leap = {"every": calendar.every} | ({"from": calendar.leap_from} if calendar.leap_from else {})
    table = {
        "name": calendar.name,
        "today": say_with_weekday(calendar, now),
        "prefix": calendar.prefix,
        "era": calendar.era,
        "numbered": calendar.numbered,
        "weekdays": calendar.weekdays,
        "leap": "gregorian" if calendar.gregorian else calendar.every and leap,
        "month": [_month_table(month) for month in calendar.months],
        "holiday": [
            {"name": day.name, "date": f"{day.day} {calendar.months[day.month].name}"}
            for day in calendar.holidays
        ],
    }
    return {key: value for key, value in table.items() if value}
