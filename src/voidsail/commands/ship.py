"""Adding, changing and removing ships."""

from typing import Annotated, Any, Literal

from msgspec.structs import replace

from voidsail import limits
from voidsail.clock import envelopes, places, voyages
from voidsail.clock.world import World
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.crew import check_room, dismiss
from voidsail.commands.request import Arg, Request
from voidsail.commands.traits import say_changes
from voidsail.errors import Refusal
from voidsail.model.base import Gravity
from voidsail.model.hull import Hull
from voidsail.model.names import choose, slug
from voidsail.model.rules.book import Rules
from voidsail.model.ship import PORTIONS, Air, Helm, Mounted, Ship
from voidsail.model.units import parse_duration
from voidsail.rules import air, hull

_POSITIVE = (1, limits.NUMBER)
_NATURAL = (0, limits.NUMBER)
_UNCOUNTED = -1


def hull_named(rules: Rules, text: str) -> str:
    return choose(text, rules.hulls, "hull", {name.replace("-", ""): name for name in rules.hulls})


def launch(
    world: World, name: str, hull_name: str, figures: Hull, weapons: tuple[Mounted, ...] | None = None
) -> Ship:
    """A new ship in open space. The caller may change it, and then calls `berth`."""
    limits.within(len(world.ships) + 1, 0, limits.SHIPS, "the number of ships in a campaign")
    party = world.ships.get(world.state.party or 0)
    return Ship(
        world.new_id(),
        finding.unused(name, world.ships.values(), "ship"),
        hull_name,
        figures,
        figures.hp,
        helm=Helm(figures.helm),
        system=party.system if party and party.system else next(iter(world.state.systems), None),
        position=(0.0, float(world.rules.travel.orbit.open_space)),
        weapons=hull.armament(figures, world.rules) if weapons is None else weapons,
    )


def berth(world: World, ship: Ship) -> Ship:
    """Put a new ship into the campaign. The first that is not offstage is the party's."""
    world.put(ship)
    ship = replace(ship, air=envelopes.settled(world, ship))
    world.put(ship)
    if world.state.party is None and not ship.offstage:
        world.update(party=ship.id)
    body = places.sky(world, ship)
    roll = world.hand(ship, *([body.id] if body else []))
    roll.note(
        "ship-added",
        "",
        hull=ship.hull_name,
        where="at" if body else "in",
        place=body.name if body else "open space",
    )
    return ship


def alongside(world: World, ship: Ship, other: Ship) -> Ship:
    """The ship, moved to where another is. If that moves it, it gives up its course."""
    if places.beside(world, ship, other):
        return ship
    here = places.position(world, other)
    return replace(
        ship,
        system=other.system,
        beyond=other.beyond,
        place=other.place,
        position=here,
        course=None,
        held=False,
        fall=None,
    )


def _counted(text: str) -> int:
    return _UNCOUNTED if slug(text) == "none" else parse_duration(text)


def _rations(text: str) -> float:
    try:
        days = (
            _UNCOUNTED
            if slug(text) == "none"
            else float(text.replace(",", "") if text[-4:-3] == "," else text)
        )
    except ValueError:
        raise Refusal("give a number of person-days, or none to stop counting") from None
    limits.within(days, _UNCOUNTED if slug(text) == "none" else 0, 100 * limits.NUMBER, "it")
    return days


