"""What some helms take: a pilot's life, or iron."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention, Throw
from voidsail.events.helm import Drained, IronBurnt, Restored
from voidsail.events.warnings import WarnIron, WarnToll
from voidsail.model.course import Course
from voidsail.model.creature import Creature, Toll
from voidsail.model.ship import Ship
from voidsail.play.ledger import hold
from voidsail.play.ship import helms
from voidsail.rules.creature import vitals
from voidsail.text.money import in_tons
from voidsail.world.world import World

RULE = "helm.toll"


def _start_draining(world: World, pilot: Creature) -> None:
    served = pilot.toll.served if pilot.toll else 0
    world.amend(pilot, toll=Toll(served, world.now, world.now + max(1, world.rules.helm.toll.every - served)))


def _start_recovering(world: World, pilot: Creature) -> None:
    if pilot.toll and pilot.toll.since_at is not None:
        served = pilot.toll.served + world.now - pilot.toll.since_at
        world.amend(pilot, toll=Toll(served, None, world.now + world.rules.helm.toll.off))


def due(creature: Creature) -> int | None:
    return creature.toll.due_at if creature.toll else None


def tick(world: World, creature: Creature) -> None:
    """Drain a seated pilot's hit point maximum, or restore that of one who has rested."""
    if creature.toll is None or creature.toll.due_at != world.now:
        return
    if creature.toll.since_at is None or creature.vitals.dead:  # off the helm
        world.amend(creature, toll=None, vitals=replace(creature.vitals, drained=0))
        if creature.vitals.drained and not creature.vitals.dead:
            world.note(creature, Restored(), RULE)
        return
    roll = world.roller(creature)
    amount = max(0, roll.total(Throw(RULE, "drain", world.rules.helm.toll.drains)))
    life = replace(creature.vitals, drained=creature.vitals.drained + amount)
    most = vitals.max_hp(life, creature.present_traits, world.rules)
    roll.note(Drained(amount, most), RULE)
    toll = Toll(0, world.now, world.now + world.rules.helm.toll.every)
    world.amend(creature, toll=toll, vitals=replace(life, hp=min(life.hp, most)))


def settle(world: World, ship: Ship) -> None:
    """Keep track of which pilot a life-draining helm feeds on, or stoke a forge that has run out."""
    if helms.kind_of(world, ship).feeds_on_pilot or ship.helm.feeding:
        feeds = helms.kind_of(world, ship).feeds_on_pilot and not ship.offstage
        pilot = next(iter(helms.working_pilots(world, ship)), None) if feeds else None
        if (key := pilot.id if pilot else None) != ship.helm.feeding:
            if last := world.creatures.get(ship.helm.feeding or 0):
                _start_recovering(world, last)
            if pilot:
                _start_draining(world, pilot)
            world.amend(ship, helm=replace(ship.helm, feeding=key))
    elif not ship.helm.fuel and helms.burns_iron(world, ship) and helms.moving(world, ship):
        rule = world.rules.helm.forge
        if not hold.take_from_lots(world, ship, hold.lots_of(ship, rule.burns), 1):
            helms.stop(world, ship, "unfed")
            # The course, and any fall, follow from this.
            world.unsettled.update(world.muster(ship).crew)
            return
        world.amend(ship, helm=replace(ship.helm, fuel=rule.lasts))
        world.note(ship, IronBurnt(rule.burns), "helm.forge", Attention.ROUTINE)


def warn(world: World, ship: Ship, course: Course) -> None:
    """Warn of what a voyage will cost a pilot in life, or of a forge that has too little iron for it."""
    rules = world.rules.helm
    under_way = sum(leg.seconds for leg in course.legs if leg.kind != "stay") - course.done
    if helms.kind_of(world, ship).feeds_on_pilot and helms.needs_pilot(world, ship):
        times = max(1, under_way // rules.toll.every)
        world.note(ship, WarnToll(times, rules.toll.drains, rules.toll.unfit_at), RULE)
    if helms.burns_iron(world, ship):
        needs, has = -(-(under_way - ship.helm.fuel) // rules.forge.lasts), helms.iron(world, ship)
        if needs > has:
            world.note(ship, WarnIron(rules.forge.burns, in_tons(needs), in_tons(has)), "helm.forge")
