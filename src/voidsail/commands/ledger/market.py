"""Dealing at the market where a ship lies."""

import re
from typing import Annotated

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.amounts import Money, money_arg, positive_tenths, roll_copper
from voidsail.commands.base import Command
from voidsail.commands.ledger.cargo import good_or_name, lots_named, unload
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.ledger import say_lot
from voidsail.model.traits import CrewQuality
from voidsail.play.ledger import hold, markets, purses, trading
from voidsail.play.ship import crewing
from voidsail.rules.ledger import prices
from voidsail.text.durations import parse_duration
from voidsail.text.message import message
from voidsail.text.money import in_tons, say_money
from voidsail.text.names import choose, slug
from voidsail.text.numbers import NUMBER, parse_whole, plural
from voidsail.world.world import World


def _good_then_amount(good: str, amount: str | float | None) -> tuple[str, str | float | None]:
    """People say `3 iron` as readily as `iron 3`."""
    swapped = isinstance(amount, str) and good[:1].isdigit() and amount[:1].isalpha()
    return (str(amount), good) if swapped else (good, amount)


class Buy(Command, frozen=True):
    """Buy one of the market's exports, or rations or crystal."""

    words = "market buy"
    example = "market buy iron 3"

    good: Annotated[str, Arg("A good, rations or crystal.", positional=True, kind="good")]
    amount: Annotated[
        str | int | float, Arg("Tons of a good, a number of rations, or days of crystal.", positional=True)
    ]
    ship: finding.ShipFlag = None

    def _wanted(self, world: World) -> tuple[str, str]:
        """The good, and how much of it."""
        text, amount = _good_then_amount(self.good, self.amount)
        goods = (*world.rules.goods, "rations", "crystal")
        return choose(text, goods, "good", {"ration": "rations", "food": "rations"}), str(amount)

    def terms(self, world: World) -> str:
        ship, trial = finding.ship(world, self.ship), world.copy()
        self.run(trial)
        what, amount = self._wanted(world)
        if what != "rations" and amount[-1].isdigit():
            unit = "day" if what == "crystal" else "ton"
            amount += f" {unit} of" if amount == "1" else f" {unit}s of"
        if what in world.rules.goods:
            glimpse = markets.as_seen_now(world, trading.market_for_trade(world, ship))
            price = f"at {say_money(markets.price(world, glimpse, what, buying=True))} a ton"
        else:
            cost = purses.require_purse(world, ship).balance - purses.require_purse(trial, ship).balance
            price = f"for {say_money(cost)}"
        return f"Buy {amount} {what}, {price}"

    def run(self, world: World) -> None:
        ship, (what, given) = finding.ship(world, self.ship), self._wanted(world)
        if what == "rations":
            limits.within(count := parse_whole(given), 1, limits.NUMBER, "the number of rations")
            trading.buy_rations(world, ship, count)
        elif what == "crystal":
            if not (seconds := parse_duration(f"{given}d" if re.fullmatch(NUMBER, given) else given)):
                raise Refusal("that is no crystal at all; give a time such as 10d")
            trading.buy_crystal(world, ship, seconds)
        else:
            trading.buy(world, ship, what, positive_tenths(given))


class Sell(Command, frozen=True):
    """Sell cargo. The lot that fetches the best price is sold first."""

    words = "market sell"
    example = "market sell iron 3"

    good: Annotated[str, Arg("A good, or any other lot in the hold.", positional=True, kind="lot")]
    tons: Annotated[
        str | int | float | None,
        Arg("How many tons; as many as the market wants if left out.", positional=True, kind="tons"),
    ] = None
    price: Annotated[Money | None, money_arg("Your own price for all of it, in place of the market's.")] = (
        None
    )
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship, (text, tons) = finding.ship(world, self.ship), _good_then_amount(self.good, self.tons)
        trading.market_for_trade(world, ship)  # refuses if the ship cannot trade here
        name = good_or_name(world, text)
        if slug(name) in ("rations", "crystal") and not hold.lots_of(ship, name):
            raise Refusal(
                message("no market buys stores back; `ship set` and `purse add` record such a deal")
            )
        if name not in world.rules.goods or self.price is not None:
            name = lots_named(world, ship, text)[0].name
        if self.price is not None:
            tenths = sum(lot.tenths for lot in unload(world, ship, hold.lots_of(ship, name), tons))
            sold = say_lot(name, in_tons(tenths))
            purses.receive(world, ship, roll_copper(world, self.price), "sale", sold, "market.depth")
        elif name in world.rules.goods:
            trading.sell(world, ship, name, None if tons is None else positive_tenths(tons))
        else:
            raise Refusal(message("{} is not a listed good; say what it fetches with --price", name))


class HireHands(Command, frozen=True):
    """Sign on hands at the market. Hiring is free, but they draw wages from now on."""

    words = "market hire"
    example = "market hire 3 --quality green"

    number: Annotated[int | None, Arg("How many; one if left out.", positional=True, range=(1, 10_000))] = (
        None
    )
    count: Annotated[int | None, Arg("The same, as a flag.", range=(1, 10_000), form="never")] = None
    quality: Annotated[
        CrewQuality | None, Arg("How good they are; trained if left out and there are enough, or else green.")
    ] = None
    called: Annotated[str | None, Arg("The name of their group.", kind="name")] = None
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship, count = finding.ship(world, self.ship), self.number or self.count or 1
        if self.count not in (None, count):
            raise Refusal(message("give the number of hands once, with or without --count"))
        market = trading.market_for_trade(world, ship)
        dealings = markets.dealings(world, market)
        trained = prices.trained_hands(market, dealings, world.state.secret, world.rules)
        quality = self.quality or ("trained" if count <= trained else "green")
        if quality == "crack":
            raise Refusal(message("crack hands are not for hire; `ship hire` can add some anyway"))
        if quality == "trained":
            if count > trained:
                left = plural(trained, "trained hand")
                raise Refusal(f"{markets.name_of(world, market)} has {left} left this month, not {count:,}")
            markets.record_dealings(world, market, hired=dealings.hired + count)
        crewing.hire(world, ship, count, quality, self.called, "market.hands")


class Haggle(Command, frozen=True):
    """Try for better prices: one Persuasion check a month at each market."""

    words = "market haggle"
    example = "market haggle Ilsa"

    name: Annotated[str, Arg("Who does the talking.", positional=True, kind="creature")]
    ship: Annotated[str | None, Arg("The ship; theirs, or else the party's, if left out.", kind="ship")] = (
        None
    )

    def run(self, world: World) -> None:
        talker = finding.conscious(world, self.name)
        ship = (None if self.ship else world.ship_of(talker)) or finding.ship(world, self.ship)
        market = trading.market_for_trade(world, ship)
        home = world.ship_of(talker)
        place = home.place if home and talker.is_available else talker.body
        if place is None or talker.hidden or markets.key_of(world, place) != market.id:
            raise Refusal(
                f"{talker.name} is not at {markets.name_of(world, market)}, and cannot haggle there"
            )
        trading.haggle(world, ship, talker)
