"""Two pilots fight for a ship. The winner leads its order of watches (`bill`), and the loser leaves it."""

from msgspec.structs import replace

from voidsail.dice.requests import Throw
from voidsail.events.helm import DuelTie, DuelWon
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew import creatures
from voidsail.play.crew.checks import check
from voidsail.rules.creature import vitals
from voidsail.rules.ship import helm
from voidsail.world.world import World


def duel(world: World, ship: Ship, challenger: Creature, holder: Creature) -> None:
    key = "helm.duel"
    attack, defence = (
        replace(check(world, pilot, "constitution", None, key), label=f"{pilot.name}'s Con check")
        for pilot in (challenger, holder)
    )
    roll = world.roller(ship, challenger.id, holder.id)
    while (ousted := helm.contest(attack, world.roller(challenger), defence, world.roller(holder))) is None:
        roll.note(DuelTie(challenger=challenger.name, holder=holder.name), key)
    winner, loser = (challenger, holder) if ousted else (holder, challenger)
    roll.note(DuelWon(winner=winner.name, loser=loser.name), key)
    if not vitals.immune_to_exhaustion(loser.present_traits):
        dice = Throw(key, "exhaustion", world.rules.helm.duel.exhaustion)
        loser = creatures.affect(
            world, loser, lambda life, now: vitals.add_exhaustion(life, now, key, now.roll.total(dice))
        )
    pilots = ship.helm.bill or world.muster(ship).bill
    world.put(replace(loser, unattuned=True))
    if ousted or ship.helm.bill:
        watch_order = tuple(pilot for pilot in dict.fromkeys((winner.id, *pilots)) if pilot != loser.id)
        world.put(replace(ship, helm=replace(ship.helm, bill=watch_order, pilot=winner.id)))
