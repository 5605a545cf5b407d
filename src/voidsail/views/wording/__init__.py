"""The words for each kind of event. Each module here has a `PHRASES` table."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from string import Formatter
from typing import Any

from msgspec import Struct

from voidsail.text.dates import say_date
from voidsail.text.distances import say_miles
from voidsail.text.durations import say_duration

Facts = Mapping[str, Any]


class Phrase(Struct, frozen=True):
    """A template over an event's facts and `{who}`, or a function that picks one.

    `{seconds:duration}`, `{at:date}` and `{miles:miles}` put a number into words. Players never see an
    event unless its phrase is `public`. `tally` is what to call several of a routine event.
    """

    say: str | Callable[[Facts], str]
    public: bool = False
    tally: str = ""


def told(say: str | Callable[[Facts], str], tally: str = "") -> Phrase:
    """A phrase that players may see, when the event is about their party."""
    return Phrase(say, True, tally)


class _Speaker(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        units: dict[str, Callable[[Any], str]] = {
            "duration": say_duration,
            "date": say_date,
            "miles": say_miles,
        }
        return units[format_spec](value) if format_spec in units else format(value, format_spec)


def speak(phrase: Phrase, facts: Facts) -> str:
    return _Speaker().vformat(phrase.say if isinstance(phrase.say, str) else phrase.say(facts), (), facts)


@cache
def phrases() -> dict[str, Phrase]:
    found: dict[str, Phrase] = {}
    for file in sorted(os.listdir(__path__[0])):
        if file.endswith(".py") and not file.startswith("_"):
            own = import_module(f"{__name__}.{file[:-3]}").PHRASES
            assert not own.keys() & found.keys(), own.keys() & found.keys()
            found |= own
    return found
