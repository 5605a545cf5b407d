"""Moments on the clock, as people write them and as they read them."""

import re

from msgspec import Struct

from voidsail.errors import Refusal, quoted
from voidsail.text.durations import DAY, HOUR, MINUTE


def say_time(seconds: int) -> str:
    """`06:00`, with the seconds only if there are any."""
    rest = seconds % DAY
    return f"{rest // HOUR:02}:{rest % HOUR // MINUTE:02}" + (f":{rest % MINUTE:02}" if rest % MINUTE else "")


class Calendar(Struct, frozen=True):
    """How a campaign writes and reads its dates."""

    def say_day(self, seconds: int) -> str:
        return f"Day {seconds // DAY + 1}"

    def say(self, seconds: int) -> str:
        return f"{self.say_day(seconds)}, {say_time(seconds)}"

    def parse(self, text: str) -> int:
        """A time on the clock, from `Day 10` or `day 10, 18:00`."""
        match = re.fullmatch(
            r"(?:day\s*)?([1-9][0-9]{0,5})(?:,?\s+([01]?[0-9]|2[0-3]):([0-5][0-9]))?", text.strip().lower()
        )
        if not match:
            raise Refusal(f'cannot read the date {quoted(text)}; write it like "Day 10" or "Day 10, 18:00"')
        return (int(match[1]) - 1) * DAY + int(match[2] or 0) * HOUR + int(match[3] or 0) * MINUTE
