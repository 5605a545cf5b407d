"""Crews for ships that have none, and names for them."""

from itertools import count

from voidsail import limits
from voidsail.events.ship import ShipHired
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.traits import CrewQuality, Station, Traits
from voidsail.model.values.combat import CombatRules
from voidsail.model.values.helm import Kind
from voidsail.play.crew.roster import check_headcount, check_newcomers, check_room, enlist, numbered_names
from voidsail.play.ship import helms
from voidsail.rules.combat import crews
from voidsail.text.names import clean_name, fold
from voidsail.world.world import World

# Room for a rank and a number after a ship's name.
_STEM = limits.NAME - 20


_NUMERALS = {100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}


def _roman(number: int) -> str:
    text = ""
    for value, letters in _NUMERALS.items():
        times, number = divmod(number, value)
        text += letters * times
    return text


def unused_ship_name(world: World, name: str) -> str:
    """`Shrike`, or else `Shrike II`, for a ship or a creature. `Shrike 2` would seem one of a group."""
    taken = {fold(thing.name) for things in (world.ships, world.creatures) for thing in things.values()}
    names = (name if number == 1 else f"{name[:_STEM]} {_roman(number)}" for number in count(1))
    return next(candidate for candidate in names if fold(candidate) not in taken)


def sign_on(world: World, ship: Ship, name: str, traits: Traits, number: int) -> list[Creature]:
    check_headcount(world, number)
    return [enlist(world, ship, numbered, traits) for numbered in numbered_names(world, name, number)]


def hire(world: World, ship: Ship, number: int, quality: CrewQuality, called: str | None, rule: str) -> None:
    """Sign on a group of sailors, and log what they will be paid."""
    name, rules = clean_name(called or f"{quality.capitalize()} hand"), world.rules.combat
    sign_on(world, ship, name, crews.sailor(quality, rules), number)
    world.note(ship, ShipHired(number, quality, number * getattr(rules.crew, quality).gp), rule)
    check_newcomers(world, ship)


def seats(kind: Kind, rules: CombatRules) -> int:
    """How many pilots a new crew has: none if the helm has its own `rating`, several if it is shared."""
    return 0 if kind.rating is not None else rules.bare.shared_seats if kind.shared_divide else 1


def fill_crew(world: World, ship: Ship, grade: CrewQuality, total: int) -> None:
    """Bring a crew up to this total, with all that its helm needs."""
    rules, kind, stem = world.rules.combat, helms.kind_of(world, ship), ship.name[:_STEM]
    sailor, pilot = crews.sailor(grade, rules), crews.officer(rules.bare.pilot, grade, pilot=True)
    posts: list[tuple[Station, Traits]] = [("pilot", pilot)] * min(seats(kind, rules), total)
    posts += [("forgemaster", sailor)] if kind.needs_forgemaster else []
    for station, traits in posts:
        enlist(world, ship, unused_ship_name(world, f"{stem} {station}"), traits, station=station)
    sign_on(world, ship, f"{stem} hand", sailor, max(0, total - world.muster(ship).signed_on))
    check_room(world, ship)


def recall_captain(world: World, ship: Ship) -> None:
    """Put a ship's captain back aboard, if they left it in a scene and are now free, ashore and offstage."""
    captain = world.creatures.get(ship.away_captain or 0)
    if captain is None or captain.where != "ashore" or not captain.offstage or world.of_party(ship):
        return
    if not (captain.vitals.dead or captain.role == "prisoner" or "captain" in world.muster(ship).stations):
        world.keep_offstage_frozen()
        world.amend(captain, ship=ship.id, body=None, where="aboard", offstage=False, role="crew")
        world.amend(captain, station="captain")
        world.amend(ship, away_captain=None)
