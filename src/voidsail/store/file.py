"""One SQLite file for each campaign: opening it, and its transactions."""

import os
import sqlite3
import stat
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import msgspec

from voidsail.errors import Refusal
from voidsail.store import schema
from voidsail.text.message import message

if TYPE_CHECKING:
    from pathlib import Path

# How thoroughly SQLite waits for the drive at a commit. Its docs name EXTRA as what outlasts a power cut.
SYNCHRONOUS = "EXTRA"
# The folder, beside a campaign, that holds its earlier copies.
BACKUPS = "backups"
_WAIT_SECONDS = 20
_SMALL_BYTES = 4_000_000
_ESCAPES = {ord(mark): f"%{ord(mark):02x}" for mark in "%?#"}

# A file's inode, size, and times of last change in nanoseconds.
Stamp = tuple[int, int, int, int]


_OUTSIDE_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program; try again",
    sqlite3.SQLITE_FULL: "cannot be saved because the disk is full; free some space and try again",
    sqlite3.SQLITE_READONLY: "or its folder is read-only; make it writable, or work on a copy",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check that you may read and write it and its folder, "
    "and that no other program has locked it",
    sqlite3.SQLITE_IOERR: "cannot be read or saved; check that the disk is there and not full, "
    "and that no other program has locked it",
}
# A missing table is SQLITE_ERROR, and rows that contradict each other are SQLITE_CONSTRAINT.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


@contextmanager
def _explained(path: str) -> Iterator[None]:
    """Turn what can go wrong with the file into refusals."""
    try:
        yield
    except sqlite3.ProgrammingError:
        # This is a fault in voidsail, and says nothing about the file.
        raise
    except sqlite3.Error as error:
        # Our own checks of the file's contents raise errors with no code. The low byte is the main cause.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _DAMAGE:
            cause = f"is damaged ({error}); restore it from a copy"
        else:
            cause = _OUTSIDE_CAUSES.get(code, f"cannot be used just now ({error})")
        raise Refusal(f"{path} {cause}; nothing changed") from None
    except (msgspec.DecodeError, zlib.error, UnicodeDecodeError) as error:
        raise Refusal(f"{path} is damaged ({error}); restore it from a copy; nothing changed") from None
    except OSError as error:
        raise Refusal(f"cannot use {path}: {error.strerror}") from None


class _Connection(sqlite3.Connection):
    """A connection that closes its cursors when it closes.

    SQLite keeps the file locked for as long as any half-read query exists, even after the connection is
    closed. A traceback or an unfinished generator can keep one alive for minutes.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = super().execute(sql, parameters)
        self._cursors.add(cursor)
        return cursor

    def close(self) -> None:
        for cursor in list(self._cursors):
            cursor.close()
        super().close()


def _connect(path: str) -> sqlite3.Connection:
    """Open a file that exists, never making one. Links are followed before `..` is, as the system does."""
    escaped = os.path.realpath(path).replace(os.sep, "/").translate(_ESCAPES)
    address = f"file://{'' if escaped.startswith('/') else '/'}{escaped}?mode=rw"
    db = sqlite3.connect(address, timeout=_WAIT_SECONDS, isolation_level=None, uri=True, factory=_Connection)
    db.execute("PRAGMA trusted_schema = OFF")
    # On macOS, a plain sync stops at the drive's cache.
    db.execute("PRAGMA fullfsync = ON")
    return db


def _is_sound(db: sqlite3.Connection) -> bool:
    """Check the file's pages. Those of pictures are too many, and each picture is checked when it is read."""
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    query = "SELECT * FROM pragma_quick_check(?)"
    if "images" not in tables or not db.execute("SELECT 1 FROM images LIMIT 1").fetchone():
        return db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    others = ["sqlite_master", *(name for name in tables if name != "images")]
    return all(db.execute(query, (name,)).fetchall() == [("ok",)] for name in others)


def _migrate(db: sqlite3.Connection, old_format: int) -> None:
    from voidsail.store.migrations import migrate, reshape

    reshape(db, old_format)
    migrate(db, old_format)


def _taken(name: str) -> Refusal:
    return Refusal(f"{name} already exists; choose another name")


