"""Who is looking, and the keys in their links."""

import hmac
import os
from base64 import b32encode
from contextlib import suppress
from pathlib import Path
from typing import Literal

import click
from msgspec import Struct

from voidsail.errors import Refusal
from voidsail.model.state import State
from voidsail.text.names import fold

_SECRET_BYTES = 32

Role = Literal["master", "onlooker", "player"]


class Seat(Struct, frozen=True):
    """A place at the table. `base` starts the path of its pages, and `creature` is a player's character.

    `old_base` opens the seat too. Releases before 3.0 made it from the campaign's path as that was spelt, and
    players may still hold it.
    """

    role: Role
    base: str = ""
    creature: int | None = None
    old_base: str | None = None


def _key(secret: bytes, *whose: object) -> str:
    return b32encode(hmac.digest(secret, repr(whose).encode(), "sha256")[:20]).decode().lower()


class Keyring:
    """This user's secret, so that links outlive a restart, and a mark of each link that has been withdrawn.

    Neither can be kept in the campaign's file: its secret may come from a seed, it travels in exports, and
    undo would bring a withdrawn link back.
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
        """Load what another `serve` has withdrawn or renewed, and return whether anything had changed."""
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
        """The `/t/KEY` that starts a seat's link. Each withdrawn key leads on to the next in its chain."""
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


def true_path(path: Path) -> Path:
    """The one spelling of a path: with no links or `..`, and with each name as its folder lists it.

    macOS finds a folder by its name in any case, and `realpath` does not correct that there.
    """
    root, *names = Path(os.path.realpath(path)).parts
    found = Path(root)
    for name in names:
        with suppress(OSError):
            listed = os.listdir(found)
            if name not in listed:
                alike = (other for other in listed if fold(other) == fold(name))
                name = next((other for other in alike if (found / other).samefile(found / name)), name)
        found /= name
    return found


def seats(keyring: Keyring | None, folder: Path, spelt: Path, state: State | None) -> list[Seat]:
    """Every seat that has a link. The game master's is there before the campaign is.

    `folder` is the true path of the campaign's folder, and `spelt` is that path as it was given.
    """

    def seat(role: Role, *whose: object, creature: int | None = None) -> Seat:
        first = "/t/" + _key(keyring.secret if keyring else b"", role, str(folder), *whose)
        if keyring is None:
            return Seat(role, first, creature)
        base = keyring.base(role, str(folder), *whose)
        # Withdrawing a seat's link also ends the old one, under every spelling.
        return Seat(role, base, creature, keyring.base(role, str(spelt), *whose) if base == first else None)

    found = [seat("master")]
    if state:
        found.append(seat("onlooker", state.secret))
        # An undone character's id is given out again, so the id alone would hand on their link.
        characters = (creature for creature in state.creatures.values() if creature.pc)
        found += [
            seat("player", state.secret, pc.id, pc.joined_as or pc.name, creature=pc.id) for pc in characters
        ]
    return found


def seat_with_link(base: str, among: list[Seat]) -> Seat | None:
    given = base.encode(errors="replace")
    keys = ((seat, key) for seat in among for key in (seat.base, seat.old_base) if key)
    return next((seat for seat, key in keys if hmac.compare_digest(key.encode(), given)), None)
