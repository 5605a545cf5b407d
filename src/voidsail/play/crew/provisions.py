"""The daily meal and rest."""

from functools import partial

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.voyage import Ate, Hungry, LastRation
from voidsail.model.creature import Creature, Vitals
from voidsail.model.ship import PORTIONS, Ship
from voidsail.play.crew import creatures
from voidsail.play.ledger import morale, stores
from voidsail.rules.creature import hazards, rest, vitals
from voidsail.rules.creature.moment import Moment
from voidsail.rules.ship import watches
from voidsail.text.durations import DAY
from voidsail.world import places
from voidsail.world.world import World


def _draws_rations(world: World, ship: Ship) -> bool:
    return ship.rations is not None and not ship.offstage and places.realm(world, ship.beyond) != "sea"


def meal_due(world: World) -> int | None:
    eaters = (world.muster(ship).eaters for ship in world.ships.values() if _draws_rations(world, ship))
    return rest.next_daily(world.now, world.rules.vitals.food.at) if world.needy or any(eaters) else None


def rest_due(world: World) -> int | None:
    rule = world.rules.vitals.rest
    return rest.next_daily(world.now, rule.at) if world.needy and rule.automatic else None


def eat(world: World) -> None:
    """Serve the day's meal, if it is time, and bring hunger on those who get none."""
    if world.now % DAY != world.rules.vitals.food.at:
        return
    unfed = _serve_all(world, [ship for ship in world.ships.values() if _draws_rations(world, ship)])
    for key in sorted(world.needy - set(unfed)):
        creature = world.creatures[key]
        away_from_food = creature.where in ("overboard", "adrift") and creature.sea_at is None
        if creature.missed_meals and not away_from_food:
            world.put(replace(creature, missed_meals=0))
    for key in unfed:
        creature = replace(world.creatures[key], missed_meals=world.creatures[key].missed_meals + 1)
        world.put(creature)
        if rest.starvation(creature.missed_meals, creature.present_traits, world.rules.vitals.food):
            creatures.affect(world, creature, partial(vitals.add_exhaustion, rule="vitals.food"))


def _tell(
    world: World, ship: Ship, what: Ate | Hungry, attention: Attention, eaters: tuple[int, ...]
) -> None:
    """Log a meal, or hunger. Players see the rations go, but their count of eaters has no stowaway."""
    if stowaways := len(world.muster(ship).stowaways.intersection(eaters)):
        what = replace(what, eaters=len(eaters) - stowaways, stowaways=stowaways)
    world.note(ship, what, "vitals.food", attention if what.eaters else attention | Attention.SECRET)


def _serve_all(world: World, ships: list[Ship]) -> list[int]:
    """Serve these ships' meal, say if it took the last ration, and return the ids of those who got none."""
    for ship in ships:
        stores.top_up(world, ship)
    stocked = [world.ships[ship.id] for ship in ships]
    unfed = [key for ship in stocked for key in _serve(world, ship)]
    for before in stocked:
        ship = world.ships[before.id]
        helping = stores.portions_per_creature(world, ship)
        if ship.rations == before.rations or (ship.rations or 0) >= helping:
            continue
        if (left := stores.portions_available(world, ship)) is not None and left < helping:
            world.note(ship, LastRation(), "vitals.food", Attention.NOTABLE)
    return unfed


def _serve(world: World, ship: Ship) -> tuple[int, ...]:
    """Serve one ship's meal, and return the ids of those who got none."""
    eaters, rations = world.muster(ship).eaters, ship.rations or 0
    each = stores.portions_per_creature(world, ship)
    fed = min(len(eaters), rations // each)
    if fed:
        rations -= fed * each
        world.put(replace(ship, rations=rations))
        _tell(world, ship, Ate(fed, round(rations / PORTIONS, 2)), Attention.ROUTINE, eaters[:fed])
    if fed < len(eaters):
        _tell(world, ship, Hungry(len(eaters) - fed), Attention.PLAIN, eaters[fed:])
        if not set(eaters[fed:]).isdisjoint(world.muster(ship).hands):
            morale.lower_for_hardship(world, ship, "hands go hungry")
    return eaters[fed:]


def _may_rest(world: World, creature: Creature) -> bool:
    ship, rules = world.ship_of(creature), world.rules
    hurt = creature.hurt_at is not None and world.now - creature.hurt_at < rules.vitals.rest.calm
    seated = ship is not None and ship.helm.pilot == creature.id
    pushing = seated and watches.overtime(creature.helm_time, rules.helm, world.now) > 0
    asleep = creature.vitals.knocked_out == "helm"
    return not (hurt or pushing or asleep or creature.missed_meals or (ship is not None and ship.fighting))


def sleep(world: World) -> None:
    rule = world.rules.vitals.rest
    if not rule.automatic or world.now % DAY != rule.at:
        return

    def long_rest(life: Vitals, moment: Moment) -> Vitals:
        return life if hazards.under_hazard(life, moment) else rest.long_rest(life, moment)

    for key in sorted(world.needy):
        if _may_rest(world, world.creatures[key]):
            creatures.affect(world, world.creatures[key], long_rest)


def add_rations(world: World, ship: Ship, feeds: int) -> None:
    rations = None if ship.rations is None else ship.rations + feeds * PORTIONS
    world.put(replace(ship, rations=rations))
