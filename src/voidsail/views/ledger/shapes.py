"""The ledger's documents. Money is in copper."""

from collections.abc import Sequence
from typing import Literal

from voidsail.views.documents import Document


class OurLot(Document, kw_only=True):
    """A lot in the hold. `fetches` is the price of all of it at this market, if it is a listed good.

    `unwanted` is the tons of it that the market will not take this month.
    """

    name: str
    tons: float
    paid: int
    bought_at: str | None
    job: str | None
    fetches: int | None
    carry: int  # the percentage added to its price for the distance that it has come
    unwanted: float


class LotStatus(OurLot, kw_only=True):
    note: str


class OurHold(Document, kw_only=True):
    capacity: float
    used: float
    lots: Sequence[OurLot]


class HoldStatus(OurHold, kw_only=True):
    lots: Sequence[LotStatus]


class JobStatus(Document, kw_only=True):
    """A job. `due_in` is None until the job is taken, and negative once it is late.

    `pay` is what delivering now would earn: less than `full_pay` if the job is late or has lost passengers.
    A patron's job has that resident's name, and their `reason`.
    """

    id: str
    to: str
    pay: int
    full_pay: int
    days: int
    tons: float
    passengers: int
    text: str
    due_in: int | None
    patron: str | None
    reason: str


class WorkStatus(Document):
    text: str
    cost: int
    ends_in: int


class FittingStatus(Document, kw_only=True):
    name: str
    changes: dict[str, int]
    note: str


class GoodPrice(Document, kw_only=True):
    """A good's prices for a ton, with no bonus for distance carried, and the tons left this month."""

    name: str
    buy: int | None
    sell: int
    for_sale: float | None
    wanted: float | None
    trade: Literal["export", "import"] | None


class PriceList(Document, kw_only=True):
    """A market's prices for the month that starts at `as_of`."""

    place: str
    size: str
    as_of: int
    current: bool
    haggled: bool | None
    goods: list[GoodPrice]


class MarketStatus(PriceList, kw_only=True):
    changes_in: int
    jobs: list[JobStatus]
    trained_hands: int
    ration: int
    crystal: int
    faction: str | None  # whose market it is, if the players know of them
    terms: str | None  # what the standing with that faction does here


class Posting(Document, kw_only=True):
    """An entry of a purse."""

    seconds: int
    amount: int
    kind: str
    reason: str
    balance: int
    secret: bool


class Debt(Document):
    text: str
    left: int
    each: int
    every: int | None
    secret: bool


class GoalStatus(Document, kw_only=True):
    """What the party is saving for. If that is a wonder, it may be `kept_at` a market."""

    text: str
    amount: int
    saved: int
    left: int
    kept_at: str | None


class WonderStatus(Document, kw_only=True):
    """A wonder, which has a `cost` if it is for sale. One that is `kept` waits for the party."""

    name: str
    title: str
    description: str
    does: str
    cost: int | None
    kept: bool


class PurseStatus(Document, kw_only=True):
    """A purse. `wages` is the cost of the next payday, and `shares` what each character has been paid."""

    ship: str
    balance: int
    arrears: int
    payday_in: int
    wages: int
    debts: list[Debt]
    goal: GoalStatus | None
    shares: dict[str, int]
    entries: list[Posting]


class Shift(Document):
    figure: str
    before: int
    after: int


class Quote(Document, kw_only=True):
    """Work that a yard could do, unless it is `refused`."""

    name: str
    kind: str
    cost: int | None = None
    seconds: int | None = None
    changes: Sequence[Shift] = ()
    about: str = ""
    refused: str | None = None


class YardStatus(Document, kw_only=True):
    place: str
    size: str
    works: list[WorkStatus]
    repair: Quote
    fittings: list[Quote]
    wonders: list[WonderStatus]
    weapons: list[Quote]
    helms: list[Quote]
    hulls: list[Quote]
    buys: list[Quote]
