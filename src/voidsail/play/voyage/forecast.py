"""What a ship's air and stores will do, supposing that nothing goes wrong; and a route's warnings."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.events.warnings import (
    WarnAir,
    WarnAirless,
    WarnBadAir,
    WarnConsort,
    WarnCrew,
    WarnCrystal,
    WarnDecks,
    WarnGravity,
    WarnHeat,
    WarnLeft,
    WarnNoPush,
    WarnPrimary,
    WarnPush,
    WarnRaft,
    WarnRations,
    WarnRests,
    WarnStray,
    WarnWeather,
)
from voidsail.model.base import Quality
from voidsail.model.chart.system import Body
from voidsail.model.course import Course, Leg
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.ledger import stores
from voidsail.play.ship import envelopes, helms, tolls
from voidsail.play.voyage import aiming, costs
from voidsail.rules.creature.rest import next_daily
from voidsail.rules.ship import air, helm
from voidsail.rules.voyage import orbits
from voidsail.text.durations import DAY
from voidsail.text.names import short_list
from voidsail.world import places
from voidsail.world.world import World


class Period(Struct, frozen=True):
    """A time in one kind of surroundings, which includes its `end` but not its `start`."""

    start: int
    end: int
    open_air: bool
    at_sea: bool


def periods(world: World, ship: Ship, course: Course | None, *, players: bool = False) -> list[Period]:
    """The surroundings that a ship will be in, from now to the furthest that the clock can be run.

    For `players`, a place whose air is hidden counts as airless until they are in its sky.
    """
    here = places.local_world(world, ship)

    def has_air(body: Body) -> bool:
        in_its_sky = here is not None and world.atlas.world_of(here.id) == world.atlas.world_of(body.id)
        return body.breathable and (in_its_sky or not players or "breathable" not in body.hidden_facts)

    def air_and_sea_of(leg: Leg) -> tuple[bool, bool]:
        at_sea = places.realm(world, leg.beyond) == "sea"
        body = world.atlas.bodies.get(leg.goal.id) if leg.kind in ("takeoff", "landing", "stay") else None
        return has_air(body) if body else at_sea, at_sea

    found, start = [], world.now
    air_and_sea = envelopes.is_renewing(world, ship), places.realm(world, ship.beyond) == "sea"
    if course:
        timetable = aiming.timetable(world, ship, course)
        for air_and_sea, stretches in groupby(timetable, lambda part: air_and_sea_of(part.leg)):
            *_, last = stretches
            found.append(Period(start, last.start + last.seconds, *air_and_sea))
            start = found[-1].end
        if course.goal.kind == "port":
            _, at_sea = air_and_sea
            air_and_sea = has_air(world.atlas.bodies[course.goal.id]), at_sea
    return [*found, Period(start, start + limits.DAYS * DAY, *air_and_sea)]


def air_worsens_at(world: World, ship: Ship, ahead: list[Period]) -> Iterator[tuple[Quality, int]]:
    """Each quality that the ship's air will fall to, and when."""
    supply = world.rules.air.supply
    if supply is None or ship.wrecked:
        return
    largest, per_second = envelopes.air_source(world, ship)
    own = largest.air
    if not per_second or len(ahead) > 1:
        own, per_second = ship.air, air.rate(ship.hull, world.muster(ship).air_use, supply)
    for period in ahead:
        if period.open_air:
            breathers = world.muster(ship).air_use.breathers
            own = air.measured(air.renewed(own), ship.hull, breathers, supply, world.rules, ship.magic)
            continue
        for stage in air.STAGES[1:]:
            left = air.seconds_until(own, per_second, stage)
            if left and period.start + left <= period.end:
                yield stage, period.start + left
        own = air.after_breathing(own, per_second, period.end - period.start)


def meals_before(world: World, ahead: list[Period], time: int) -> int:
    """How often the ship's rations will be served, up to this time. Nobody eats in the Astral Sea."""
    count = 0
    for period in ahead:
        first, end = next_daily(period.start, world.rules.vitals.food.at), min(period.end, time)
        count += (end - first) // DAY + 1 if first <= end and not period.at_sea else 0
    return count


def rations_end(world: World, ship: Ship, ahead: list[Period], *, sailing: bool, keep: int = 0) -> int | None:
    """The first meal at which someone will go without, if the ship is to `keep` so many portions back."""
    if (meals := stores.meals_left(world, ship, sailing=sailing, keeping=keep)) is None:
        return None
    for period in ahead:
        first = next_daily(period.start, world.rules.vitals.food.at)
        if period.at_sea or first > period.end:
            continue
        if first + meals * DAY <= period.end:
            return first + meals * DAY
        meals -= (period.end - first) // DAY + 1
    return None


def _aloft(world: World, ship: Ship, course: Course | None) -> Iterator[tuple[int, int]]:
    """The start and length of each time for which the ship will not be landed."""
    start, landed = world.now, ship.place is not None
    for part in aiming.timetable(world, ship, course) if course else ():
        if not landed:
            yield start, part.start - start
        if not (part.leg.kind == "stay" and part.leg.ends_in_port):
            yield part.start, part.seconds
        start = part.start + part.seconds
        landed = part.leg.ends_in_port and part.done + part.seconds >= part.leg.seconds
    if not landed:
        yield start, limits.DAYS * DAY


def crystal_end(world: World, ship: Ship, course: Course | None) -> int | None:
    """When the ship's crystal will be spent, if its helm runs on."""
    left = ship.helm.crystal
    if left is None:
        return None
    for start, seconds in _aloft(world, ship, course):
        if left <= seconds:
            return start + left
        left -= seconds
    return None


