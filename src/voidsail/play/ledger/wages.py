"""What the crew earns, and payday."""

from msgspec.structs import replace

from voidsail.model.creature import Creature, Vitals
from voidsail.model.ledger import Pay
from voidsail.model.ship import Ship
from voidsail.play.ledger import morale, purses
from voidsail.text.money import GOLD
from voidsail.text.numbers import plural
from voidsail.world.world import World

RULE = "ledger.wages"


def wage(world: World, creature: Creature) -> int:
    """A creature's monthly wage, in copper. Nobody pays the dead, a prisoner or a stowaway."""
    if creature.vitals.dead or creature.hidden or creature.role == "prisoner":
        return 0
    if creature.wage is not None or not creature.is_hand:
        return creature.wage or 0
    quality = creature.traits.quality or world.rules.ledger.wages.unstated
    gp: int = getattr(world.rules.combat.crew, quality).gp
    return gp * GOLD


def _earned(pay: Pay, time: int) -> int:
    return pay.earned + pay.wage * (time - pay.since_at)


def owed(world: World, pay: Pay, time: int) -> int:
    return _earned(pay, time) // world.rules.ledger.wages.every


def payroll(world: World, ship: Ship) -> list[Pay]:
    holder = purses.banker(world, ship).id
    return [earner.pay for earner in world.creatures.values() if earner.pay and earner.pay.ship == holder]


def wages_due(world: World, ship: Ship) -> int:
    """The wages that will be due at the next payday, if nobody comes or goes."""
    payday = purses.require_purse(world, ship).payday_at
    return sum(owed(world, pay, payday) for pay in payroll(world, ship))


def pay_off(world: World, creature: Creature) -> None:
    """Pay a creature that leaves what it has earned so far."""
    pay = creature.pay
    ship = world.ships.get(pay.ship) if pay else None
    if pay and ship and ship.purse and not creature.vitals.dead and (amount := owed(world, pay, world.now)):
        reason = f"{creature.name} is paid off"
        purses.pay_or_owe(world, ship, amount, "wages", reason, RULE, secret=creature.hidden)


def settle(world: World, creature: Creature) -> None:
    """Keep count of a creature's wages as its ship, its post or its life changes."""
    ship, pay = world.ship_of(creature), creature.pay
    if pay is None and not (ship and (ship.purse or ship.banker)):
        return
    holder = purses.banker(world, ship).id if ship and purses.purse_of(world, ship) else None
    rate = wage(world, creature)
    if pay and (pay.ship != holder or creature.vitals.dead):
        pay_off(world, creature)
        if ship and creature.vitals.dead and replace(creature, vitals=Vitals(1)).is_hand:  # were it alive
            morale.lower_for_hardship(world, ship, "a hand has died")
        pay = None
    if pay and pay.wage != rate:
        pay = Pay(pay.ship, rate, world.now, _earned(pay, world.now))
    elif holder and pay is None and (rate or creature.is_hand):
        pay = Pay(holder, rate, world.now)
    if pay != creature.pay:
        # Nothing else follows from a creature's pay, so it needs no more settling.
        world.creatures[creature.id] = replace(creature, pay=pay)


def due(world: World) -> int | None:
    paydays = [ship.purse.payday_at for ship in world.ships.values() if ship.purse and not ship.offstage]
    return min(paydays, default=None)


def tick(world: World) -> None:
    for ship in world.onstage():
        if ship.purse and ship.purse.payday_at == world.now:
            _payday(world, ship)


def _payday(world: World, ship: Ship) -> None:
    """Pay all who are paid from this ship's purse. Arrears lower morale on every ship that shares it."""
    amounts = []
    for creature in world.creatures.values():
        if creature.pay and creature.pay.ship == ship.id and not world.is_offstage(creature):
            amounts.append(owed(world, creature.pay, world.now))
            world.creatures[creature.id] = replace(creature, pay=Pay(ship.id, creature.pay.wage, world.now))
    next_at = world.now + world.rules.ledger.wages.every
    world.amend(ship, purse=replace(purses.require_purse(world, ship), payday_at=next_at))
    reason = f"wages for {plural(sum(map(bool, amounts)), 'person', 'people')}"
    purses.pay_or_owe(world, ship, sum(amounts), "wages", reason, RULE)
    for other in purses.ships_sharing_purse(world, ship) if purses.require_purse(world, ship).arrears else ():
        morale.change(world, other, world.rules.crew.morale.arrears, "payday leaves arrears")
