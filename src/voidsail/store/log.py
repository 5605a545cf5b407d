"""The events in a campaign file, read latest first and only as far as they are needed."""

import sqlite3
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from heapq import merge
from itertools import groupby

import msgspec

from voidsail.model.event import Event
from voidsail.store.state import read_state

# An event, with the revision of the command that brought it.
Entry = tuple[int, Event]

_decode = msgspec.json.Decoder(Event).decode


def append(db: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    last = db.execute("SELECT coalesce(max(id), 0) FROM events").fetchone()[0]
    numbered = list(enumerate(entries, last + 1))
    db.executemany(
        "INSERT INTO events VALUES (?, ?, ?, ?)",
        (
            (row, revision, msgspec.json.encode(event, enc_hook=str).decode(), event.party)
            for row, (revision, event) in numbered
        ),
    )
    mentions = ((thing, row) for row, (_, event) in numbered for thing in event.about)
    db.executemany("INSERT OR IGNORE INTO mentions VALUES (?, ?)", mentions)


def latest(
    db: sqlite3.Connection,
    *,
    party: bool = False,
    about: Collection[int] | None = None,
    revisions: range | None = None,
    kinds: Collection[str] = (),
) -> Iterator[Entry]:
    """The events that are not undone: all, those that the `party` may know of, or those `about` these.

    They can be cut to those of some `revisions`, and to some `kinds`. Read them before the transaction ends.
    """
    read_state(db)  # only to refuse a damaged file
    # A cross join makes SQLite keep this order of tables, and so walk an index backwards with no sorting.
    live = "CROSS JOIN steps USING (revision) WHERE live" + (" AND party" if party else "")
    if revisions is not None:
        live += f" AND revision >= {revisions.start:d} AND revision < {revisions.stop:d}"
        # Events are stored in order of revision, so the search need not go on to the start of the log.
        earlier = "SELECT id FROM events WHERE revision < ? ORDER BY id DESC LIMIT 1"
        if last := db.execute(earlier, (revisions.start,)).fetchone():
            live += f" AND id > {last[0]:d}"
    if kinds:
        live += f" AND json_extract(events.event, '$.kind') IN ({', '.join(map(repr, kinds))})"
    rows: Iterable[tuple[int, int, str]]
    if about is None:
        rows = db.execute(f"SELECT id, revision, event FROM events {live} ORDER BY id DESC")
    else:
        query = (
            "SELECT id, revision, "
            f"events.event FROM mentions CROSS JOIN events ON id = mentions.event {live} "
            "AND thing = ? ORDER BY mentions.event DESC"
        )
        # Given the cursors themselves, an unfinished merge would close one after the connection has gone.
        each = [iter(db.execute(query, (thing,)).fetchone, None) for thing in about]
        rows = (row for row, _ in groupby(merge(*each, reverse=True)))  # once, if about several
    return ((revision, _decode(event)) for _, revision, event in rows)


def first_of(db: sqlite3.Connection, revision: int, most: int) -> list[Event]:
    """The first events of one command, even an undone one. Events are stored in order of revision."""
    rows = range(db.execute("SELECT coalesce(max(id), 0) + 1 FROM events").fetchone()[0])
    query = "SELECT revision FROM events WHERE id >= ? LIMIT 1"
    start = bisect_left(rows, revision, 1, key=lambda row: db.execute(query, (row,)).fetchone()[0])
    query = "SELECT event FROM events WHERE id >= ?1 AND id < ?1 + ?2 AND revision = ?3 ORDER BY id"
    return [_decode(event) for (event,) in db.execute(query, (start, most, revision))]


def subjects(db: sqlite3.Connection) -> list[tuple[str, int]]:
    """Every name that an event has had for its subject, with that subject's id."""
    query = (
        "SELECT DISTINCT json_extract(event, '$.subject') AS name, json_extract(event, "
        "'$.about[0]') AS thing "
        "FROM events JOIN steps USING (revision) WHERE live AND name NOTNULL AND thing NOTNULL"
    )
    return db.execute(query).fetchall()
