"""The market, the jobs and the yard where a ship lies, and the prices of any other market."""

from msgspec.structs import replace

from voidsail.play.ledger import markets, quotes
from voidsail.views.ledger.holdings import hold_status
from voidsail.views.ledger.market import market_status
from voidsail.views.ledger.pages import say_offer
from voidsail.views.ledger.wonders import goal_status, wonders_aboard, wonders_for_sale
from voidsail.views.ledger.yard import yard_status
from voidsail.views.offers import port, wonders
from voidsail.views.status.ships import ship_status
from voidsail.views.story.told import jobs_offered, news_heard
from voidsail.web.pages import Given, screen
from voidsail.web.pages.bridge import required_ship
from voidsail.web.visit import Visit

_NEWS_SHOWN = 3


def show(visit: Visit, given: Given) -> str:
    world = visit.world
    ship = required_ship(world, given)
    here = markets.market_of(world, ship)
    # The markets that are in no system, in the ship's own, or that the party has seen.
    near = [
        market
        for market in markets.all_markets(world)
        if (system := world.atlas.system.get(market.id)) is None
        or system.id == ship.system
        or market.id in world.state.glimpses
    ]
    chosen = (market for market in near if str(market.id) == given.get("at"))
    elsewhere = next((market for market in chosen if not (here and here.id == market.id)), None)
    market = elsewhere or here
    status, prices = ship_status(world, ship), market and market_status(world, market)
    # Prices elsewhere are only to look at.
    trades = not elsewhere and status.purse is not None and not (ship.fighting or ship.offstage)
    yard = yard_status(world, ship) if here and trades and quotes.yard_at(world, here) else None
    for_sale = wonders_for_sale(world, market, ship)
    return screen(
        visit,
        "ledger/port",
        port.hold_and_jobs(world, status),
        port.at_market(world, ship, status, prices) if prices and trades else (),
        port.at_yard(world, ship, yard) if yard else (),
        port.stocking(world, ship.system),
        wonders.in_port(ship, for_sale) if trades else (),
        for_sale=for_sale,
        aboard=wonders_aboard(world, ship),
        goal=goal_status(world, ship),
        ship=status,
        market=prices,
        hold=hold_status(world, replace(ship, place=elsewhere.seat)) if elsewhere else status.hold,
        yard=yard,
        heard=news_heard(world)[:_NEWS_SHOWN],
        offered=jobs_offered(world),
        others=[(other, markets.name_of(world, other), world.knows(other.seat)) for other in near],
        chosen=market and market.id,
        say_offer=say_offer,
    )