class ShipFlags(Request, frozen=True, kw_only=True):
    at: Annotated[str | None, Arg("The body or port where it lies.", kind="body")] = None
    near: Annotated[str | None, Arg("A ship that it lies beside, or will appear beside.", kind="ship")] = None
    helm: Annotated[str | None, Arg("Its kind of helm, such as minor or major.")] = None
    rating: Annotated[int | None, Arg("Its helm's rating, if stated.", range=(0, 100))] = None
    rations: Annotated[
        float | None,
        Arg("Person-days of food; none to stop counting.", read=_rations, range=(-1, 100 * limits.NUMBER)),
    ] = None
    crystal: Annotated[
        int | None,
        Arg(
            "Its helm's running time; none to stop counting.",
            kind="duration",
            read=_counted,
            range=(-1, 10**9),
        ),
    ] = None
    air: Annotated[
        Literal["fresh", "foul", "deadly"] | None, Arg("Its air is at the start of this stage.")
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
    burns: Annotated[bool | None, Arg("Whether it can catch fire.")] = None
    lower_decks: Annotated[bool | None, Arg("It has decks below its gravity plane.")] = None
    gravity: Annotated[Gravity | None, Arg("The gravity on its deck.")] = None
    guided: Annotated[bool | None, Arg("It has a guide or device for the Flow.")] = None
    opens_portals: Annotated[bool | None, Arg("It can open its own portal in a crystal shell.")] = None
    notes: Annotated[str | None, Arg("The game master's notes on it.", kind="long")] = None

    def given(self, *names: str) -> dict[str, Any]:
        own = set(names).intersection(ShipFlags.__struct_fields__)
        return {
            name: value
            for name in ShipFlags.__struct_fields__
            if name in own and (value := getattr(self, name)) is not None
        }

    def figures(self, rules: Rules, base: Hull) -> Hull:
        changes = self.given(*Hull.__struct_fields__)
        if self.helm is not None:
            changes["helm"] = choose(self.helm, rules.helm.kinds, "helm")
        return replace(base, **changes)

    def fitted(self, world: World, ship: Ship) -> Ship:
        """The ship with all else that was given."""
        if self.at and self.near:
            raise Refusal("a ship lies --at a place or --near a ship; give one of them")
        ship = replace(ship, **self.given("gravity", "guided", "opens_portals", "notes"))
        helm = replace(ship.helm, kind=ship.hull.helm, **self.given("rating"))
        if self.crystal is not None:
            helm = replace(helm, crystal=None if self.crystal < 0 else self.crystal)
        if self.rations is not None:
            ship = replace(ship, rations=None if self.rations < 0 else round(self.rations * PORTIONS))
        if self.current_hp is not None:
            limits.within(self.current_hp, 0, ship.hull.hp, f"the hit points of {ship.name}")
            ship = replace(ship, hp=self.current_hp, wrecked=not self.current_hp)
        if self.at:
            body = finding.body(world, self.at, ship.system)
            system = world.atlas.system.get(body.id)
            ship = replace(
                ship, place=body.id, system=system.id if system else ship.system, beyond=system is None
            )
            ship = replace(ship, course=None, held=False, fall=None, near=None)
        if self.near:
            other = finding.ship(world, self.near)
            ship = replace(alongside(world, ship, other), near=other.id if ship.offstage else None)
        return replace(ship, helm=helm, air=self._air(world, ship))

    def _air(self, world: World, ship: Ship) -> Air:
        if self.air is None:
            return ship.air
        if world.rules.air.supply is None and self.air != "fresh":
            raise Refusal(
                f"air is not used up under these rules, so cannot be {self.air}; see `rules show air`"
            )
        return replace(air.renewed(ship.air), used=air.STAGES.index(self.air), stage=1)


class AddShip(ShipFlags, Command, frozen=True):
    """Add a ship. Any figure of its hull can be overridden."""

    words = "ship add"
    example = "ship add Monarch --hull tradesman --at Verdance --rations 600"

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    hull: Annotated[str, Arg("Its hull; `rules hulls` lists them.", kind="hull")]
    offstage: Annotated[bool, Arg("Keep it hidden and frozen in time until `ship reveal`.")] = False

    def run(self, world: World) -> None:
        name = hull_named(world.rules, self.hull)
        ship = launch(world, self.name, name, self.figures(world.rules, world.rules.hulls[name]))
        ship = berth(world, self.fitted(world, replace(ship, offstage=self.offstage)))
        if self.near and not self.offstage:
            voyages.slow_others(world, ship)


class SetShip(ShipFlags, Command, frozen=True):
    """Change a ship, or overrule what has happened to it."""

    words = "ship set"
    example = "ship set Monarch --rations 900"

    ship: finding.ShipName = None
    name: Annotated[str | None, Arg("A new name.", kind="name")] = None
    party: Annotated[bool, Arg("Make it the party's ship.")] = False
    offstage: Annotated[bool, Arg("Hide it, and freeze it in time until `ship reveal`.")] = False

    def run(self, world: World) -> None:
        old = finding.ship(world, self.ship)
        said = self.given(*ShipFlags.__struct_fields__)
        said |= {key: value for key in ("name", "party", "offstage") if (value := getattr(self, key))}
        if not said:
            raise Refusal("nothing to change; give a flag such as --rations 600 (see `ship set --help`)")
        if old.fighting and (self.at or self.near or self.offstage):
            raise Refusal(f"{old.name} is in a battle; end it first with `battle end`")
        if (old.offstage or self.offstage) and (self.party or world.state.party == old.id):
            raise Refusal("the party's ship cannot be offstage; choose another with `ship set NAME --party`")
        world.note(old, "overruled", "", changes=say_changes(said))
        figures = self.figures(world.rules, old.hull)
        ship = replace(old, hull=figures, hp=max(1, old.hp + figures.hp - old.hull.hp) if old.hp else 0)
        if self.max_crew is not None:
            ship = replace(ship, air=replace(ship.air, peak=None))
        if self.name is not None:
            others = (other for other in world.ships.values() if other.id != ship.id)
            ship = replace(ship, name=finding.unused(self.name, others, "ship"))
        ship = self.fitted(world, replace(ship, offstage=old.offstage or self.offstage))
        if self.at or self.near or self.offstage:
            envelopes.part(world, ship)
        world.put(ship)
        if self.max_crew is not None:
            check_room(world, ship)
        if self.party:
            world.update(party=ship.id)
        if self.near and not ship.offstage:
            voyages.slow_others(world, ship)


class RevealShip(Command, frozen=True):
    """Bring an offstage ship into play. Its clocks start now."""

    words = "ship reveal"
    example = "ship reveal Shrike --near Monarch"

    ship: Annotated[str, Arg("The ship.", positional=True, kind="ship")]
    near: Annotated[str | None, Arg("A ship that it appears beside.", kind="ship")] = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        if not ship.offstage:
            raise Refusal(f"{ship.name} is in play already")
        reveal(world, ship, finding.ship(world, self.near) if self.near else None)


def reveal(world: World, ship: Ship, near: Ship | None = None) -> Ship:
    near = near or world.ships.get(ship.near or 0)
    ship = replace(alongside(world, ship, near) if near else ship, offstage=False, near=None)
    world.put(ship)
    if world.state.party is None:
        world.update(party=ship.id)
    world.note(ship, "revealed", "")
    voyages.slow_others(world, ship)
    return world.ships[ship.id]


class RemoveShip(Command, frozen=True):
    """Take a ship out of the campaign."""

    words = "ship remove"
    example = "ship remove Shrike --with-crew"

    ship: Annotated[str, Arg("The ship.", positional=True, kind="ship")]
    with_crew: Annotated[bool, Arg("Remove all who belong to it too.")] = False

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        crew = world.crew(ship)
        if ship.fighting:
            raise Refusal(f"{ship.name} is in a battle; end it first with `battle end`")
        if crew and not self.with_crew:
            raise Refusal(
                f"{ship.name} still has a crew of {len(crew)}; move them with `crew move`, or add --with-crew"
            )
        world.note(ship, "removed", "")
        for creature in crew:
            dismiss(world, creature)
        for other in list(world.ships.values()):
            if other.course and any(leg.goal.id == ship.id for leg in other.course.legs):
                voyages.abandon(world, other)
                world.note(other, "course-dropped", "travel.route")
        envelopes.part(world, ship)
        world.remove(ship)
        if world.state.party == ship.id:
            world.update(party=next((other.id for other in world.onstage()), None))
