"""From the names that users type to things in the campaign."""

import re
from collections.abc import Iterable
from typing import Annotated, TypeVar

from msgspec import Struct

from voidsail.commands.request import Arg
from voidsail.errors import Refusal, quoted
from voidsail.model.chart.system import Body, System
from voidsail.model.course import Goal
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.story.called_checks import GROUPS
from voidsail.play.crew import groups
from voidsail.text.ids import read_ids
from voidsail.text.message import message
from voidsail.text.names import Label, choose, find, find_all, fold, group_name, short_list, slug
from voidsail.world.world import World

T = TypeVar("T")

_WHO = Arg(
    f'Who: names, "Deckhand*", "Pirate 1-4", or {", ".join(GROUPS)}.',
    positional=True,
    kind="creature",
    also=GROUPS,
)
_RANGE = r"(.+?) ([0-9]{1,5}) ?[-–] ?([0-9]{1,5})"

SystemName = Annotated[
    str | None, Arg("The system; the party's if left out.", positional=True, kind="system")
]
Among = Annotated[
    str | None, Arg("Look only among this ship's crew. An @ group is the party's if left out.", kind="ship")
]
ShipName = Annotated[str | None, Arg("The ship; the party's if left out.", positional=True, kind="ship")]
NamedShip = Annotated[str, Arg("The ship.", positional=True, kind="ship")]
ShipFlag = Annotated[str | None, Arg("The ship; the party's if left out.", kind="ship")]
CreatureName = Annotated[str, Arg("The creature.", positional=True, kind="creature")]
CreatureNames = Annotated[tuple[str, ...], _WHO]
Group = Annotated[str, _WHO]
Through = Annotated[bool, Arg("Do not stop for notable events, unless a player character is in peril.")]


def _by_ids(text: str, things: dict[int, T]) -> list[T]:
    """The things whose ids the text gives, if looking up each id is quicker than a search."""
    runs = read_ids(text)
    keys = sorted({key for run in runs for key in run}) if sum(map(len, runs)) <= len(things) else []
    return [things[key] for key in keys if key in things]


def ship(world: World, name: str | None, *, whole: bool = False) -> Ship:
    """The ship with this name or id, or the party's for None. With `whole`, part of a name is refused."""
    if name is not None:
        if len(named := _by_ids(name, world.ships)) == 1:
            return named[0]
        try:
            return find(name, world.ships.values(), "ship", whole=whole)
        except Refusal:
            if any(fold(body.name) == fold(name) for body in world.atlas.bodies.values()):
                raise Refusal(
                    message("{} is a place, not a ship; a voyage takes it as --to {}", name, name)
                ) from None
            raise
    if world.state.party is None:
        if world.onstage():
            raise Refusal(message("the party has no ship; make one theirs with `ship set --party`"))
        raise Refusal(
            message("there is no ship yet; add one[[, as in: voidsail ship add Monarch --hull tradesman]]")
        )
    return world.ships[world.state.party]


def creature(world: World, name: str) -> Creature:
    found = creatures(world, [name])
    if len(found) > 1:
        several = short_list((member.name for member in found), 4)
        raise Refusal(f"{quoted(name)} is {several}; this takes just one")
    return found[0]


def _group_members(world: World, text: str, among: str | None) -> list[Creature]:
    group, home = choose(text, GROUPS, "group"), ship(world, among)
    if home.offstage and among is None:
        raise Refusal(message("{} is offstage; name it with --ship", home.name))
    if not (found := groups.members(world, home, group)):
        raise Refusal(f"nobody aboard {home.name} is in {group}")
    return found


def _numbered_range(text: str, stem: str, low: int, high: int, pool: list[Creature]) -> list[Creature]:
    """Those of the `pool` whom a `text` such as "Pirate 1-4" means. Its `stem` is "Pirate"."""
    numbered: dict[str, list[Creature]] = {}
    for member in pool:
        if (group := group_name(member.name)) != member.name:
            numbered.setdefault(group, []).append(member)
    name = find(stem, (Label(group, 0) for group in numbered), "numbered group in play called").name
    wanted = range(min(low, high), max(low, high) + 1)
    if not (found := [member for member in numbered[name] if int(member.name[len(name) :]) in wanted]):
        raise Refusal(f"nobody is in {quoted(text)}; no {name} has one of those numbers")
    return found


def creatures(
    world: World, names: Iterable[str], among: str | None = None, *, whole: bool = False
) -> list[Creature]:
    """The creatures named, each once, from the crew of `among` if given. A whole name wins over a list."""
    names = list(names)
    # A page asks about every row by its ids, and must not search the crew for each.
    if len(names) == 1 and among is None and (named := _by_ids(names[0], world.creatures)):
        return named
    pool = list(world.creatures.values()) if among is None else world.crew(ship(world, among))
    exact, found = {fold(member.name) for member in pool}, dict[int, Creature]()

    def is_passed_over(member: Creature) -> bool:
        return not among and world.is_offstage(member)

    for given in names:
        undivided = fold(given) in exact or read_ids(given)
        parts = [given] if undivided else [part.strip() for part in given.split(",") if part.strip()]
        for text in parts or [given]:
            span = None if fold(text) in exact else re.fullmatch(_RANGE, text)
            if span:
                in_play = [member for member in pool if not is_passed_over(member)]
                matches = _numbered_range(text, span[1], int(span[2]), int(span[3]), in_play)
            elif text.startswith("@") and fold(text) not in exact:
                matches = _group_members(world, text, among)
            else:
                matches = find_all([text], pool, "creature", whole=whole, offstage=is_passed_over)
            found |= {member.id: member for member in matches}
    return list(found.values())


