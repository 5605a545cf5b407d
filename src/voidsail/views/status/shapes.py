"""The status document."""

from typing import Any

from msgspec import field

from voidsail.model.traits import Breath
from voidsail.text.durations import say_duration
from voidsail.views.documents import Document
from voidsail.views.ledger.shapes import FittingStatus, HoldStatus, JobStatus, WorkStatus
from voidsail.views.status.card import SceneStatus
from voidsail.views.status.pending import Roll


class AirStatus(Document, kw_only=True):
    quality: str
    changes_in: int | None
    cold: bool
    renewing: bool
    used: float | None
    reach: int


class HelmStatus(Document, kw_only=True):
    running: bool
    pilot: str | None
    speed: int
    kind: str
    rating: int
    stopped: str | None
    takes_pilot: bool
    bill: list[str]
    time_on: int | None
    watch: int | None
    crystal: int | None


class Remark(Document):
    rule: str
    text: str
    secret: bool = False


class ShipStatus(Document, kw_only=True):
    id: int
    name: str
    hull: str
    party: bool
    ours: bool
    offstage: bool
    hp: int
    max_hp: int
    ac: int
    threshold: int
    complement: int
    min_crew: int
    keel: int
    tons: int
    mr: int
    fly: int
    overridden: list[str]
    holes: int
    wrecked: bool
    captured_by: str | None
    in_battle: bool
    weapons: list[str]
    crew: int
    stowaways: int
    overcrowded: bool
    system: str | None
    place: str | None
    whereabouts: str
    position: list[int] | None
    bound_for: str | None
    arrives_in: int | None
    secret_course: bool
    secret_whereabouts: bool
    held: bool
    hindrance: str | None
    joined: list[str]
    gravity: str
    rations: float | None
    ration_feeds: int
    meals_left: int | None
    shares_food_with: list[str]
    air: AirStatus
    helm: HelmStatus
    remarks: list[Remark]
    notes: str
    purse: int | None
    arrears: int
    payday_in: int | None
    wages: int | None
    morale: int
    hold: HoldStatus
    jobs: list[JobStatus]
    works: list[WorkStatus]
    fittings: list[FittingStatus]
    follows: str | None
    towed_by: str | None
    duties: list[str]  # those whose last success still counts


class Condition(Document):
    name: str
    rule: str | None
    effect: str


class Countdown(Document):
    what: str
    rule: str
    seconds: int
    welcome: bool = False  # it ends in something good, such as waking


class Remedy(Document):
    """Something that can be done for a creature: the words of a command, and its arguments."""

    text: str
    command: str
    arguments: dict[str, Any]


class DeathSaves(Document, kw_only=True):
    successes: int
    failures: int


class EffectStatus(Document):
    name: str
    ends_in: int


class AttackStatus(Document, kw_only=True):
    """An attack. `count` is how many times the multiattack makes it, or 1 if it is not part of that."""

    name: str
    bonus: int
    damage: str
    type: str
    count: int
    in_multiattack: bool
    extra: str
    extra_type: str


class ProjectStatus(Document):
    work: str
    left: int


class AbilityStatus(Document, kw_only=True):
    """`reach` is in feet, `for` in seconds, and `summary` is the whole of it in a line."""

    name: str
    reach: int
    estimated: bool
    targets: int
    attack: int | None
    save: str | None
    dc: int | None
    half: bool
    damage: str | None
    type: str | None
    heal: str | None
    temp_hp: str | None
    condition: str | None
    lasts: int | None = field(name="for")
    advantage: bool
    mend: str | None
    at_will: bool
    concentration: bool
    summary: str


class CreatureStatus(Document, kw_only=True):
    id: int
    name: str
    pc: bool
    hidden: bool
    offstage: bool
    ship: str | None
    where: str
    place: str | None
    cabin: str | None
    station: str | None
    state: str
    hp: int
    max_hp: int
    temp_hp: int
    exhaustion: int
    death_saves: DeathSaves
    conditions: list[str]
    condition_details: list[Condition]
    countdowns: list[Countdown]
    feet_from_ship: int | None
    left_behind: int
    remedies: list[Remedy]
    effects: list[EffectStatus]
    gravity: str
    missed_meals: int
    ageless_days: int
    size: str
    type: str
    ac: int
    scores: dict[str, int]
    saves: dict[str, int]
    skills: dict[str, int]
    initiative: int
    swim: int
    vulnerable: list[str]
    attacks: list[AttackStatus]
    breath_weapon: Breath | None
    abilities: list[AbilityStatus]
    evasion: bool
    favoured: bool  # it has advantage on its next d20
    classes: dict[str, int]
    caster_level: int
    speed: int
    fly: int
    breathes: bool
    eats: bool
    resist: list[str]
    immune: list[str]
    condition_immune: list[str]
    gear: list[str]
    quality: str | None
    notes: str
    role: str
    wage: int
    shares: int
    feeds: int
    duty: str | None
    project: ProjectStatus | None


class Coming(Document, kw_only=True):
    """A forecast. Unless `text` is given, it joins `what` will happen, how soon, and any `aside`."""

    seconds: int
    kind: str
    rule: str | None = None
    subject: str | None = None
    text: str = ""
    urgent: bool = False
    secret: bool = False
    what: str
    aside: str = ""

    def __post_init__(self) -> None:
        self.text = self.text or f"{self.what} in {say_duration(self.seconds)}{self.aside}"


class DateStatus(Document, kw_only=True):
    name: str
    year: int | None
    month: str
    day: int
    weekday: str | None


class NoteStatus(Document, kw_only=True):
    """A note or a thread. `due_in` is negative once it is overdue."""

    id: int
    text: str
    seconds: int
    about: list[str]
    public: bool
    open: bool
    settled: bool
    due_at: int | None
    due: str | None
    due_in: int | None


class Status(Document, kw_only=True):
    seconds: int
    date: str
    revision: int
    rules: str
    variants: dict[str, str]
    house_rules: int
    tier: int
    real_dice: bool
    pending: Roll | None
    waiting: list[Roll]
    in_battle: bool
    in_melee: bool
    systems: list[str]
    ships: list[ShipStatus]
    creatures: list[CreatureStatus]
    coming: list[Coming]
    orders: str
    proposals: int
    scene: SceneStatus | None
    calendar: DateStatus | None
    local: str | None
    night: int | None
    threads: list[NoteStatus]
    notes: list[NoteStatus]
