"""Listening, and stopping at once."""

import asyncio
import gc
import socket
import sys
import threading
import webbrowser
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Self

import uvicorn
from starlette.types import ASGIApp

from voidsail.errors import Refusal
from voidsail.store.file import CampaignFile
from voidsail.text.message import message
from voidsail.web.access import network
from voidsail.web.access.seats import Keyring
from voidsail.web.app import application
from voidsail.web.table import Home, Table

PORT = 8643
EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"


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
        for other in {LOOPBACK, EVERYWHERE} - {host}:
            _bound_socket(other, listener.getsockname()[1]).close()
        listener.listen()
    except OSError:
        listener.close()
        raise
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen(host: str, port: int | None, *, fixed: bool) -> socket.socket:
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

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' usual loop stops listening for good if a phone hangs up while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def main_loop(self) -> None:
        await asyncio.wrap_future(self.told)

    async def also_serve(self, listener: socket.socket) -> None:
        earlier = self.servers
        await self.startup([listener])
        self.servers += earlier


def local_origin(port: int) -> str:
    return f"http://{LOOPBACK}:{port}"


class Listener:
    """A web server. The port is held from the start, but requests are answered only in a `with` block."""

    def __init__(self, listening: socket.socket) -> None:
        self.socket = listening
        self.port: int = listening.getsockname()[1]
        self._stopped = threading.Event()
        self._fault: Exception | None = None

    def prepare(self, app: ASGIApp) -> None:
        config = uvicorn.Config(
            app,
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
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def _serve(self) -> None:
        try:
            self._uvicorn.run([self.socket])
        except Exception as error:
            self._fault = error
            self.socket.close()
            self._stopped.set()

    @property
    def own_link(self) -> str:
        """The game master's link, for a browser on this computer."""
        return f"{local_origin(self.port)}/"

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._uvicorn.should_exit = self._uvicorn.force_exit = True
        with suppress(InvalidStateError):
            self._uvicorn.told.set_result(None)
        self._stopped.set()

    def wait(self, seconds: float) -> None:
        """Give the server this long to finish, once it has been told to stop."""
        self._thread.join(seconds)

    def run(self, *, link: str | None) -> None:
        """Serve until Ctrl-C, or `stop`. The browser is opened on `link`."""
        # A short command seldom collects garbage. A table that did the same would stall for 250 ms each time.
        gc.freeze()
        gc.set_threshold(5_000)
        with suppress(KeyboardInterrupt), self:
            if link:
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            # Windows heeds Ctrl-C only between waits.
            while self._thread.is_alive() and not self._stopped.is_set():
                self._stopped.wait(1)
        with suppress(KeyboardInterrupt):
            self.wait(0.3)
        if self._fault:
            raise Refusal(f"the web server failed: {self._fault!r}") from self._fault


class Server(Listener):
    """One campaign's table.

    `url` is that of a tunnel or proxy, and `address` the IP address to put in links. `renew` makes new links,
    so that all the old ones stop working.
    """

    def __init__(
        self,
        file: CampaignFile | None,
        port: int | None = None,
        *,
        lan: bool = False,
        renew: bool = False,
        url: str | None = None,
        address: str | None = None,
        home: Home | None = None,
    ) -> None:
        proxy, address = url and network.read_origin(url), address and network.read_address(address)
        self.table = Table(file, Keyring() if lan or proxy else None, proxy, home)
        self.table.snapshot()  # a file that is not a campaign is refused here
        super().__init__(listen(EVERYWHERE if lan else LOOPBACK, port, fixed=bool(proxy)))
        if renew:  # only now, so that a table that fails to open leaves the old links working
            self.table.keyring = Keyring(renew=True)
        found = network.lan_addresses() if lan else []
        if address:
            found = [next((own for own in found if own.ip == address), network.Address(address, "")), *found]
        self._publish(found, self.port)
        # For `_let_phones_in`. As in `listen`, 0 is any free port, and None the first free one from `PORT`.
        self.phones_port = 0 if port == 0 else None
        self.table.let_phones_in = self._let_phones_in
        self.prepare(application(self.table))

    def _publish(self, found: list[network.Address], port: int) -> None:
        """Say where the links lead."""
        self.table.addresses, self.table.port = list(dict.fromkeys(found)), port
        self.table.origin = self.table.proxy or f"http://{found[0].ip if found else LOOPBACK}:{port}"

    async def _let_phones_in(self) -> None:
        """Listen on the network too, on a second port, so that the game master's open pages carry on."""
        if self.table.keyring:
            return
        if not (found := network.lan_addresses()):
            raise Refusal("this computer is on no network; join the Wi-Fi that the phones use, and try again")
        keyring = Keyring()
        listener = listen(EVERYWHERE, self.phones_port, fixed=False)
        self.table.require_links(keyring, (LOOPBACK, self.port))
        self._publish(found, listener.getsockname()[1])
        await self._uvicorn.also_serve(listener)

    @property
    def own_link(self) -> str:
        if self.table.own_door:
            return super().own_link
        return self.table.link(self.table.seats(None)[0], self.table.proxy or local_origin(self.port))

    def stop(self) -> None:
        self.table.closing = True
        super().stop()
