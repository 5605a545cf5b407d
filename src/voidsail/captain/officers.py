"""The automatic captain's orders to the officers, and to a gunner who has nothing to fire at."""

from math import inf

from voidsail.battle.actions.base import Action
from voidsail.battle.actions.cook import Cook, Serve
from voidsail.battle.actions.engineer import BattenDown, Douse, Patch, Trim
from voidsail.battle.actions.first_mate import LendAHand, Rally
from voidsail.battle.actions.gunner import TakeAim, shot_in_range
from voidsail.battle.actions.magic_officer import Spyglass, TrainAim
from voidsail.battle.fight import Fight
from voidsail.captain.firepower import Battery, worth_at
from voidsail.captain.gunnery import mark_of
from voidsail.model.battle import Fighter
from voidsail.model.ship import Ship
from voidsail.rules.combat.hexes import distance
from voidsail.rules.ship import hull

_BATTEN, _PATCH, _DOUSE, RALLY = BattenDown(), Patch(), Douse(), Rally()
_AIM, _COOK, _SERVE, _HELP_GUNNER = TrainAim(), Cook(), Serve(), LendAHand()
_TRIM, TAKE_AIM = Trim(), TakeAim()
_HELP_ENGINEER = LendAHand(("engineer",))
# What a routine order is worth, as a share of a round's gunfire. An order not listed beats any ability.
_ORDER_WORTH: dict[Action, float] = {
    _HELP_GUNNER: 0.25,
    _BATTEN: 0.1,
    _COOK: 0.1,
    _SERVE: 0.1,
    _AIM: 0.05,
    _TRIM: 0.05,
}
_SPYING_WORTH = 0.05


def _in_danger(fight: Fight, own: Fighter) -> bool:
    """Whether an enemy could sail into range and fire in its next turn, if the ship stayed where it is."""
    for other in fight.enemies(own.ship):
        reach = max([gun.weapon.max_hexes for gun in fight.company(other.ship).guns], default=0)
        if reach and distance(own.hex, other.hex) - fight.speed(other.ship) <= reach:
            return True
    return False


def crash_would_break(fight: Fight, ship: Ship) -> bool:
    """Whether the holes of one crash would wreck the ship."""
    return ship.holes + fight.rules.crash.holes >= hull.holes_to_break(ship.hull, fight.world.rules)


def has_idle_gunner(fight: Fight, ship: int) -> bool:
    if "gunner" in fight.acting.acted:
        return False
    company = fight.company(ship)
    return "gunner" in company.holders and bool(company.guns or company.rams) and not shot_in_range(fight)


def orders_for(fight: Fight, own: Fighter, prey: Fighter, fighting: bool) -> list[Action]:
    """Orders for the first mate, engineer, magic officer and cook. `fighting` is whether guns will fire."""
    company, ship, acted = fight.company(own.ship), fight.world.ships[own.ship], fight.acting.acted
    free = {post for post in company.holders if post not in acted} if acted else company.holders
    orders: list[Action] = []
    mend: Action = _BATTEN if fighting or _in_danger(fight, own) else _TRIM
    if ship.holes or own.fires:
        mend = _PATCH if ship.holes and (not own.fires or crash_would_break(fight, ship)) else _DOUSE
    if "first-mate" in free:
        if company.fallen:
            orders.append(RALLY)
        elif "engineer" in free and (
            (mend is _PATCH and ship.holes > 1) or (mend is _DOUSE and not fighting)
        ):
            orders.append(_HELP_ENGINEER)
        elif fighting and own.helped != "gunner" and "gunner" in company.holders:
            orders.append(_HELP_GUNNER)
    if "engineer" in free:
        orders.append(mend)
    if "magic-officer" in free and not own.aimed:
        orders.append(_AIM if own.spied == fight.round - 1 else Spyglass((prey.ship,)))
    if "cook" in free and "gunner" in company.holders:
        if not own.cooked:
            orders.append(_COOK)
        elif fighting:
            orders.append(_SERVE)
    return orders


def _order_worth(order: Action, ours: Battery) -> float:
    share = _SPYING_WORTH if isinstance(order, Spyglass) else _ORDER_WORTH.get(order)
    return inf if share is None else share * ours.guns


def kept_for_abilities(
    fight: Fight, own: Fighter, prey: Fighter, orders: list[Action], ours: Battery
) -> list[Action]:
    """The orders that wait for the end of the turn, since their officer may do more with an ability first."""
    nearest = max(1, distance(own.hex, prey.hex) - fight.speed_left())
    reaching = [hero for hero in fight.company(own.ship).heroes if nearest <= hero.reach]
    if not (reaching and orders):
        return []
    mark = mark_of(fight, prey.ship)
    return [
        order
        for hero in reaching
        for order in orders
        if order.station == hero.post and worth_at(hero, mark, nearest) > _order_worth(order, ours)
    ]
