"""The whole of a campaign at one moment."""

from typing import Annotated, Any

from msgspec import Meta, field

from voidsail.dice.table import Question
from voidsail.model.base import Frozen
from voidsail.model.battle import Battle, Fighter
from voidsail.model.chart.atlas import Atlas
from voidsail.model.chart.system import Body, System, Town
from voidsail.model.creature import Creature
from voidsail.model.ledger import Dealings, Market, SeenMarket
from voidsail.model.melee import Melee
from voidsail.model.ship import Ship
from voidsail.model.story.local import LocalLife
from voidsail.model.story.memory import Faction, JobOffer, Met, News, Passage, Plan, Story
from voidsail.model.story.orders import OrderSetting, Proposal
from voidsail.model.story.pictures import Picture, Spotlight
from voidsail.model.story.scenes import Stay
from voidsail.model.values.rulebook import Rulebook
from voidsail.text.dates import Calendar


class Scheduled(Frozen, frozen=True):
    """One of the game master's own events.

    Each time, it may add an `amount` to the purse of a `ship`, or take it out, until `total` is used up.
    """

    id: int
    text: str
    due_at: int
    every: int | None = None
    secret: bool = False
    ship: int | None = None
    amount: int = 0
    total: int | None = None
    scene: str = ""
    thread: int | None = None  # the note that falls due
    job: str = ""  # the code of the patron's job whose scene this is
    retry: int = 0  # how much later that falls due again, if it cannot be played


class Encounter(Frozen, frozen=True):
    """The latest encounter, kept so that it can be staged."""

    ship: int
    theme: str
    hull: str | None = None
    count: int = 1


class Staged(Frozen, frozen=True):
    """The latest enemy that was staged, kept so that one of another difficulty can take its place.

    `foes` has the name of each ship or monster, and `last_id` is that of the last of their crew.
    """

    met: Encounter
    seconds: int
    foes: dict[int, str]
    last_id: int


class OpenScene(Frozen, frozen=True):
    """A scene that waits for a choice. It is kept in `text`, so no later change to its file affects it.

    `theme` is that of the encounter that led to it, and `cast` what that has staged. `backers` holds each
    player character's choice, and `offered` the ability that they offer with it.

    `text` has only the choices that are open, so that all number them alike. If any choice has a `when`, then
    `whole` has every choice, and `closed` the place there of each that is left out.
    """

    ship: int
    text: str
    theme: str | None = None
    shown: bool = False
    cast: tuple[int, ...] = ()
    backers: dict[int, int] = {}  # noqa: RUF012
    offered: dict[int, str] = {}  # noqa: RUF012
    whole: str = ""
    closed: tuple[int, ...] = ()


class KeptNote(Frozen, frozen=True):
    """A note that is `about` something, or a thread, which is `open` until it is `settled`."""

    id: int
    text: str
    seconds: int
    about: tuple[int, ...] = ()
    public: bool = False
    open: bool = False
    due_at: int | None = None
    settled: bool = False


class Night(Frozen, frozen=True):
    """A game night, which covers the commands from this `revision` up to the next night's."""

    revision: int
    seconds: int
    title: str = ""


class Pending(Frozen, frozen=True):
    """Rolls that wait for the table, and the command to run again with each answer. `by` is who gave it."""

    words: str
    command: dict[str, Any]
    waiting: tuple[Question, ...]
    answered: tuple[Question, ...] = ()
    faces: tuple[int, ...] = ()
    by: int | None = None


class RowUse(Frozen, frozen=True):
    """A ship for which a roster's row was imported, from which file, and the name that its people got."""

    ship: int
    file: str
    name: str


class LastImport(Frozen, frozen=True):
    """What the last import said of a creature, group or ship, for the next import to merge against.

    `stated` is keyed by kind of file. `ids` holds the id that each name was given here, and `source` the id
    in the program that the file came from. `abilities` names those that any file has brought.
    """

    ids: dict[str, int]
    stated: dict[str, dict[str, Any]]
    source: str = ""
    uses: tuple[RowUse, ...] = ()
    abilities: tuple[str, ...] = ()


