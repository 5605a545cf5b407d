"""Every address that the table answers."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from voidsail.web import api
from voidsail.web.failures import failure
from voidsail.web.guard import Guard
from voidsail.web.live import Lookout
from voidsail.web.pages import battle, bridge, chart, commands, crew, links, log, odds, player, rules, welcome
from voidsail.web.table import Table
from voidsail.web.visit import visit_of


def _home(request: Request) -> Response:
    visit = visit_of(request)
    if visit.seat.role != "master":
        return player.show(request)
    return bridge.show(request) if visit.found else welcome.show(request)


ROUTES = [
    Route("/", _home),
    Route("/chart", chart.show),
    Route("/crew", crew.show),
    Route("/sheet", crew.sheet),
    Route("/battle", battle.show),
    Route("/odds", odds.show),
    Route("/rules", rules.show),
    Route("/log", log.show),
    Route("/table", links.show),
    Route("/commands", commands.index),
    Route("/command/{words:path}", commands.form),
    Route("/command/{words:path}", commands.run, methods=["POST"]),
    Route("/start/{how}", welcome.start, methods=["POST"]),
    Route("/api/", api.index),
    Route("/api/events", api.events),
    Route("/api/player", api.player),
    Route("/api/player/roll", api.player_roll, methods=["POST"]),
    Route("/api/{words:path}", api.command, methods=["GET", "POST"]),
]


class _Static(StaticFiles):
    """Windows can be set to call a script plain text, and a browser would then refuse to run it."""

    def file_response(self, full_path, *args, **options) -> Response:  # type: ignore[no-untyped-def]
        response = super().file_response(full_path, *args, **options)
        kinds = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
        response.headers["Content-Type"] = f"{kinds[Path(full_path).suffix]}; charset=utf-8"
        return response


def application(table: Table) -> Starlette:
    app = Starlette(
        routes=[*ROUTES, Mount("/static", _Static(directory=Path(__file__).parent / "static"))],
        middleware=[Middleware(Guard, table=table)],
        exception_handlers={HTTPException: failure},
    )
    # A redirect would lose the key that the guard has taken off the path.
    app.router.redirect_slashes = False
    app.state.lookout = Lookout(table)
    return app
