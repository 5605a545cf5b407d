"""Every address that the table answers."""

import mimetypes

from starlette.applications import Starlette
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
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
from voidsail.web.visit import visit_of


def _home(request: Request) -> Response:
    visit = visit_of(request)
    if visit.seat.role != "master":
        return player.show(request)
    return bridge.show(request) if visit.found else welcome.show(request)


class _PictureId(StringConvertor):
    """Whatever follows `/api/picture/` is a picture's id, unless it is the name of a command."""

    regex = f"(?!(?:{'|'.join(words.split()[1] for words in lookup.under('picture'))})/?$)[^/]+"


_UPLOAD = limits.FILE_BYTES + limits.FORM_BYTES

register_url_convertor("picture", _PictureId())

ROUTES = [
    Route("/", _home),
    Route("/chart", chart.show),
    Route("/character", character.show),
    Route("/check", check.show),
    Route("/crew", crew.show),
    Route("/abilities", abilities.show),
    Route("/sheet", crew.sheet),
    Route("/port", port.show),
    Route("/ledger", ledger.show),
    Route("/battle", battle.show),
    Route("/odds", odds.show),
    Route("/rules", rules.show),
    Route("/log", log.show),
    Route("/story", story.show),
    Route("/pictures", pictures.show),
    Route("/scene", editor.scene),
    Route("/step", editor.step),
    Route("/ruling", editor.ruling),
    Route("/card", editor.card, methods=["POST"], max_body_size=limits.SMALL_FILE_BYTES),
    Route("/calendar", calendar.show),
    Route("/table", links.show),
    Route("/table/phones", links.let_phones_join, methods=["POST"], max_body_size=limits.FORM_BYTES),
    Route("/table/withdraw", links.withdraw, methods=["POST"], max_body_size=limits.FORM_BYTES),
    Route("/form/{words:path}", forms.show),
    Route("/commands", commands.index),
    Route("/command/{words:path}", commands.form),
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


def application(table: Table) -> Starlette:
    app = Starlette(
        routes=[*ROUTES, Mount(assets.ADDRESS, StaticFiles(directory=assets.FOLDER))],
        middleware=[Middleware(Guard, table=table), Middleware(receipts.KeepReceipts)],
        exception_handlers={HTTPException: failure},
    )
    # A redirect would lose the key that the guard has taken off the path.
    app.router.redirect_slashes = False
    app.state.lookout = FileWatcher(table)
    app.state.receipts = receipts.Receipts()
    return app
