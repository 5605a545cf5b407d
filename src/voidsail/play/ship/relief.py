"""Pilots who take the helm in turn, serve too long, collapse and wake."""

from functools import partial

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.crew import Woke
from voidsail.events.helm import Collapsed, PilotRests, TookHelm
from voidsail.model.creature import Creature, HelmTime, Vitals
from voidsail.model.ship import Ship
from voidsail.play.crew import creatures
from voidsail.play.ship import helms
from voidsail.rules.creature import rest, wear
from voidsail.rules.creature.moment import Moment
from voidsail.rules.creature.vitals import NOTABLE_PERIL, immune_to_exhaustion
from voidsail.rules.ship import watches
from voidsail.world.world import World


def _in_turn(world: World, ship: Ship) -> watches.Bill:
    """The watch bill. If the pilot in the seat has been lost, the bill starts after their place on it."""
    pilots, lost = helms.watch_bill(world, ship), ship.helm.pilot
    if lost is None or lost in pilots:
        return pilots
    order = ship.helm.bill or sorted({lost, *pilots})
    start = order.index(lost) if lost in order else 0
    return {key: pilots[key] for key in (*order[start:], *order[:start]) if key in pilots}


def relieve(world: World, ship: Ship) -> None:
    """Seat whichever pilot should have the helm now, and log the change if the ship is under way."""
    pilots = _in_turn(world, ship)
    push = ship.course is not None and ship.course.push and helms.wants_to_move(world, ship)
    pilot = watches.seat(pilots, ship.helm.pilot, push, world.rules.helm, world.now)
    if pilot == ship.helm.pilot:
        return
    world.put(replace(ship, helm=replace(ship.helm, pilot=pilot)))
    if not (helms.wants_to_move(world, ship) or ship.fighting):
        return
    routine = ship.helm.pilot is None or ship.helm.pilot in pilots  # no pilot has been lost
    rule = "helm.watch" if routine and world.rules.helm.watch else "helm.bill"
    if pilot is not None:
        attention = Attention.ROUTINE if routine else Attention.PLAIN
        world.roller(ship, pilot).note(TookHelm(pilot=world.creatures[pilot].name), rule, attention)
    elif pilots and not ship.fighting:
        world.note(ship, PilotRests(), rule, Attention.ROUTINE)


def after_serving(world: World, pilot: Creature) -> None:
    """The save and the collapse of a pilot who has been pushing up to this second."""
    rules = world.rules.helm
    dc = watches.push_dc(pilot.helm_time, rules, world.now)
    can_tire = rules.push and pilot.vitals.hp and pilot.vitals.exhaustion < rules.push.most_exhaustion
    if dc and can_tire and not immune_to_exhaustion(pilot.present_traits):
        pilot = creatures.affect(world, pilot, partial(wear.save_against_exhaustion, dc=dc, rule="helm.push"))
    if pilot.vitals.conscious and (hours := watches.collapsed(pilot.helm_time, rules, world.now)):
        world.put(replace(pilot, helm_time=hours, vitals=replace(pilot.vitals, knocked_out="helm")))
        world.note(pilot, Collapsed(), "helm.collapse", NOTABLE_PERIL)


def long_rest(world: World, creature: Creature) -> None:
    """A long rest, which also clears a pilot's time at the helm, and wakes one who collapsed there."""

    def rested(vitals: Vitals, moment: Moment) -> Vitals:
        if vitals.knocked_out == "helm":
            vitals = replace(vitals, knocked_out=None)
            if vitals.hp:
                moment.roll.note(Woke(), "helm.collapse")
        return rest.long_rest(vitals, moment, creature.missed_meals)

    world.put(replace(creatures.affect(world, creature, rested), helm_time=HelmTime()))


def wakes_at(pilot: Creature) -> int | None:
    return pilot.helm_time.fit_at if pilot.vitals.knocked_out == "helm" else None


def wake_if_due(world: World, pilot: Creature) -> None:
    if wakes_at(pilot) == world.now:
        long_rest(world, pilot)
