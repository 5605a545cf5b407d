"""Choosing a calendar."""

import re
from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from voidsail import limits
from voidsail.campaign.query import Prepared
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.commands.story.calendar import SystemFlag, UseCalendar
from voidsail.errors import Refusal
from voidsail.exchange.calendars.checking import CalendarFile
from voidsail.exchange.calendars.lines import read_holidays, read_months
from voidsail.exchange.calendars.simple import read_simple
from voidsail.exchange.calendars.toml import on_date, read_toml
from voidsail.exchange.tree import parse_json
from voidsail.model.files.file import File
from voidsail.model.state import State
from voidsail.rulesets import files, mixing
from voidsail.rulesets.tables import prefix_refusals
from voidsail.text.dates import Calendar, Date, day_number
from voidsail.text.durations import DAY
from voidsail.text.message import message
from voidsail.world.world import World

KINDS = ("standard", "gregorian")
Today = Annotated[str | None, Arg("Today's date in it. Put a weekday first to set that too.")]


class SetCalendar(Prepared, frozen=True):
    """Write and read dates by a calendar. No time passes, and the time of day stays the same."""

    words = "calendar set"
    example = 'calendar set gregorian --today "3 May 1720"'

    file: Annotated[
        File | None,
        Arg(
            "A TOML file, Simple Calendar's JSON, standard or gregorian. With none, only the date changes.",
            positional=True,
            choices=KINDS,
            range=(0, limits.FILE_BYTES),
        ),
    ] = None
    today: Today = None
    system: SystemFlag = None

    def _read(self, file: File) -> CalendarFile:

        name = file.name
        if name in KINDS and not file.data:
            return read_toml(files.shared_file(f"calendars/{name}"), name)
        text, stem = file.text(), name.rpartition(".")[0] or name
        if name.lower().endswith(".json") or text.lstrip().startswith("{"):
            with prefix_refusals(name):
                return read_simple(parse_json(text), stem)
        top = mixing.parse_toml(file.text(limits.SMALL_FILE_BYTES), name)
        with prefix_refusals(name):
            return read_toml(top, stem)

    def prepare(self, state: State) -> Command:
        if self.file is not None:
            return _use(self._read(self.file), state, self.today, self.system)
        old = _in_use(state, self.system)
        if self.today is None or not (old and old.months):
            raise Refusal(message("give a calendar: a file, standard or gregorian"))
        return UseCalendar(_with_today(old, self.today, state.seconds // DAY), self.system)


class MakeCalendar(Prepared, frozen=True):
    """Make a calendar of your own, and write and read dates by it. No time passes.

    Months and holidays go one to a line, or have semicolons between.
    """

    words = "calendar make"
    example = 'calendar make Tides --months "Thaw 30; Highsun 31; Lamp Night 1 festival" --today "3 Thaw 412"'

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    months: Annotated[
        str,
        Arg("Each with its days: Thaw 30, Thaw 28/29 if it leaps, or Yule 1 festival.", kind="long"),
    ]
    weekdays: Annotated[str, Arg("The weekdays, with commas between.", kind="long")] = ""
    holidays: Annotated[str, Arg("Each holiday and its date, as in Lamp Night: 12 Thaw.", kind="long")] = ""
    era: Annotated[str, Arg("What is written after the year.")] = ""
    leap: Annotated[str, Arg("The years from one leap year to the next, or gregorian.")] = "none"
    today: Today = None
    system: SystemFlag = None

    def prepare(self, state: State) -> Command:
        months = read_months(self.months)
        leaping = [month["name"] for month in months if month["days"] != month["leap_days"]]
        if leaping and self.leap == "none":
            raise Refusal(message("{} changes in a leap year, so fill in --leap", leaping[0]))
        table = {
            "name": self.name,
            "month": months,
            "weekdays": [name for name in re.split("[,\n]", self.weekdays) if name.strip()],
            "holiday": read_holidays(self.holidays),
            "era": self.era,
            "leap": self.leap,
        }
        return _use(read_toml(table, self.name), state, self.today, self.system)


def _in_use(state: State, system: str | None) -> Calendar | None:
    return state.calendars.get(finding.system(World(state), system).id) if system else state.calendar


def _use(read: CalendarFile, state: State, today: str | None, system: str | None) -> Command:
    """Put a calendar to use. Today's date is the one given, or else its file's, or the old calendar's."""
    days, old = state.seconds // DAY, _in_use(state, system)
    calendar = started(read, days)
    if today is not None:
        calendar = _with_today(calendar, today, days)
    elif not read.today and old and old.months:
        # Keep today's date when a file is read again, as after adding a holiday.
        with suppress(Refusal):
            calendar = _with_today(calendar, old.say_day(state.seconds), days)
            same = all(getattr(old, key) == getattr(calendar, key) for key in ("months", "weekdays", "start"))
            calendar = replace(calendar, first_weekday=old.first_weekday) if same else calendar
    return UseCalendar(calendar, system, read.left_out)


def _with_today(calendar: Calendar, today: str, days: int) -> Calendar:
    """The calendar, shifted so that the campaign's day number `days` falls on the date `today`."""
    return started(on_date(calendar, today, days * DAY), days)


def started(read: CalendarFile, days: int) -> Calendar:
    """The calendar, shifted so that day `days` is the file's today, or else so that Day 1 begins year 1."""
    if read.today:
        return replace(read.calendar, start=day_number(read.calendar, read.today) - days)
    return replace(read.calendar, start=day_number(read.calendar, Date(1, 0, 1)))
