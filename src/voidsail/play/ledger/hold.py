"""A ship's cargo. Weights are in `tenths` of a ton."""

from collections.abc import Iterable

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.model.ledger import Lot
from voidsail.model.ship import Ship
from voidsail.rules.ship import hull
from voidsail.text.money import TON, say_tons
from voidsail.world.world import World

RULE = "ledger.hold"


def used_tenths(ship: Ship) -> int:
    return sum(lot.tenths for lot in ship.hold)


def capacity(world: World, ship: Ship) -> int:
    """What the ship can carry, in tenths of a ton."""
    return hull.capacity(ship.hull, world.rules) + TON * sum(wonder.hold_tons for wonder in ship.magic)


def free_tenths(world: World, ship: Ship) -> int:
    ship = world.ships[ship.id]
    return max(0, capacity(world, ship) - used_tenths(ship))


def require_room(world: World, ship: Ship, tenths: int) -> None:
    if tenths > (left := free_tenths(world, ship)):
        most = say_tons(capacity(world, ship))
        raise Refusal(
            f"{say_tons(tenths)} of cargo will not fit: {ship.name} has {say_tons(left)} free of its {most}"
        )


def stow(world: World, ship: Ship, lot: Lot) -> None:
    """Add a lot to the hold, merged with any lot that differs from it only in weight and price."""
    require_room(world, ship, lot.tenths)
    lots, bare = list(world.ships[ship.id].hold), replace(lot, tenths=0, paid=0)
    for index, old in enumerate(lots):
        if lot.tenths and old.tenths and replace(old, tenths=0, paid=0) == bare:
            lots[index] = replace(old, tenths=old.tenths + lot.tenths, paid=old.paid + lot.paid)
            break
    else:
        limits.within(len(lots) + 1, 0, limits.LOTS, "the number of lots in a hold")
        lots.append(lot)
    world.amend(ship, hold=tuple(lots))


def part_of(lot: Lot, tenths: int) -> Lot:
    return lot if tenths >= lot.tenths else replace(lot, tenths=tenths, paid=lot.paid * tenths // lot.tenths)


def take(world: World, ship: Ship, lot: Lot, tenths: int) -> Lot:
    """Take so much of a lot out of the hold."""
    lots, part = list(world.ships[ship.id].hold), part_of(lot, tenths)
    index = lots.index(lot)
    rest = replace(lot, tenths=lot.tenths - part.tenths, paid=lot.paid - part.paid)
    world.amend(ship, hold=(*lots[:index], *([rest] if rest.tenths else []), *lots[index + 1 :]))
    return part


def take_from_lots(world: World, ship: Ship, lots: Iterable[Lot], tenths: int) -> list[Lot]:
    """Take up to so much from these lots, in order."""
    parts = []
    for lot in lots:
        if tenths and lot.tenths:
            parts.append(take(world, ship, lot, tenths))
            tenths -= parts[-1].tenths
    return parts


def lots_of(ship: Ship, name: str) -> list[Lot]:
    """The ship's own lots of one good, leaving out freight that it carries for a job."""
    return [lot for lot in ship.hold if lot.name == name and lot.job is None]


def can_pass(world: World, ship: Ship, other: Ship) -> bool:
    """Whether cargo and rations can pass between two ships: they touch, or lie at one place."""
    return other in world.joined(ship) or (ship.place is not None and ship.place == other.place)


def transship(world: World, ship: Ship, other: Ship, part: Lot) -> None:
    """Stow on another ship a lot that was taken from this one. The lot keeps its days under way."""
    since = part.since - ship.cruised + other.cruised if part.bought else 0
    stow(world, other, replace(part, since=since))
