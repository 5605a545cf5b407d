"""A star system and its bodies."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from voidsail.model.base import Frozen, Gravity
from voidsail.model.ledger import MarketSize

BodySize = Literal["A", "B", "C", "D", "E", "F"]
SIZES: tuple[BodySize, ...] = ("A", "B", "C", "D", "E", "F")

# Players are told these facts unless they are hidden.
OPEN_FACTS = (
    "size",
    "gravity",
    "breathable",
    "year_days",
    "kind",
    "shape",
    "terrain",
    "colour",
    "features",
    "moons",
    "description",
    "day_hours",
)
# Players are told these facts only once they are revealed.
PRIVATE_FACTS = ("notes", "secret")

# Kinds that are drawn or treated in their own way. Any other word is a kind too.
SUN, PORTAL, ASTEROIDS, NESTED, MOON = "sun", "portal", "asteroid field", "nested system", "moon"
VOID = "void"
RING = "a ring"
# Where a portal may lead, other than to a place.
Beyond = Literal["off the map", "another system"]


def fact_word(field: str) -> str:
    """What people call a field of a body or system."""
    words = {"breathable": "air", "year_days": "year", "day_hours": "day", "temperature_f": "temperature"}
    return words.get(field, field)


class Body(Frozen, frozen=True):
    """A primary, planet, moon or port. Its `id` is 0 until it joins a campaign.

    `orbit` is in miles and `angle` in degrees on Day 1; a moon is wherever its planet is.
    `hidden_facts` names the fields that players are not told. `notes` and `secret` are not told
    unless `revealed_facts` names them.
    """

    name: str
    orbit: int = 0
    angle: float = 0.0
    year_days: float | None = None
    size: BodySize = "C"
    gravity: Gravity = "normal"
    breathable: bool = True
    kind: str = "planet"
    shape: str = ""
    terrain: tuple[str, ...] = ()
    colour: str = ""
    features: tuple[str, ...] = ()
    description: str = ""
    notes: str = ""
    secret: str = ""
    hidden: bool = False
    hidden_facts: tuple[str, ...] = ()
    revealed_facts: tuple[str, ...] = ()
    moons: tuple["Body", ...] = ()
    inner: "System | None" = None  # a nested system; in a campaign it stands alone and points back here
    id: int = 0
    market: MarketSize | None = None
    exports: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    leads_to: int | Beyond | None = None  # a place, by its id
    day_hours: float | None = None
    # Only a system's file has these two. In a campaign, towns stand alone and a portal's end is an id,
    # unless it is in a system that is not charted yet.
    towns: tuple["Town", ...] = ()
    leads_to_name: str = ""


class Town(Frozen, frozen=True):
    """A place `on` a world, which shares that world's orbit, gravity, air and other facts."""

    id: int
    name: str
    on: int
    description: str = ""
    notes: str = ""
    secret: str = ""
    hidden: bool = False
    revealed_facts: tuple[str, ...] = ()


TOWN_FACTS = tuple(name for name in Town.__struct_fields__ if name != "on")


class System(Frozen, frozen=True):
    """`edge` is in miles, if stated. `within` is the body of another system that this one is nested in."""

    name: str
    bodies: tuple[Body, ...] = ()
    primary: Body | None = None
    kind: str = "standard"
    edge: int | None = None
    temperature_f: int | None = None
    description: str = ""
    notes: str = ""
    hidden: bool = False
    within: int | None = None
    id: int = 0

    def places(self) -> Iterator[tuple[Body, Body]]:
        """Every body, paired with the body whose orbit it follows: itself, or a moon's planet."""
        for body in (self.primary, *self.bodies):
            if body is not None:
                yield body, body
                yield from ((moon, body) for moon in body.moons)

    def with_body_replaced(self, old: Body, new: Body | None) -> "System":
        """The system with `new` in the place of `old`. If `new` is None, `old` is removed."""

        def swap(bodies: tuple[Body, ...]) -> tuple[Body, ...]:
            found = (new if body == old else replace(body, moons=swap(body.moons)) for body in bodies)
            return tuple(body for body in found if body is not None)

        primary = swap((self.primary,)) if self.primary else ()
        return replace(self, primary=primary[0] if primary else None, bodies=swap(self.bodies))
