"""Listening, and stopping at once."""

import asyncio
import gc
import socket
import sys
import threading
import time
import webbrowser
from concurrent.futures import Future
from contextlib import suppress

import uvicorn

from voidsail.errors import Refusal
from voidsail.store.file import CampaignFile
from voidsail.text.message import message
from voidsail.web.access import network
from voidsail.web.access.seats import Keyring
from voidsail.web.app import application
from voidsail.web.table import Table

PORT = 8643
EVERYWHERE = "0.0.0.0"
_LOOPBACK = "127.0.0.1"


def _bound_socket(host: str, port: int) -> socket.socket:
    bound = socket.socket()
    try:
        # This lets a table reopen at once on its port. On Windows that needs no option, and this one
        # would let it take a port that is in use.
        if sys.platform != "win32":
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind((host, port))
    except OSError:
        bound.close()
        raise
    return bound


def _listen_alone(host: str, port: int) -> socket.socket:
    """Listen on a port that no other table has.

    Windows and macOS let one program have a port on loopback while another has it on every address, so
    the other address is tried too. Windows' SO_EXCLUSIVEADDRUSE would also do, but can keep a table that
    is reopened off its own port while the old connections wind down.
    """
    listener = _bound_socket(host, port)
    try:
        for other in {_LOOPBACK, EVERYWHERE} - {host}:
            _bound_socket(other, listener.getsockname()[1]).close()
        listener.listen()
    except OSError:
        listener.close()
        raise
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _listen(host: str, port: int | None, *, fixed: bool) -> socket.socket:
    """Listen on `port`, or else on the first free one from 8643, so that open pages find the table again.

    A proxy knows of only one port, so with `fixed` no other is tried.
    """
    for tried in range(PORT, PORT + (1 if fixed else 20)) if port is None else [port]:
        try:
            return _listen_alone(host, tried)
        except OSError as error:
            reason = error.strerror
    raise Refusal(message("cannot listen on port {}: {}; choose another with --port", tried, reason))


class _Uvicorn(uvicorn.Server):
    """Uvicorn, but waiting to be told to stop, where its own loop would wake ten times a second to check."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.told: Future[None] = Future()

    async def main_loop(self) -> None:
        await asyncio.wrap_future(self.told)

    async def also_serve(self, listener: socket.socket) -> None:
        earlier = self.servers
        await self.startup([listener])
        self.servers += earlier


class Server:
    """The web server. The port is held from the start, but requests are answered only in a `with` block."""

    def __init__(
        self,
        file: CampaignFile | None,
        port: int | None = None,
        *,
        lan: bool = False,
        renew: bool = False,
        url: str | None = None,
        address: str | None = None,
    ) -> None:
        proxy, address = url and network.read_origin(url), address and network.read_address(address)
        self.table = Table(file, Keyring() if lan or proxy else None, proxy)
        self.table.snapshot()  # a file that is not a campaign is refused here
        self.socket = _listen(EVERYWHERE if lan else _LOOPBACK, port, fixed=bool(proxy))
        if renew:
            self.table.keyring = Keyring(renew=True)
        self.port: int = self.socket.getsockname()[1]
        found = network.lan_addresses() if lan else []
        if address:
            found = [next((a for a in found if a.ip == address), network.Address(address, "")), *found]
        self._publish(found, self.port)
        self._any_port = port == 0
        self.table.let_phones_in = self._let_phones_in
        config = uvicorn.Config(
            application(self.table),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            date_header=False,
        )
        self._uvicorn = _Uvicorn(config)
        # In a daemon thread, no open page or long command can keep the process alive.
        self._thread = threading.Thread(target=self._uvicorn.run, args=([self.socket],), daemon=True)

    def _publish(self, found: list[network.Address], port: int) -> None:
        """Say where the links lead."""
        self.table.addresses, self.table.port = list(dict.fromkeys(found)), port
        self.table.origin = self.table.proxy or f"http://{found[0].ip if found else _LOOPBACK}:{port}"

    async def _let_phones_in(self) -> None:
        """Listen on the network too, on a second port, so that the game master's open pages carry on."""
        if self.table.keyring:
            return
        if not (found := network.lan_addresses()):
            raise Refusal("this computer is on no network; join the Wi-Fi that the phones use, and try again")
        keyring = Keyring()
        listener = _listen(EVERYWHERE, 0 if self._any_port else None, fixed=False)
        self.table.require_links(keyring, (_LOOPBACK, self.port))
        self._publish(found, listener.getsockname()[1])
        await self._uvicorn.also_serve(listener)

    @property
    def own_link(self) -> str:
        """The game master's link, for a browser on this computer."""
        return self.table.link(
            self.table.seats(None)[0], self.table.proxy or f"http://{_LOOPBACK}:{self.port}"
        )

    def __enter__(self) -> "Server":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.table.closing = self._uvicorn.should_exit = self._uvicorn.force_exit = True
        self._uvicorn.told.set_result(None)

    def wait(self, seconds: float) -> None:
        """Give the server this long to finish, once it has been told to stop."""
        self._thread.join(seconds)

    def run(self, *, open_browser: bool) -> None:
        """Serve until Ctrl-C."""
        # A short command seldom collects garbage. A table that did the same would stall for 250 ms each time.
        gc.freeze()
        gc.set_threshold(5_000)
        with suppress(KeyboardInterrupt), self:
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(self.own_link,), daemon=True).start()
            while self._thread.is_alive():
                time.sleep(2)
        with suppress(KeyboardInterrupt):
            self.wait(0.3)
