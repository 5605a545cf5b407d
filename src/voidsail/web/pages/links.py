"""The table: each seat's link, and the campaign's files."""

import segno
from starlette.requests import Request
from starlette.responses import Response

from voidsail.web.pages import screen
from voidsail.web.visit import master


def _code(link: str) -> str:
    drawn: str = segno.make(link, error="m").svg_inline(
        omitsize=True, dark="#0a101d", border=4, svgclass="qr"
    )
    return drawn


def show(request: Request) -> Response:
    visit = master(request)
    table, creatures = visit.table, visit.now.state.creatures
    links = [
        {
            "name": creatures[seat.creature].name if seat.creature else "Onlookers",
            "base": seat.base,
            "link": table.link(seat),
            "code": _code(table.link(seat)) if table.lan else None,
        }
        for seat in table.seats(visit.now)[1:]
    ]
    return screen(visit, "table", links=links, lan=table.lan)
