"""One running shelf for each folder.

The locks are SQLite's, which work alike on every system, and end with the process however it ends.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from voidsail.errors import Refusal
from voidsail.web.server import Listener

T = TypeVar("T", bound=Listener)

_START_SECONDS = 30


def _lock(path: Path, seconds: float) -> sqlite3.Connection | None:
    """A lock that lasts until it is closed, or None if another process keeps it for this long."""
    lock = sqlite3.connect(path, timeout=seconds, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return None
    return lock


@contextmanager
def taking_turns(folder: Path) -> Iterator[Path]:
    """Keep other starts waiting for the length of a `with` block, which gets the folder of our own files."""
    own = folder / ".desktop"
    try:
        own.mkdir(parents=True, exist_ok=True)
        if (turn := _lock(own / "starting", _START_SECONDS)) is None:
            raise Refusal(f"another voidsail is still starting in {folder}; try again")
        with closing(turn):
            yield own
    except OSError as error:
        raise Refusal(f"cannot keep campaigns in {folder}: {error.strerror}") from None
    except (sqlite3.Error, ValueError) as error:
        raise Refusal(
            f"cannot use {own} ({error}); check that you may write there, or else delete it, "
            "as it holds no campaign"
        ) from None


def claim(folder: Path, start: Callable[[sqlite3.Connection], T]) -> tuple[int, T | None]:
    """The port of the folder's shelf, and its server if this call started it.

    `start` is given the lock that marks the shelf as running.
    """
    # Two starts at once take turns, so that the second never reads the port of an earlier run.
    with taking_turns(folder) as own:
        if (running := _lock(own / "running", 0)) is None:
            return int((own / "port").read_bytes()), None
        try:
            server = start(running)
            (own / "port").write_text(str(server.port), encoding="ascii")
        except BaseException:
            running.close()
            raise
        return server.port, server
