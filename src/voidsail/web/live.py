"""Telling every open page when the campaign has changed, whoever changed it."""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress

from starlette.concurrency import run_in_threadpool

from voidsail.errors import Refusal
from voidsail.store.file import Stamp
from voidsail.web.table import COARSE_SECONDS, Snapshot, Table

# How often the file is looked at: just after a change, and otherwise. The table's own changes need no look.
_BUSY_SECONDS, _IDLE_SECONDS = 0.04, 0.1
# A page that hears nothing for much longer than this knows that its connection is dead.
_REPEAT_SECONDS = 10
# How long a poll waits for news. Many proxies give up on a request after 60 s.
_HOLD_SECONDS = 45

# The revision ("" with no campaign), and the edition: a count of other changes, such as a withdrawn link.
News = tuple[str, int]


def news_of(table: Table, now: Snapshot | None) -> News:
    return str(now.revision) if now else "", table.edition


class FileWatcher:
    """Watches the file for as long as anyone is listening, and opens it only when it may have changed."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._news: News | None = None
        self._listeners: set[asyncio.Event] = set()
        self._looking = asyncio.Lock()
        self._watch_number = 0

    async def look(self) -> None:
        """Read the file now, and tell the listeners of any change. If it cannot be read, try again later."""
        async with self._looking:
            with suppress(Refusal):
                now = await run_in_threadpool(self._table.snapshot) if self._listeners else None
                news = news_of(self._table, now)
                if self._listeners and news != self._news:
                    self._news = news
                    for listener in self._listeners:
                        listener.set()

    def _watch(self, loop: asyncio.AbstractEventLoop, number: int) -> None:
        """Poll the file until a later watch takes over. A thread costs less than waking the event loop."""
        stamp: Stamp | None = None
        changed = time.monotonic()
        while self._listeners and number == self._watch_number and not self._table.closing:
            with suppress(Refusal, RuntimeError, CancelledError):
                if (latest := self._table.stamp()) != stamp:
                    stamp, changed = latest, time.monotonic()
                may_differ = self._news is None or time.monotonic() - changed < COARSE_SECONDS
                if may_differ and news_of(self._table, self._table.snapshot()) != self._news:
                    asyncio.run_coroutine_threadsafe(self.look(), loop).result()
            time.sleep(_BUSY_SECONDS if time.monotonic() - changed < COARSE_SECONDS else _IDLE_SECONDS)

    @contextmanager
    def _listening(self) -> Iterator[asyncio.Event]:
        """Listen for the length of a `with` block, with an event that is set at each change."""
        changed = asyncio.Event()
        self._listeners.add(changed)
        if len(self._listeners) == 1:
            self._news, self._watch_number = None, self._watch_number + 1
            watch = asyncio.get_running_loop(), self._watch_number
            threading.Thread(target=self._watch, args=watch, daemon=True).start()
        try:
            yield changed
        finally:
            self._listeners.discard(changed)

    async def revisions(self) -> AsyncGenerator[dict[str, object], None]:
        """The revision now and after each change. Nothing else is ever sent, so players can share it."""
        with self._listening() as changed:
            while True:
                changed.clear()
                if self._news:
                    revision, edition = self._news
                    if edition:
                        yield {"event": "edition", "data": edition}
                    yield {"event": "revision", "data": revision}
                with suppress(TimeoutError):
                    async with asyncio.timeout(_REPEAT_SECONDS):
                        await changed.wait()

    async def news_after(self, known: News) -> News:
        """The next news, or the same again if there is none for a while."""
        with self._listening() as changed, suppress(TimeoutError):
            async with asyncio.timeout(_HOLD_SECONDS):
                while self._news in (None, known):
                    await changed.wait()
                    changed.clear()
        return self._news or known
