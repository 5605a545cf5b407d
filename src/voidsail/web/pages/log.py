"""The log, and the commands that made it."""

from itertools import islice

from starlette.requests import Request
from starlette.responses import Response

from voidsail import limits
from voidsail.model.event import Event
from voidsail.model.names import fold
from voidsail.model.units import parse_whole
from voidsail.store import history
from voidsail.views.log import folded, line
from voidsail.web.pages import screen
from voidsail.web.visit import Visit, master

_PAGE = 200


def latest(visit: Visit, count: int) -> list[Event]:
    """Oldest first."""
    with visit.table.context().file.transaction() as db:
        return [event for _, event in islice(history.log(db), count)][::-1]


def show(request: Request) -> Response:
    visit, given = master(request), request.query_params
    count, wanted = parse_whole(given.get("last", str(_PAGE))), given.get("q", "")
    limits.within(count, 1, limits.EVENTS, "the number of events")
    events = latest(visit, limits.EVENTS if wanted else count)
    lines = list(map(line, events) if wanted or "all" in given else folded(events))
    if wanted:
        lines = [one for one in lines if fold(wanted) in fold(f"{one.text} {one.rule}")][-count:]
    more = len(lines if wanted else events) == count and count < limits.EVENTS
    return screen(
        visit,
        "log",
        lines=lines,
        wanted=wanted,
        every="all" in given,
        more=min(limits.EVENTS, count * 5) if more else None,
        history=visit.ask("history", last=12),
    )
