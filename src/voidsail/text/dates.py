"""Moments on the clock, as people write them and as they read them."""

from msgspec import Struct

from voidsail.text.durations import DAY, HOUR, MINUTE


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
    """Its `month` is an index."""

    name: str
    month: int
    day: int


class Calendar(_Part, frozen=True):
    """How a campaign writes and reads its dates. With no `months`, it only counts days.

    A leap year comes `every` so many years counted from `leap_from`, or by the Gregorian rule. In a
    `numbered` calendar, what the sums call a year is a month. Days are numbered from the first of year 0,
    which has the weekday `first_weekday`; the clock starts on the day `start`.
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
        # Most campaigns only count days, and need not load the sums.
        from voidsail.text.reckoning import date_of, say_date

        return say_date(self, date_of(self, seconds))

    def say(self, seconds: int) -> str:
        return f"{self.say_day(seconds)}, {say_time(seconds)}"

    def parse(self, text: str, now: int = 0) -> int:
        """A time on the clock. A date with no year is today's, or the next such."""
        from voidsail.text.typed_dates import parse_moment

        return parse_moment(self, text, now)
