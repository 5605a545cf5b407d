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


def kept_secret(*, renew: bool = False) -> bytes:
    """This user's secret, so that links outlive a restart.

    A campaign's own secret will not do: it may come from a seed, and it travels in exports.
    """
    path = Path(click.get_app_dir("voidsail"), "links.key")
    try:
        if renew or not path.is_file() or path.stat().st_size != _SECRET_BYTES:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(os.urandom(_SECRET_BYTES))
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"cannot keep the links' secret in {path}: {error.strerror}") from None


def _seat(secret: bytes, *whose: object) -> str:
    digest = hmac.digest(secret, repr(whose).encode(), "sha256")
    return "/t/" + b32encode(digest[:20]).decode().lower()


def seats(secret: bytes, folder: Path, state: State | None) -> list[Seat]:
    """Every seat that has a link. The game master's is there before the campaign is."""
    found = [Seat("master", _seat(secret, "master", str(folder)))]
    if state:
        campaign = (str(folder), state.secret)
        found.append(Seat("onlooker", _seat(secret, "onlooker", *campaign)))
        # An undone character's id is given out again, so the id alone would hand on their link.
        characters = ((c.id, c.joined_as or c.name) for c in state.creatures.values() if c.pc)
        found += [Seat("player", _seat(secret, "player", *campaign, *one), one[0]) for one in characters]
    return found


def holder(base: str, among: list[Seat]) -> Seat | None:
    given = base.encode(errors="replace")
    return next((seat for seat in among if hmac.compare_digest(seat.base.encode(), given)), None)
