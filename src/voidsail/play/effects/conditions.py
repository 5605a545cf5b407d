"""The conditions in the `when` of a scene or a choice."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, final

from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.money import parse_money
from voidsail.errors import Refusal, quoted, unknown_name
from voidsail.model.base import Frozen
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.story.memory import BEST_STANDING, WORST_STANDING, Roles
from voidsail.model.story.scenes import Scene
from voidsail.model.values.rulebook import Rules
from voidsail.model.values.travel import TierFigures
from voidsail.play.effects.base import Field
from voidsail.play.ledger import hold, purses
from voidsail.play.places import settings
from voidsail.play.story import cast, facts, tiers
from voidsail.rulesets.tables import Keys, a_name, prefix_refusals, switch, text, whole, words
from voidsail.text.money import say_money
from voidsail.text.names import choose, key_as_words, slug
from voidsail.world.world import World

_BOUNDS = Field("At least", "1", "at_least"), Field("At most", "", "at_most")
_TIERS = 1, 4
_GROUNDS = "solid", "air", "fire", "water"


def _say_number(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def _need_true(keys: Keys, key: str, example: str) -> None:
    if slug(str(keys.values[key])) not in ("true", "yes"):
        raise Refusal(f"write it as in {{ {key} = true, {example} }}")


class Condition(Frozen, frozen=True, kw_only=True, tag_field="condition"):
    """One thing that must hold. Its tag is its key in TOML, and its docstring is its help."""

    negated: bool = False

    @classmethod
    @abstractmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        """The boxes to fill in. The first has the condition's tag for its key."""

    @classmethod
    @abstractmethod
    def read(cls, keys: Keys, rules: Rules) -> Self:
        """The condition as its table gives it, apart from `not`."""

    @abstractmethod
    def is_so(self, world: World, ship: Ship, roles: Roles) -> bool:
        """Whether the condition would hold without its `not`. The ship is the scene's."""

    @abstractmethod
    def words(self, world: World, ship: Ship, roles: Roles) -> str:
        """What must be so, for the game master."""

    def scaled(self, scale: TierFigures) -> Self:
        """The condition as it stands in a scene of this scale."""
        return self

    def holds(self, world: World, ship: Ship, roles: Roles) -> bool:
        return self.is_so(world, ship, roles) != self.negated

    @property
    def verb(self) -> str:
        return "is not" if self.negated else "is"

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [*cls.boxes(rules), Field("Not so", "", "not", kind="tick")]

    @classmethod
    def help(cls) -> str:
        return " ".join((cls.__doc__ or "").split())


class Named(Condition, frozen=True):
    """A condition on one person, ship or place, whose `name` is written after the condition's tag."""

    name: str

    @classmethod
    def read(cls, keys: Keys, rules: Rules) -> Self:
        return cls(keys.need(str(cls.__struct_config__.tag), words))


class Measured(Condition, frozen=True, kw_only=True):
    """A condition on a number, which must be `at_least` one figure, `at_most` another, or both."""

    name: str = ""
    at_least: int | None = None
    at_most: int | None = None

    @classmethod
    def between(cls, keys: Keys, name: str, low: int, high: int) -> Self:
        least, most = (keys.get(key, whole(low, high), None) for key in ("at_least", "at_most"))
        if least is None and most is None:
            raise Refusal("give at_least or at_most, as in at_least = 1")
        if least is not None and most is not None and least > most:
            raise Refusal(f"nothing is at least {least} and at most {most}")
        return cls(name=name, at_least=least, at_most=most)

    @abstractmethod
    def measure(self, world: World, roles: Roles) -> tuple[str, int]:
        """What the number is called, and its value now."""

    def is_so(self, world: World, ship: Ship, roles: Roles) -> bool:
        _, value = self.measure(world, roles)
        too_low = self.at_least is not None and value < self.at_least
        return not too_low and (self.at_most is None or value <= self.at_most)

    def words(self, world: World, ship: Ship, roles: Roles) -> str:
        what, value = self.measure(world, roles)
        bounds = {"at least": self.at_least, "at most": self.at_most}
        wanted = " and ".join(
            f"{bound} {_say_number(number)}" for bound, number in bounds.items() if number is not None
        )
        if self.at_least is not None and self.at_least == self.at_most:
            wanted = _say_number(self.at_least)
        return what + f" {self.verb} {wanted} (now {_say_number(value)})"


@final
class Fact(Measured, frozen=True, tag="fact"):
    """A fact is `at_least` or `at_most` a number. A fact is 0 until it is set."""

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Fact", "famine", "fact", kind="fact"), *_BOUNDS]

    @classmethod
    def read(cls, keys: Keys, rules: Rules) -> Self:
        name = keys.need("fact", a_name)
        return cls.between(keys, name, -limits.NUMBER, limits.NUMBER)

    def measure(self, world: World, roles: Roles) -> tuple[str, int]:
        return facts.say(self.name), facts.value(world, self.name)


