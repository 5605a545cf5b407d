"""Distances, as people write them and as they read them."""

import re

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.text.numbers import NUMBER, decimal, plural

MILLION = 1_000_000


_SCALES = {"": 1, "k": 1_000, "thousand": 1_000, "m": MILLION, "million": MILLION}
_SCALES |= dict.fromkeys(("b", "bn", "billion"), 1_000 * MILLION)


_MILES = rf"({NUMBER})\s*({'|'.join(_SCALES)})\s*(?:miles?|mi)?"


def parse_miles(text: str) -> int:
    """Miles, from `150M`, `150 million` or `150,000,000`."""
    match = re.fullmatch(_MILES, text.strip().lower()) if len(text) <= limits.NAME else None
    if not match:
        raise Refusal(f"cannot read the distance {quoted(text)}; write it like 150M or 150,000,000 (miles)")
    miles = round(decimal(match[1]) * _SCALES[match[2]])
    limits.within(miles, 0, limits.MILES, "a distance in miles")
    return miles


def say_miles(miles: float) -> str:
    if miles < MILLION:
        return plural(round(miles), "mile")
    return f"{miles / MILLION:,.1f}".removesuffix(".0") + " million miles"
