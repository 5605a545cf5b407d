"""Crashes, and the shock that they give a helm."""

from functools import partial

from msgspec.structs import replace

from voidsail.dice.requests import Attention, Throw
from voidsail.events.crew import Endured
from voidsail.events.overboard import Tumbled
from voidsail.events.ship import Shocked
from voidsail.events.voyage import Crashed, Weathered
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew import compartments, creatures
from voidsail.play.overboard import falls
from voidsail.play.ship import helms
from voidsail.rules.combat import crews
from voidsail.rules.creature.moment import save
from voidsail.rules.ship import hull
from voidsail.text.durations import DAY
from voidsail.world.world import World


def shock(world: World, ship: Ship, dealt: int, since: int | None = None) -> None:
    """Shock a helm with the damage `dealt`: its pilots save or are stunned. One with no pilot goes out.

    In a battle the stun is counted from `since`, the start of the round in which the ship next has a turn.
    """
    rule, key = world.rules.combat.shock, "combat.shock"
    if helms.kind_of(world, ship).rating is not None:  # such a helm takes no pilot
        if ship.helm.stopped in (None, "out"):
            days = max(1, world.roller(ship).total(Throw(key, "days out", rule.days)))
            helms.stop(world, ship, "out", max(ship.helm.back_at or 0, world.now + days * DAY))
        return
    for pilot in helms.seated_pilots(world, ship):
        now = creatures.moment_of(world, pilot, ship.id)
        if save(pilot.vitals, now, "con", hull.shock_dc(dealt, world.rules), key).passed:
            now.roll.note(Endured(), key)
            continue
        rounds = max(1, now.roll.total(Throw(key, "rounds out", rule.rounds)))
        seconds = rounds * world.rules.combat.round.lasts
        now.roll.note(Shocked(seconds=seconds), key)
        fit_at = max(world.now, since or 0) + seconds
        world.put(replace(pilot, helm_time=replace(pilot.helm_time, fit_at=fit_at)))


def hole(world: World, ship: Ship, count: int) -> Ship:
    world.put(after := hull.hole(ship, count, world.rules, world.roller(ship)))
    for number in range(ship.holes, after.holes):
        compartments.trap_creatures(world, after, number + 1)
    return after


def tumble(world: World, ships: list[Ship]) -> None:
    """Ships have touched at an angle: crews on all but the one that sets gravity save, or fall."""
    rule, key = world.rules.gravity.tumble, "gravity.tumble"
    down = hull.ship_setting_gravity(ships, world.rules)

    def tip(world: World, creature: Creature, beam: int) -> None:
        now = creatures.moment_of(world, creature)
        passed = save(creature.vitals, now, "dex", rule.dc, key).passed
        attention = Attention.ROUTINE if passed and not creature.pc else Attention.PLAIN
        now.roll.note(Tumbled(passed), key, attention)
        if not passed:
            below = crews.below_deck(creature, (creature.station,), world.rules.combat)
            falls.land(world, creature, rule.below_feet if below else beam // 2, now.around.gravity)

    for ship in (ship for ship in ships if down and ship.id != down.id):
        living = (creature.id for creature in world.living(ship) if creature.where == "aboard")
        aboard = [key for key in living if key != ship.helm.pilot]
        beam = ship.hull.beam or hull.keel(ship.hull, world.rules) // rule.keel_divide
        world.together(aboard, partial(tip, beam=beam))


def crash(world: World, ship: Ship, since: int | None = None) -> None:
    """Damage and hole a ship, and shock its helm. `since` is as for `shock`."""
    rule, roll = world.rules.combat.crash, world.roller(ship)
    dealt = roll.total(Throw("combat.crash", "crash damage", rule.damage))
    ship = hull.damage(ship, dealt, "bludgeoning", "combat.crash", world.rules, roll, threshold=False)
    world.put(ship)
    if not (ship := hole(world, ship, rule.holes)).wrecked:
        shock(world, ship, dealt, since)
    helms.replan(world, ship)


def roll_weather_crash(world: World, ship: Ship, weather: str | None) -> None:
    """Roll for a crash at the end of a take-off or landing that was forced through bad weather."""
    rule, roll = world.rules.travel.weather, world.roller(ship)
    if rule is None or weather not in rule.refused:
        return
    crashed = roll.total(Throw("travel.weather", "crash", f"1d{rule.crash_die}")) <= rule.crash_on
    event = Crashed(weather) if crashed else Weathered(weather)
    roll.note(event, "travel.weather", Attention.NOTABLE if crashed else Attention.PLAIN)
    if crashed:
        crash(world, ship)
