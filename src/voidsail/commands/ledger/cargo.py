"""Cargo that the game master adds, removes or moves. No money changes hands."""

from typing import Annotated

from voidsail.commands import finding
from voidsail.commands.amounts import Money, money_arg, positive_tenths, roll_copper
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.ledger import CargoMoved, Stowed, Unloaded
from voidsail.model.ledger import Lot
from voidsail.model.ship import Ship
from voidsail.play.ledger import hold
from voidsail.text.message import message
from voidsail.text.money import in_tons, parse_tons, say_tons
from voidsail.text.names import clean_name, find, slug
from voidsail.world.world import World

LotName = Annotated[str, Arg("The cargo.", positional=True, kind="lot")]
TonsToMove = Annotated[str | int | float | None, Arg("How many tons; all of it if left out.", kind="tons")]


def good_or_name(world: World, text: str) -> str:
    """The listed good that `text` names, however it is spelt, or else `text` as a new name."""
    return next((good for good in world.rules.goods if slug(good) == slug(text)), None) or clean_name(text)


def lots_named(world: World, ship: Ship, text: str, *, whole: bool = False) -> list[Lot]:
    """The ship's own lots with this name. Freight carried for a job is refused."""
    if not ship.hold:
        raise Refusal(f"the hold of {ship.name} is empty")
    kinds = {lot.name: lot for lot in ship.hold}
    name = find(good_or_name(world, text), kinds.values(), f"cargo on {ship.name} called", whole=whole).name
    if not (lots := hold.lots_of(ship, name)):
        raise Refusal(message("that belongs to job {}; `job drop` gives it up", kinds[name].job))
    return lots


def unload(world: World, ship: Ship, lots: list[Lot], tons: str | float | None) -> list[Lot]:
    """Take `tons` out of these lots, or all if None. If the lots weigh nothing, take just the first."""
    held = sum(lot.tenths for lot in lots)
    tenths = held if tons is None else positive_tenths(tons)
    if tenths > held:
        raise Refusal(f"{ship.name} has {say_tons(held)} of {lots[0].name}, not {say_tons(tenths)}")
    return hold.take_from_lots(world, ship, lots, tenths) if tenths else [hold.take(world, ship, lots[0], 0)]


def refuse_unless_together(world: World, ship: Ship, other: Ship) -> None:
    if not hold.can_pass(world, ship, other):
        raise Refusal(
            message(
                "{} and {} are neither touching nor at the same place; see `ship join`", ship.name, other.name
            )
        )


class AddCargo(Command, frozen=True):
    """Put a lot in the hold, such as loot or a gift. The purse is not touched."""

    words = "cargo add"
    example = 'cargo add "a sealed crate" --tons 0.5 --note "It is ticking."'

    name: Annotated[str, Arg("A good, or anything else.", positional=True, kind="good")]
    tons: Annotated[str | int | float, Arg("Its weight; 0 for a jewel or a letter.", kind="tons")] = 0
    paid: Annotated[Money, money_arg("What was paid for all of it, for the record.")] = 0
    bought_at: Annotated[
        str | None, Arg("Where it was bought, so that it fetches more far from there.", kind="body")
    ] = None
    note: Annotated[str, Arg("A note on it that players do not see.", kind="long")] = ""
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        name = good_or_name(world, self.name)
        tenths = parse_tons(self.tons)
        if name in world.rules.goods and not tenths:
            raise Refusal(message("say how much {} it is, with --tons", name))
        bought = finding.body_named(world, self.bought_at).id if self.bought_at else None
        since = ship.cruised if bought else 0
        paid = roll_copper(world, self.paid)
        hold.stow(world, ship, Lot(name, tenths, paid, bought, since, note=self.note))
        world.note(ship, Stowed(name, in_tons(tenths)), hold.RULE)


class RemoveCargo(Command, frozen=True):
    """Take cargo out of the hold: it is lost, given away or thrown overboard."""

    words = "cargo remove"
    example = "cargo remove iron --tons 2"

    name: LotName
    tons: TonsToMove = None
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        parts = unload(world, ship, lots_named(world, ship, self.name, whole=True), self.tons)
        world.note(ship, Unloaded(parts[0].name, in_tons(sum(lot.tenths for lot in parts))), hold.RULE)


class MoveCargo(Command, frozen=True):
    """Pass cargo to a ship that touches this one, or is at the same place."""

    words = "cargo move"
    example = "cargo move iron --to Shrike"

    name: LotName
    to: Annotated[str, Arg("The ship that takes it.", kind="ship")]
    tons: TonsToMove = None
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship, other = finding.ship(world, self.ship), finding.ship(world, self.to)
        if ship.id == other.id:
            raise Refusal(message("it would stay on {}; name the ship that it leaves with --ship", ship.name))
        refuse_unless_together(world, ship, other)
        parts = unload(world, ship, lots_named(world, ship, self.name), self.tons)
        hold.require_room(world, other, tenths := sum(lot.tenths for lot in parts))
        for part in parts:
            hold.transship(world, ship, other, part)
        world.roller(ship, other.id).note(CargoMoved(parts[0].name, in_tons(tenths), other.name), hold.RULE)
