"""A market's prices, now and as they were last seen."""

from collections.abc import Collection

from voidsail.model.ledger import Dealings, Market, SeenMarket
from voidsail.play.ledger import markets
from voidsail.play.places import patrons
from voidsail.play.story import factions
from voidsail.rules.ledger import prices
from voidsail.text.money import GOLD, SILVER, in_tons
from voidsail.views.ledger.holdings import job_status
from voidsail.views.ledger.shapes import GoodPrice, MarketStatus, PriceList
from voidsail.views.story.factions import say_terms
from voidsail.world.world import World


def _goods(world: World, seen: SeenMarket, dealings: Dealings | None) -> list[GoodPrice]:
    """Prices: exports, imports, then the rest, each cheapest first. This month's `dealings` add the tons."""
    market, rules = seen.market, world.rules
    closed = market.size == "none" or seen.standing <= rules.faction.doors.closed
    goods = () if closed else rules.goods
    order = sorted(
        goods, key=lambda good: (good not in market.exports, good not in market.imports, rules.goods[good].gp)
    )
    return [
        GoodPrice(
            name=good,
            buy=markets.price(world, seen, good, buying=True) if good in market.exports else None,
            sell=markets.price(world, seen, good, buying=False),
            for_sale=in_tons(prices.for_sale(market, good, dealings, rules)) if dealings else None,
            wanted=in_tons(prices.wanted(market, good, dealings, rules)) if dealings else None,
            trade="export" if good in market.exports else "import" if good in market.imports else None,
        )
        for good in order
    ]


def market_status(world: World, market: Market) -> MarketStatus:
    dealings, rule = markets.dealings(world, market), world.rules.market
    hands = prices.trained_hands(market, dealings, world.state.secret, world.rules)
    holder = factions.holder_of(world, market)
    return MarketStatus(
        place=markets.name_of(world, market),
        size=market.size,
        as_of=dealings.month * rule.price.month,
        current=True,
        haggled=dealings.haggled,
        goods=_goods(world, markets.as_seen_now(world, market), dealings),
        changes_in=(dealings.month + 1) * rule.price.month - world.now,
        jobs=[job_status(world, job) for job in patrons.all_posted(world, market)],
        trained_hands=0 if factions.is_closed(world, market) else hands,
        ration=rule.stores.ration_sp * SILVER,
        crystal=rule.stores.crystal_gp * GOLD,
        faction=holder.name if holder else None,
        terms=say_terms(world, holder) if holder else None,
    )


def last_seen(world: World, but: Collection[int]) -> list[PriceList]:
    """The markets that the party has visited, as they were then, except those in `but`."""
    return [
        PriceList(
            place=markets.name_of(world, seen.market),
            size=seen.market.size,
            as_of=seen.month * world.rules.market.price.month,
            current=seen.month == markets.month(world),
            haggled=seen.haggled,
            goods=_goods(world, seen, None),
        )
        for key, seen in world.state.glimpses.items()
        if key not in but and world.knows(key) and world.knows(seen.market.seat)
    ]
