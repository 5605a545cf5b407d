"""Who is looking, and the keys in their links."""

import hmac
import os
from base64 import b32encode
from pathlib import Path
from typing import Literal

import click
from msgspec import Struct

from voidsail.errors import Refusal
from voidsail.model.state import State

_SECRET_BYTES = 32


class Seat(Struct, frozen=True):
    """`base` starts the path of each of its pages. `creature` is a player's character."""

    role: Literal["master", "onlooker", "player"]
    base: str = ""
    creature: int | None = None


def _key(secret: bytes, *whose: object) -> str:
    return b32encode(hmac.digest(secret, repr(whose).encode(), "sha256")[:20]).decode().lower()


class Keyring:
    """This user's secret, so that links outlive a restart, and a mark of each link that has been withdrawn.

    The campaign's file will not do: its secret may come from a seed, it travels in exports, and undo would
    bring a withdrawn link back.
    """

    def __init__(self, *, renew: bool = False) -> None:
        self._path = path = Path(click.get_app_dir("voidsail"), "links.key")
        self._list = path.with_name("links.withdrawn")
        try:
            if renew or not path.is_file() or path.stat().st_size != _SECRET_BYTES:
                path.parent.mkdir(parents=True, exist_ok=True)
                with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    file.write(os.urandom(_SECRET_BYTES))
            self.secret, self._withdrawn = self._read()
        except OSError as error:
            raise Refusal(f"cannot keep the links' secret in {path}: {error.strerror}") from None

    def _read(self) -> tuple[bytes, set[bytes]]:
        return self._path.read_bytes(), set(self._list.read_bytes().split()) if self._list.exists() else set()

    def catch_up(self) -> bool:
        """Take in what another `serve` has withdrawn or renewed, giving whether there was any."""
        try:
            secret, withdrawn = self._read()
        except OSError:
            return False
        # A secret that is too short is still being written.
        if len(secret) != _SECRET_BYTES or (secret == self.secret and withdrawn <= self._withdrawn):
            return False
        self.secret, self._withdrawn = secret, self._withdrawn | withdrawn
        return True

    def base(self, *whose: object) -> str:
        base = "/t/" + _key(self.secret, *whose)
        while self._mark(base) in self._withdrawn:
            base = "/t/" + _key(self.secret, "after", base)
        return base

    def _mark(self, base: str) -> bytes:
        return _key(self.secret, "withdrawn", base).encode()

    def withdraw(self, seat: Seat) -> None:
        try:
            with self._list.open("ab") as file:
                file.write(b"\n" + self._mark(seat.base))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise Refusal(f"cannot note that in {self._list}: {error.strerror}") from None
        self._withdrawn.add(self._mark(seat.base))


def seats(keyring: Keyring | None, folder: Path, state: State | None) -> list[Seat]:
    """Every seat that has a link. The game master's is there before the campaign is."""

    def base(*whose: object) -> str:
        return keyring.base(*whose) if keyring else "/t/" + _key(b"", *whose)

    found = [Seat("master", base("master", str(folder)))]
    if state:
        campaign = (str(folder), state.secret)
        found.append(Seat("onlooker", base("onlooker", *campaign)))
        # An undone character's id is given out again, so the id alone would hand on their link.
        characters = ((c.id, c.joined_as or c.name) for c in state.creatures.values() if c.pc)
        found += [Seat("player", base("player", *campaign, *one), one[0]) for one in characters]
    return found


def holder(base: str, among: list[Seat]) -> Seat | None:
    given = base.encode(errors="replace")
    return next((seat for seat in among if hmac.compare_digest(seat.base.encode(), given)), None)
