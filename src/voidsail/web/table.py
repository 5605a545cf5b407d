"""The campaign that is being served."""

import threading
import time
from collections.abc import Awaitable, Callable, Hashable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

from msgspec.structs import replace

from voidsail.campaign import disk
from voidsail.campaign.query import Context, Options
from voidsail.errors import Refusal
from voidsail.model.state import State
from voidsail.store.file import CampaignFile, Stamp
from voidsail.store.state import decode_state, read_state
from voidsail.web.access.network import Address
from voidsail.web.access.rate_limit import RateLimit
from voidsail.web.access.seats import Keyring, Seat, seats, true_path

T = TypeVar("T")

# Two writes this close together may leave a file with the same time. Some disks keep it only to 2 s.
_FINE_SECONDS, COARSE_SECONDS = 0.03, 2.5


class Snapshot:
    """One revision of the campaign. What is worked out from it is cached, since every phone asks at once."""

    def __init__(self, revision: int, data: bytes) -> None:
        self.revision = revision
        self.data = data
        self.state: State = decode_state(data)
        self._kept: dict[Hashable, Any] = {}
        self._lock = threading.RLock()

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        # What is ready need not wait for the lock, which is held for as long as a phone's page takes.
        if key not in self._kept:
            with self._lock:
                if key not in self._kept:
                    self._kept[key] = make()
        kept: T = self._kept[key]
        return kept


class Home(NamedTuple):
    """The shelf that a table was opened from.

    `on_revision` is told of each revision that the table reads, and `restore` shelves an export by a title.
    """

    folder: Path
    link: str
    on_revision: Callable[[CampaignFile, Snapshot], None]
    restore: Callable[[str, str, BinaryIO], CampaignFile]


class Table:
    """The served campaign. `named` is its file, which need not exist yet.

    With a `keyring`, every visitor needs a link, except at its `own_door`. `proxy` is the origin of their
    tunnel or proxy, if any.
    """

    def __init__(
        self,
        named: CampaignFile | None,
        keyring: Keyring | None = None,
        proxy: str | None = None,
        home: Home | None = None,
    ) -> None:
        self.named = named and CampaignFile(named.path.absolute())
        self.folder = self.named.path.parent if self.named else home.folder if home else Path.cwd()
        self._true_folder = true_path(self.named.path).parent if self.named else true_path(self.folder)
        self.keyring, self.proxy, self.home = keyring, proxy, home
        self.lan = keyring is not None and not proxy
        self.addresses: list[Address] = []
        self.port = 0
        self.origin = ""
        # What opens a running table to the network, and the socket that then still needs no link.
        self.let_phones_in: Callable[[], Awaitable[None]] | None = None
        self.own_door: tuple[str, int] | None = None
        self.closing = False
        self.pace = RateLimit()
        self._latest: Snapshot | None = None
        self._stamp: Stamp | None = None
        self._read_at = 0.0
        self._stamped_at = 0.0  # when `_stamp` was first seen
        self.edition = 0  # how often pages have gone stale with no new revision
        self.opened_at: int | None = None  # the first revision that it read
        self._lock = threading.Lock()
        self.starting = threading.Lock()

    def locate(self) -> CampaignFile | None:
        if not (self.named or self.home):
            self.named = disk.locate(None)
        return self.named if self.named and self.named.exists() else None

    def stamp(self) -> Stamp | None:
        file = self.named or self.locate()
        return file.stamp() if file else None

    def context(self, options: Options | None = None, now: Snapshot | None = None) -> Context:
        known = (now.revision, now.state) if now else None
        return Context(self.locate, replace(options or Options(), progress=self._stop_if_closing), known)

    def _stop_if_closing(self, done: int, total: int) -> None:
        if self.closing:
            raise Refusal("the table is closing. Nothing was changed")

    def snapshot(self) -> Snapshot | None:
        """The campaign as it is now, read again only if its file may have changed. None if there is none."""
        if (file := self.locate()) is None:
            return None
        asked = time.perf_counter()
        with self._lock:
            # A read that began after this call is fresh enough, so many callers at once share one.
            if self._read_at > asked:
                return self._latest
            begun = time.perf_counter()
            if self.keyring and self.keyring.catch_up():
                self.edition += 1
            if self._is_surely_unchanged(file.stamp()):
                return self._latest
            with file.transaction() as db:
                revision, _, data = read_state(db)
                stamp = file.stamp()
            if stamp != self._stamp:
                self._stamped_at = time.perf_counter()
            if not self._latest or self._latest.revision != revision:
                self._latest = Snapshot(revision, data)
                if self.home:
                    self.home.on_revision(file, self._latest)
            elif (stamp, data) != (self._stamp, self._latest.data):  # another file may be in its place
                self._latest, self.edition = Snapshot(revision, data), self.edition + 1
            self._stamp, self._read_at = stamp, begun
            self.opened_at = revision if self.opened_at is None else self.opened_at
            return self._latest

    def _is_surely_unchanged(self, stamp: Stamp | None) -> bool:
        """Whether the stamp is as last read, and was by then too old for a second write to share its time."""
        if stamp is None or stamp != self._stamp:
            return False
        _, _, modified_ns, _ = stamp
        has_fraction = modified_ns % 1_000_000_000
        return self._read_at - self._stamped_at > (_FINE_SECONDS if has_fraction else COARSE_SECONDS)

    def seats(self, now: Snapshot | None) -> list[Seat]:
        def made() -> list[Seat]:
            state = now.state if now else None
            if self.home and self.named:
                # A copy on the shelf has the same folder and secret, so the links go by the file's name.
                return seats(self.keyring, self.named.path, self.named.path, state)
            return seats(self.keyring, self._true_folder, self.folder, state)

        return now.cached(("seats", self.edition), made) if now else made()

    def require_links(self, keyring: Keyring, own_door: tuple[str, int]) -> None:
        """From now on, admit a visitor with no link only at `own_door`. The keyless links stop working."""
        with self._lock:
            self.own_door, self.keyring, self.lan = own_door, keyring, True
            self.edition += 1

    def withdraw(self, seat: Seat) -> None:
        """Give the seat a new link, and stop its old one from working."""
        if self.keyring is None:
            raise Refusal("links have keys only once phones can join")
        with self._lock:
            self.keyring.withdraw(seat)
            self.edition += 1

    def link(self, seat: Seat, origin: str | None = None) -> str:
        return f"{origin or self.origin}{seat.base if self.keyring or seat.role != 'master' else ''}/"
