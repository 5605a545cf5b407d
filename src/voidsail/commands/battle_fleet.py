"""Ships and crews for a battle, from the names that users type."""

from collections.abc import Sequence
from itertools import count

from voidsail import limits
from voidsail.clock import helms
from voidsail.clock.places import alongside
from voidsail.clock.world import World
from voidsail.commands.crew import check_headcount, check_room, enlist, numbered
from voidsail.commands.ship import berth, hull_named, launch, reveal
from voidsail.errors import Refusal, unknown
from voidsail.model.creature import Creature
from voidsail.model.names import find, fold
from voidsail.model.ship import Ship
from voidsail.model.traits import CrewQuality, Station, Traits
from voidsail.rules.combat import crews

# Room for a rank and a number after a ship's name.
_STEM = limits.NAME - 20
_NUMERALS = (
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
)


def _roman(number: int) -> str:
    text = ""
    for value, letters in _NUMERALS:
        times, number = divmod(number, value)
        text += letters * times
    return text


def free_name(world: World, name: str) -> str:
    """`Shrike`, or else `Shrike II`. A name that ended in a figure would be taken for one of a group."""
    taken = {fold(thing.name) for things in (world.ships, world.creatures) for thing in things.values()}
    names = (name if number == 1 else f"{name[:_STEM]} {_roman(number)}" for number in count(1))
    return next(one for one in names if fold(one) not in taken)


def sign_on(world: World, ship: Ship, name: str, traits: Traits, number: int) -> list[Creature]:
    """Add a numbered group."""
    check_headcount(world, number)
    return [enlist(world, ship, one, traits) for one in numbered(world, name, number)]


def man(world: World, ship: Ship, grade: CrewQuality, total: int) -> None:
    """Bring a crew up to this total, with all that its helm needs."""
    rules, kind, stem = world.rules.combat, helms.kind_of(world, ship), ship.name[:_STEM]
    sailor, pilot = crews.sailor(grade, rules), crews.officer(rules.bare.pilot, grade, pilot=True)
    seats = 0 if kind.rating is not None else rules.bare.shared_seats if kind.shared_divide else 1
    posts: list[tuple[Station, Traits]] = [("pilot", pilot)] * min(seats, total)
    posts += [("forgemaster", sailor)] if kind.needs_forgemaster else []
    for station, traits in posts:
        enlist(world, ship, free_name(world, f"{stem} {station}"), traits, station=station)
    sign_on(world, ship, f"{stem} hand", sailor, max(0, total - len(world.muster(ship).crew)))
    check_room(world, ship)


def _ship_or_hull(world: World, text: str, chosen: Sequence[Ship | str]) -> Ship | str:
    """A ship's whole name comes first, then a hull's, and then the start of a ship's."""
    ships = world.ships.values()
    exact = next((ship for ship in ships if fold(ship.name) == fold(text)), None)
    if exact and not exact.wrecked and exact not in chosen:
        return exact
    try:
        return hull_named(world.rules, text)
    except Refusal:
        if not any(fold(text) in fold(ship.name) for ship in ships):
            raise unknown(
                "ship or hull", text, [*(ship.name for ship in ships), *world.rules.hulls]
            ) from None
    ship = find(text, ships, "ship")
    if ship in chosen:
        raise Refusal(f"{ship.name} is named twice; name each ship once")
    if ship.wrecked:
        raise Refusal(f"{ship.name} is a wreck, and cannot fight; `ship repair` or `ship lash` comes first")
    return ship


def listed(world: World, text: str) -> list[str]:
    """The names in `Monarch, Heron`, unless that is itself a ship's name."""
    if any(fold(ship.name) == fold(text) for ship in world.ships.values()):
        return [text]
    return [name.strip() for name in text.split(",") if name.strip()] or [text]


def identify(world: World, names: Sequence[str]) -> list[Ship | str]:
    """The ship, or the name of the hull, that each name stands for."""
    limits.within(len(names), 0, limits.SHIPS, "the number of ships in a battle")
    chosen: list[Ship | str] = []
    for name in names:
        chosen.append(_ship_or_hull(world, name, chosen))
    return chosen


def gather(world: World, chosen: Sequence[Ship | str]) -> list[Ship]:
    """Bring ships to one place, in play and crewed. A hull's name makes a new ship."""
    there = [one for one in chosen if isinstance(one, Ship)]
    meeting = max(there, key=lambda ship: (world.of_party(ship), not ship.offstage), default=None)
    found = []
    for one in chosen:
        if isinstance(one, str):
            ship = launch(world, free_name(world, one.capitalize()), one)
            ship = berth(world, alongside(world, ship, meeting) if meeting else ship)
        elif one.offstage:
            ship = reveal(world, world.ships[one.id], None if meeting and meeting.id == one.id else meeting)
        else:
            ship = world.ships[one.id]
            if meeting and meeting.id != one.id:
                world.put(ship := alongside(world, ship, meeting))
            if one.course and not ship.course:
                world.note(ship, "course-dropped", "travel.route")
        if not world.muster(ship).crew:
            if ship.air.quality == "deadly":
                raise Refusal(f"{ship.name} is an empty hulk with deadly air; `ship join` comes alongside it")
            grade = world.rules.combat.bare.quality
            man(world, ship, grade, ship.hull.max_crew)
            world.note(ship, "ship-crewed", "combat.bare", count=len(world.crew(ship)), quality=grade)
        if not world.muster(ship).conscious:
            raise Refusal(f"nobody aboard {ship.name} is conscious, so it cannot fight; see `status`")
        found.append(ship.id)
        meeting = world.ships[meeting.id] if meeting else None
    return [world.ships[one] for one in found]
