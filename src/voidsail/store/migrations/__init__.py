"""The steps from each older format to the next. They run inside the caller's transaction.

A step works on stored JSON, never on today's classes, which go on changing after it is written.
"""

import sqlite3
from collections.abc import Callable

from voidsail.store import schema

Migration = Callable[[sqlite3.Connection], None]

# What turns the format before into each format, in order. A new field with a default needs nothing here.
STEPS: dict[int, tuple[Migration, ...]] = {
    2: (),
}


def migrate(db: sqlite3.Connection, found: int) -> None:
    for version in range(found + 1, schema.FORMAT + 1):
        for step in STEPS[version]:
            step(db)
    db.execute(f"PRAGMA user_version = {schema.FORMAT}")
