"""The kinds of value that a rule holds, each with the range that a house rule must keep to."""

from typing import Annotated

from msgspec import Meta, Struct

from voidsail import limits

_LONGEST = limits.DAYS * 86_400

Count = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Factor = Annotated[float, Meta(ge=0, le=1_000)]
Miles = Annotated[int, Meta(ge=1, le=limits.MILES, extra={"written": "miles"})]
# Seconds. A rule file may write them as a duration, such as "8h".
Period = Annotated[int, Meta(ge=1, le=_LONGEST, extra={"written": "duration"})]
Delay = Annotated[int, Meta(ge=0, le=_LONGEST, extra={"written": "duration"})]
DiceText = Annotated[str, Meta(extra={"written": "dice"})]
# A keyword, or the name of another entry. A rule file may write it in any case and spacing.
Word = Annotated[str, Meta(extra={"written": "word"})]


class Rule(Struct, frozen=True):
    """The numbers of one rule. A rule that a variant lacks is None."""
