"""The wonders that a market has for sale."""

from voidsail.model.ledger import Goal, Market
from voidsail.model.magic import Magic
from voidsail.model.ship import Ship
from voidsail.model.values.rulebook import Rules
from voidsail.play.ledger import markets, purses
from voidsail.play.story import factions
from voidsail.rules.ledger.prices import shuffle_key
from voidsail.world.world import World

RULE = "yard.wonders"


def _has_a_use(magic: Magic, rules: Rules) -> bool:
    needs_no_air = magic.air_times > 1 and rules.air.supply is None
    needs_no_watch = magic.keeps_watch and (rules.helm.watch is None or rules.helm.pilot.runs_unmanned)
    return not (needs_no_air or needs_no_watch)


def is_kept(goal: Goal | None, market: Market, name: str) -> bool:
    return goal is not None and (goal.market, goal.wonder) == (market.id, name)


def for_sale(world: World, market: Market, ship: Ship) -> list[str]:
    """This month's wonders for the ship, cheapest first: one from each equal part of the price list."""
    rules = world.rules
    if market.size == "none" or factions.is_closed(world, market):
        return []
    listed = [name for name, rule in rules.fittings.items() if rule.magic and _has_a_use(rule.magic, rules)]
    listed.sort(key=lambda name: (rules.fittings[name].gp, name))
    count = min(len(listed), rules.yard.wonders.for_sale.get(market.size, 0))
    goal, month = purses.goal_of(world, ship), markets.month(world)

    def rank(name: str) -> tuple[bool, int]:
        drawn = shuffle_key(world.state.secret, f"wonder:{market.id}:{month}:{name}")
        return not is_kept(goal, market, name), drawn  # the one that the party saves for stays on sale

    parts = (listed[len(listed) * part // count : len(listed) * (part + 1) // count] for part in range(count))
    return [min(part, key=rank) for part in parts]
