"""A campaign's markets, and this month's dealings at each. A market's `seat` is where it is held."""

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.base import FieldOf
from voidsail.model.chart.system import Body, System
from voidsail.model.ledger import Dealings, Market, SeenMarket
from voidsail.model.ship import Ship
from voidsail.play.story import factions
from voidsail.rules.ledger import prices
from voidsail.text.message import message
from voidsail.world.world import World


def key_of(world: World, place: int) -> int:
    """The id of a place's market. A world shares one with its moons and its towns."""
    return orbiter.id if (orbiter := world.atlas.orbiter.get(place)) else place


def is_hideout(world: World, place: int) -> bool:
    """Whether the place is a hidden moon or town of a world that the players know."""
    return not world.knows(place) and world.knows(key_of(world, place))


def _sharing(world: World, place: int) -> list[Body]:
    """The world whose market serves a place, and then the moons that share it."""
    own = world.atlas.bodies[key_of(world, place)]
    # A hidden moon would give itself away by the size of the market.
    return [own, *(moon for moon in own.moons if not moon.hidden or moon.id == world.atlas.world_of(place))]


def market_at(world: World, place: int) -> Market:
    if place not in world.markets:
        own, *_ = places = _sharing(world, place)
        kept = world.state.trades.get(own.id)  # see `pin_exports_and_imports`
        world.markets[place] = prices.market_of(own, places, world.state.secret, kept, world.rules)
    return world.markets[place]


def market_of(world: World, ship: Ship) -> Market | None:
    """The market where the ship lies, if there is one."""
    market = None if ship.place is None else market_at(world, ship.place)
    return market if market and market.size != "none" else None


def require_market(world: World, ship: Ship) -> Market:
    if ship.fighting:
        raise Refusal(message("{} is in a battle; end it first with `battle end`", ship.name))
    if ship.place is None:
        raise Refusal(f"{ship.name} lies at no world or port; it must be at one to trade")
    if (market := market_of(world, ship)) is None:
        place = world.atlas.bodies[ship.place].name
        raise Refusal(message("{} has no market[[; `body set --market town` gives it one]]", place))
    return market


def name_of(world: World, market: Market) -> str:
    return world.atlas.bodies[market.seat].name


def all_markets(world: World) -> list[Market]:
    found = (market_at(world, place) for place in world.atlas.bodies if key_of(world, place) == place)
    return [market for market in found if market.size != "none"]


def in_system(world: World, system: System) -> list[Market]:
    found = (market_at(world, body.id) for body, orbiter in system.places() if body is orbiter)
    return [market for market in found if market.size != "none"]


def all_seats(world: World) -> set[int]:
    """Where each market is held. This is much quicker than working out what each deals in."""
    worlds = (place for place in world.atlas.bodies if key_of(world, place) == place)
    seats = (prices.seat_of(_sharing(world, place), world.rules) for place in worlds)
    return {seat.id for seat in seats if prices.own_size(seat, world.rules) != "none"}


def month(world: World) -> int:
    return world.now // world.rules.market.price.month


def next_month_at(world: World) -> int:
    return (month(world) + 1) * world.rules.market.price.month


def dealings(world: World, market: Market) -> Dealings:
    done = world.state.dealings.get(market.id)
    if done and done.month == month(world):
        return done
    # A week's jobs may outlast the month in which they were taken.
    return Dealings(month(world), taken=done.taken if done else ())


def record_dealings(world: World, market: Market, **changes: FieldOf[Dealings]) -> None:
    world.update(dealings=world.state.dealings | {market.id: replace(dealings(world, market), **changes)})


def as_seen_now(world: World, market: Market) -> SeenMarket:
    haggled = bool(dealings(world, market).haggled)
    return SeenMarket(market, month(world), haggled, factions.standing_at(world, market))


def price(world: World, seen: SeenMarket, good: str, *, buying: bool) -> int:
    drifted = prices.drift(seen.market, good, seen.month, world.state.secret, world.rules)
    return prices.price(
        seen.market, good, drifted, world.rules, buying=buying, haggled=seen.haggled, standing=seen.standing
    )


def settle(world: World, ship: Ship) -> None:
    """Remember the market where a party's ship lies. Not at a hideout, which would give away its world."""
    if ship.place is None or not (ship.purse or ship.banker):
        return
    if world.of_party(ship) and not is_hideout(world, ship.place):
        market = market_at(world, ship.place)
        seen = None if market.size == "none" else as_seen_now(world, market)
        if seen != world.state.glimpses.get(market.id):
            others = {key: old for key, old in world.state.glimpses.items() if key != market.id}
            world.update(glimpses=dict(sorted((others | ({market.id: seen} if seen else {})).items())))


def pin_exports_and_imports(world: World) -> None:
    """Store what each market deals in, so that a change to the list of goods does not reshuffle them."""
    world.update(trades={market.id: market for market in all_markets(world)})
