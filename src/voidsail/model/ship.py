"""A ship in a campaign."""

from typing import Any, Literal

from voidsail.model.base import Frozen, Gravity, Point, Quality
from voidsail.model.course import Course
from voidsail.model.creature import Fall
from voidsail.model.duties import Duties
from voidsail.model.hull import Hull, Weapon
from voidsail.model.ledger import Fitting, Job, Lot, Morale, Purse, Work
from voidsail.model.magic import Magic

Stoppage = Literal["stopped", "broken", "spent", "empty", "drained", "taken", "out", "missing", "unfed"]

# Rations are kept in this many parts, so that a cook's smaller helpings stay whole numbers.
PORTIONS = 60


class Cabin(Frozen, frozen=True):
    """A closed cabin after the bubble was taken."""

    name: str
    airless_at: int


class Air(Frozen, frozen=True):
    """A ship's air. `stage` is how much is `used` before the `quality` drops a step."""

    used: int = 0
    stage: int = 1
    peak: int | None = None  # the most aboard since renewal, where air is counted in bands
    quality: Quality = "fresh"
    cold: bool = False
    stalled_at: int | None = None  # its bubble lost its helm
    taken: bool = False
    cabins: tuple[Cabin, ...] = ()
    breached: bool = False
    breached_cabins: tuple[str, ...] = ()
    stated: bool = False  # the game master set `used`, and none has been used since


class Helm(Frozen, frozen=True):
    """`bill` is the watch bill if one was set. `crystal` is running time left, if it is counted."""

    kind: str = "minor"
    rating: int | None = None
    stopped: Stoppage | None = None
    back_at: int | None = None  # a helm that is out starts again
    running: bool = True
    bill: tuple[int, ...] = ()
    pilot: int | None = None
    crystal: int | None = None
    fuel: int = 0  # time under way that is left in the iron which it is burning
    feeding: int | None = None  # the pilot whom it drains
    lapsed: bool = False  # its pilot lost concentration in a battle


class Mounted(Frozen, frozen=True):
    """A weapon aboard. Its figures follow the rules' weapon of the same name, or else `listed_as`."""

    name: str
    weapon: Weapon
    damage: int = 0
    listed_as: str | None = None


class Allegiance(Frozen, frozen=True):
    """`fleet` is shared by a ship and all that it takes or buys. With none, it is the ship's own id."""

    fleet: int | None = None
    prize: bool = False  # it joined that fleet by capture, and has not yielded to anyone since


class Ship(Frozen, frozen=True):
    """`place` is the body or port where it lies. Away from one it is at `position` in `system` or,
    if `beyond`, past that system's edge. Under way, its position follows from its course.
    `hull` holds its figures, which `refigured` works out from the rules and its own `overrides`.
    `crossed` is how far it had come, in seconds at the helm, on a crossing that it gave up.
    """

    id: int
    name: str
    hull_name: str
    hull: Hull
    hp: int
    helm: Helm = Helm()
    air: Air = Air()
    rations: int | None = None  # in PORTIONS
    system: int | None = None
    place: int | None = None
    position: Point = (0.0, 0.0)
    beyond: bool = False
    course: Course | None = None
    held: bool = False
    waits_at: int | None = None  # it is turning back for someone until then
    cruised: int = 0  # seconds of cruising, ever
    fall: Fall | None = None
    gravity: Gravity | None = None
    guided: bool = False
    opens_portals: bool = False
    offstage: bool = False
    near: int | None = None  # an offstage ship appears beside this one
    catch: int | None = None  # what a hostile catch will feed once it is beaten
    weapons: tuple[Mounted, ...] = ()
    holes: int = 0
    halved: bool = False  # it has had the critical effect for falling to half its hit points
    wrecked: bool = False
    temporary: bool = False
    captor: int | None = None  # the ship or monster that it surrendered to, which may since have been removed
    fighting: bool = False
    melee: bool = False
    notes: str = ""
    overrides: dict[str, Any] = {}  # noqa: RUF012
    spared: int = 0  # damage that a lower maximum had no room for, and a higher one brings back
    crossed: int = 0
    left_port: int | None = None  # where its crossing began, if not at its system's edge
    purse: Purse | None = None
    banker: int | None = None  # the ship whose purse it shares
    hold: tuple[Lot, ...] = ()
    jobs: tuple[Job, ...] = ()
    works: tuple[Work, ...] = ()
    fittings: tuple[Fitting, ...] = ()
    morale: Morale = Morale()
    tackle: bool = False
    leader: int | None = None  # the ship whose course it takes
    tug: int | None = None  # the ship that tows it, which is its leader or has the same one
    scorch_at: int | None = None
    hooked: tuple[str, ...] = ()  # the kinds of monster that its catch is
    boards: bool = False  # its captain would rather take a ship than sink it
    away_captain: int | None = None  # left in a scene, and may since have been removed
    derelict: bool = False  # it can be salvaged, though it is not broken up
    sifted: bool = False
    duties: Duties = Duties()
    allegiance: Allegiance = Allegiance()

    @property
    def magic(self) -> tuple[Magic, ...]:
        """What each of the ship's wonders does."""
        return tuple(fitting.magic for fitting in self.fittings if fitting.magic) if self.fittings else ()
