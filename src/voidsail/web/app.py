"""Every address that the table answers."""

import mimetypes
from collections.abc import Callable
from functools import wraps

from starlette.applications import Starlette
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from voidsail import limits
from voidsail.catalogue import lookup
from voidsail.web import api, downloads, receipts
from voidsail.web.access.guard import Guard
from voidsail.web.failures import failure
from voidsail.web.html import assets
from voidsail.web.live import FileWatcher
from voidsail.web.pages import (
    abilities,
    battle,
    bridge,
    calendar,
    character,
    chart,
    check,
    crew,
    editor,
    ledger,
    log,
    odds,
    pictures,
    player,
    port,
    story,
)
from voidsail.web.pages.setup import commands, forms, links, rules, welcome
from voidsail.web.table import Table
from voidsail.web.visit import master_visit, visit_of


def _home(request: Request) -> Response:
    visit, given = visit_of(request), request.query_params
    if visit.seat.role != "master":
        return HTMLResponse(player.show(visit, given))
    return HTMLResponse(bridge.show(visit, given) if visit.found else welcome.show(visit))


def _page(path: str, draw: Callable[..., str]) -> Route:
    """The route of a page that only the game master may see."""

    @wraps(draw)
    def endpoint(request: Request) -> Response:
        return HTMLResponse(draw(master_visit(request), request.query_params, **request.path_params))

    return Route(path, endpoint)


class _PictureId(StringConvertor):
    """Whatever follows `/api/picture/` is a picture's id, unless it is the name of a command."""

    regex = f"(?!(?:{'|'.join(words.split()[1] for words in lookup.under('picture'))})/?$)[^/]+"


_UPLOAD = limits.FILE_BYTES + limits.FORM_BYTES

register_url_convertor("picture", _PictureId())

ROUTES = [
    Route("/", _home),
    _page("/chart", chart.show),
    _page("/character", character.show),
    _page("/check", check.show),
    _page("/crew", crew.show),
    _page("/abilities", abilities.show),
    _page("/sheet", crew.sheet),
    _page("/port", port.show),
    _page("/ledger", ledger.show),
    _page("/battle", battle.show),
    _page("/odds", odds.show),
    _page("/rules", rules.show),
    _page("/log", log.show),
    _page("/story", story.show),
    _page("/pictures", pictures.show),
    _page("/scene", editor.scene),
    _page("/step", editor.step),
    _page("/ruling", editor.ruling),
    Route("/card", editor.card, methods=["POST"], max_body_size=limits.SMALL_FILE_BYTES),
    _page("/calendar", calendar.show),
    _page("/table", links.show),
    Route("/table/phones", links.let_phones_join, methods=["POST"], max_body_size=limits.FORM_BYTES),
    Route("/table/withdraw", links.withdraw, methods=["POST"], max_body_size=limits.FORM_BYTES),
    _page("/form/{words:path}", forms.show),
    _page("/commands", commands.index),
    _page("/command/{words:path}", commands.form),
    Route("/command/{words:path}", commands.run, methods=["POST"], max_body_size=_UPLOAD),
    # An export has no limit on its size, since it is read as a stream.
    Route("/start/restore", welcome.restore, methods=["POST"]),
    Route("/start/{how}", welcome.start, methods=["POST"], max_body_size=_UPLOAD),
    Route("/backup", downloads.backup),
    Route("/receipt", receipts.show),
    Route("/api/", api.index),
    Route("/api/events", api.events),
    Route("/api/revision", api.revision),
    Route("/api/player", api.player),
    Route("/api/player/roll", api.player_roll, methods=["POST"], max_body_size=limits.FORM_BYTES),
    Route("/api/player/order", api.player_order, methods=["POST"], max_body_size=limits.FORM_BYTES),
    Route("/api/picture/{id:picture}", downloads.picture),
    Route("/api/{words:path}", api.command, methods=["GET", "POST"], max_body_size=_UPLOAD),
]


# Windows can be set to call a script plain text, and a browser would then refuse to run it.
for ending, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(kind, ending)


def guarded(routes: list[Route], table: Table | None, *within: Middleware) -> Starlette:
    """The routes and the static files, behind the guard of a table or else of the shelf."""
    return Starlette(
        routes=[*routes, Mount(assets.ADDRESS, StaticFiles(directory=assets.FOLDER))],
        middleware=[Middleware(Guard, table=table), *within],
        exception_handlers={HTTPException: failure},
    )


def application(table: Table) -> Starlette:
    app = guarded(ROUTES, table, Middleware(receipts.KeepReceipts))
    # A redirect would lose the key that the guard has taken off the path.
    app.router.redirect_slashes = False
    app.state.lookout = FileWatcher(table)
    app.state.receipts = receipts.Receipts()
    return app
