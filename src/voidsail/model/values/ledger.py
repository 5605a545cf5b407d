"""The shapes of `ledger.*`, `market.*`, `yard.*`, `crew.*`, the goods and the fittings."""

from typing import Annotated, Literal

from msgspec import Meta

from voidsail.model.magic import Magic
from voidsail.model.values.kinds import Amount, Bonus, Count, DiceText, Period, Rule, Word

Size = Literal["village", "town", "city"]
Days = Annotated[int, Meta(ge=86_400, le=315_360_000, extra={"written": "duration"})]
Percent = Annotated[int, Meta(ge=0, le=1_000)]
SmallCount = Annotated[int, Meta(ge=0, le=100)]


class Wages(Rule, frozen=True):
    every: Days
    unstated: Literal["green", "trained", "crack"]


class Hold(Rule, frozen=True):
    tons_divide: Count


class LedgerRules(Rule, frozen=True):
    wages: Wages
    hold: Hold


class Places(Rule, frozen=True):
    usual: Size
    dead: tuple[Word, ...]
    exports: SmallCount
    imports: SmallCount


class Price(Rule, frozen=True):
    month: Days
    export_percent: Percent
    import_percent: Percent
    drift: DiceText
    buy_percent: Percent
    sell_percent: Percent


class Carry(Rule, frozen=True):
    most_percent: Percent


class Haggle(Rule, frozen=True):
    dc: Amount
    buy_percent: Percent
    sell_percent: Percent


class Depth(Rule, frozen=True):
    buys: dict[Size, Amount]
    sells: dict[Size, Amount]
    import_times: Count


class Stores(Rule, frozen=True):
    ration_sp: Amount
    crystal_gp: Amount


class Hands(Rule, frozen=True):
    trained: dict[Size, DiceText]


class Jobs(Rule, frozen=True):
    every: Days
    posted: dict[Size, SmallCount]
    tons: DiceText
    ton_gp: Amount
    passengers: DiceText
    passenger_gp: Amount
    due_times: Count
    late_percent: Percent


class Patrons(Rule, frozen=True):
    posted: dict[Size, SmallCount]
    pay_times: SmallCount
    scene_percent: Annotated[int, Meta(ge=1, le=100)]


class MarketRules(Rule, frozen=True):
    places: Places
    price: Price
    carry: Carry
    haggle: Haggle
    depth: Depth
    stores: Stores
    hands: Hands
    jobs: Jobs
    patrons: Patrons


class Repair(Rule, frozen=True):
    """A market that is not listed in both has no yard."""

    gp: dict[Size, Amount]
    a_day: dict[Size, Count]
    hole: Count
    weapon: Count


class Arms(Rule, frozen=True):
    damage_gp: Amount
    harmless_gp: Amount
    takes: Period
    resale_percent: Percent


class Hulls(Rule, frozen=True):
    at: tuple[Size, ...]
    ton_gp: Amount
    resale_percent: Percent


class Helms(Rule, frozen=True):
    at: tuple[Size, ...]
    gp: dict[str, Amount]
    unsold: tuple[Word, ...]
    takes: Period


class Fittings(Rule, frozen=True):
    takes: Period


class Wonders(Rule, frozen=True):
    for_sale: dict[Size, SmallCount]
    takes: Period


class YardRules(Rule, frozen=True):
    repair: Repair
    arms: Arms
    hulls: Hulls
    helms: Helms
    fittings: Fittings
    wonders: Wonders


class Good(Rule, frozen=True):
    gp: Count


class FittingRule(Rule, frozen=True):
    """A fitting costs `gp`, plus `ton_gp` for each ton of hull. The other fields change the ship.

    One with `magic` is a wonder, and its `description` is for the players.
    """

    gp: Amount = 0
    ton_gp: Amount = 0
    hp_per_ton: SmallCount = 0
    threshold: Bonus = 0
    mr: Bonus = 0
    ac: Bonus = 0
    min_crew_percent: Percent = 0
    least_mr: SmallCount = 0
    opens_portals: bool = False
    magic: Magic | None = None
    description: str = ""
