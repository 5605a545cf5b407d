"""Wonders for sale and aboard, and the party's goal. Players see all of it."""

from voidsail.model.ledger import Fitting, Market
from voidsail.model.magic import Magic
from voidsail.model.ship import Ship
from voidsail.play.ledger import markets, purses, wonders
from voidsail.rules.ledger import charges
from voidsail.text.names import key_as_words
from voidsail.text.numbers import plural
from voidsail.views.ledger.shapes import GoalStatus, WonderStatus
from voidsail.world.world import World

FIGURES = {
    "hp": "hit points",
    "ac": "AC",
    "threshold": "threshold",
    "mr": "manoeuvre",
    "min_crew": "minimum crew",
}


def _say_magic(magic: Magic) -> list[str]:
    times = "twice" if magic.air_times == 2 else f"{magic.air_times} times"
    every = {
        f"The ship's air lasts {times} as long.": magic.air_times > 1,
        f"It feeds {plural(magic.feeds, 'creature')} a day.": magic.feeds,
        f"The hold takes {plural(magic.hold_tons, 'ton')} more.": magic.hold_tons,
        **{f"{bonus:+} to the check of the {duty} duty.": bonus for duty, bonus in magic.duties.items()},
        "Mending costs nothing, and can make the hull whole.": magic.mends_free,
        "The helm cruises day and night with nobody in the seat.": magic.keeps_watch,
        "Whoever goes over the side is caught at the rail.": magic.holds_crew,
        "The ship cannot catch fire.": magic.fireproof,
        f"{magic.speed:+} Speed, in battles and chases.": magic.speed,
        f"{magic.chase:+} to the ship's rolls in a chase.": magic.chase,
        f"{magic.initiative:+} to the ship's initiative.": magic.initiative,
        f"{magic.attack:+} to hit with the ship's guns.": magic.attack,
        f"The ship's guns reach {plural(magic.hexes, 'hex', 'hexes')} farther.": magic.hexes,
        f"Each gun that can harm a hull deals {magic.damage} more.": magic.damage,
        f"Once, it is wrecked instead, and the ship is left with {magic.revives_percent}% of its hull.": (
            magic.revives_percent
        ),
    }
    return [words for words, applies in every.items() if applies]


def _wonder(world: World, fitting: Fitting, cost: int | None = None, *, kept: bool = False) -> WonderStatus:
    rule = world.rules.fittings.get(fitting.name)
    figures = (f"{by:+} to the ship's {FIGURES[figure]}." for figure, by in fitting.changes.items())
    return WonderStatus(
        name=fitting.name,
        title=f"the {key_as_words(fitting.name)}",
        description=rule.description if rule else "",
        does=" ".join([*_say_magic(fitting.magic or Magic()), *figures]),
        cost=cost,
        kept=kept,
    )


def wonders_aboard(world: World, ship: Ship) -> list[WonderStatus]:
    return [_wonder(world, fitting) for fitting in ship.fittings if fitting.magic]


def wonders_for_sale(world: World, market: Market | None, ship: Ship | None) -> list[WonderStatus]:
    """The wonders (magical fittings) on sale for this ship, but for any that it has or has ordered."""
    if market is None or ship is None:
        return []
    after, goal = charges.after_all_work(ship, world.rules), purses.goal_of(world, ship)
    owned = {fitting.name for fitting in after.fittings}
    found = []
    for name in wonders.for_sale(world, market, ship):
        if name not in owned:
            fitting, cost = charges.fitting_for(name, after.hull, world.rules)
            found.append(_wonder(world, fitting, cost, kept=wonders.is_kept(goal, market, name)))
    return found


def goal_status(world: World, ship: Ship) -> GoalStatus | None:
    purse = purses.purse_of(world, ship)
    if purse is None or (goal := purse.goal) is None:
        return None
    # The goal outlasts its purchase only because the yard's work can still be cancelled.
    works = (work for own in purses.ships_sharing_purse(world, ship) for work in own.works)
    if any(work.fitting and work.fitting.name == goal.wonder for work in works):
        return None
    saved = min(goal.amount, purses.saved(purse))
    market = (
        markets.market_at(world, goal.market) if goal.market in world.atlas.bodies and goal.market else None
    )
    # What has become of that market since may be a secret, so the promise stands as it was made.
    kept_at = markets.name_of(world, market) if market and world.knows(market.seat) else None
    return GoalStatus(
        text=goal.text, amount=goal.amount, saved=saved, left=goal.amount - saved, kept_at=kept_at
    )
