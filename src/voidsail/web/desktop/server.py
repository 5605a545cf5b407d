"""The shelf's server, which only this computer can reach."""

import sqlite3

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from voidsail.web.access.guard import Guard
from voidsail.web.desktop.pages import Pages
from voidsail.web.desktop.shelf import Shelf
from voidsail.web.desktop.tables import Tables
from voidsail.web.failures import failure
from voidsail.web.html import assets
from voidsail.web.server import LOOPBACK, Listener, listen


class ShelfServer(Listener):
    """`lock` marks the folder's shelf as running, and is let go when it stops."""

    def __init__(self, shelf: Shelf, port: int, lock: sqlite3.Connection) -> None:
        super().__init__(listen(LOOPBACK, port, fixed=True))
        self.tables, self._lock = Tables(shelf, self.own_link), lock
        routes = [
            *Pages(shelf, self.tables).routes(),
            Route("/quit", self._quit, methods=["POST"]),
            Mount(assets.ADDRESS, StaticFiles(directory=assets.FOLDER)),
        ]
        guard = Middleware(Guard, table=None)
        self.prepare(
            Starlette(routes=routes, middleware=[guard], exception_handlers={HTTPException: failure})
        )

    def _quit(self, request: Request) -> Response:
        return JSONResponse({}, background=BackgroundTask(self.stop))

    def stop(self) -> None:
        self.tables.close()
        self._lock.close()
        super().stop()
