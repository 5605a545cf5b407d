"""A creature in a campaign."""

from typing import Any, Literal

from msgspec import convert, field, to_builtins

from voidsail.model.abilities import Ability
from voidsail.model.base import Frozen, Gravity, Quality
from voidsail.model.duties import Duty, Project
from voidsail.model.ledger import Pay
from voidsail.model.traits import LISTS, Station, Traits

Where = Literal["aboard", "ashore", "hanging", "overboard", "adrift", "space"]
Role = Literal["crew", "passenger", "prisoner"]
Life = Literal["conscious", "unconscious", "dying", "stable", "dead"]


class Vitals(Frozen, frozen=True):
    """All that the hazard rules change. Every timer is the time at which it is next due."""

    hp: int
    temp_hp: int = 0
    exhaustion: int = 0
    gasps: int = 0  # exhaustion levels from suffocation
    strains: int = 0  # exhaustion levels from high gravity
    unfelt: int = 0  # exhaustion levels from a secret check, which its player is not shown
    strain_saves: int = 0
    dead: bool = False
    stable: bool = False
    successes: int = 0
    failures: int = 0
    knocked_out: Literal["vacuum", "helm", "overruled", "condition"] | None = None
    exposed: bool = False
    airless: bool = False  # it needs air and has none
    choked: bool = False  # dropped to 0 hit points for want of air
    suspended: bool = False  # in the Flow's suspended animation
    sickened: bool = False
    fouled: bool = False
    death_save_at: int | None = None
    recover_at: int | None = None
    envelope_at: int | None = None  # the air that it took with it ends
    breath_at: int | None = None  # its held breath ends
    gasp_at: int | None = None
    choke_at: int | None = None
    frost_at: int | None = None  # exposure.cold
    ebullism_at: int | None = None
    chill_at: int | None = None  # air.cold
    stale_at: int | None = None
    strain_at: int | None = None
    # When the cold or strain timer was due as it was paused, so that it resumes on the same beat.
    frost_idle_at: int | None = None
    strain_idle_at: int | None = None
    heat_at: int | None = None
    heat_saves: int = 0
    drained: int = 0  # from its hit point maximum, by a helm

    @property
    def state(self) -> Life:
        if self.dead:
            return "dead"
        if self.hp == 0:
            return "stable" if self.stable else "dying"
        return "unconscious" if self.knocked_out or self.suspended else "conscious"

    @property
    def conscious(self) -> bool:
        return self.hp > 0 and not (self.knocked_out or self.suspended)


class Surroundings(Frozen, frozen=True):
    """What a creature's spot is like. `melee` leaves a player character's death saves to the table."""

    air: Quality = "fresh"
    cold: bool = False
    gravity: Gravity = "normal"
    realm: Literal["system", "sea", "flow"] = "system"
    melee: bool = False
    stalled_at: int | None = None  # its ship's bubble lost its helm
    hot: bool = False
    conditions: frozenset[str] = frozenset()  # the creature's own, and any that its seat at a helm brings
    unfelt: tuple[str, ...] = ()  # those of them that its player is not shown


class HelmTime(Frozen, frozen=True):
    """Time at a helm: `seconds` since the pilot last rested, the last `stretch` of them unbroken."""

    seconds: int = 0
    stretch: int = 0
    left_at: int | None = None
    fit_at: int | None = None  # it cannot pilot before this


class TimedEffect(Frozen, frozen=True):
    """Changes to a creature's traits, for a while. Lists and `save_bonus` are added; the rest replace."""

    name: str
    ends_at: int
    changes: dict[str, Any]
    conditions: tuple[str, ...] = ()


class Drift(Frozen, frozen=True):
    """Off the ship: `feet` away at `from_at`, and moving `pace` feet a minute from then on."""

    from_at: int
    feet: int = 0
    pace: int = 0
    leaves_at: int | None = None  # it leaves the ship's air
    enters_at: int | None = None  # it is in the ship's air again
    aboard_at: int | None = None
    by: Literal["line", "ship", "itself"] | None = None
    cruised: int = 0  # the ship's cruising seconds when it left the air
    system: int | None = None  # where it was left, since the ship may sail on
    beyond: bool = False
    missed_at: int | None = None  # it last missed a line


class Fall(Frozen, frozen=True):
    """A fall through a world's sky, in feet."""

    body: int
    height: int
    next_at: int
    fallen: int = 0


class Fishing(Frozen, frozen=True):
    next_at: int
    casts: int


