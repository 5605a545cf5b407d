"""Crashes, and the shock that they give a helm."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention, Throw
from voidsail.events.crew import Endured
from voidsail.events.ship import Shocked
from voidsail.events.voyage import Crashed, Weathered
from voidsail.model.ship import Ship
from voidsail.play.crew import creatures
from voidsail.play.ship import helms
from voidsail.rules.creature.moment import save
from voidsail.rules.ship import hull
from voidsail.text.durations import DAY
from voidsail.world.world import World


def shock(world: World, ship: Ship, dealt: int, since: int | None = None) -> None:
    """A pilot's rounds out count from `since`, if that is given."""
    rule, key = world.rules.combat.shock, "combat.shock"
    if helms.kind_of(world, ship).rating is not None:
        if ship.helm.stopped in (None, "out"):
            days = max(1, world.roller(ship).total(Throw(key, "days out", rule.days)))
            helms.stop(world, ship, "out", max(ship.helm.back_at or 0, world.now + days * DAY))
        return
    for pilot in helms.seated(world, ship):
        now = creatures.moment_of(world, pilot, ship.id)
        if save(pilot.vitals, now, "con", hull.shock_dc(dealt, world.rules), key).passed:
            now.roll.note(Endured(), key)
            continue
        seconds = (
            max(1, now.roll.total(Throw(key, "rounds out", rule.rounds))) * world.rules.combat.round.lasts
        )
        now.roll.note(Shocked(seconds=seconds), key)
        world.put(
            replace(pilot, helm_time=replace(pilot.helm_time, fit_at=max(world.now, since or 0) + seconds))
        )


def crash(world: World, ship: Ship, since: int | None = None) -> None:
    rule, roll = world.rules.combat.crash, world.roller(ship)
    dealt = roll.total(Throw("combat.crash", "crash damage", rule.damage))
    ship = hull.damage(ship, dealt, "bludgeoning", "combat.crash", world.rules, roll, threshold=False)
    ship = hull.hole(ship, rule.holes, world.rules, roll)
    world.put(ship)
    if not ship.wrecked:
        shock(world, ship, dealt, since)
    if ship.course:
        # A shock upsets the watches that the plan counted on.
        ship = world.ships[ship.id]
        world.put(replace(ship, course=ship.course and replace(ship.course, watch=None)))


def brave_weather(world: World, ship: Ship, weather: str | None) -> None:
    """The end of a take-off or landing that was forced through weather."""
    rule, roll = world.rules.travel.weather, world.roller(ship)
    if rule is None or weather not in rule.refused:
        return
    crashed = roll.total(Throw("travel.weather", "crash", f"1d{rule.crash_die}")) <= rule.crash_on
    roll.note(
        (Crashed if crashed else Weathered)(weather=weather),
        "travel.weather",
        Attention.NOTABLE if crashed else Attention.PLAIN,
    )
    if crashed:
        crash(world, ship)
