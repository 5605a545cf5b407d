"""What every effect declares, and what it is told of the scene or ruling that brings it about."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

from msgspec import Struct

from voidsail.errors import Refusal
from voidsail.model.base import Frozen
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.story.memory import Roles
from voidsail.model.values.rulebook import Rules
from voidsail.model.values.travel import TierFigures
from voidsail.play.crew import monsters
from voidsail.play.story import cast, tiers
from voidsail.rules.combat import hexes
from voidsail.rulesets.tables import Keys, switch
from voidsail.text.ids import read_ids
from voidsail.text.names import find, slug
from voidsail.world.world import World

# As a target: the nearest enemy in a battle, or else whatever the scene staged last.
OTHER = "@other"


class NoEffect(Exception):
    """An effect can do nothing now. The card and the log both give the reason."""


class Occasion(Struct, omit_defaults=True):
    """What the effects of one outcome share. An occasion is stored while a roll waits."""

    ship: int
    reason: str  # for the ledger
    theme: str | None = None
    cast: tuple[int, ...] = ()  # the ships and monsters that have been staged
    roller: int | None = None  # who made the choice's check
    first: bool = False  # the next check is the scene's first, which a lookout helps
    dealt: int = 0  # the latest damage to a hull
    unsure: tuple[str, ...] = ()  # on a card, what an earlier effect has left to the dice
    roles: Roles = {}  # what plays each role of the scene or plan, such as `{port}`
    reveals: bool = False  # a change of standing reveals its faction, as it does in a scene's outcome
    scale: TierFigures = tiers.AS_WRITTEN


class Field(Struct, frozen=True):
    """One box of an effect's form. The box has a `key` if the effect is written as a table."""

    label: str
    example: str = ""
    key: str = ""
    choices: Sequence[str] = ()
    kind: str = "text"  # or `tick`, `scene`, `newcomer` (a person, made if need be), or one of `cast.KINDS`


def listed_choice(text: str, choices: Iterable[str]) -> str | None:
    """The choice that a box's text is, if it is one and not a name. A role in braces is never a choice."""
    wanted = None if text.startswith("{") else slug(text)
    return next((choice for choice in choices if slug(choice) == wanted), None)


class Effect(Frozen, frozen=True, tag_field="effect"):
    """One thing that an outcome does. Its tag is its name in TOML, and its docstring is its help.

    Mark each effect `@final`. That lists it, and has mypy check that it lacks no part.
    """

    # True for an effect that happens after the others, wherever it is written.
    last: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        """The boxes to fill in."""

    @classmethod
    @abstractmethod
    def read(cls, value: object, rules: Rules) -> Self | None:
        """The effect as TOML or `--effect` gives it, or None if it is switched off."""

    @abstractmethod
    def words(self, world: World, occasion: Occasion) -> str:
        """What `do` would do now, for the card. Both take their figures from one function."""

    @abstractmethod
    def do(self, world: World, occasion: Occasion) -> "Sequence[Effect] | None":
        """Make the effect happen, and return any effects that follow at once."""

    def rehearse(self, world: World, occasion: Occasion) -> "Sequence[Effect] | None":
        """Play the effect on the card's copy of the world, so that the next effect's words allow for it.

        An effect that rolls dice must leave the world alone, or the card would show one roll as certain.
        """
        return self.do(world, occasion)

    @property
    def sequels(self) -> tuple[str, ...]:
        """The ids of the scenes that this effect can open."""
        return ()

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def help(cls) -> str:
        return " ".join((cls.__doc__ or "").split())

    @classmethod
    def keys(cls, value: object, rules: Rules) -> Keys:
        """Read the effect's table, which may hold the keys of its form and no others."""
        return Keys(value, [field.key for field in cls.form(rules)])


class Switch(Effect, frozen=True):
    """An effect with nothing to fill in, which is written `= true`."""

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return []

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self | None:
        return cls() if switch(value) else None


class Targeted(Effect, frozen=True, kw_only=True):
    """An effect that can name a `target`. With none, it is the ship of the scene or the ruling."""

    # True for an effect that is aimed by a ruling's --target.
    deals_harm: ClassVar[bool] = False
    # What the form calls its target when none is named.
    usual_target: ClassVar[str] = "Their own ship"

    target: str = ""

    def find_target(self, world: World, occasion: Occasion) -> Ship | Creature:
        if not self.target:
            return world.ships[occasion.ship]
        if self.target != OTHER:
            key = named(world, occasion, "target", self.target)
            return world.ships.get(key) or world.creatures[key]
        for key in _others(world, occasion):
            if other := world.ships.get(key) or world.creatures.get(key):
                return other
        raise NoEffect("no other ship or monster is here")

    def ship(self, world: World, occasion: Occasion) -> Ship:
        target = self.find_target(world, occasion)
        if not isinstance(target, Ship):
            raise NoEffect(f"{target.name} is no ship")
        return target


def own_ship(world: World, occasion: Occasion) -> Ship:
    """The ship of the scene or ruling. A plan's step has the party's, if there is one yet."""
    if occasion.ship not in world.ships:
        raise NoEffect("the party has no ship")
    return world.ships[occasion.ship]


def named(world: World, occasion: Occasion, kind: str, text: str) -> int:
    """The id of the thing that an effect names, by its role, id or name."""
    try:
        return cast.named(world, kind, text, occasion.roles).id
    except Refusal as refusal:
        role = cast.role_called(text, occasion.roles)
        gone = occasion.roles[role].name if role else f"the {cast.KINDS[kind]} that this names"
        why = f"{gone} is no longer in the campaign" if role or read_ids(text) else refusal
        raise NoEffect(why) from None


def targets(world: World) -> list[Ship | Creature]:
    return [*world.ships.values(), *monsters.roaming(world)]


def target_named(world: World, name: str) -> Ship | Creature:
    return find(name, targets(world), "ship or monster")


def _others(world: World, occasion: Occasion) -> list[int]:
    """The enemies in a battle, nearest first, or else what was staged, latest first."""
    fighters = world.state.fighting
    own = next((fighter for fighter in fighters if fighter.ship == occasion.ship), None)
    if own is None:
        return list(reversed(occasion.cast))
    enemies = [fighter for fighter in fighters if fighter.side != own.side and fighter.out is None]
    return [enemy.ship for enemy in sorted(enemies, key=lambda enemy: hexes.distance(own.hex, enemy.hex))]
