"""Telling every open page when the campaign has changed, whoever changed it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from voidsail.errors import Refusal
from voidsail.web.table import Table

_LOOK_SECONDS = 0.03
# A page that hears nothing for much longer than this knows that its connection is dead.
_REPEAT_SECONDS = 10


class Lookout:
    """Reads the file's revision, for as long as anyone is listening. It is "" while there is no campaign."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._revision: str | None = None
        self._listeners: set[asyncio.Event] = set()
        self._nudged = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def nudge(self) -> None:
        """Look now: this server has just run a command."""
        self._nudged.set()

    def _read(self) -> str | None:
        try:
            now = self._table.snapshot()
        except Refusal:
            return self._revision
        return str(now.revision) if now else ""

    async def _watch(self) -> None:
        while self._listeners:
            self._nudged.clear()
            if (revision := await run_in_threadpool(self._read)) != self._revision:
                self._revision = revision
                for listener in self._listeners:
                    listener.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._nudged.wait(), _LOOK_SECONDS)
        self._revision = None

    async def revisions(self) -> AsyncIterator[dict[str, object]]:
        """The revision now and after each change. Nothing else is ever sent, so players can share it."""
        changed = asyncio.Event()
        self._listeners.add(changed)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._watch())
        try:
            while True:
                changed.clear()
                if self._revision is not None:
                    yield {"event": "revision", "data": self._revision}
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _REPEAT_SECONDS)
        finally:
            self._listeners.discard(changed)