@final
class Standing(Measured, frozen=True, tag="standing"):
    """The party's standing with a faction is `at_least` or `at_most` a number. With none, it is 0."""

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Faction", "The Guild", "standing", kind="faction"), *_BOUNDS]

    @classmethod
    def read(cls, keys: Keys, rules: Rules) -> Self:
        return cls.between(keys, keys.need("standing", words), WORST_STANDING, BEST_STANDING)

    def measure(self, world: World, roles: Roles) -> tuple[str, int]:
        faction = cast.exactly(world, "faction", self.name, roles)
        standing = world.state.factions[faction.id].standing if faction else 0
        return f"standing with {cast.name_of(world, self.name, roles)}", standing


@final
class Tier(Measured, frozen=True, tag="tier"):
    """The party's tier is `at_least` or `at_most` a number."""

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("The party's tier", "", "tier", kind="tick"), *_BOUNDS]

    @classmethod
    def read(cls, keys: Keys, rules: Rules) -> Self:
        _need_true(keys, "tier", "at_most = 2")
        return cls.between(keys, "", *_TIERS)

    def measure(self, world: World, roles: Roles) -> tuple[str, int]:
        return "the party's tier", tiers.tier(world)


@final
class Alive(Named, frozen=True, tag="alive"):
    """A person is alive, or a ship is no wreck. One that has been removed or sold is neither."""

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Person or ship", "Vex", "alive", kind="being")]

    def is_so(self, world: World, ship: Ship, roles: Roles) -> bool:
        thing = cast.exactly(world, "being", self.name, roles)
        if isinstance(thing, Creature):
            return not thing.vitals.dead
        return isinstance(thing, Ship) and not thing.wrecked

    def words(self, world: World, ship: Ship, roles: Roles) -> str:
        is_ship = cast.exactly(world, "ship", self.name, roles)
        return f"{cast.name_of(world, self.name, roles)} {self.verb} {'sound' if is_ship else 'alive'}"


@final
class Aboard(Named, frozen=True, tag="aboard"):
    """A person is alive aboard one of the party's ships, and is no stowaway; or a ship is the party's."""

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Person or ship", "Vex", "aboard", kind="being")]

    def is_so(self, world: World, ship: Ship, roles: Roles) -> bool:
        thing = cast.exactly(world, "being", self.name, roles)
        if isinstance(thing, Creature) and (thing.vitals.dead or not thing.on_ship):
            return False
        return world.of_party(thing)

    def words(self, world: World, ship: Ship, roles: Roles) -> str:
        where = "the party's" if cast.exactly(world, "ship", self.name, roles) else "aboard"
        return f"{cast.name_of(world, self.name, roles)} {self.verb} {where}"


@final
class At(Named, frozen=True, tag="at"):
    """The ship lies at a place, or at a town of that world."""

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Place", "Anvil", "at", kind="place")]

    def is_so(self, world: World, ship: Ship, roles: Roles) -> bool:
        place = cast.exactly(world, "place", self.name, roles)
        return place is not None and place.id in (ship.place, world.atlas.world_of(ship.place))

    def words(self, world: World, ship: Ship, roles: Roles) -> str:
        return f"{ship.name} {self.verb} at {cast.name_of(world, self.name, roles)}"


@final
class Ground(Condition, frozen=True, tag="ground"):
    """The ship lies at a world of `air`, `fire` or `water`, or at any other place, which is `solid`."""

    sort: str

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Ground", "solid", "ground", _GROUNDS)]

    @classmethod
    def read(cls, keys: Keys, rules: Rules) -> Self:
        return cls(keys.need("ground", lambda sort: choose(text(sort), _GROUNDS, "ground")))

    def is_so(self, world: World, ship: Ship, roles: Roles) -> bool:
        if ship.place is None:
            return False
        ground = settings.ground_of(world, world.atlas.bodies[ship.place])
        return self.sort == (ground if ground in _GROUNDS else "solid")

    def words(self, world: World, ship: Ship, roles: Roles) -> str:
        return f"the ground under {ship.name} {self.verb} {self.sort}"


@final
class Breathable(Condition, frozen=True, tag="breathable"):
    """The ship lies at a place whose air can be breathed."""

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("The air here is breathable", "", "breathable", kind="tick")]

    @classmethod
    def read(cls, keys: Keys, rules: Rules) -> Self:
        _need_true(keys, "breathable", "not = true")
        return cls()

    def is_so(self, world: World, ship: Ship, roles: Roles) -> bool:
        return ship.place is not None and world.atlas.bodies[ship.place].breathable

    def words(self, world: World, ship: Ship, roles: Roles) -> str:
        return f"the air where {ship.name} lies {self.verb} breathable"