class State(Frozen, frozen=True):
    """Everything has a permanent id from one sequence, so id order is the order of joining.

    `contacts` lists each group of joined ships, the one that was approached first.
    `crossings` holds the last figure, in seconds, for each pair of ids written `low-high`.
    `imports` is keyed by the folded name that a file gave.
    `dealings` and `glimpses` are by market. `trades` keeps markets as they were when the goods changed.
    `revealed` holds the name that a hidden place or ship had each time that it became known.
    """

    rulebook: Rulebook
    secret: Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]
    seconds: int = 0
    last_id: int = 0
    counters: dict[str, int] = field(default_factory=dict)
    party: int | None = None
    ships: dict[int, Ship] = field(default_factory=dict)
    creatures: dict[int, Creature] = field(default_factory=dict)
    systems: dict[int, System] = field(default_factory=dict)
    ports: dict[int, Body] = field(default_factory=dict)
    scheduled: dict[int, Scheduled] = field(default_factory=dict, name="plots")
    contacts: tuple[tuple[int, ...], ...] = ()
    crossings: dict[str, int] = field(default_factory=dict)
    encounter: Encounter | None = None
    staged: Staged | None = None
    battle: Battle | None = None
    melee: Melee | None = None
    real_dice: bool = False
    pending: Pending | None = None
    calendar: Calendar = Calendar()
    revealed: dict[int, tuple[str, ...]] = field(default_factory=dict)

    imports: dict[str, LastImport] = field(default_factory=dict)
    dealings: dict[int, Dealings] = field(default_factory=dict)
    glimpses: dict[int, SeenMarket] = field(default_factory=dict)
    trades: dict[int, Market] = field(default_factory=dict)
    orders: OrderSetting = "off"
    proposals: tuple[Proposal, ...] = ()
    proposed: int = 0  # how many proposals there have ever been
    scene: OpenScene | None = None
    waiting_scenes: tuple[str, ...] = ()  # scenes that fell due when none could open, and open next
    drawn: tuple[str, ...] = ()  # the scenes that have been seen, the latest last
    stay: Stay = Stay()
    extras: tuple[int, ...] = ()  # ships and monsters of scenes, which the party has yet to leave behind
    calendars: dict[int, Calendar] = field(default_factory=dict)  # by system, for any that has its own
    nights: tuple[Night, ...] = ()
    notes: dict[int, KeptNote] = field(default_factory=dict)
    towns: dict[int, Town] = field(default_factory=dict)
    favoured: tuple[int, ...] = ()  # the creatures that have advantage on their next d20

    facts: dict[str, int] = field(default_factory=dict)
    factions: dict[int, Faction] = field(default_factory=dict)
    members: dict[int, int] = field(default_factory=dict)  # the faction of each person, ship or place
    # The ships whose defeat their faction has already held against the party, with when that battle began.
    lost_ships: dict[int, int] = field(default_factory=dict)
    plans: dict[int, Plan] = field(default_factory=dict)
    unheard_news: tuple[str, ...] = ()
    news: tuple[News, ...] = ()
    met: dict[int, Met] = field(default_factory=dict)
    job_offers: tuple[JobOffer, ...] = ()
    settled: dict[str, int] = field(default_factory=dict)  # when each scene was last settled
    named: dict[str, int] = field(default_factory=dict)  # scenes' people and factions, by folded name
    passengers: dict[int, Passage] = field(default_factory=dict)
    local: LocalLife = field(default_factory=LocalLife)
    stories: dict[int, Story] = field(default_factory=dict)
    story_told_at: int = 0  # when a story's scene last opened, or the first story began
    story_owed: bool = False  # the last scene that was drawn was not a story's

    pictures: dict[int, Picture] = field(default_factory=dict)  # numbered in the order of adding
    spotlight: Spotlight | None = None

    @property
    def fighting(self) -> tuple[Fighter, ...]:
        """The ships and monsters of a battle that is under way. There are none once it is decided."""
        return self.battle.fighters if self.battle and not self.battle.over else ()

    def dangling_reference(self) -> str | None:
        """Words that describe the first reference to a missing ship or place, or None if there is none."""
        atlas = Atlas(self.systems, self.ports, self.towns)
        known = {None, *self.ships, *self.systems, *atlas.bodies}
        for key, ship in self.ships.items():
            goals = {leg.goal.id for leg in ship.course.legs} if ship.course else set()
            placed = ship.place in (None, *atlas.bodies) and {ship.system, *goals} <= known
            if key != ship.id or not placed or ship.helm.kind not in self.rulebook.rules.helm.kinds:
                return f"the ship {ship.name} refers to something that is missing"
        for key, creature in self.creatures.items():
            placed = creature.ship in self.ships or creature.body in atlas.bodies or creature.where == "space"
            if key != creature.id or not placed:
                return f"{creature.name} is neither on a ship nor at a place"
        if self.melee and not self.melee.is_whole:
            return "the melee's order and its sides do not agree"
        for key, plan in self.plans.items():
            steps_agree = len(plan.taken) <= len(plan.steps)
            if key != plan.id or not steps_agree or (plan.due_at or self.seconds) < self.seconds:
                return f"the plan {plan.name} does not agree with its steps"
        ships = {self.party, *(ship for group in self.contacts for ship in group)} - {None}
        ships |= {key for ship in self.ships.values() for key in (ship.banker, ship.leader, ship.tug) if key}
        return None if ships <= self.ships.keys() else "a ship is missing"
