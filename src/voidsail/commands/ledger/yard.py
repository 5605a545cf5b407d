"""Paying a yard for work, and buying and selling ships there."""

import re
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.amounts import Money, money_arg, roll_copper
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal, quoted
from voidsail.model.ledger import Fitting
from voidsail.model.ship import Ship
from voidsail.play.ledger import purses, quotes, sales, yard
from voidsail.play.ship.fleet import add_ship, add_to_fleet, hull_named, new_ship
from voidsail.rules.ledger import charges
from voidsail.text.message import message
from voidsail.text.names import choose, clean_name, key_as_words
from voidsail.text.numbers import parse_whole
from voidsail.world import places
from voidsail.world.world import World

# The figures that a fitting of the game master's own can change.
_FIGURES = (
    "hp",
    "ac",
    "threshold",
    "mr",
    "min_crew",
    "max_crew",
    "cargo",
    "medium_mounts",
    "large_mounts",
    "fly",
)


def _ship_with_purse(world: World, name: str | None) -> Ship:
    ship = finding.onstage(world, name)
    purses.require_purse(world, ship)
    return ship


def _read_change(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"\s*([^=:]+?)\s*[=: ]\s*([+\-−][0-9]+)\s*", text[: limits.NAME])
    if not match:
        raise Refusal(f"cannot read the change {quoted(text)}; write it with its sign, like hp=+20 or mr=-1")
    return choose(match[1], _FIGURES, "figure", {"complement": "max_crew"}), parse_whole(match[2])


class YardRepair(Command, frozen=True):
    """Have the yard mend the ship. The work is paid for now, and takes time on the clock."""

    words = "yard repair"
    example = "yard repair --hp 20"

    hp: Annotated[
        int | None, Arg("Mend only this many hit points; everything if left out.", range=(1, limits.NUMBER))
    ] = None
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship = _ship_with_purse(world, self.ship)
        yard.order(world, ship, quotes.repair(world, ship, self.hp))


class YardFit(Command, frozen=True):
    """Have the yard put in a fitting, a weapon or a helm. `yard show` lists them.

    With --cost it is a fitting of your own, under any name.
    """

    words = "yard fit"
    example = "yard fit frame"

    what: Annotated[str, Arg("A fitting, a weapon or a kind of helm.", positional=True, kind="name")]
    cost: Annotated[Money | None, money_arg("The price of a fitting of your own.")] = None
    changes: Annotated[tuple[str, ...], Arg("What it does to a figure, as in hp=+20.", name="change")] = ()
    note: Annotated[str, Arg("A note on it that players do not see.", kind="long")] = ""
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship, rules = _ship_with_purse(world, self.ship), world.rules
        if self.cost is not None:
            fitting = Fitting(clean_name(self.what), dict(map(_read_change, self.changes)), note=self.note)
            yard.order(world, ship, quotes.fitting(world, ship, fitting, roll_copper(world, self.cost)))
            return
        if self.changes or self.note:
            raise Refusal(message("a fitting of your own needs its --cost, even if that is 0"))
        offers = {f"{kind}-helm": partial(quotes.helm, kind=kind) for kind in rules.helm.kinds}
        offers |= {name: partial(quotes.weapon, name=name) for name in rules.weapons}
        offers |= {name: partial(quotes.listed_fitting, name=name) for name in rules.fittings}
        bare = {kind: f"{kind}-helm" for kind in rules.helm.kinds if kind not in offers}
        quote = offers[choose(self.what, offers, "fitting, weapon or helm", bare)]
        yard.order(world, ship, quote(world, ship))


class YardRemove(Command, frozen=True):
    """Sell one of the ship's weapons to the yard."""

    words = "yard remove"
    example = "yard remove light-ballista"

    weapon: Annotated[str | int, Arg("Its name or number.", positional=True, kind="weapon")]
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship = _ship_with_purse(world, self.ship)
        point = quotes.require_yard(world, ship).point
        index = finding.weapons_named(ship, str(self.weapon), whole=True)[-1]
        sold = ship.weapons[index]
        world.amend(ship, weapons=ship.weapons[:index] + ship.weapons[index + 1 :])
        price = charges.mounted_resale(sold, point, world.rules)
        purses.receive(world, ship, price, "sale", f"the {key_as_words(sold.name)}", "yard.arms")


class YardBuy(Command, frozen=True):
    """Buy a bare hull in a city. It has no helm or weapons yet, and shares the buyer's purse."""

    words = "yard buy"
    example = "yard buy Gnat --hull wasp"

    name: Annotated[str, Arg("The new ship's name.", positional=True, kind="name")]
    hull: Annotated[str, Arg("Its hull; `rules hulls` lists them.", kind="hull")]
    ship: Annotated[str | None, Arg("The buyer; the party's ship if left out.", kind="ship")] = None

    def run(self, world: World) -> None:
        buyer, kind = _ship_with_purse(world, self.ship), hull_named(world.rules, self.hull)
        quotes.require_yard(world, buyer, "hulls")
        new = places.alongside(world, new_ship(world, self.name, kind), buyer)
        price = charges.hull_price(new.hull, world.rules)
        purses.spend(world, buyer, price, "yard", f"the {key_as_words(kind)} {new.name}", "yard.hulls")
        helm = replace(new.helm, stopped="missing", running=False)
        # A ship that did not count its rations would feed the whole fleet for nothing.
        world.put(replace(new, helm=helm, weapons=(), rations=None if buyer.rations is None else 0))
        add_to_fleet(world, new, buyer)
        add_ship(world, world.ships[new.id])


class YardSell(Command, frozen=True):
    """Sell a ship in a city. Its helm, cargo, rations and crew go to the seller, at their old stations."""

    words = "yard sell"
    example = "yard sell Shrike"

    sold: Annotated[str, Arg("The ship that is sold.", positional=True, kind="ship")]
    ship: Annotated[str | None, Arg("The seller; the party's ship if left out.", kind="ship")] = None

    def run(self, world: World) -> None:
        sold = finding.onstage(world, finding.ship(world, self.sold, whole=True).name)
        seller = _ship_with_purse(world, self.ship)
        if seller.id == sold.id:
            fleet = purses.ships_sharing_purse(world, sold)
            others = (other for other in fleet if other.id != sold.id and other.place == sold.place)
            if (seller := next(others, sold)) is sold:
                raise Refusal(
                    message(
                        "that would leave no ship to take the purse and crew of {}; `yard buy` one first",
                        sold.name,
                    )
                )
        sales.sell(world, seller, sold)


class YardCancel(Command, frozen=True):
    """Stop all work on the ship. Finished repairs stay, and the rest of the price is refunded."""

    words = "yard cancel"
    example = "yard cancel"

    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        if not (ship := finding.ship(world, self.ship)).works:
            raise Refusal(f"the yard has no work in hand on {ship.name}")
        yard.cancel(world, ship)
