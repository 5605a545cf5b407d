"""The bytes of a picture or of a page of text, as they are stored and sent."""

from hashlib import sha256
from typing import Literal

from voidsail.model.base import Frozen

Media = Literal["image/jpeg", "image/png", "image/webp", "text/plain"]


class Image(Frozen, frozen=True):
    """`small` is the same picture at a size for lists. It is empty if `data` is small already."""

    media: Media
    data: bytes
    small: bytes = b""

    @property
    def hash(self) -> str:
        digest = sha256(self.data)
        digest.update(self.small)
        return digest.hexdigest()[:32]
