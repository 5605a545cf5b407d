"""An encounter that can be played: its words, its choices, and what each brings."""

from msgspec import json

from voidsail.model.base import Frozen, Realm
from voidsail.model.calls import Call
from voidsail.model.creature import Role

PORT = "port"
# Besides a station or a duty: the best of the party, and whoever made the choice's check.
BEST, ROLLER = "best", "roller"
ANY_GOOD = "any"


class _Effect(Frozen, frozen=True, tag_field="effect"):
    pass


class Delay(_Effect, frozen=True, tag="delay"):
    seconds: int


class HullDamage(_Effect, frozen=True, tag="hull"):
    """A `percent` of the maximum, or else `dice`."""

    percent: int = 0
    dice: str = ""


class Mend(_Effect, frozen=True, tag="mend"):
    percent: int


class Critical(_Effect, frozen=True, tag="critical"):
    pass


class Ordeal(_Effect, frozen=True, tag="check"):
    who: str
    call: Call


class Rations(_Effect, frozen=True, tag="rations"):
    """So many `seconds` of the crew's use are gained, or lost if that is less than nothing."""

    seconds: int


class FreshAir(_Effect, frozen=True, tag="air"):
    seconds: int


class Coin(_Effect, frozen=True, tag="coin"):
    sum: str
    lost: bool = False


class Cargo(_Effect, frozen=True, tag="cargo"):
    good: str
    tenths: int


class Spirits(_Effect, frozen=True, tag="morale"):
    change: int


class Aboard(_Effect, frozen=True, tag="aboard"):
    name: str
    role: Role = "passenger"
    count: int = 1


class Chart(_Effect, frozen=True, tag="chart"):
    pass


class Later(_Effect, frozen=True, tag="schedule"):
    """A secret event, which may open a `scene`."""

    text: str
    seconds: int
    scene: str = ""


class Stage(_Effect, frozen=True, tag="stage"):
    """`ship` is a hull, or how one compares with the party's."""

    ship: str


class Beast(_Effect, frozen=True, tag="monster"):
    kind: str


class Fighting(_Effect, frozen=True, tag="battle"):
    pass


class Chase(_Effect, frozen=True, tag="chase"):
    """Once it has begun, it holds the party's `lead` after so many `rounds`."""

    escape: str
    caught: str
    lead: int = 0
    rounds: int = 0


class Next(_Effect, frozen=True, tag="next"):
    scene: str


Effect = (
    Delay | HullDamage | Mend | Critical | Ordeal | Rations | FreshAir | Coin | Cargo | Spirits
    | Aboard | Chart | Later | Stage | Beast | Fighting | Chase | Next
)  # fmt: skip


class Outcome(Frozen, frozen=True):
    say: str = ""
    effects: tuple[Effect, ...] = ()


class Choice(Frozen, frozen=True):
    """With no `check` it always succeeds. `by` is who makes that."""

    label: str
    success: Outcome = Outcome()
    failure: Outcome = Outcome()
    check: Call | None = None
    by: str = BEST


class Scene(Frozen, frozen=True):
    """One with no `theme` is never drawn. With no `where`, it can happen anywhere."""

    id: str
    read: str
    choices: tuple[Choice, ...]
    title: str = ""
    theme: str | None = None
    where: tuple[Realm, ...] = ()
    secret: str = ""

    @property
    def effects(self) -> list[Effect]:
        return [effect for one in self.choices for effect in (*one.success.effects, *one.failure.effects)]


def packed(scenes: Scene | dict[str, Scene]) -> str:
    """As a campaign keeps them: in one string, which commands that need no scene leave alone."""
    return json.encode(scenes).decode()


def unpacked(text: str) -> Scene:
    return json.decode(text, type=Scene)