@final
class Coin(Condition, frozen=True, tag="coin"):
    """The ship's purse holds at least this much. A scaled scene multiplies the sum."""

    copper: int

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("At least", "100gp", "coin")]

    @classmethod
    def read(cls, keys: Keys, rules: Rules) -> Self:
        if (money := keys.need("coin", lambda given: parse_money(text(given)))).dice:
            raise Refusal('coin: give a fixed sum, as in "100gp"')
        return cls(money.copper)

    def scaled(self, scale: TierFigures) -> Self:
        return replace(self, copper=self.copper * scale.coin)

    def is_so(self, world: World, ship: Ship, roles: Roles) -> bool:
        purse = purses.purse_of(world, ship)
        return (purse.balance if purse else 0) >= self.copper

    def words(self, world: World, ship: Ship, roles: Roles) -> str:
        return f"{ship.name} has {'less than' if self.negated else 'at least'} {say_money(self.copper)}"


@final
class Cargo(Condition, frozen=True, tag="cargo"):
    """The ship's hold has some of a good."""

    good: str

    @classmethod
    def boxes(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Good", "wine", "cargo", tuple(rules.goods))]

    @classmethod
    def read(cls, keys: Keys, rules: Rules) -> Self:
        return cls(keys.need("cargo", lambda good: choose(text(good), rules.goods, "good")))

    def is_so(self, world: World, ship: Ship, roles: Roles) -> bool:
        return any(lot.tenths for lot in hold.lots_of(ship, self.good))

    def words(self, world: World, ship: Ship, roles: Roles) -> str:
        return f"{ship.name} has {'no' if self.negated else 'some'} {key_as_words(self.good)}"


KINDS: dict[str, type[Condition]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (Fact, Standing, Tier, Alive, Aboard, At, Ground, Breathable, Coin, Cargo)
}


def kind_and_keys(table: object, rules: Rules) -> tuple[type[Condition], Keys]:
    """Which condition a written table is, and its keys. Refuses a table with none, or with two."""
    if not (isinstance(table, dict) and table):
        raise Refusal(f'{quoted(table)} is no condition; write one as in {{ fact = "bell", at_least = 1 }}')
    tags = [tag for key in table if (tag := slug(key)) in KINDS]
    if not tags:
        own = (key for key in table if slug(key) not in ("at-least", "at-most", "not"))
        raise unknown_name("condition", next(own, next(iter(table))), KINDS)
    if len(tags) > 1:
        raise Refusal(f"{tags[0]} and {tags[1]} are two conditions; give each its own braces")
    return KINDS[tags[0]], Keys(table, [field.key for field in KINDS[tags[0]].form(rules)])


def read(table: object, rules: Rules) -> Condition:
    kind, keys = kind_and_keys(table, rules)
    return replace(kind.read(keys, rules), negated=keys.get("not", switch, False))


def first_failing(
    world: World, ship: Ship, tables: Iterable[object], scene: Scene
) -> Condition | Refusal | None:
    """The first of a scene's conditions that fails, or why it cannot be read. None if all hold."""
    for table in tables:
        try:
            condition = read(table, world.rules)
        except Refusal as refusal:
            # The rules have changed since, as when its good has been dropped.
            return refusal
        if isinstance(condition, Coin):
            condition = condition.scaled(tiers.of_scene(world, scene))
        if not condition.holds(world, ship, scene.cast):
            return condition
    return None


def first_unmet(world: World, ship: Ship, tables: Iterable[object], scene: Scene) -> str:
    """The `first_failing` condition, as words for the game master. Blank if all hold."""
    if isinstance(failing := first_failing(world, ship, tables, scene), Condition):
        return "only when " + failing.words(world, ship, scene.cast)
    return str(failing or "")


def with_names_swapped(
    tables: Iterable[object], rules: Rules, swap: Callable[[str, str], str]
) -> tuple[dict[str, Any], ...]:
    """Written conditions, with `swap(kind, text)` in place of each name of something in the campaign."""
    found = []
    for number, table in enumerate(tables, 1):
        with prefix_refusals(f"number {number}"):
            kind, keys = kind_and_keys(table, rules)
            if (box := kind.boxes(rules)[0]).kind in cast.KINDS:
                with prefix_refusals(box.key):
                    keys.values[box.key] = swap(box.kind, words(keys.values[box.key]))
            found.append(keys.values)
    return tuple(found)
