"""Dates as people type them."""

import re
from collections import Counter
from typing import NamedTuple

from voidsail import limits
from voidsail.errors import Refusal, likely_misspelling, quoted
from voidsail.text.dates import (
    Calendar,
    Date,
    date_of,
    is_one_day_festival,
    month_lengths,
    occurrences,
    say_date,
    say_month,
    seconds_of,
    weekday_of,
)
from voidsail.text.durations import DAY, HOUR, MINUTE
from voidsail.text.names import fold
from voidsail.text.numbers import plural

_TIME = (
    r"(?i)(?P<date>.*?)(?:(?:,? at|,| )\s*|^)(?<![0-9])(?:(?P<word>noon|midnight)"
    r"|(?P<hour>1[0-2]|0?[1-9])(?::(?P<minute>[0-5][0-9]))? ?(?P<half>[ap])\.?m\.?"
    r"|(?P<clock>(?:[01]?[0-9]|2[0-3])(?::[0-5][0-9]){1,2}))"
)
_DAY = r"(?:the )?(?P<day>[0-9]{1,4})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>-?[0-9]{1,7})"
_SHORTEST = 3  # letters of a month's name


class TypedDate(NamedTuple):
    year: int | None
    month: int
    day: int
    weekday: int | None = None


def _names(calendar: Calendar) -> dict[str, int]:
    """Each month's index by its name, and by each start of its name that no other month shares."""
    whole = {fold(month.name): at for at, month in enumerate(calendar.months)}
    starts = [(name[:size], at) for name, at in whole.items() for size in range(_SHORTEST, len(name))]
    times = Counter(start for start, _ in starts)
    return whole | {
        start: at for start, at in starts if times[start] == 1 and start not in whole and start.isalpha()
    }


def _numbered_date(text: str) -> TypedDate | None:
    """Read `month 3, day 5`. A numbered calendar stores the month's number as the year."""
    forms = (
        rf"month {_YEAR},? (?:week (?P<week>[1-9]),? )?(?:day )?{_DAY}",
        rf"(?:day )?{_DAY},? (?:of )?month {_YEAR}",
    )
    if not (match := next(filter(None, (re.fullmatch(form, text) for form in forms)), None)):
        return None
    week = int(match.groupdict().get("week") or 1)
    return TypedDate(int(match["year"]), 0, 7 * (week - 1) + int(match["day"]))


def _named(calendar: Calendar, text: str) -> TypedDate | None:
    """Read a date that names its month or a holiday. In each form below, `@` stands for the month."""
    names = _names(calendar)
    prefix, era = (re.escape(fold(word)) for word in (calendar.prefix, calendar.era))
    year = rf",? (?:{prefix} ?)?{_YEAR}(?: ?{era})?"
    festivals = {name: at for name, at in names.items() if calendar.months[at].festival}
    singles = {name: at for name, at in names.items() if is_one_day_festival(calendar, at)}
    for holiday in calendar.holidays:
        name = fold(holiday.name)
        if text.startswith(name) and (match := re.fullmatch(rf"(?:{year})?", text[len(name) :])):
            return TypedDate(int(match["year"]) if match["year"] else None, holiday.month, holiday.day)
    for form, among in (
        (rf"{_DAY} (?:of )?@{year}", names),
        (rf"@(?:{year})?", singles),
        (rf"@ {_DAY}(?:{year})?", names),
        (rf"{_DAY} (?:of )?@", names),
        (rf"@(?:{year})?", festivals),
    ):
        before, _, after = form.partition("@")
        month = "|".join(re.escape(name) for name in among if name in text)
        if month and (match := re.fullmatch(rf"{before}(?P<month>{month})\.?{after}", text)):
            found = match.groupdict()
            typed_year = int(found["year"]) if found.get("year") else None
            return TypedDate(typed_year, among[match["month"]], int(found.get("day") or 1))
    return _in_figures(calendar, text)


