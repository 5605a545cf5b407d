"""The daily meal and rest, and fishing."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention, Fact, Throw
from voidsail.model.base import earliest
from voidsail.model.creature import Creature, Fishing, Vitals
from voidsail.model.ship import PORTIONS, Ship
from voidsail.play.crew import creatures
from voidsail.play.ship import helms
from voidsail.rules.creature import rest, vitals
from voidsail.rules.creature.moment import Moment, skill
from voidsail.rules.ship import watches
from voidsail.text.durations import DAY
from voidsail.world import places
from voidsail.world.world import World


def helping(world: World, ship: Ship) -> int:
    return rest.helping(world.rules.vitals.food, "cook" in world.muster(ship).stations)


def _draws_rations(world: World, ship: Ship) -> bool:
    return ship.rations is not None and places.realm(world, ship.beyond) != "sea"


def due(world: World) -> int | None:
    rules = world.rules.vitals
    meals = world.needy or any(_draws_rations(world, s) and world.muster(s).eaters for s in world.onstage())
    return earliest(
        rest.next_daily(world.now, rules.food.at) if meals else None,
        rest.next_daily(world.now, rules.rest.at) if world.needy and rules.rest.automatic else None,
    )


def eat(world: World) -> None:
    if world.now % DAY != world.rules.vitals.food.at:
        return
    unfed = [one for ship in world.onstage() if _draws_rations(world, ship) for one in _serve(world, ship)]
    for one in sorted(world.needy - set(unfed)):
        creature = world.creatures[one]
        lost = creature.where in ("overboard", "adrift") and creature.sea_at is None
        if creature.missed_meals and not lost:
            world.put(replace(creature, missed_meals=0))
    for one in unfed:
        creature = replace(world.creatures[one], missed_meals=world.creatures[one].missed_meals + 1)
        world.put(creature)
        if rest.starvation(creature.missed_meals, creature.present_traits, world.rules.vitals.food):
            creatures.affect(world, creature, lambda v, m: vitals.tire(v, m, "vitals.food"))


def _tell(
    world: World, ship: Ship, kind: str, attention: Attention, eaters: tuple[int, ...], **facts: Fact
) -> None:
    """Players see the rations go, but count no stowaway."""
    stowaways = len(world.muster(ship).stowaways.intersection(eaters))
    attention |= Attention.SECRET if stowaways == len(eaters) else Attention.PLAIN
    facts |= {"stowaways": stowaways} if stowaways else {}
    world.note(ship, kind, "vitals.food", attention, eaters=len(eaters) - stowaways, **facts)
    if stowaways:
        world.withhold("stowaways")


def _serve(world: World, ship: Ship) -> tuple[int, ...]:
    """One ship's meal, giving those who got none."""
    eaters, each, rations = world.muster(ship).eaters, helping(world, ship), ship.rations or 0
    fed = min(len(eaters), rations // each)
    if fed:
        rations -= fed * each
        world.put(replace(ship, rations=rations))
        _tell(world, ship, "ate", Attention.ROUTINE, eaters[:fed], left=round(rations / PORTIONS, 2))
        if rations < each:
            world.note(ship, "last-ration", "vitals.food", Attention.NOTABLE)
    if fed < len(eaters):
        _tell(world, ship, "hungry", Attention.PLAIN, eaters[fed:])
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

    def long_rest(v: Vitals, m: Moment) -> Vitals:
        return v if rest.under_hazard(v, m) else rest.long_rest(v, m)

    for one in sorted(world.needy):
        if _may_rest(world, world.creatures[one]):
            creatures.affect(world, world.creatures[one], long_rest)


def stock(world: World, ship: Ship, feeds: int) -> None:
    rations = None if ship.rations is None else ship.rations + feeds * PORTIONS
    world.put(replace(ship, rations=rations))


def fish(world: World, creature: Creature) -> None:
    fishing, rule, key = creature.fishing, world.rules.travel.fishing, "travel.fishing"
    if fishing is None or fishing.next_at != world.now:
        return
    ship, roll = world.ship_of(creature), world.roller(creature)
    more = Fishing(world.now + rule.every, fishing.casts - 1) if fishing.casts > 1 else None
    if (
        ship is None
        or creature.where != "aboard"
        or not creature.vitals.conscious
        or helms.cruising(world, ship)
    ):
        world.put(replace(creature, fishing=None))
        roll.note("fishing-ended", key)
        return
    traits = creature.present_traits
    test = creatures.check(
        world, creature, "Survival check", skill(traits.survival, traits.wisdom), rule.dc, key
    )
    if roll.test(test).passed:
        table = [catch for catch in rule.catches for _ in range(catch.faces)]
        catch = table[roll.total(Throw(key, "catch", f"1d{len(table)}")) - 1]
        if catch.hostile:
            roll.note("hooked", key, Attention.NOTABLE, catch=catch.name, feeds=catch.feeds)
            world.put(replace(ship, catch=(ship.catch or 0) + catch.feeds))
            more = None
        else:
            roll.note("caught", key, catch=catch.name, feeds=catch.feeds, poisons=catch.poisons)
            stock(world, ship, catch.feeds)
    else:
        roll.note("no-bite", key)
    world.put(replace(creature, fishing=more))