def living(world: World, names: Iterable[str], among: str | None = None) -> list[Creature]:
    """The named creatures that are alive. Refuses if all of them are dead."""
    found = creatures(world, names, among)
    alive = [member for member in found if not member.vitals.dead]
    if not alive:
        raise Refusal(message("{} is dead; `crew revive` brings them back", found[0].name))
    return alive


def conscious(world: World, name: str) -> Creature:
    found = creature(world, name)
    if not found.vitals.conscious:
        raise Refusal(f"{found.name} is {found.vitals.state}, and cannot do that; choose someone else")
    return found


def onstage(world: World, name: str | None) -> Ship:
    found = ship(world, name)
    if found.offstage:
        raise Refusal(message("{} is offstage; bring it into play with `ship reveal`", found.name))
    return found


def refuse_if_fighting(ship: Ship) -> None:
    if ship.fighting:
        raise Refusal(message("{} is in a battle; end it first with `battle end`", ship.name))


def system(world: World, name: str | None, *, whole: bool = False) -> System:
    """The system with this name or, with no name, the one that the party's ship is in."""
    systems = world.state.systems
    if not systems:
        raise Refusal(
            message("there is no system yet; add one with `system add FILE.toml` or `system add --generate`")
        )
    if name is not None:
        return find(name, systems.values(), "system", whole=whole)
    party = world.party_ship
    return systems.get(party.system or 0 if party else 0) or next(iter(systems.values()))


class _Choice(Struct, frozen=True):
    name: str
    goal: Goal
    near: bool

    @property
    def id(self) -> int:
        return self.goal.id


def goal(world: World, text: str, near: int | None = None, *, sailing: bool = True) -> Goal:
    """A body, a port or `SYSTEM/BODY`; if `sailing`, also `edge`, another system or a ship.

    A name in the system with the id `near` wins over the same name elsewhere.
    """
    state, atlas = world.state, world.atlas
    choices = [
        _Choice(atlas.bodies[key].name, Goal("body", key), home.id == near)
        for key, home in atlas.system.items()
    ]
    choices += [_Choice(port.name, Goal("port", port.id), False) for port in state.ports.values()]
    if sailing:
        choices += [_Choice(other.name, Goal("ship", other.id), False) for other in world.onstage()]
        for other in state.systems.values():
            if other.id != near or read_ids(text):
                choices.append(_Choice(other.name, Goal("edge", other.id), False))
    exact = [choice for choice in choices if fold(choice.name) == fold(text)]
    if "/" in text and not exact:
        first, _, rest = text.partition("/")
        within = system(world, first.strip())
        if sailing and fold(rest) == "edge":
            return Goal("edge", within.id)
        return Goal("body", find(rest.strip(), atlas.places_in(within.id), "place").id)
    if sailing and fold(text) in ("edge", "the edge") and not exact:
        return Goal("edge", near if near is not None else system(world, None).id)
    if not atlas.bodies and not exact:
        system(world, None)  # refuses if there is no system yet
    try:
        return find(text, [choice for choice in exact or choices if choice.near], "place").goal
    except Refusal:
        # A primary often has its system's name. From outside that system, the name means the system.
        preferred = [choice for choice in exact if choice.goal.kind != "body" or len(exact) == 1]
        return find(text, preferred or exact or choices, "place").goal


def body(world: World, text: str, near: int | None = None) -> Body:
    """A body or a port."""
    return world.atlas.bodies[goal(world, text, near, sailing=False).id]


def body_to_remove(world: World, text: str) -> Body:
    """A body or a port, by its whole name. A name that two systems share must say which is meant."""
    atlas = world.atlas
    same = [place for place in atlas.bodies.values() if fold(place.name) == fold(text)]
    if not same and "/" in text:
        first, _, rest = text.partition("/")
        within = system(world, first.strip(), whole=True)
        return find(rest.strip(), (place for place, _ in within.places()), "place", whole=True)
    if len(same) > 1:
        paths = [f"{atlas.system[place.id].name}/{place.name}" for place in same if place.id in atlas.system]
        raise Refusal(f"several places are called {same[0].name}; say which, as in {' or '.join(paths[:4])}")
    if not atlas.bodies:
        system(world, None)  # refuses if there is no system yet
    return find(text, atlas.bodies.values(), "place", whole=True)


def body_named(world: World, name: str) -> Body:
    """A body or a port. A name in the party's system wins over the same name elsewhere."""
    return body(world, name, system(world, None).id if world.state.systems else None)


def refuse_if_on_the_map(world: World, monster: Creature) -> None:
    if any(fighter.ship == monster.id for fighter in world.state.fighting):
        raise Refusal(message("{} is in a battle; end it first with `battle end`", monster.name))


def weapons_named(ship: Ship, text: str, *, whole: bool = False) -> list[int]:
    """The index of the weapon with this number, or of all that have this name."""
    if not ship.weapons:
        raise Refusal(message("{} has no weapons; `ship arm` fits some", ship.name))
    if text.isascii() and text.isdigit():
        if len(text) > 3 or not 1 <= int(text) <= len(ship.weapons):
            raise Refusal(
                f"the weapons of {ship.name} are numbered 1 to {len(ship.weapons)}; give one of those"
            )
        return [int(text) - 1]
    kinds = {mounted.name: mounted for mounted in ship.weapons}
    name = find(slug(text) or text, kinds.values(), f"weapon on {ship.name} called", whole=whole).name
    return [index for index, mounted in enumerate(ship.weapons) if mounted.name == name]