class Flight(Frozen, frozen=True):
    """A flight by thought across the Astral Sea, from the ship or port `origin` to the one with id `to`."""

    to: int
    origin: int
    arrives_at: int


class Toll(Frozen, frozen=True):
    """A pilot's time at a helm that drains life: `served` since the last drain, plus any from `since_at`."""

    served: int = 0
    since_at: int | None = None
    due_at: int | None = None  # when the helm next drains the pilot, or a resting pilot has recovered


class Trapped(Frozen, frozen=True):
    """A creature is trapped in the compartment that was opened by the ship's `hole` of this number."""

    hole: int
    save_at: int


class FailedHelpers(Frozen, frozen=True):
    """The ids of those who have failed to help a creature, in the round that began with the first try."""

    first_at: int
    by: tuple[int, ...]


class FormerPost(Frozen, frozen=True):
    """What a creature had on a ship that it has left."""

    station: Station | None = None
    attuned: bool = False


class Creature(Frozen, frozen=True):
    """`ship` is the ship that the creature is on or fell from; `body` the world that it is ashore on.

    A creature in `space` has neither: it lives there unharmed, as a monster does.
    """

    id: int
    name: str
    traits: Traits
    vitals: Vitals
    pc: bool = False
    ship: int | None = None
    body: int | None = None
    where: Where = "aboard"
    cabin: str | None = None
    station: Station | None = None
    gravity: Gravity | None = None
    conditions: tuple[str, ...] = ()
    unfelt: tuple[str, ...] = ()  # conditions from a secret check, which its player is not shown
    effects: tuple[TimedEffect, ...] = ()
    punctured: bool = False
    missed_meals: int = 0
    hurt_at: int | None = None  # it was last hurt or in a battle
    helm_time: HelmTime = field(default=HelmTime(), name="duty")
    unattuned: bool = False
    drift: Drift | None = None
    fall: Fall | None = None
    fishing: Fishing | None = None
    ageless: int = 0  # seconds spent in the Astral Sea, where nobody ages
    sea_at: int | None = None  # it entered the Astral Sea
    notes: str = ""
    description: str = ""  # what players are told when they meet it
    joined_as: str | None = None  # its first name, if it has been renamed
    hidden: bool = False  # a stowaway: it breathes and eats, does no work, and players know nothing of it

    offstage: bool = False  # it is in `space`, unknown to the players and frozen in time
    role: Role = "crew"
    wage: int | None = None  # for a month, if it is not the usual one
    pay: Pay | None = None
    shares: int = 0  # all the shares that it has been paid, in copper
    left: int | None = None  # the ship that its station is on, while it is on none
    berths: dict[int, FormerPost] = {}  # noqa: RUF012
    attunes_at: int | None = None
    unseated: bool = False  # it was moved from the helm, and is off the bill
    climbs_at: int | None = None
    adapts_at: int | None = None  # to high gravity
    embarked: int | None = None  # its ship's cruising seconds when it became a passenger
    toll: Toll | None = None
    trapped: Trapped | None = None
    flight: Flight | None = None
    kind: str = ""  # of a monster
    near: int | None = None  # the ship that an offstage monster will appear beside
    duty: Duty | None = field(default=None, name="task")
    project: Project | None = None
    tries: FailedHelpers | None = None
    abilities: tuple[Ability, ...] = ()
    simulated_pc: bool = False  # in a battle that is played for its odds, it stands for a player character

    @property
    def present_traits(self) -> Traits:
        """The creature's traits, changed by its timed effects, and without its suit if that is punctured."""
        if not self.effects and not self.punctured:
            return self.traits
        values = to_builtins(self.traits)
        for effect in self.effects:
            for key, value in effect.changes.items():
                if key == "save_bonus":
                    value += values.get(key, 0)
                elif key in LISTS:
                    value = list(dict.fromkeys([*values.get(key, ()), *value]))
                values[key] = value
        if self.punctured:
            values["gear"] = [item for item in values.get("gear", ()) if item != "suit"]
        return convert(values, Traits)

    @property
    def present_conditions(self) -> tuple[str, ...]:
        """The creature's own conditions, and those that its timed effects bring."""
        return (*self.conditions, *(name for effect in self.effects for name in effect.conditions))

    @property
    def on_ship(self) -> bool:
        return self.where in ("aboard", "hanging")

    @property
    def is_available(self) -> bool:
        """Whether the creature is aboard and is no stowaway, and so can be put to work."""
        return self.where == "aboard" and not self.hidden

    @property
    def is_hand(self) -> bool:
        return self.role == "crew" and not (self.pc or self.station or self.hidden or self.vitals.dead)
