"""Buying and selling at a market. Weights are in `tenths` of a ton, and money is in copper."""

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.events.ledger import Haggled, say_lot
from voidsail.model.creature import Creature
from voidsail.model.ledger import Lot, Market
from voidsail.model.ship import PORTIONS, Ship
from voidsail.play.crew.checks import check
from voidsail.play.ledger import hold, markets, purses
from voidsail.play.story import factions
from voidsail.rules.ledger import prices
from voidsail.rules.voyage import orbits
from voidsail.text.durations import DAY, say_duration
from voidsail.text.money import GOLD, SILVER, in_tons, say_tons
from voidsail.text.numbers import plural
from voidsail.world import places
from voidsail.world.world import World

RULE = "market.price"


def _market_for_stores(world: World, ship: Ship) -> Market:
    purses.require_purse(world, ship)
    return markets.require_market(world, ship)


def market_for_trade(world: World, ship: Ship) -> Market:
    """The market at which a ship is about to deal in anything but rations and crystal."""
    factions.refuse_if_closed(world, market := _market_for_stores(world, ship))
    return market


def cruise_between(world: World, first: int, second: int, seconds: int) -> int:
    """Plain cruising between two bodies of a system, as they stand at this time."""
    miles = orbits.miles_between(*(places.body_position(world, body, seconds) for body in (first, second)))
    return orbits.cruise_seconds(miles, world.rules.travel)


def _bought_here(world: World, lot: Lot, market: Market) -> bool:
    return lot.bought is not None and markets.key_of(world, lot.bought) == market.id


def carry_percent(world: World, ship: Ship, lot: Lot, market: Market) -> int:
    """The percent that a lot gains for being carried here: 1 for each day's cruise, up to a limit."""
    if lot.bought is None or _bought_here(world, lot, market):
        return 0
    system = world.atlas.system.get(market.id)
    near = system is not None and world.atlas.system.get(lot.bought) is system and not lot.far
    seconds = cruise_between(world, lot.bought, market.id, world.now) if near else ship.cruised - lot.since
    return min(world.rules.market.carry.most_percent, seconds // DAY)


def sale_value(world: World, ship: Ship, lot: Lot, market: Market) -> int | None:
    """What this market would pay for the whole lot, ignoring how much it wants. None if it cannot be sold."""
    if lot.name not in world.rules.goods or lot.job or not lot.tenths or factions.is_closed(world, market):
        return None
    ton = markets.price(world, markets.as_seen_now(world, market), lot.name, buying=False)
    proceeds = prices.proceeds(ton, carry_percent(world, ship, lot, market), lot.tenths)
    return min(proceeds, lot.paid) if _bought_here(world, lot, market) else proceeds


def buy(world: World, ship: Ship, good: str, tenths: int) -> None:
    market = market_for_trade(world, ship)
    name, done = markets.name_of(world, market), markets.dealings(world, market)
    if good not in market.exports:
        raise Refusal(f"{name} does not sell {good}; it sells {', '.join(market.exports) or 'nothing'}")
    if tenths > (left := prices.for_sale(market, good, done, world.rules)):
        raise Refusal(f"{name} has {say_tons(left)} of {good} left this month, not {say_tons(tenths)}")
    cost = prices.cost(markets.price(world, markets.as_seen_now(world, market), good, buying=True), tenths)
    hold.stow(world, ship, Lot(good, tenths, cost, ship.place, ship.cruised))
    purses.spend(world, ship, cost, "purchase", say_lot(good, in_tons(tenths)), RULE)
    markets.record_dealings(world, market, bought=done.bought | {good: done.bought.get(good, 0) + tenths})


def sell(world: World, ship: Ship, good: str, tenths: int | None) -> None:
    """Sell a good, best lots first. With no weight given, sell as much as the market wants."""
    market = market_for_trade(world, ship)
    name, done = markets.name_of(world, market), markets.dealings(world, market)
    lots = hold.lots_of(ship, good)
    held, wanted = sum(lot.tenths for lot in lots), prices.wanted(market, good, done, world.rules)
    tenths = tenths or min(held, wanted) or held  # if none is wanted, that is refused below
    if not held or tenths > held:
        asked = f", not {say_tons(tenths)}" if tenths else ""
        raise Refusal(f"{ship.name} has {say_tons(held)} of {good} to sell{asked}")
    if not wanted:
        raise Refusal(f"{name} wants no more {good} this month")
    if tenths > wanted:
        raise Refusal(f"{name} wants {say_tons(wanted)} more of {good} this month, not {say_tons(tenths)}")
    lots.sort(key=lambda lot: -(sale_value(world, ship, lot, market) or 0) / max(1, lot.tenths))
    parts = hold.take_from_lots(world, ship, lots, tenths)
    proceeds = sum(sale_value(world, ship, part, market) or 0 for part in parts)
    markets.record_dealings(world, market, sold=done.sold | {good: done.sold.get(good, 0) + tenths})
    purses.receive(world, ship, proceeds, "sale", say_lot(good, in_tons(tenths)), RULE)


def rations_cost(world: World, portions: int) -> int:
    return -(-portions * world.rules.market.stores.ration_sp * SILVER // PORTIONS)


def buy_rations(world: World, ship: Ship, count: int) -> None:
    _market_for_stores(world, ship)
    cost = rations_cost(world, count * PORTIONS)
    purses.spend(world, ship, cost, "stores", plural(count, "ration"), "market.stores")
    world.amend(ship, rations=(ship.rations or 0) + count * PORTIONS)


def buy_crystal(world: World, ship: Ship, seconds: int) -> None:
    _market_for_stores(world, ship)
    cost = -(-seconds * world.rules.market.stores.crystal_gp * GOLD // DAY)
    purses.spend(world, ship, cost, "stores", f"crystal for {say_duration(seconds)}", "market.stores")
    world.amend(ship, helm=replace(ship.helm, crystal=(ship.helm.crystal or 0) + seconds))


def buy_tackle(world: World, ship: Ship) -> None:
    if purses.purse_of(world, ship) and not world.ships[ship.id].tackle:
        cost = round(world.rules.travel.fishing.tackle_sp * SILVER)
        purses.spend(world, ship, cost, "stores", "fishing tackle", "market.stores")
        world.amend(ship, tackle=True)


def haggle(world: World, ship: Ship, talker: Creature) -> None:
    market, key = market_for_trade(world, ship), "market.haggle"
    if markets.dealings(world, market).haggled is not None:
        name, wait = markets.name_of(world, market), say_duration(markets.next_month_at(world) - world.now)
        raise Refusal(f"{name} has been haggled with this month; try again in {wait}")
    roll = world.roller(talker)
    passed = roll.test(check(world, talker, "persuasion", world.rules.market.haggle.dc, key)).passed
    roll.note(Haggled(passed), key)
    markets.record_dealings(world, market, haggled=passed)
