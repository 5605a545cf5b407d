"""Which market a place has, and what it pays and asks."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import get_args

from voidsail.dice.table import keyed_total
from voidsail.model.chart.system import Body
from voidsail.model.ledger import Dealings, Market, MarketSize
from voidsail.model.values.rulebook import Rules
from voidsail.text.money import GOLD, TON

_RANK = "1d1000*1000+1d1000"


def own_size(body: Body, rules: Rules) -> MarketSize:
    rule = rules.market.places
    return body.market or (rule.usual if body.breathable and body.colour not in rule.dead else "none")


# Every offer at a port is tried on a fresh copy of the world, which works its market out again.
@lru_cache(maxsize=1024)
def shuffle_key(secret: str, key: str) -> int:
    return keyed_total(secret, key, _RANK)


def seat_of(places: Sequence[Body], rules: Rules) -> Body:
    """The place that has the largest market, or the first of those that tie."""
    sizes = get_args(MarketSize)
    return max(places, key=lambda body: sizes.index(own_size(body, rules)))


def market_of(world: Body, places: Sequence[Body], secret: str, kept: Market | None, rules: Rules) -> Market:
    """The market that a world's `places` share. Its goods are as stated, or as it had (`kept`), or drawn."""
    seat = seat_of(places, rules)
    if (size := own_size(seat, rules)) == "none":
        return Market(world.id, world.id, size)
    order = sorted(rules.goods, key=lambda good: shuffle_key(secret, f"trade:{world.id}:{good}"))

    def stated(side: str) -> tuple[str, ...]:
        goods = next((own for body in (seat, *places) if (own := getattr(body, side))), ())
        return tuple(good for good in goods if good in rules.goods)

    def drawn(goods: Sequence[str], avoid: Collection[str], count: int) -> tuple[str, ...]:
        allowed = (good for good in dict.fromkeys(goods) if good in rules.goods and good not in avoid)
        return tuple(allowed)[:count]

    rule, imports = rules.market.places, stated("imports")
    exports = stated("exports") or drawn([*(kept.exports if kept else ()), *order], imports, rule.exports)
    # Imports come from the other end, so that stating an export disturbs them as little as can be.
    wanted = imports or [*(kept.imports if kept else ()), *reversed(order)]
    return Market(world.id, seat.id, size, exports, drawn(wanted, exports, len(imports) or rule.imports))


def drift(market: Market, good: str, month: int, secret: str, rules: Rules) -> int:
    return max(1, keyed_total(secret, f"drift:{market.id}:{good}:{month}", rules.market.price.drift))


def price(
    market: Market, good: str, drifted: int, rules: Rules, *, buying: bool, haggled: bool, standing: int = 0
) -> int:
    """A ton's price in copper. `drifted` is this month's percent; a faction's `standing` improves it."""
    rule = rules.market.price
    place = rule.import_percent if good in market.imports else 100
    if good in market.exports:
        place = rule.export_percent
    sides = rules.market.haggle if haggled else rule
    favour = standing * rules.faction.prices.percent
    side = max(0, sides.buy_percent - favour if buying else sides.sell_percent + favour)
    return rules.goods[good].gp * GOLD * place * drifted * side // 100**3


def cost(ton: int, tenths: int) -> int:
    return -(-ton * tenths // TON)


def proceeds(ton: int, carry: int, tenths: int) -> int:
    return ton * (100 + carry) // 100 * tenths // TON


def for_sale(market: Market, good: str, dealings: Dealings, rules: Rules) -> int:
    """How many tenths of a ton of a good the market has left to sell this month."""
    if market.size == "none" or good not in market.exports:
        return 0
    return max(0, TON * rules.market.depth.sells.get(market.size, 0) - dealings.bought.get(good, 0))


def wanted(market: Market, good: str, dealings: Dealings, rules: Rules) -> int:
    """How many more tenths of a ton of a good the market will buy this month."""
    if market.size == "none":
        return 0
    rule = rules.market.depth
    tons = rule.buys.get(market.size, 0) * (rule.import_times if good in market.imports else 1)
    return max(0, TON * tons - dealings.sold.get(good, 0))


def trained_hands(market: Market, dealings: Dealings, secret: str, rules: Rules) -> int:
    if market.size == "none":
        return 0
    dice = rules.market.hands.trained.get(market.size, "0")
    return max(0, keyed_total(secret, f"hands:{market.id}:{dealings.month}", dice) - dealings.hired)