def _left_behind(world: World, creature: Creature, ship: Ship) -> bool:
    if creature.vitals.dead:
        return False
    if creature.ship == ship.id:
        return not creature.on_ship
    ashore = creature.where == "ashore" and creature.body == ship.place
    return creature.pc and (ashore or world.ship_of(creature) in world.joined(ship))


def _warn_of_stores(world: World, ship: Ship, ahead: list[Period], arrival: int) -> None:
    """Warn if the air will worsen, or the rations run out, by the time of `arrival`."""
    say = world.roller(ship).note
    if world.rules.air.supply and ship.air.quality != "fresh":
        say(WarnBadAir(quality=ship.air.quality), "air.supply")
    for quality, time in air_worsens_at(world, ship, ahead):
        if time <= arrival:
            say(WarnAir(quality=quality, seconds=time - world.now, short=arrival - time), "air.supply")
    if (hungry := rations_end(world, ship, ahead, sailing=True)) is not None and hungry <= arrival:
        empty = not stores.portions_available(world, ship, sailing=True)
        say(WarnRations(seconds=hungry - world.now, short=arrival - hungry, empty=empty), "vitals.food")
        return
    last = rations_end(world, ship, ahead, sailing=True, keep=stores.portions_per_creature(world, ship))
    if last is not None and last <= arrival:
        say(WarnRations(seconds=last - world.now, short=arrival - last, enough=True), "vitals.food")


def warn(world: World, ship: Ship, course: Course) -> None:
    """Note all that the game master should know before the ship leaves."""
    arrival, ahead, muster = course.arrives_at or world.now, periods(world, ship, course), world.muster(ship)
    say = world.roller(ship).note
    if course.wanted:
        wanted, place = (places.goal_name(world, goal) for goal in (course.wanted, course.goal))
        say(WarnStray(wanted, place), "travel.flow", Attention.SECRET)
    _warn_of_stores(world, ship, ahead, arrival)
    if (spent := crystal_end(world, ship, course)) is not None and spent <= arrival:
        say(WarnCrystal(seconds=spent - world.now, short=arrival - spent), "helm.crystal")
    if helms.short_handed(world, ship):
        say(WarnCrew(crew=len(muster.fit), least=ship.hull.min_crew), "helm.speed")
    if (resting := arrival - world.now - sum(leg.seconds for leg in course.legs) + course.done) > 0:
        piloted = (member for member in world.convoy(ship) if helms.needs_pilot(world, member))
        fewest = min(filter(None, (world.muster(member).pilots for member in piloted)), key=len)
        pilots = [world.creatures[key] for key in fewest]
        ready = (max(pilot.attunes_at or 0, helm.able_at(pilot, world.rules.helm) or 0) for pilot in pilots)
        if resting > max(ready) - world.now:  # more than the wait for a pilot to be ready
            say(WarnRests(seconds=resting, pilots=len(fewest), pilot=pilots[0].name), "helm.watch")
    if course.push:
        _warn_of_pushing(world, ship)
    if left := [person.name for person in world.creatures.values() if _left_behind(world, person, ship)]:
        say(WarnLeft(short_list(left, 4)), "travel.route")
    if course.weather and not world.rules.travel.weather:
        say(WarnWeather(), "travel.takeoff")
    costs.warn(world, ship, course)
    for member in world.convoy(ship):
        tolls.warn(world, member, course)
        if member.id != ship.id:
            heard = len(world.events)
            _warn_of_stores(world, member, periods(world, member, course), arrival)
            if len(world.events) > heard:
                del world.events[heard:]  # one warning stands for all of a consort's
                say(WarnConsort(member.name), "travel.convoy")
    for leg in course.legs:
        _warn_of_leg(world, ship, leg)


def _warn_of_pushing(world: World, ship: Ship) -> None:
    rules = world.rules.helm
    if not (rules.watch and rules.push and helms.needs_pilot(world, ship)):
        world.note(ship, WarnNoPush(), "helm.pilot")
        return
    collapse = rules.collapse.after if rules.collapse else None
    world.note(ship, WarnPush(rules.watch.on, rules.push.every, rules.push.dc, collapse), "helm.push")


def _warn_of_leg(world: World, ship: Ship, leg: Leg) -> None:
    say = world.roller(ship).note
    if leg.kind == "cruise" and leg.seconds:
        miles = round(orbits.closest_to_primary(leg.start, leg.end))
        if miles <= world.rules.travel.route.primary_warning:
            say(WarnPrimary(miles=miles), "travel.route")
    if ship.temporary and leg.kind in ("takeoff", "landing"):
        say(WarnRaft(place=places.goal_name(world, leg.goal)), "combat.wreck")
    if leg.arrives and leg.ends_in_port:
        body = world.atlas.bodies[leg.goal.id]

        def attention_for(fact: str) -> Attention:
            known = world.knows(body.id) and fact not in body.hidden_facts
            return Attention.PLAIN if known else Attention.SECRET

        if not body.breathable:
            say(WarnAirless(place=body.name), "travel.route", attention_for("breathable"))
        if places.scorching(world, body):
            say(WarnHeat(body.name), "travel.heat", attention_for("kind"))
        if body.gravity == "high":
            say(WarnGravity(place=body.name), "gravity.strain", attention_for("gravity"))
        if leg.kind == "landing" and ship.hull.lower_decks and world.rules.gravity.down.plane:
            say(WarnDecks(), "gravity.landed")
