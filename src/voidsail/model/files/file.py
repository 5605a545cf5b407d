"""A user's file, whether it came from a disk or an upload."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import BinaryIO

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.model.base import Frozen

# Excel for Mac saves CSV as Mac Roman. chardet often takes a Windows file for one of these others.
_RARE_ON_MACS = ("mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish")
MARKDOWN = (".md", ".markdown")
NOTES = (*MARKDOWN, ".txt")


class FileRefusal(Refusal):
    """A refusal whose message already names the file at fault."""


class File(Frozen, frozen=True):
    name: str
    data: bytes

    def text(self, limit: int = limits.FILE_BYTES) -> str:
        """The file's text, in whichever usual encoding it was saved."""
        return self.decoded(limit)[0]

    def decoded(self, limit: int = limits.FILE_BYTES, encoding: str | None = None) -> tuple[str, str]:
        """The file's text and the name of its encoding, which is detected unless it is given."""
        if len(self.data) > limit:
            raise FileRefusal(f"{self.name} is too large; the limit is {limit // 1_000_000} MB")
        if encoding is None:
            # chardet is slow to load, and most commands read no file.
            from chardet import EncodingEra, detect

            encoding = detect(
                self.data,
                encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_MAC,
                exclude_encodings=_RARE_ON_MACS,
                # Left to itself chardet would judge by the start, and the first accent may come much later.
                max_bytes=limit,
            )["encoding"]
        if encoding is None:
            raise FileRefusal(f"{self.name} is not a text file; save it as UTF-8 text")
        try:
            return self.data.decode(encoding), encoding
        except UnicodeError:
            raise FileRefusal(
                f"{self.name} is not {encoding} text throughout; save it as UTF-8 text"
            ) from None


def parse_encoding(text: str) -> str:
    """The name of an encoding of text, as in `cp1251`, `Windows-1251` or `1251`."""
    name = text.strip()
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise Refusal(f"no encoding {quoted(text)}; give one such as utf-8 or windows-1251") from None
    return name


def _why_unreadable(path: str | os.PathLike[str], error: OSError) -> str | None:
    # Windows says "Permission denied" of a folder, and of a file that a spreadsheet has locked.
    if os.path.isdir(path):
        return "it is a folder; name a file in it"
    if isinstance(error, PermissionError):
        return "you may not read it, or another program has locked it"
    return error.strerror


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[tuple[str, BinaryIO]]:
    """A file's name, and the file open for reading. The path `-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as source:
            yield "standard input" if path == "-" else os.path.basename(path), source
    except OSError as error:
        raise Refusal(f"cannot read {path}: {_why_unreadable(path, error)}") from None


def read_file(path: str | os.PathLike[str]) -> File:
    with opened(path) as (name, source):
        data = source.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{path} is too large; the limit is {limits.FILE_BYTES // 1_000_000} MB")
    return File(name, data)


def read_notes(folder: str) -> list[File]:
    """The notes anywhere under a folder. Hidden ones, such as those in a vault's trash, are left out."""

    def refuse(error: OSError) -> None:
        raise Refusal(f"cannot read {error.filename}: {error.strerror}")

    notes: list[File] = []
    size = 0
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = os.path.join(parent, name)
            if name.lower().endswith(NOTES) and not name.startswith(".") and os.path.isfile(path):
                notes.append(read_file(path))
                size += len(notes[-1].data)
                if len(notes) > limits.FOLDER_NOTES or size > limits.FILE_BYTES:
                    raise Refusal(
                        f"{folder} holds too much; the limit is {limits.FOLDER_NOTES:,} notes and "
                        f"{limits.FILE_BYTES // 1_000_000} MB, so name a folder within it"
                    )
    if not notes:
        raise Refusal(f"{folder} holds no notes ({', '.join(NOTES)}); name the files in it instead")
    return notes
