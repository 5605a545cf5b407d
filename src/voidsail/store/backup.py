"""A whole campaign as a stream of JSON, pictures included, and back again.

The first line holds all but the pictures, which follow one to a line. So no more than one is ever in memory.
"""

import sqlite3
from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from voidsail.model.files.file import File
from voidsail.model.files.image import Image, Media
from voidsail.store import dump, images
from voidsail.store.file import CampaignFile

_OPENING, _CLOSING = b',"images":[', b"]}"
# Well over the line of the largest picture that can be stored.
_LONGEST_LINE = 100_000_000


class _Line(msgspec.Struct):
    media: Media
    data: bytes
    small: bytes


def _base64_length(size: int) -> int:
    return (size + 2) // 3 * 4


class Backup:
    """The export of a campaign as it is now: iterate over it for the pieces, and `len` gives its bytes.

    Each picture is read in a transaction of its own, so a slow download holds up no command.
    """

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        with file.transaction() as db:
            document, self._sizes = dump.dump(db), images.sizes(db)
        self._head = (document[:-1] + _OPENING if self._sizes else document) + b"\n"

    def __iter__(self) -> Iterator[bytes]:
        yield self._head
        for number, hash in enumerate(self._sizes, 1):
            with self._file.transaction() as db:
                image = images.read(db, hash)
            line = msgspec.json.encode(_Line(image.media, image.data, image.small))
            yield line + (b",\n" if number < len(self._sizes) else b"\n" + _CLOSING + b"\n")

    def __len__(self) -> int:
        lines = sum(
            len(msgspec.json.encode(_Line(media, b"", b"")) + b",\n")
            + _base64_length(large)
            + _base64_length(small)
            for media, large, small in self._sizes.values()
        )
        return len(self._head) + lines + (len(_CLOSING) if self._sizes else 0)


def _images_in(source: BinaryIO) -> Iterator[Image]:
    while (line := source.readline(_LONGEST_LINE).strip()) != _CLOSING:
        if not line:
            raise ValueError("it is cut short among its pictures")
        yield msgspec.json.decode(line.removesuffix(b","), type=Image)


def restore(db: sqlite3.Connection, name: str, source: BinaryIO) -> None:
    """Fill a new campaign file from an export. If its pictures are not one to a line, it is read whole."""
    room = dump.LARGEST_BYTES + len(_OPENING) + len(b"\r\n")
    head = source.readline(room)
    if (opened := head.rstrip()).endswith(_OPENING):
        dump.restore(db, File(name, opened.removesuffix(_OPENING) + b"}"), _images_in(source))
    else:
        dump.restore(db, File(name, head + source.read(room - len(head))))
