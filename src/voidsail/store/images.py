"""The bytes of pictures, each stored once by its hash. None is ever deleted, since undo may want it."""

import sqlite3

from voidsail.model.files.image import Image, Media


def put(db: sqlite3.Connection, image: Image) -> None:
    """Store an image. If it is there already, that mends any damage to it."""
    db.execute(
        "INSERT INTO images VALUES (?, ?, ?, ?) ON CONFLICT (hash) DO UPDATE"
        " SET small = excluded.small, data = excluded.data"
        " WHERE small != excluded.small OR data != excluded.data",
        (image.hash, image.media, image.small, image.data),
    )


def read(db: sqlite3.Connection, hash: str) -> Image:
    row = db.execute("SELECT media, data, small FROM images WHERE hash = ?", (hash,)).fetchone()
    if row is None or (image := Image(*row)).hash != hash:
        raise sqlite3.DatabaseError("a picture fails its checksum")
    return image


def read_small(db: sqlite3.Connection, hash: str) -> tuple[Media, bytes]:
    """The small form of an image, without reading the large one."""
    row = db.execute("SELECT media, small FROM images WHERE hash = ?", (hash,)).fetchone()
    if row and row[1]:
        return row[0], row[1]
    image = read(db, hash)
    return image.media, image.data


def sizes(db: sqlite3.Connection) -> dict[str, tuple[Media, int, int]]:
    """Each image's kind, and the lengths of its large and small forms, by hash."""
    rows = db.execute("SELECT hash, media, length(data), length(small) FROM images ORDER BY rowid")
    return {hash: (media, large, small) for hash, media, large, small in rows}
