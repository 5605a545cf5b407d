"""A fight for a ship, between the pilots of two helms."""

from msgspec.structs import replace

from voidsail.dice.requests import Throw
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.traits import modifier
from voidsail.play.crew import creatures
from voidsail.rules.creature import vitals
from voidsail.rules.ship import helm
from voidsail.world.world import World


def duel(world: World, ship: Ship, challenger: Creature, holder: Creature) -> None:
    key = "helm.duel"
    ours, theirs = (
        creatures.check(
            world, one, f"{one.name}'s Con check", modifier(one.present_traits.constitution), None, key
        )
        for one in (challenger, holder)
    )
    roll = world.roller(ship, challenger.id, holder.id)
    while (won := helm.contest(ours, world.roller(challenger), theirs, world.roller(holder))) is None:
        roll.note("duel-tie", key, challenger=challenger.name, holder=holder.name)
    winner, loser = (challenger, holder) if won else (holder, challenger)
    roll.note("duel", key, winner=winner.name, loser=loser.name)
    if not vitals.tireless(loser.present_traits):
        dice = Throw(key, "exhaustion", world.rules.helm.duel.exhaustion)
        loser = creatures.affect(world, loser, lambda v, m: vitals.tire(v, m, key, m.roll.total(dice)))
    old = ship.helm.bill or world.muster(ship).bill
    world.put(replace(loser, unattuned=True))
    if won or ship.helm.bill:
        bill = tuple(one for one in dict.fromkeys((winner.id, *old)) if one != loser.id)
        world.put(replace(ship, helm=replace(ship.helm, bill=bill, pilot=winner.id)))
