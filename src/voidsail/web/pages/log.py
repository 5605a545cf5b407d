"""The log, and the commands that made it."""

from itertools import islice

from voidsail import limits
from voidsail.text.names import fold
from voidsail.text.numbers import parse_whole
from voidsail.views.log.events import ROUTINE
from voidsail.views.log.lines import Line, line
from voidsail.views.log.screen import newest_first
from voidsail.views.offers.records import for_history
from voidsail.web.html.wording import WORKINGS
from voidsail.web.pages import Given, screen
from voidsail.web.pages.shortlist import shortlist
from voidsail.web.visit import Visit

_PAGE = 100
_CHECKPOINTS = 12
_EVENTS_A_LINE = 200  # a routine line stands for many events, but reading must stop somewhere


def latest(visit: Visit, lines: int) -> list[Line]:
    with visit.log() as log:
        events = islice(log, lines * _EVENTS_A_LINE)
        wanted = events if WORKINGS.get() else (entry for entry in events if not entry[1].attention & ROUTINE)
        return newest_first(wanted, visit.now.state.calendar, lines)


def _matching(visit: Visit, wanted: list[str], lines: int, *, routine: bool) -> list[Line]:
    """The log's lines that hold all of the wanted words, in any order."""
    with visit.log() as log:
        events = (event for _, event in log if routine or not event.attention & ROUTINE)
        every = (line(event, visit.now.state.calendar) for event in events)
        texts = ((shown, fold(f"{shown.text} {shown.rule} {shown.by or ''}")) for shown in every)
        return list(islice((shown for shown, text in texts if all(word in text for word in wanted)), lines))


def show(visit: Visit, given: Given) -> str:
    count, wanted = parse_whole(given.get("last", str(_PAGE))), given.get("q", "")
    limits.within(count, 1, limits.EVENTS, "the number of lines")
    if wanted or "all" in given:
        lines = _matching(visit, fold(wanted).split(), count, routine="all" in given)
    else:
        lines = latest(visit, count)
    more = len(lines) == count < limits.EVENTS
    history = visit.ask("history", last=12)
    checkpoints = shortlist(given, "checkpoints", [*reversed(history["checkpoints"])], _CHECKPOINTS)
    return screen(
        visit,
        "story/log",
        for_history(history, checkpoints.shown),
        lines=lines,
        wanted=wanted,
        every="all" in given,
        more=min(limits.EVENTS, count * 5) if more else None,
        history=history,
        checkpoints=checkpoints,
    )
