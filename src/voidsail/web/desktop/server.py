"""The shelf's server, which only this computer can reach."""

import sqlite3

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from voidsail.web.app import guarded
from voidsail.web.desktop.pages import Pages
from voidsail.web.desktop.shelf import Shelf
from voidsail.web.desktop.tables import Tables
from voidsail.web.server import LOOPBACK, Listener, listen


class ShelfServer(Listener):
    """`lock` marks the folder's shelf as running, and is let go when it stops."""

    def __init__(self, shelf: Shelf, port: int, lock: sqlite3.Connection) -> None:
        super().__init__(listen(LOOPBACK, port, fixed=True))
        self.tables, self._lock = Tables(shelf, self.own_link), lock
        routes = [*Pages(shelf, self.tables).routes(), Route("/quit", self._quit, methods=["POST"])]
        self.prepare(guarded(routes, table=None))

    def _quit(self, request: Request) -> Response:
        return JSONResponse({}, background=BackgroundTask(self.stop))

    def stop(self) -> None:
        self.tables.close()
        self._lock.close()
        super().stop()