def _in_figures(calendar: Calendar, text: str) -> TypedDate | None:
    """Read `1492-03-10`. Festivals fall between the months, and so have no number."""
    if not (match := re.fullmatch(rf"{_YEAR}-(?P<month>[0-9]{{2}})-(?P<day>[0-9]{{2}})", text)):
        return None
    months = [at for at, month in enumerate(calendar.months) if not month.festival]
    if not 1 <= int(match["month"]) <= len(months):
        raise Refusal(f"there is no date {quoted(text)}: a year has {plural(len(months), 'month')}")
    return TypedDate(int(match["year"]), months[int(match["month"]) - 1], int(match["day"]))


def read_date(calendar: Calendar, given: str, now: int = 0) -> TypedDate:
    """Read a date, perhaps after a weekday. Refuses a day that no year has, with `now` as an example."""
    text = fold(given[: 4 * limits.NAME])
    found = _numbered_date(text) if calendar.numbered else _named(calendar, text)
    for at, name in enumerate(() if found else map(fold, calendar.weekdays)):
        match = re.fullmatch(rf"{re.escape(name)},? (.*)", text)
        if match and (rest := _named(calendar, match[1])):
            found = rest._replace(weekday=at)
    if found is None:
        names = [fold(month.name) for month in calendar.months]
        guesses = (likely_misspelling(word, names) for word in text.replace(",", " ").split())
        meant = next(filter(None, guesses), None)
        hint = f"did you mean {calendar.months[names.index(meant)].name}?" if meant else None
        example = f'write it like "{calendar.say_day(now)}" or "{calendar.say_day(now)}, 18:00"'
        raise Refusal(f"cannot read the date {quoted(given)}; {hint or example}")
    month = calendar.months[found.month]
    if found.year is None:
        most, name = max(month.days, month.leap_days), month.name
    else:
        limits.within(found.year, -limits.NUMBER, limits.NUMBER, "the year")
        most = month_lengths(calendar, found.year)[found.month]
        name = say_month(calendar, Date(found.year, found.month, 1))
    if not 1 <= found.day <= most:
        raise Refusal(f"there is no date {quoted(given)}: {name} has {plural(most, 'day')}")
    return found


def split_time(given: str) -> tuple[str, int]:
    """The date's text, and the time of day that follows it, in seconds: 0 if there is none."""
    match = re.fullmatch(_TIME, text := " ".join(given[: 4 * limits.NAME].split()))
    if not match:
        return text, 0
    if match["clock"]:
        parts = zip(match["clock"].split(":"), (HOUR, MINUTE, 1), strict=False)
        time = sum(int(part) * unit for part, unit in parts)
    elif match["half"]:
        hour = int(match["hour"]) % 12 + 12 * (match["half"].lower() == "p")
        time = hour * HOUR + int(match["minute"] or 0) * MINUTE
    else:
        time = 12 * HOUR * (match["word"].lower() == "noon")
    return match["date"].rstrip(", "), time


def parse_moment(calendar: Calendar, given: str, now: int) -> int:
    """The clock time of a typed date. A time alone, or a date with no year, is the next such, maybe today."""
    (text, time), today = split_time(given), now // DAY * DAY
    if given.strip() and not text:
        return today + time + DAY * (today + time <= now)
    if match := re.fullmatch(r"(?i)(?:day\s*)?([1-9][0-9]{0,5})", text):
        return (int(match[1]) - 1) * DAY + time
    if not calendar.months:
        raise Refusal(f'cannot read the date {quoted(given)}; write it like "Day 10" or "Day 10, 18:00"')
    year, month, day, weekday = read_date(calendar, text, now)
    if year is None:
        at = next(occurrences(calendar, month, day, now))
    else:
        at = seconds_of(calendar, Date(year, month, day))
    if weekday is not None and weekday != weekday_of(calendar, date := date_of(calendar, at)):
        raise Refusal(f"{say_date(calendar, date)} is no {calendar.weekdays[weekday]}; leave the weekday out")
    return at + time


def coming_date(calendar: Calendar, text: str, now: int) -> int:
    """The time on the clock of a typed date, which must be still to come."""
    at, say = parse_moment(calendar, text, now), calendar.say
    if at <= now:
        raise Refusal(f"{say(at)} is not still to come; give a date after {say(now)}")
    return at
