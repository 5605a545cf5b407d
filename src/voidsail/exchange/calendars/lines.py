"""A calendar's months and holidays as lines of text, which is how a form has them."""

import re
from collections.abc import Iterator
from typing import Any

from voidsail.errors import Refusal, quoted
from voidsail.text.dates import Calendar, Month

_DAYS = re.compile(r"(?<![^\s,:])(\d{1,9})(?: ?/ ?(\d{1,9}))?(?: days?)?(,? festival)?\.?$", re.IGNORECASE)


def _lines(text: str) -> Iterator[str]:
    """A semicolon ends a line too, for the terminal."""
    return (" ".join(line.split()) for line in re.split(r"[\n;]", text) if line.strip())


def read_months(text: str) -> list[dict[str, Any]]:
    """The months as the tables of a TOML file."""
    months = []
    for line in _lines(text):
        found = _DAYS.search(line)
        if not (found and (name := line[: found.start()].rstrip(" ,:"))):
            raise Refusal(f"cannot read {quoted(line)}; give a month's name and then its days, as in Thaw 30")
        days, leap_days = int(found[1]), int(found[2] or found[1])
        months.append({"name": name, "days": days, "leap_days": leap_days, "festival": bool(found[3])})
    return months


def read_holidays(text: str) -> list[dict[str, str]]:
    """The holidays as the tables of a TOML file."""
    holidays = []
    for line in _lines(text):
        name, _, date = line.rpartition(":")
        if not name:
            raise Refusal(f"cannot read {quoted(line)}; write a holiday as in Lamp Night: 12 Thaw")
        holidays.append({"name": name.strip(), "date": date.strip()})
    return holidays


def _write_month(month: Month) -> str:
    days = month.days if month.days == month.leap_days else f"{month.days}/{month.leap_days}"
    return f"{month.name} {days}{' festival' if month.festival else ''}"


def write_months(calendar: Calendar) -> str:
    return "\n".join(map(_write_month, calendar.months))


def write_holidays(calendar: Calendar) -> str:
    return "\n".join(f"{day.name}: {day.day} {calendar.months[day.month].name}" for day in calendar.holidays)


def write_leap(calendar: Calendar) -> str:
    return "gregorian" if calendar.gregorian else str(calendar.every or "")


def fits_in_lines(calendar: Calendar) -> bool:
    """Whether a form can hold all of this calendar. One from a file may have more to it."""
    plain = all(month.weekly != month.festival for month in calendar.months)
    names = [part.name for part in calendar.months] + [day.name for day in calendar.holidays]
    unusual = calendar.numbered or calendar.prefix or calendar.leap_from or ";" in "".join(names)
    return bool(calendar.months) and plain and not unusual and "," not in "".join(calendar.weekdays)
