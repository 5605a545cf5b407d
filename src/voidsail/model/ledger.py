"""A ship's money, cargo, jobs and time in the yard. Money is in copper, and cargo in tenths of a ton."""

from typing import Literal

from voidsail.model.base import Frozen
from voidsail.model.magic import Magic

MarketSize = Literal["none", "village", "town", "city"]


class Goal(Frozen, frozen=True):
    """What the party is saving for. If that is a `wonder`, its `market` keeps it for them."""

    text: str
    amount: int
    wonder: str | None = None
    market: int | None = None


class Purse(Frozen, frozen=True):
    """A ship's money. The ledger's entries are the events in the log that are about this `id`."""

    id: int
    payday_at: int
    balance: int = 0
    arrears: int = 0
    goal: Goal | None = None


class Pay(Frozen, frozen=True):
    """What is due from the purse of `ship`. `earned` is wage times seconds, up to `since_at`."""

    ship: int
    wage: int
    since_at: int
    earned: int = 0


class Lot(Frozen, frozen=True):
    """A lot of cargo. `paid` is the price of the whole lot, at the place `bought`.

    `since` is the ship's `cruised` seconds at the purchase. The lot is `far` once it has been through a
    portal. Freight has a `job`, and a spare helm has its kind in `helm`.
    """

    name: str
    tenths: int = 0
    paid: int = 0
    bought: int | None = None
    since: int = 0
    far: bool = False
    note: str = ""
    job: str | None = None
    helm: str | None = None


class Job(Frozen, frozen=True):
    """Freight or passengers for the place `to`. Once it is taken, `aboard` holds the passengers' ids."""

    id: str
    to: int
    pay: int
    days: int
    tenths: int = 0
    passengers: int = 0
    text: str = ""
    due_at: int | None = None
    aboard: tuple[int, ...] = ()
    patron: int | None = None  # a person or a faction
    errand: str = ""  # its key among the patrons' errands
    reason: str = ""  # in the patron's words


class Fitting(Frozen, frozen=True):
    """`changes` are added to the figures of the hull. A wonder has `magic`."""

    name: str
    changes: dict[str, int] = {}  # noqa: RUF012
    opens_portals: bool = False
    note: str = ""
    magic: Magic | None = None


WorkKind = Literal["repair", "weapon", "fitting", "helm"]


class Work(Frozen, frozen=True):
    """A job of the yard at `place`. A repair is of `points` in all, `hp` of them to the hull."""

    kind: WorkKind
    name: str
    cost: int
    seconds: int
    ends_at: int
    place: int
    points: int = 0
    hp: int = 0
    fitting: Fitting | None = None
    spare: bool = False  # the helm came out of the hold


class Morale(Frozen, frozen=True):
    """The crew's morale.

    `drift_at` and `foul_at` are when time and foul air next change it. `grieved_at` and `shared_at` are when
    a death and a share-out last did.
    """

    level: int = 0
    drift_at: int | None = None
    foul_at: int | None = None
    grieved_at: int | None = None
    shared_at: int | None = None


class Dealings(Frozen, frozen=True):
    """What has been done at a market in one month. `haggled` is None until someone tries.

    `errands` are the patrons' jobs that are left, with their pay at tier 1, or None until they are posted.
    """

    month: int
    bought: dict[str, int] = {}  # noqa: RUF012
    sold: dict[str, int] = {}  # noqa: RUF012
    haggled: bool | None = None
    hired: int = 0
    taken: tuple[str, ...] = ()
    errands: tuple[Job, ...] | None = None


class Market(Frozen, frozen=True):
    """The market of a world and its moons. `id` is the world's, and `seat` is where most trade is done."""

    id: int
    seat: int
    size: MarketSize
    exports: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()


class SeenMarket(Frozen, frozen=True):
    """A market as the party last saw it."""

    market: Market
    month: int
    haggled: bool = False
    standing: int = 0  # with the faction that held it
