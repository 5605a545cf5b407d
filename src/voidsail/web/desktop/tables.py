"""The tables that have been opened from the shelf. Each has a port of its own, apart from the shelf's."""

import threading
from pathlib import Path

from voidsail.store.file import CampaignFile
from voidsail.web.desktop.shelf import Shelf
from voidsail.web.server import Server
from voidsail.web.table import Home


class Tables:
    def __init__(self, shelf: Shelf, shelf_link: str) -> None:
        self._home = Home(shelf.folder, shelf_link, shelf.nights.keep, shelf.from_export)
        self._servers: list[Server] = []
        self._lock = threading.Lock()

    def serving(self, path: Path | None) -> Server | None:
        """The campaign's table, if it is open. With no path, the one that waits on its first page."""
        paths = ((server, server.table.named and server.table.named.path) for server in self._servers)
        return next((server for server, served in paths if served == path), None)

    def open(self, path: Path | None) -> str:
        """The game master's link to the campaign's table. With no path, to a first page that makes one."""
        with self._lock:
            if (server := self.serving(path)) is None:
                server = Server(CampaignFile(path) if path else None, 0, home=self._home)
                # The usual port is left for the phones, so that their links work from night to night.
                server.phones_port = None
                self._servers.append(server.__enter__())
        return server.own_link

    def close(self) -> None:
        with self._lock:
            for server in self._servers:
                server.stop()
