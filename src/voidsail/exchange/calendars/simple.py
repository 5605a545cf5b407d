"""A calendar as the Foundry module Simple Calendar exports it."""

from collections.abc import Iterator
from math import prod

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.exchange.calendars.checking import LEAP_EVERY, CalendarFile, check_day, checked_calendar
from voidsail.exchange.other_tools import CALENDARS, other_document
from voidsail.exchange.tree import Node
from voidsail.text.dates import Calendar, Date, Month, month_lengths, with_weekday
from voidsail.text.names import choose, clean_name, clean_text

_SIXTY = ("minutesInHour", "secondsInMinute")


def _month(node: Node) -> Month:
    days, festival = node["numberOfDays"].number(), bool(node["intercalary"].value)
    weekly = not festival or bool(node["intercalaryInclude"].value)
    return Month(
        clean_name(node["name"].text), days, node["numberOfLeapYearDays"].number(days), festival, weekly
    )


def _left_out(document: Node, stated: Node, others: list[Node]) -> Iterator[str]:
    yield from (name for name in ("moons", "seasons") if stated[name].value)
    yield from ["notes"] if document["notes"].value or stated["notes"].value else []
    yield from ["the years' names"] if stated["year.yearNames"].value else []
    for key, what in (
        ("startingWeekday", "starts on a set weekday"),
        ("numericRepresentationOffset", "numbers its days from past 1"),
    ):
        odd = (month for month in stated["months"].each() if month[key].value)
        yield from (f"that {month['name'].text} {what}" for month in odd)
    yield from (f"the calendar {other['name'].text}" for other in others)


def read_simple(document: Node, name: str) -> CalendarFile:
    stated, *others = document["calendars"].each() or [document["calendar"]]
    if not isinstance(stated["months"].value, list):
        if seems := other_document(document):
            raise Refusal(f"it seems to be {seems}, which cannot be read; {CALENDARS}")
        raise Refusal("it is JSON, but has no calendar with months, as an export of Simple Calendar has")
    time = stated["time"]
    check_day(time["hoursInDay"].fraction(24) * prod(time[key].fraction(60) / 60 for key in _SIXTY))
    rule = choose(stated["leapYear.rule"].text or "none", ("none", "gregorian", "custom"), "leap rule")
    every = stated["leapYear.customMod"].number() if rule == "custom" else 0
    limits.within(every, 0, LEAP_EVERY, "customMod")
    calendar = checked_calendar(
        Calendar(
            clean_name(stated["name"].text or name),
            tuple(map(_month, stated["months"].each())),
            tuple(clean_name(day["name"].text) for day in stated["weekdays"].each()),
            prefix=clean_text(stated["year.prefix"].text, limits.NAME),
            era=clean_text(stated["year.postfix"].text, limits.NAME),
            every=every,
            gregorian=rule == "gregorian",
            leap_from=stated["leapYear.startingYear"].number() if every else 0,
        )
    )
    year_zero = Date(stated["year.yearZero"].number(), 0, 1)
    calendar = with_weekday(calendar, year_zero, stated["year.firstWeekday"].number())
    today = None
    if (now := stated["currentDate"]).value:
        today = Date(now["year"].number(), now["month"].number(), now["day"].number() + 1)
        lengths = month_lengths(calendar, today.year)
        if not (0 <= today.month < len(lengths) and 0 < today.day <= lengths[today.month]):
            raise Refusal("its currentDate is a day that it does not have")
    return CalendarFile(calendar, today, tuple(_left_out(document, stated, others)))
