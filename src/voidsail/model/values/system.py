"""The shape of `system.*`. A table has one entry for each face of its die."""

from typing import Annotated, Literal

from msgspec import Meta

from voidsail import limits
from voidsail.model.chart.system import BodySize
from voidsail.model.values.kinds import Amount, Count, DiceText, Rule

_DIE = Meta(min_length=1, max_length=limits.SIDES)
Word = Annotated[str, Meta(min_length=1, max_length=40)]
Words = Annotated[tuple[Word, ...], _DIE]
Days = Annotated[float, Meta(ge=1, le=limits.NUMBER)]
MoonResult = Literal["none", "ring", "barren", "habitable", "colony", "more"]


class Kind(Rule, frozen=True):
    """What a kind of system changes. One of its `prompts` describes it."""

    periods: Literal["usual", "none", "random", "varied"] = "usual"
    empty: bool = False
    nests: bool = False
    prompts: tuple[str, ...] = ()


class KindTable(Rule, frozen=True):
    """A result that is not one of the `kinds` is rolled again on `special`."""

    table: Words
    special: Words
    kinds: dict[str, Kind]
    empty_edge_ring: DiceText
    inner: Word


class Primary(Rule, frozen=True):
    """`several` is how many primaries there are; with `plane` it leads to one of the outer planes."""

    kind: Word
    terrain: tuple[Word, ...] = ()
    description: str = ""
    plane: bool = False
    several: DiceText | None = None
    onward: bool = False  # it leads to another system


class PrimaryTable(Rule, frozen=True):
    table: Words
    special: Words
    planes: Words
    primaries: dict[str, Primary]
    size: BodySize


class Planets(Rule, frozen=True):
    dice: DiceText


class Ring(Rule, frozen=True):
    rings: Annotated[int, Meta(ge=2, le=limits.SIDES)]


class Angle(Rule, frozen=True):
    sectors: Annotated[int, Meta(ge=1, le=360)]


class PeriodRule(Rule, frozen=True):
    """`years` holds the period of each band of rings, innermost first."""

    band: Count
    years: Annotated[tuple[Annotated[float, Meta(gt=0, le=1_000)], ...], _DIE]
    days_a_year: Days
    random_days: tuple[Count, Count]
    varied_percent: tuple[Count, Count]


class Size(Rule, frozen=True):
    name: Word
    across: str


class SizeTable(Rule, frozen=True):
    table: Annotated[tuple[BodySize, ...], _DIE]
    sizes: dict[BodySize, Size]


class Table(Rule, frozen=True):
    table: Words


class Moons(Rule, frozen=True):
    table: Annotated[tuple[MoonResult, ...], _DIE]
    barren: DiceText
    more: DiceText
    more_results: Annotated[int, Meta(ge=0, le=10)]
    colonies: Words
    sizes_smaller: Amount


class Colour(Rule, frozen=True):
    name: Word
    means: str
    conceals: DiceText | None = None


class Colours(Rule, frozen=True):
    table: Annotated[tuple[Colour, ...], _DIE]


class Airless(Rule, frozen=True):
    terrain: tuple[Word, ...]
    kinds: tuple[Word, ...]

    def breathable(self, kind: str, terrain: tuple[str, ...]) -> bool:
        return kind not in self.kinds and not (terrain and terrain[0] in self.terrain)


class Syllables(Rule, frozen=True):
    starts: Words
    ends: Words


class Names(Rule, frozen=True):
    """In `systems` and `colonies`, `*` stands for a name made of syllables."""

    tongues: Annotated[tuple[Syllables, ...], _DIE]
    by_terrain: dict[str, Syllables]
    by_terrain_percent: Annotated[int, Meta(ge=0, le=100)]
    moons: Words
    systems: Words
    colonies: Words
    asteroids: Words


class Compact(Rule, frozen=True):
    planets: DiceText
    rings: Count
    breathable: Amount


class SmallPlace(Rule, frozen=True):
    """In its `name`, `*` stands for a name made of syllables."""

    name: Word
    kind: Word
    description: str
    secret: str
    breathable: bool = False


class Uncharted(Rule, frozen=True):
    size: BodySize
    places: Annotated[tuple[SmallPlace, ...], _DIE]


class Stock(Rule, frozen=True):
    factions: Annotated[int, Meta(ge=1, le=10)]


class SystemRules(Rule, frozen=True):
    kind: KindTable
    primary: PrimaryTable
    planets: Planets
    ring: Ring
    angle: Angle
    period: PeriodRule
    size: SizeTable
    shape: Table
    terrain: Table
    moons: Moons
    colour: Colours
    airless: Airless
    names: Names
    compact: Compact
    stock: Stock
    uncharted: Uncharted
