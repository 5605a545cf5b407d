"""The log for a screen, where the latest news is at the top."""

from collections.abc import Iterable
from itertools import groupby, islice, takewhile

from msgspec.structs import replace

from voidsail.model.event import Event
from voidsail.text.dates import Calendar
from voidsail.views.log.lines import Line, folded_lines

_EVENTS = 400


def newest_first(latest: Iterable[tuple[int, Event]], calendar: Calendar, most: int) -> list[Line]:
    """At most `most` lines, newest first. The events of one command in one second keep their order."""
    lines: list[Line] = []
    for _, entries in groupby(latest, key=lambda entry: entry[0]):  # by revision: one for each command
        batch = list(folded_lines(reversed([event for _, event in entries]), calendar))[len(lines) - most :]
        batch.sort(key=lambda line: -line.seconds)
        lines += [replace(line, opens=not at) for at, line in enumerate(batch)]
        if len(lines) == most:
            break
    return lines


def caused_by(revision: int, latest: Iterable[tuple[int, Event]]) -> Iterable[tuple[int, Event]]:
    """The events that this revision added, up to a limit. `latest` is the log, newest first."""
    return islice(takewhile(lambda entry: entry[0] == revision, latest), _EVENTS)
