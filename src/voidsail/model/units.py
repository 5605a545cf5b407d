"""Durations, distances and numbers, as people write them and as they read them."""

import re
from decimal import ROUND_CEILING, Decimal

from voidsail import limits
from voidsail.errors import Refusal, quoted

ROUND = 6
MINUTE = 60
HOUR = 3_600
DAY = 86_400
WEEK = 7 * DAY
MONTH = 28 * DAY
MILLION = 1_000_000

_SECONDS = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds",
        ROUND: "r round rounds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk wks week weeks",
        MONTH: "mo month months",
    }.items()
    for name in names.split()
}
_SCALES = {"": 1, "k": 1_000, "thousand": 1_000, "m": MILLION, "million": MILLION}
_SCALES |= dict.fromkeys(("b", "bn", "billion"), 1_000 * MILLION)
_NUMBER = r"[1-9][0-9]{0,2}(?:[, _\u00a0\u202f][0-9]{3})+(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?|\.[0-9]+"
_PART = rf"({_NUMBER})\s*([a-z]+)[\s,]*(?:and\s+)?"
_MILES = rf"({_NUMBER})\s*({'|'.join(_SCALES)})\s*(?:miles?|mi)?"


def _number(text: str) -> Decimal:
    return Decimal(re.sub(r"[^0-9.]", "", text))


def parse_duration(text: str, most_days: int = limits.DAYS) -> int:
    """Whole seconds, rounded up, from `90s`, `3 rounds`, `2d12h` or `1.5 days`."""
    rest = text.strip().lower()
    total, at = Decimal(0), 0
    while at < len(rest) or not at:
        match = re.compile(_PART).match(rest, at) if len(rest) <= limits.NAME else None
        if not match or match[2] not in _SECONDS:
            raise Refusal(
                f"cannot read the duration {quoted(text)}; "
                "give a number and its unit, as in 90s, 3 rounds, 10m, 8h, 2d12h, 3w or 2 months"
            )
        total += _number(match[1]) * _SECONDS[match[2]]
        at = match.end()
    if total > most_days * DAY:
        raise Refusal(f"{quoted(text)} is too long; the limit is {most_days:,} days")
    return int(total.to_integral_value(ROUND_CEILING))


def parse_date(text: str) -> int:
    """A time on the clock, from `Day 10` or `day 10, 18:00`."""
    match = re.fullmatch(
        r"(?:day\s*)?([1-9][0-9]{0,5})(?:,?\s+([01]?[0-9]|2[0-3]):([0-5][0-9]))?", text.strip().lower()
    )
    if not match:
        raise Refusal(f'cannot read the date {quoted(text)}; write it like "Day 10" or "Day 10, 18:00"')
    return (int(match[1]) - 1) * DAY + int(match[2] or 0) * HOUR + int(match[3] or 0) * MINUTE


def parse_miles(text: str) -> int:
    """Miles, from `150M`, `150 million` or `150,000,000`."""
    match = re.fullmatch(_MILES, text.strip().lower()) if len(text) <= limits.NAME else None
    if not match:
        raise Refusal(f"cannot read the distance {quoted(text)}; write it like 150M or 150,000,000 (miles)")
    miles = round(_number(match[1]) * _SCALES[match[2]])
    limits.within(miles, 0, limits.MILES, "a distance in miles")
    return miles


def parse_whole(text: str) -> int:
    """A whole number, from `12`, `+3`, `−1` or `1,200`."""
    match = re.fullmatch(rf"([+\-−]?)({_NUMBER})", text.strip()) if len(text) <= limits.NAME else None
    if not match or _number(match[2]) != int(_number(match[2])):
        raise Refusal(f"{quoted(text)} is not a whole number")
    return int(_number(match[2])) * (1 if match[1] in "+" else -1)


def plural(count: float, noun: str, many: str = "") -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def say_duration(seconds: int) -> str:
    """The two largest units: `12 days 3 h`, `2 min 6 s`."""
    days, rest = divmod(seconds, DAY)
    parts = [(days, "day" if days == 1 else "days"), (rest // HOUR, "h"), (rest % HOUR // MINUTE, "min")]
    parts.append((rest % MINUTE, "s"))
    first = next((index for index, (count, _) in enumerate(parts) if count), 3)
    return " ".join(f"{count:,} {unit}" for count, unit in parts[first : first + 2] if count) or "0 s"


def write_duration(seconds: int) -> str:
    """Exactly, in the form that `parse_duration` reads: `2d12h`."""
    text = ""
    for unit, size in (("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1)):
        count, seconds = divmod(seconds, size)
        text += f"{count}{unit}" if count else ""
    return text or "0s"


def say_date(seconds: int) -> str:
    """`Day 3, 06:00`, with the seconds only if there are any."""
    day, rest = divmod(seconds, DAY)
    clock = f"{rest // HOUR:02}:{rest % HOUR // MINUTE:02}"
    return f"Day {day + 1}, {clock}" + (f":{rest % MINUTE:02}" if rest % MINUTE else "")


def say_miles(miles: float) -> str:
    if miles < MILLION:
        return plural(round(miles), "mile")
    return f"{miles / MILLION:,.1f}".removesuffix(".0") + " million miles"


def percent(chance: float) -> str:
    """A long shot never reads as 0%, nor a near certainty as 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}".replace(".0%", "%")
