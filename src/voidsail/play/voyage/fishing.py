"""Fishing, on the clock."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention, Throw
from voidsail.events.crew import Caught, FishingEnded, Hooked, NoBite
from voidsail.events.voyage import CatchLanded
from voidsail.model.creature import Creature, Fishing
from voidsail.model.ship import Ship
from voidsail.play.crew.checks import check
from voidsail.play.crew.provisions import add_rations
from voidsail.play.ship import helms
from voidsail.world.world import World


def ship_for_catch(world: World, fisher: Creature) -> Ship | None:
    """The ship that gets the catch."""
    near = (world.ships.get(fisher.left or 0), world.party_ship) if fisher.where == "ashore" else ()
    return world.ship_of(fisher) or next((ship for ship in near if ship and ship.place == fisher.body), None)


def add_beaten_catch(world: World, ship: Ship) -> None:
    """Add a beaten catch to the ship's rations."""
    world.note(ship, CatchLanded(feeds=ship.catch or 0), "travel.fishing")
    add_rations(world, replace(ship, catch=None, hooked=()), ship.catch or 0)


def fish(world: World, creature: Creature) -> None:
    """Make the cast that is due. A hostile catch ends the fishing, and feeds nobody until it is beaten."""
    fishing, rule, key = creature.fishing, world.rules.travel.fishing, "travel.fishing"
    if fishing is None or fishing.next_at != world.now:
        return
    ship, roll = ship_for_catch(world, creature), world.roller(creature)
    more = Fishing(world.now + rule.every, fishing.casts - 1) if fishing.casts > 1 else None
    able = creature.where in ("aboard", "ashore") and creature.vitals.conscious
    if not able or (ship and helms.cruising(world, ship)):
        world.put(replace(creature, fishing=None))
        roll.note(FishingEnded(), key)
        return
    test = check(world, creature, "survival", rule.dc, key)
    if roll.test(test).passed:
        table = [catch for catch in rule.catches for _ in range(catch.faces)]
        catch = table[roll.total(Throw(key, "catch", f"1d{len(table)}")) - 1]
        if catch.hostile:
            roll.note(Hooked(catch=catch.name, feeds=catch.feeds), key, Attention.NOTABLE)
            if ship:
                hooked = (*ship.hooked, *filter(None, [catch.monster]))
                world.put(replace(ship, catch=(ship.catch or 0) + catch.feeds, hooked=hooked))
            more = None
        else:
            roll.note(Caught(catch=catch.name, feeds=catch.feeds, poisons=catch.poisons), key)
            if ship:
                add_rations(world, ship, catch.feeds)
    else:
        roll.note(NoBite(), key)
    world.put(replace(creature, fishing=more))


def due(creature: Creature) -> int | None:
    return creature.fishing.next_at if creature.fishing else None
