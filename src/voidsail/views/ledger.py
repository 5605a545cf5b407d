"""The log for a screen, where the latest news is at the top."""

from collections.abc import Iterable
from itertools import groupby

from voidsail.model.event import Event
from voidsail.views.log import Line, folded


def ledger(latest: Iterable[tuple[int, Event]], most: int) -> list[Line]:
    """From events with their revisions, newest first. What one command did in one second stays in order."""
    lines: list[Line] = []
    for _, entries in groupby(latest, key=lambda entry: entry[0]):
        own = list(folded(reversed([event for _, event in entries])))[len(lines) - most :]
        lines += sorted(own, key=lambda line: -line.seconds)
        if len(lines) == most:
            break
    return lines
