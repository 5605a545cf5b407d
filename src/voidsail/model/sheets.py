"""Creatures and ships as they are read from a file, before they join a campaign."""

from typing import Any

from voidsail.model.base import Frozen
from voidsail.model.hull import Hull
from voidsail.model.ship import Mounted
from voidsail.model.traits import Station


class CreatureSheet(Frozen, frozen=True):
    """Only what the file states, so that an update leaves the rest alone.

    `traits` holds fields of `Traits` as plain JSON values. A `count` makes `name 1`, `name 2`...
    """

    name: str
    traits: dict[str, Any]
    count: int | None = None
    pc: bool | None = None
    station: Station | None = None
    ship: str | None = None
    cabin: str | None = None
    current_hp: int | None = None
    exhaustion: int | None = None
    notes: str | None = None


class ShipSheet(Frozen, frozen=True):
    name: str
    hull: Hull
    weapons: tuple[Mounted, ...] = ()


class Sheets(Frozen, frozen=True):
    """What one file held, with a sentence for each thing that was assumed or ignored."""

    file: str
    format: str
    creatures: tuple[CreatureSheet, ...] = ()
    ships: tuple[ShipSheet, ...] = ()
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
