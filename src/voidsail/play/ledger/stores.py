"""Rations, and how the party's ships share them."""

from bisect import bisect_left

from voidsail.dice.requests import Attention
from voidsail.events.voyage import RationsPassed
from voidsail.model.ship import PORTIONS, Ship
from voidsail.world.world import World

RULE = "ledger.stores"


def in_rations(portions: int) -> float:
    return round(portions / PORTIONS, 2) if portions % PORTIONS else portions // PORTIONS


def portions_per_creature(world: World, ship: Ship) -> int:
    """What one creature eats in a day aboard the ship, in portions."""
    has_cook = "cook" in world.muster(ship).stations
    return PORTIONS // world.rules.vitals.food.cook_stretch if has_cook else PORTIONS


def portions_per_meal(world: World, ship: Ship) -> int:
    """What one meal takes from the ship's rations, in portions."""
    return len(world.muster(ship).eaters) * portions_per_creature(world, ship)


def _fed_by_party(world: World, ship: Ship) -> bool:
    return world.of_party(ship) or world.of_party(world.ships.get(ship.tug or 0))


def ships_sharing_food(world: World, ship: Ship, *, sailing: bool = False) -> list[Ship]:
    """The other ships that this one shares food with. If it is `sailing`, only those that go with it."""
    if len(world.ships) == 1 or not _fed_by_party(world, ship):
        return []
    near = {other.id for other in world.convoy(ship)}
    if not sailing:
        near |= {other.id for other in world.joined(ship)}
        near |= {other.id for other in world.onstage() if ship.place and other.place == ship.place}
    return [world.ships[key] for key in sorted(near - {ship.id}) if _fed_by_party(world, world.ships[key])]


def ships_giving_food(world: World, ship: Ship, *, sailing: bool = False) -> list[Ship]:
    """The ships that feed this one when its own rations are gone. A stranger in tow keeps what it has."""
    return [other for other in ships_sharing_food(world, ship, sailing=sailing) if world.of_party(other)]


def portions_available(world: World, ship: Ship, *, sailing: bool = False) -> int | None:
    """The portions that the ship and its givers have between them. None if any does not track rations."""
    stocks = [other.rations for other in (ship, *ships_giving_food(world, ship, sailing=sailing))]
    return None if None in stocks else sum(filter(None, stocks))


def meals_left(world: World, ship: Ship, *, sailing: bool = False, keeping: int = 0) -> int | None:
    """How many whole meals the ship and those that share its food have, `keeping` so many portions back.

    None if nobody aboard will go hungry. A stranger in tow is fed, but gives nothing.
    """
    stock = portions_available(world, ship, sailing=sailing)
    if stock is None or not (own_need := portions_per_meal(world, ship)):
        return None
    company = [ship, *ships_sharing_food(world, ship, sailing=sailing)]

    def too_many(meals: int) -> bool:
        short = keeping
        for other in company:
            if other.rations is not None:
                lack = meals * portions_per_meal(world, other) - other.rations
                short += lack if other.id == ship.id or world.of_party(other) else max(0, lack)
        return short > 0

    return max(0, bisect_left(range(stock // own_need + 1), True, key=too_many) - 1)


def pass_rations(
    world: World, giver: Ship, taker: Ship, portions: int, attention: Attention = Attention.PLAIN
) -> None:
    """Move rations between ships. A giver that does not track rations loses none; the taker starts to."""
    if giver.rations is not None:
        world.amend(giver, rations=giver.rations - portions)
    world.amend(taker, rations=(world.ships[taker.id].rations or 0) + portions)
    passed = RationsPassed(in_rations(portions), taker.name)
    world.roller(giver, taker.id).note(passed, RULE, attention)


def top_up(world: World, ship: Ship) -> None:
    """Fetch what the ship lacks for today's meal from what its givers can spare from theirs."""
    lack = portions_per_meal(world, ship) - (world.ships[ship.id].rations or 0)
    for giver in ships_giving_food(world, ship) if lack > 0 else ():
        spare = lack if giver.rations is None else min(lack, giver.rations - portions_per_meal(world, giver))
        if spare > 0:
            pass_rations(world, giver, ship, spare, Attention.ROUTINE)
            lack -= spare
