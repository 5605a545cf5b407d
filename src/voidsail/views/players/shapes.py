"""The players' documents. Each lists what it holds, so a field that is added elsewhere starts out secret."""

from collections.abc import Mapping

from voidsail.dice.requests import Fact
from voidsail.views.battle.shapes import BattleView
from voidsail.views.documents import Document
from voidsail.views.ledger.shapes import (
    JobStatus,
    MarketStatus,
    OurHold,
    PriceList,
    PurseStatus,
    WonderStatus,
    WorkStatus,
)
from voidsail.views.melee.shapes import MeleeView
from voidsail.views.pictures.lists import PictureStatus
from voidsail.views.players.station import Answered, Station
from voidsail.views.status.shapes import Condition, Countdown, DateStatus, DeathSaves, ProjectStatus
from voidsail.views.story.factions import KnownFaction
from voidsail.views.story.told import NewsItem, PersonKnown


class Companion(Document, kw_only=True):
    name: str
    station: str | None
    state: str
    where: str
    hp: int
    max_hp: int
    duty: str | None
    death_saves: DeathSaves
    countdowns: list[Countdown]
    feet_from_ship: int | None
    left_behind: int


class Character(Companion, kw_only=True):
    classes: dict[str, int]
    gear: list[str]
    temp_hp: int
    exhaustion: int
    condition_details: list[Condition]
    project: ProjectStatus | None
    shares: int


class OwnRoll(Document, kw_only=True):
    who: str
    label: str
    rule: str
    dice: str
    bonus: int
    dc: int | None
    text: str
    id: str
    edge: int
    several: bool
    purpose: str


class OurAir(Document, kw_only=True):
    quality: str
    changes_in: int | None
    cold: bool
    renewing: bool
    used: float | None


class OurHelm(Document, kw_only=True):
    running: bool
    pilot: str | None
    speed: int
    takes_pilot: bool
    bill: list[str]
    time_on: int | None
    watch: int | None
    crystal: int | None


class OurShip(Document, kw_only=True):
    name: str
    hull: str
    hp: int
    max_hp: int
    ac: int
    threshold: int
    holes: int
    wrecked: bool
    crew: int
    complement: int
    weapons: list[str]
    rations: float | None
    ration_feeds: int
    meals_left: int | None
    shares_food_with: list[str]
    held: bool
    air: OurAir
    helm: OurHelm
    whereabouts: str
    place_description: str
    bound_for: str | None
    arrives_in: int | None
    purse: int | None
    morale: int
    hold: OurHold
    jobs: list[JobStatus]
    works: list[WorkStatus]
    fittings: list[str]
    wonders: list[WonderStatus]


class Foreseen(Document, kw_only=True):
    seconds: int
    kind: str
    subject: str | None
    text: str
    urgent: bool
    what: str
    aside: str


class KnownTown(Document, kw_only=True):
    name: str
    remarks: list[str]


class KnownBody(Document, kw_only=True):
    name: str
    orbit: str
    distance: str
    nature: str
    remarks: list[str]
    moons: list["KnownBody"]
    towns: list[KnownTown]


class KnownSystem(Document, kw_only=True):
    name: str
    summary: str
    remarks: list[str]
    bodies: list[KnownBody]


class ToldLine(Document, kw_only=True):
    """A line of the players' log. `rolls` is its `dice` joined into one string."""

    seconds: int
    text: str
    rolls: str
    dice: tuple[str, ...]
    rule: str
    tone: str
    opens: bool
    by: str | None
    kind: str
    facts: Mapping[str, Fact] | None


class JustNow(Document, kw_only=True):
    """What has just happened, sorted for one player. `summary` stands for the `rest`, which is folded."""

    lead: list[ToldLine]
    rest: list[ToldLine]
    summary: str


class ShownChoice(Document, kw_only=True):
    label: str
    backers: list[str]


class ShownScene(Document, kw_only=True):
    title: str
    read: str
    choices: list[ShownChoice]


class PublicThread(Document, kw_only=True):
    text: str
    open: bool
    due: str | None
    due_in: int | None


class SharedView(Document, kw_only=True):
    """What everyone at the table sees."""

    seconds: int
    date: str
    ships: list[OurShip]
    coming: list[Foreseen]
    party: list[Companion]
    waiting_for: str | None
    system: KnownSystem | None
    battle: BattleView | None
    melee: MeleeView | None
    log: list[ToldLine]
    ledger: PurseStatus | None
    market: MarketStatus | None
    wonders: list[WonderStatus]  # for sale where the party lies
    markets_seen: list[PriceList]
    just_now: list[ToldLine]
    scene: ShownScene | None
    sight: str | None
    calendar: DateStatus | None
    local: str | None
    threads: list[PublicThread]
    factions: list[KnownFaction]
    people: list[PersonKnown]
    news: list[NewsItem]
    pictures: list[PictureStatus]
    job_offers: list[JobStatus]


class PlayersView(SharedView, kw_only=True):
    """What everyone sees, and what one player sees besides."""

    revision: int
    character: Character | None
    roll: OwnRoll | None
    answered: Answered | None
    last_rolls: list[ToldLine]
    for_you: JustNow
    station: Station | None
