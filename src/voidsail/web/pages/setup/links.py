"""The table: each seat's link, and the campaign's files."""

from functools import lru_cache

import segno
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from voidsail.errors import Refusal
from voidsail.views.offers.records import for_table
from voidsail.views.page import Text
from voidsail.web import orders
from voidsail.web.access.seats import seat_with_link
from voidsail.web.html.render import render
from voidsail.web.pages import Given, screen
from voidsail.web.receipts import CHANGED
from voidsail.web.visit import Visit, master_visit


@lru_cache(maxsize=64)
def _qr_code(link: str) -> str:
    drawn: str = segno.make(link, error="m").svg_inline(
        omitsize=True, dark="#0a101d", border=4, svgclass="qr"
    )
    return drawn


def seat_links(visit: Visit) -> list[dict[str, str | None]]:
    """Each link but the game master's, with its code once phones can join."""
    table, creatures = visit.table, visit.now.state.creatures
    return [
        {
            "name": creatures[seat.creature].name if seat.creature else "Television and onlookers",
            "base": seat.base,
            "link": table.link(seat),
            "code": _qr_code(table.link(seat)) if table.keyring else None,
        }
        for seat in table.seats(visit.now)[1:]
    ]


def show(visit: Visit, given: Given) -> str:
    table = visit.table
    if (wanted := given.get("address")) in [address.ip for address in table.addresses]:
        table.origin = f"http://{wanted}:{table.port}"
    return screen(
        visit,
        "setup/table",
        for_table(visit.world),
        has_system=bool(visit.now.state.systems),
        links=seat_links(visit),
        keyed=bool(table.keyring),
        addresses=table.addresses,
        origin=table.origin,
    )


async def _done(request: Request, text: str) -> Response:
    await request.app.state.lookout.look()
    page = render("answer.html", blocks=[Text(text)], seat=master_visit(request).seat)
    return HTMLResponse(page, headers=CHANGED)


async def let_phones_join(request: Request) -> Response:
    if (let_in := master_visit(request).table.let_phones_in) is None:
        raise Refusal("this table cannot be opened to the network")
    await let_in()
    return await _done(request, "Phones can join. If the television was open, open it again from this page.")


async def withdraw(request: Request) -> Response:
    visit, values = master_visit(request), await orders.read_values(request)
    if (seat := seat_with_link(str(values.get("base")), visit.table.seats(visit.now)[1:])) is None:
        raise Refusal("that link has been withdrawn already")
    await run_in_threadpool(visit.table.withdraw, seat)
    return await _done(request, "The old link has stopped working. Hand over the new one.")
