"""The tables of a campaign file."""

APPLICATION_ID = 0x566F6964  # "Void"
# Each release that stores anything new raises this, so that an older one refuses its files.
FORMAT = 3

# `steps` is a tree of commands; the live ones are the path from the root to `campaign.head`.
# `events.party` and `mentions` repeat what each event says, so that a part of the log is found quickly.
# In `images`, `small` comes before `data` so that it can be read without passing over the large form.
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
    event TEXT NOT NULL,
    party INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX party_events ON events (id) WHERE party;
CREATE TABLE mentions (thing INTEGER, event INTEGER, PRIMARY KEY (thing, event)) WITHOUT ROWID;
CREATE TABLE moves (revision INTEGER PRIMARY KEY, head INTEGER NOT NULL);
CREATE TABLE checkpoints (name TEXT PRIMARY KEY, head INTEGER NOT NULL);
CREATE TABLE images (hash TEXT PRIMARY KEY, media TEXT NOT NULL, small BLOB NOT NULL, data BLOB NOT NULL);
"""
