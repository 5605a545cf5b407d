"""A user's file, whether it came from a disk or an upload."""

import os

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.model.base import Frozen


class File(Frozen, frozen=True):
    name: str
    data: bytes

    def text(self, limit: int = limits.FILE_BYTES) -> str:
        """Its text, in whichever usual encoding it was saved."""
        from charset_normalizer import from_bytes

        if len(self.data) > limit:
            raise Refusal(f"{self.name} is too large; the limit is {limit // 1_000_000} MB")
        # The library's own ranking takes short UTF-8 text for cp1252, so the most multi-byte reading wins.
        found = from_bytes(self.data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
        best = max(found, key=lambda match: match.multi_byte_usage, default=None)
        if best is None:
            raise Refusal(f"{self.name} is not a text file; save it as UTF-8 text")
        return str(best)


def read_file(path: str | os.PathLike[str], limit: int = limits.FILE_BYTES) -> File:
    try:
        with open(path, "rb") as source:
            data = source.read(limit + 1)
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise Refusal(f"{path} is too large; the limit is {limit // 1_000_000} MB")
    return File(os.path.basename(path), data)
