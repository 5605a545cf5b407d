"""What every action declares."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec import Struct

from voidsail.battle.attacks import named
from voidsail.battle.fight import Fight
from voidsail.dice.requests import D20Test
from voidsail.errors import Refusal
from voidsail.model.battle import Fighter, Post
from voidsail.text.names import key_as_words


class Attack(Struct, frozen=True):
    """An attack roll to come. `dice` is its damage to a hull, if any; `fed` is whether a meal adds to it."""

    weapon: str
    target: int
    test: D20Test
    fed: bool
    dice: str | None
    threshold: int


class Action(Struct, frozen=True):
    """One action of a station of the ship whose turn it is. Its docstring is its help.

    Each field is named as in `battle act`, and one that is left out gets the obvious choice.
    """

    name: ClassVar[str]
    # None for an action that a creature takes by itself.
    station: ClassVar[Post | None]
    # Other names that people type for the action.
    aliases: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        """The variants of this action that get a button each. Any that fails `check` is not shown."""
        yield cls()

    def check(self, fight: Fight) -> None:
        """Refuse the action if it is not allowed, changing nothing."""

    def do(self, fight: Fight) -> None:
        raise NotImplementedError

    def actor(self, fight: Fight) -> int:
        """The id of the creature that spends its turn's action on this, or 0."""
        return fight.held_by(fight.acting.ship, self.station) if self.station else 0

    def label(self, fight: Fight) -> str:
        """The words after the title on a button, such as the target's name."""
        return ""

    def attacks(self, fight: Fight) -> list[Attack]:
        return []

    def cost(self, fight: Fight) -> str | None:
        return None

    @classmethod
    def title(cls) -> str:
        return key_as_words(cls.name).capitalize()

    @classmethod
    def help(cls) -> str:
        return " ".join((cls.__doc__ or "").split())


class Aimed(Action, frozen=True):
    """An action on other ships: those named, or else the nearest enemy."""

    targets: tuple[int, ...] = ()

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        return (cls((enemy.ship,)) for enemy in fight.enemies(fight.acting.ship))

    def target(self, fight: Fight) -> Fighter:
        """The one ship that is named, or else the nearest enemy."""
        if len(self.targets) > 1:
            raise Refusal(f"that takes one ship, not {len(self.targets)}; name just one")
        return named(fight, self.targets[0]) if self.targets else fight.nearest_enemy(fight.acting.ship)

    def label(self, fight: Fight) -> str:
        return ", ".join(map(fight.name, self.targets))
