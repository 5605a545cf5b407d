"""What the world remembers: factions, plans, news, and the people whom the party has met."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from voidsail.model.base import Frozen
from voidsail.model.ledger import Job

WORST_STANDING, BEST_STANDING = -3, 3
PlanState = Literal["running", "waiting", "done", "foiled"]


class Faction(Frozen, frozen=True):
    """`standing` is the party's. Players see the name, description and standing, unless it is `hidden`."""

    id: int
    name: str
    description: str = ""
    secret: str = ""
    standing: Annotated[int, Meta(ge=WORST_STANDING, le=BEST_STANDING)] = 0
    hidden: bool = True


class Role(Frozen, frozen=True):
    """Whatever plays a role, such as `{port}`. The `name` is used only if there is nothing with that `id`.

    The id is 0 for someone whom a scene has yet to make. A `setting` is a place or a faction, which a scene
    can do without if it is removed.
    """

    id: int
    name: str
    setting: bool = False


Roles = dict[str, Role]


class Step(Frozen, frozen=True):
    """A step of a plan, `after` so many seconds. `effects` are kept as written, with ids for their names."""

    after: Annotated[int, Meta(gt=0)]
    text: str
    news: str = ""
    effects: tuple[Any, ...] = ()


class Plan(Frozen, frozen=True):
    """What will happen unless the party stops it. `of` is the person or faction whose plan it is.

    `taken` holds the time of each step that has happened. The next step is counted from `since_at`, which a
    delay moves on. `held_at` is when the plan's owner became a prisoner, if they still are one.
    """

    id: int
    name: str
    of: int | None = None
    steps: tuple[Step, ...] = ()
    state: PlanState = "waiting"
    taken: tuple[int, ...] = ()
    since_at: int = 0
    held_at: int | None = None
    cast: Roles = {}  # noqa: RUF012

    @property
    def steps_left(self) -> tuple[Step, ...]:
        return self.steps[len(self.taken) :]

    @property
    def due_at(self) -> int | None:
        """When the next step will happen, or None if no step is on the clock."""
        if self.state != "running" or len(self.taken) == len(self.steps):
            return None
        return self.since_at + self.steps[len(self.taken)].after


class Story(Frozen, frozen=True):
    """A story that has been started, with the ids of its scenes and plans.

    `wanted` is the kind of place that each role in `places` asked for. `described` has the table of each
    place that it describes, `written` that of each of its factions, people, ships and monsters, and `waiting`
    the plans that did not start with it, so that an export gives the story as it begins. `pitch` is a line
    that gives nothing away, and `tiers` are those that the story suits: all, if it lists none.
    """

    id: int
    name: str
    about: str = ""
    places: Roles = {}  # noqa: RUF012
    wanted: dict[str, str] = {}  # noqa: RUF012
    scenes: tuple[str, ...] = ()
    plans: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    written: dict[int, tuple[str, dict[str, Any]]] = {}  # noqa: RUF012
    pitch: str = ""
    tiers: tuple[int, ...] = ()
    described: dict[str, dict[str, Any]] = {}  # noqa: RUF012


class News(Frozen, frozen=True):
    """News that the party has heard, with when and where. The place is blank if it was uncharted."""

    text: str
    seconds: int
    place: str = ""


class Met(Frozen, frozen=True):
    """A person whom the party has met, as they were introduced. Later edits tell the players nothing."""

    name: str
    seconds: int
    told: str = ""


class Passage(Frozen, frozen=True):
    """Where a passenger leaves: at the place `to`, or else at any market but the one where they `boarded`."""

    to: int | None = None
    boarded: int | None = None


class JobOffer(Frozen, frozen=True):
    """A job that the party can take wherever it is, until the offer lapses."""

    job: Job
    lapses_at: int
    within: int | None = None  # the seconds allowed once it is taken, if not the usual