@contextmanager
def _draft_of(path: "Path") -> Iterator["Path"]:
    """An empty hidden file beside `path`, for the length of a `with` block."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.new")
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _publish(draft: "Path", name: str) -> None:
    """Give a finished draft its real name. A link is tried first, since it never replaces a file."""
    try:
        os.link(draft, name)
    except FileExistsError:
        raise _taken(name) from None
    except OSError:
        # Memory sticks and some shared folders have no hard links.
        os.rename(draft, name)


class CampaignFile:
    """Each transaction has its own connection, so one of these can be shared between threads.

    `called` is the file's name in a refusal of its contents, where its path would mean nothing to the user.
    """

    def __init__(self, path: str | os.PathLike[str], called: str | None = None) -> None:
        self.name = os.fspath(path)
        self.called = called or self.name
        self._sound_stamp: Stamp | None = None  # the file's stamp when its pages were last known sound

    @property
    def path(self) -> "Path":
        # pathlib is slow to load, and most commands do without it.
        from pathlib import Path

        return Path(self.name)

    def exists(self) -> bool:
        """Whether the file is there. If something else is in its place, or hides it, that is refused."""
        with _explained(self.name):
            try:
                mode = os.stat(self.name).st_mode
            except FileNotFoundError:
                if os.path.islink(self.name):
                    target = os.readlink(self.name)
                    raise Refusal(f"{self.name} is a link to {target}, which is not there") from None
                return False
        if not stat.S_ISREG(mode):
            what = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
            raise Refusal(f"{self.name} is {what}, not a campaign file")
        return True

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. Writers take turns, and each sees what the one before it wrote."""
        with _explained(self.called):
            if not self.exists():
                raise Refusal(
                    message(
                        "there is no campaign file {}[[; make one with: voidsail new {}]]",
                        self.name,
                        self.name,
                    )
                )
            with closing(_connect(self.name)) as db:
                version = self._checked_format(db)
                self._check_pages(db, write=write)
                older = version < schema.FORMAT
                if older and not write:
                    # Reading never changes the file, so an older format is brought up to date in memory.
                    with closing(sqlite3.connect(":memory:")) as copy:
                        db.backup(copy)
                        _migrate(copy, version)
                        yield copy
                    return
                db.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                # Another writer may have migrated the file while this one waited for its turn.
                if older and (version := self._checked_format(db)) < schema.FORMAT:
                    self._keep_as_it_was()
                    _migrate(db, version)
                yield db
                db.execute("COMMIT")
                if write:
                    self._sound_stamp = self.stamp()

    def check(self) -> None:
        """Refuse a file that is no campaign, is too new, or has unsound pages. No migration is needed."""
        with _explained(self.called), closing(_connect(self.name)) as db:
            self._checked_format(db)
            self._check_pages(db, write=False)

    def stamp(self) -> Stamp | None:
        """What shows that the file has been written to or replaced, without opening it."""
        try:
            found = os.stat(self.name)
        except OSError:
            return None
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns

    def _check_pages(self, db: sqlite3.Connection, *, write: bool) -> None:
        """Check the pages if another program has touched the file. A large file is checked only to write."""
        stamp = self.stamp()
        if stamp and stamp != self._sound_stamp and (write or stamp[1] <= _SMALL_BYTES):
            if not _is_sound(db):
                raise sqlite3.DatabaseError("some of its pages are unsound")
            self._sound_stamp = stamp

    def _checked_format(self, db: sqlite3.Connection) -> int:
        try:
            ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            ours = False
        found: int = db.execute("PRAGMA user_version").fetchone()[0] if ours else 0
        if found < 1:
            raise Refusal(f"{self.called} is not a voidsail campaign, or is damaged; it was left as it is")
        if found > schema.FORMAT:
            raise Refusal(
                f"{self.called} is from a newer voidsail (format {found}; this one reads up to "
                f"{schema.FORMAT}); upgrade voidsail to open it"
            )
        return found

    def _keep_as_it_was(self) -> None:
        """Copy the file into `backups`, under its own name, or with a number if another file has that."""
        import filecmp

        own = self.path.resolve()
        folder = own.parent / BACKUPS
        try:
            with _explained(str(folder)):
                folder.mkdir(exist_ok=True)
                with _draft_of(folder / own.name) as draft:
                    self._copy_into(draft)
                    for number in count(1):
                        kept = folder / (own.name if number == 1 else f"{own.stem}.{number}{own.suffix}")
                        if not os.path.lexists(kept):
                            return _publish(draft, str(kept))
                        # A command that was refused, or killed, has kept this very file already.
                        if kept.is_file() and filecmp.cmp(draft, kept, shallow=False):
                            return
        except Refusal as refusal:
            raise Refusal(
                f"{self.called} is from an older voidsail, and is not changed until a copy is kept: {refusal}"
            ) from None

    def _copy_into(self, draft: "Path") -> None:
        # Only SQLite may open the file: on POSIX, closing any other handle would drop this process's locks.
        with closing(_connect(self.name)) as db, closing(_connect(str(draft))) as copy:
            db.execute("BEGIN")
            self._checked_format(db)
            copy.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
            db.backup(copy)

    def copy_to(self, path: "Path") -> None:
        """Copy the file as it is, in its own format. The copy never exists half made, nor overwrites."""
        with _explained(self.called), _draft_of(path) as draft:
            self._copy_into(draft)
            _publish(draft, str(path))

    def create(self, fill: Callable[[sqlite3.Connection], None]) -> None:
        """Make the file whole under another name, so that it never exists half made. Never overwrites."""
        with _explained(self.name):
            if os.path.lexists(self.name):
                raise _taken(self.name)
            with _draft_of(self.path) as draft:
                with closing(_connect(str(draft))) as db:
                    db.executescript(
                        f"PRAGMA synchronous = {SYNCHRONOUS};"
                        f"PRAGMA application_id = {schema.APPLICATION_ID};"
                        f"PRAGMA user_version = {schema.FORMAT}; BEGIN; {schema.TABLES}"
                    )
                    fill(db)
                    db.execute("COMMIT")
                _publish(draft, self.name)
