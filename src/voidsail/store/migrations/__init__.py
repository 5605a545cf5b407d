"""The steps from each older format to the next. They run inside the caller's transaction.

A step works on stored JSON, never on today's classes, which go on changing after it is written.
"""

import sqlite3
from collections.abc import Callable

from voidsail.store import schema
from voidsail.store.migrations import effects, fleets, overrides, rolls, threads, tiers, typed, values, veils

Migration = Callable[[sqlite3.Connection], None]

# What turns the tables of the format before into those of each format. An export has no tables.
TABLES: dict[int, tuple[str, ...]] = {
    2: (
        "ALTER TABLE events ADD COLUMN party INTEGER NOT NULL DEFAULT 0",
        "UPDATE events SET party = 1 WHERE json_extract(event, '$.party')",
        "CREATE INDEX party_events ON events (id) WHERE party",
        "CREATE TABLE mentions (thing INTEGER, event INTEGER, PRIMARY KEY (thing, event)) WITHOUT ROWID",
        "INSERT OR IGNORE INTO mentions SELECT value, events.id FROM events, json_each(event, '$.about')",
    ),
    3: (
        "CREATE TABLE images"
        " (hash TEXT PRIMARY KEY, media TEXT NOT NULL, small BLOB NOT NULL, data BLOB NOT NULL)",
    ),
}
# What turns its contents. A new field with a default needs nothing here.
STEPS: dict[int, tuple[Migration, ...]] = {
    2: (veils.settle, overrides.record, rolls.key_answers, typed.rebuild),
    3: (
        threads.mark_settled,
        effects.write_out,
        fleets.record,
        tiers.fix_at_first,
    ),
}


def reshape(db: sqlite3.Connection, found: int) -> None:
    for version in range(found + 1, schema.FORMAT + 1):
        for statement in TABLES.get(version, ()):
            db.execute(statement)


def migrate(db: sqlite3.Connection, found: int) -> None:
    """Bring the contents from the format `found` up to today's. The tables must be today's already."""
    for version in range(found + 1, schema.FORMAT + 1):
        for step in STEPS.get(version, ()):
            step(db)
    if found < schema.FORMAT:
        values.complete(db)
    db.execute(f"PRAGMA user_version = {schema.FORMAT}")
