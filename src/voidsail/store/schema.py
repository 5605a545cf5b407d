"""The tables of a campaign file, and the steps from each older format to the next."""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = 0x566F6964  # "Void"

# `steps` is a tree of commands; the live ones are the path from the root to `campaign.head`.
TABLES = """
CREATE TABLE campaign (
    revision INTEGER NOT NULL,
    head INTEGER NOT NULL,
    state BLOB NOT NULL,
    checksum INTEGER NOT NULL
);
CREATE TABLE steps (
    revision INTEGER PRIMARY KEY,
    parent INTEGER,
    redo INTEGER,
    live INTEGER NOT NULL,
    continues INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    command TEXT NOT NULL,
    delta BLOB NOT NULL
);
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    event TEXT NOT NULL
);
CREATE TABLE moves (revision INTEGER PRIMARY KEY, head INTEGER NOT NULL);
CREATE TABLE checkpoints (name TEXT PRIMARY KEY, head INTEGER NOT NULL);
"""

# MIGRATIONS[n] turns format n + 1 into n + 2, deltas included, inside the caller's transaction.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = []


def version() -> int:
    return len(MIGRATIONS) + 1


def migrate(db: sqlite3.Connection, found: int) -> None:
    for step in MIGRATIONS[found - 1 :]:
        step(db)
    db.execute(f"PRAGMA user_version = {version()}")
