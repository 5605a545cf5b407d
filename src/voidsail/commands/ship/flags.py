"""The flags that describe a ship."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.request import Arg, Request, fields, fields_by_name
from voidsail.errors import Refusal, quoted
from voidsail.model.base import Gravity, replace_by_name
from voidsail.model.hull import Hull
from voidsail.model.ship import PORTIONS, Air, Ship
from voidsail.model.values.rulebook import Rules
from voidsail.rules.ship import air
from voidsail.text.durations import parse_duration
from voidsail.text.message import message
from voidsail.text.names import choose, slug
from voidsail.text.numbers import NUMBER, decimal
from voidsail.world import places
from voidsail.world.world import World

_POSITIVE = (1, limits.NUMBER)
_NATURAL = (0, limits.NUMBER)


def _read_person_days(text: str) -> int:
    if not re.fullmatch(NUMBER, text) or decimal(text) >= 10**9:
        raise Refusal(f"cannot read {quoted(text)} as person-days; the limit is 999,999,999")
    return round(decimal(text) * PORTIONS)


def _restocked(flag: str, old: int | None, text: str, read: Callable[[str], int]) -> int | None:
    """The amount in store after the user gives `600`, `+100`, `-20`, or `none` to stop counting."""
    if slug(text) == "none":
        return None
    try:
        amount = read(text.lstrip("+-"))
    except Refusal as refusal:
        raise Refusal(message("--{}: {}", flag, refusal)) from None
    left = {"+": (old or 0) + amount, "-": (old or 0) - amount}.get(text[0], amount)
    if left < 0:
        raise Refusal(message("--{}: {} would leave less than none; give 0 to empty it", flag, text))
    return left


def berthed(world: World, ship: Ship, place: int) -> Ship:
    """A copy of the ship that lies at this body or port."""
    system = world.atlas.system.get(place)
    return replace(ship, place=place, system=system.id if system else ship.system, beyond=system is None)


class ShipFlags(Request, frozen=True, kw_only=True):
    at: Annotated[str | None, Arg("The body or port where it lies.", kind="body")] = None
    near: Annotated[str | None, Arg("A ship that it lies beside, or will appear beside.", kind="ship")] = None
    helm: Annotated[str | None, Arg("Its kind of helm, such as minor or major.")] = None
    rating: Annotated[int | None, Arg("Its helm's rating, if stated.", range=(0, 100))] = None
    rations: Annotated[
        str | int | float | None, Arg("Person-days of food: 600, +100 for more, or none to stop counting.")
    ] = None
    crystal: Annotated[
        str | int | None,
        Arg(
            "Its helm's running time: 10d, +2d for more, or none to stop counting.", kind="duration", read=str
        ),
    ] = None
    air: Annotated[
        Literal["fresh", "foul", "deadly"] | None, Arg("Set its air to the start of this stage.")
    ] = None
    current_hp: Annotated[int | None, Arg("Its hit points now.", range=_NATURAL)] = None
    hp: Annotated[int | None, Arg("Its maximum hit points.", range=_POSITIVE)] = None
    ac: Annotated[int | None, Arg("Its armour class.", range=(0, 100))] = None
    threshold: Annotated[int | None, Arg("Its damage threshold.", range=_NATURAL)] = None
    tons: Annotated[int | None, Arg("Its tonnage.", range=_POSITIVE)] = None
    keel: Annotated[int | None, Arg("Its length in feet.", range=_POSITIVE)] = None
    beam: Annotated[int | None, Arg("Its width in feet.", range=_POSITIVE)] = None
    max_crew: Annotated[int | None, Arg("Its maximum crew.", name="complement", range=_POSITIVE)] = None
    min_crew: Annotated[int | None, Arg("Its minimum crew.", range=_NATURAL)] = None
    mr: Annotated[int | None, Arg("Its manoeuvre rating.", range=(0, 100))] = None
    fly: Annotated[int | None, Arg("Its flying speed in feet.", range=(1, 10_000))] = None
    medium_mounts: Annotated[int | None, Arg("Its medium weapon mounts.", range=(0, 100))] = None
    large_mounts: Annotated[int | None, Arg("Its large weapon mounts.", range=(0, 100))] = None
    cargo: Annotated[int | None, Arg("The tons that its hold takes.", range=_NATURAL)] = None
    price: Annotated[int | None, Arg("The price of its hull, in gold.", range=_NATURAL)] = None
    burns: Annotated[bool | None, Arg("Whether it can catch fire.")] = None
    lower_decks: Annotated[bool | None, Arg("It has decks below its gravity plane.")] = None
    gravity: Annotated[Gravity | None, Arg("The gravity on its deck.")] = None
    guided: Annotated[bool | None, Arg("It has a guide or device for the Flow.")] = None
    opens_portals: Annotated[bool | None, Arg("It can open its own portal in a crystal shell.")] = None
    boards: Annotated[bool | None, Arg("Its automatic captain grapples and boards a weaker ship.")] = None
    notes: Annotated[str | None, Arg("The game master's notes on it.", kind="long")] = None

    def figures(self, rules: Rules) -> dict[str, Any]:
        """The flags that were given for the hull's figures, as fields of `Hull`."""
        changes = self.given(*(field.attribute for field in FIGURES.values()))
        if self.helm is not None:
            changes["helm"] = choose(self.helm, rules.helm.kinds, "helm")
        return changes

    def fitted(self, world: World, ship: Ship) -> Ship:
        """The ship with every given flag applied, except those for the hull's figures."""
        if self.at and self.near:
            raise Refusal(message("a ship lies --at a place or --near a ship; give one of them"))
        ship = replace_by_name(ship, self.given(*FEATURES, "notes"))
        helm = ship.helm if self.rating is None else replace(ship.helm, rating=self.rating)
        if self.helm is not None and helm.stopped == "missing":
            helm = replace(helm, stopped=None)
        if self.crystal is not None:
            text = self.crystal if isinstance(self.crystal, str) else f"{self.crystal}s"
            helm = replace(helm, crystal=_restocked("crystal", helm.crystal, text, parse_duration))
        if self.rations is not None:
            rations = _restocked("rations", ship.rations, str(self.rations), _read_person_days)
            ship = replace(ship, rations=rations)
        if self.current_hp is not None:
            limits.within(self.current_hp, 0, ship.hull.hp, f"the hit points of {ship.name}")
            ship = replace(ship, hp=self.current_hp, wrecked=not self.current_hp)
        if self.at:
            ship = berthed(world, ship, finding.body(world, self.at, ship.system).id)
            ship = replace(ship, course=None, held=False, fall=None, near=None, crossed=0, left_port=None)
        if self.near:
            other = finding.ship(world, self.near)
            ship = replace(places.alongside(world, ship, other), near=other.id if ship.offstage else None)
        return replace(ship, helm=helm, air=self._new_air(world, ship))

    def _new_air(self, world: World, ship: Ship) -> Air:
        if self.air is None:
            return ship.air
        if world.rules.air.supply is None and self.air != "fresh":
            raise Refusal(
                message(
                    "air is not used up under these rules, so cannot be {}; see `rules show air`", self.air
                )
            )
        # With a stage one unit long, `used` is the number of stages gone. `stated` marks it as set by hand.
        return replace(
            air.renewed(ship.air), used=air.STAGES.index(self.air), stage=1, stated=self.air != "fresh"
        )


# The flags that override a figure of the hull, and those that a ship keeps as they are given, by name.
FIGURES = {field.name: field for field in fields(ShipFlags) if field.attribute in Hull.__struct_fields__}
FEATURES = {
    name: fields_by_name(ShipFlags)[name] for name in ("gravity", "guided", "opens_portals", "boards")
}
