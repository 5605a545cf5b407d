"""Hulls and ship weapons, as the rule files list them."""

from typing import Annotated, Literal

from msgspec import Meta

from voidsail.model.base import Frozen
from voidsail.model.values.kinds import Amount, Bonus, Count, DiceText, Word

Mount = Literal["medium", "large"]


class Hull(Frozen, frozen=True):
    """Lengths are in feet. A figure that is None follows from the others by `travel.hull`."""

    max_crew: Count
    hp: Count
    min_crew: Amount = 1
    mr: Amount | None = None
    ac: Amount = 15
    threshold: Amount = 0
    keel: Count | None = None
    beam: Count | None = None
    medium_mounts: Annotated[int, Meta(ge=0, le=100)] = 0
    large_mounts: Annotated[int, Meta(ge=0, le=100)] = 0
    tons: Count | None = None
    fly: Count | None = None
    helm: Word = "minor"
    burns: bool = True
    lower_decks: bool = False  # it has decks below its gravity plane
    weapons: tuple[Word, ...] | None = None  # what it carries new, if not the usual for its mounts
    cargo: Amount | None = None  # in tons
    price: Amount | None = None  # in gold


class Weapon(Frozen, frozen=True):
    """`special` picks the rule for a weapon that does more than damage."""

    mount: Mount = "medium"
    ac: Amount = 15
    hp: Count = 50
    attack: Bonus = 0
    min_hexes: Count = 1
    max_hexes: Count = 1
    damage: DiceText = "0"
    damage_type: Word = ""
    crew: Amount = 0
    range_ft: Amount = 0
    long_range_ft: Amount = 0
    special: Literal["cannon", "fire", "sweeper", "piercing-ram", "blunt-ram", "grappling-ram"] | None = None
