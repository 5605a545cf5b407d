"""A voyage, before it is sailed."""

import math
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands import finding
from voidsail.commands.voyage.sail import VoyageFlags, why_cannot_leave
from voidsail.dice.enumerator import chance_to_pass
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.warnings import WarnHindered
from voidsail.model.course import Course
from voidsail.model.ship import Ship
from voidsail.play.crew import duties
from voidsail.play.ledger import purses
from voidsail.play.story import plans
from voidsail.play.voyage import aiming, costs, forecast, plotting
from voidsail.rules.voyage import orbits
from voidsail.text.dates import Calendar
from voidsail.text.distances import say_miles
from voidsail.text.durations import say_duration
from voidsail.text.message import message
from voidsail.text.money import say_money
from voidsail.text.numbers import percent
from voidsail.views.log.events import describe
from voidsail.views.page import SECRET, Heading, Page, Span, Table, Text, marked
from voidsail.views.status.ships import say_leg
from voidsail.world import places
from voidsail.world.world import World


class Route(VoyageFlags, Query, frozen=True):
    """Say how long a voyage takes and what to beware of. Nothing is changed.

    The days shown for the Flow are those that `sail` will roll, if you sail next.
    """

    words = "route"
    example = "route Monarch --to Cinder"
    takes_dice = True

    ship: finding.ShipName = None

    def answer(self, context: Context) -> Answer:
        world = context.world
        ship = finding.ship(world, self.ship)
        if orders := self.orders(world, ship):
            course = plotting.plot(world, ship, orders)
        elif ship.course:
            course = aiming.aimed(world, ship, self.amended(world, ship.course))
        else:
            raise Refusal(message("{} has no course; say where to[[, as in: route --to edge]]", ship.name))
        world.dice.refuse_leftovers()
        rolled = [describe(event, world.calendar) for event in world.events]
        world.events.clear()
        if why := why_cannot_leave(world, ship, new_course=orders is not None):
            world.note(ship, WarnHindered(why=why), "helm.pilot")
        forecast.warn(world, ship, course)
        legs = _legs(world, ship, course)
        cruises = list(_cruises(world, ship, course))
        secrets = [event for event in world.events if event.attention & Attention.SECRET]
        _, players_know_when = places.open_course(world, ship, course)
        data = {
            "ship": ship.name,
            "to": places.goal_name(world, course.goal),
            "strays_from": course.wanted and places.goal_name(world, course.wanted),
            "seconds": legs[-1]["ends_at"] - world.now,
            "arrives_at": None if course.wanted else legs[-1]["ends_at"],
            "miles": sum(miles for miles, _, _ in cruises),
            "shortest_seconds": sum(shortest for _, shortest, _ in cruises),
            "longest_seconds": sum(longest for _, _, longest in cruises),
            "legs": legs,
            "warnings": [describe(event, world.calendar) for event in world.events],
            "secret_warnings": [describe(event, world.calendar) for event in secrets],
            "plan_steps": _plan_steps(world, legs[-1]["ends_at"]),
            "costs": _costs(world, ship, course),
            "navigator": _navigator(world, ship, course),
            "secret": not players_know_when,
        }
        return Answer(data, lambda: _page(data, rolled, world.calendar))


def _plan_steps(world: World, arrival: int) -> list[dict[str, Any]]:
    """The steps of plans that will happen on the way, in order. They are for the game master alone."""
    steps = [
        {"plan": plan.name, "at": at, "text": plans.say_step(world, plan, step)}
        for plan in world.state.plans.values()
        for at, step in plans.dates(plan)
        if at <= arrival
    ]
    return sorted(steps, key=itemgetter("at"))


def _costs(world: World, ship: Ship, course: Course) -> dict[str, int] | None:
    if purses.purse_of(world, ship) is None:
        return None
    arrival = course.arrives_at or world.now
    meals = forecast.meals_before(world, forecast.periods(world, ship, course), arrival)
    return {
        "wages": costs.wages_for(world, ship, arrival - world.now),
        "food": costs.food_for(world, ship, meals),
    }


def _navigator(world: World, ship: Ship, course: Course) -> dict[str, Any] | None:
    """The navigator and their chance. `saves` is the time gained if every check still to come succeeds."""
    if not (holders := duties.holders(world, ship, "navigate")) or course.arrives_at is None:
        return None
    best = aiming.aimed(world, ship, course, lucky_until=course.arrives_at).arrives_at or 0
    chance = chance_to_pass(duties.test_of(world, holders[0], "navigate", helped=len(holders) > 1))
    return {"name": holders[0].name, "chance": round(chance, 6), "saves": max(0, course.arrives_at - best)}


def say_navigator(navigator: dict[str, Any]) -> str:
    if not navigator["saves"]:
        return f"{navigator['name']} navigates, but no check that is to come can make this voyage shorter."
    chance, saves = percent(navigator["chance"]), say_duration(navigator["saves"])
    return f"{navigator['name']} navigates: {chance} at each check, and {saves} sooner if all succeed."


def say_costs(spent: dict[str, int]) -> str:
    return f"It costs {say_money(spent['wages'])} in wages, and {say_money(spent['food'])} in food."


def _legs(world: World, ship: Ship, course: Course) -> list[dict[str, Any]]:
    """The course's legs. `seconds` is time on the calendar, and `helm_seconds` the part that is sailed."""
    legs, start = [], world.now
    for leg, group in groupby(aiming.timetable(world, ship, course), lambda stretch: stretch.leg):
        stretches = list(group)
        ends = stretches[-1].start + stretches[-1].seconds
        sailed = 0 if leg.kind == "stay" else sum(stretch.seconds for stretch in stretches)
        times = {"seconds": ends - start, "helm_seconds": sailed, "ends_at": ends}
        legs.append({"kind": leg.kind, "text": say_leg(world, leg), **times})
        start = ends
    return legs


def _cruises(world: World, ship: Ship, course: Course) -> Iterator[tuple[int, int, int]]:
    """The miles still to go of each cruise, and the least and most time that its two orbits allow."""
    origin = world.atlas.orbiter.get(ship.place or 0)
    for index, leg in enumerate(course.legs):
        goal = world.atlas.orbiter.get(leg.goal.id)
        if leg.kind == "cruise":
            done = 0 if index else course.done  # only the first leg can be partly sailed
            start = places.on_leg(world, leg, done, world.now) if done else leg.start
            radii = round(math.hypot(*start)), round(math.hypot(*leg.end))
            times = orbits.cruise_range(*radii, world.rules.travel)
            if goal and goal is origin:
                # A world and its moon go round together, so no day is better than another.
                times = leg.seconds, leg.seconds
            yield orbits.miles_between(start, leg.end), *times
        origin = goal


def _page(route: dict[str, Any], rolled: list[str], calendar: Calendar) -> Page:
    rests = any(0 < leg["helm_seconds"] < leg["seconds"] for leg in route["legs"])
    columns = ("Stage", "Takes", "At the helm", "Until") if rests else ("Stage", "Takes", "Until")
    times = ("seconds", "helm_seconds") if rests else ("seconds",)
    rows = [
        [leg["text"], *(say_duration(leg[time]) for time in times), calendar.say(leg["ends_at"])]
        for leg in route["legs"]
    ]
    title = f"{route['ship']} to {route['to']}: {say_duration(route['seconds'])}, {say_miles(route['miles'])}"
    if route["strays_from"]:
        title = f"{route['ship']} strays in the Flow, and does not reach {route['strays_from']}"
    shortest, longest = say_duration(route["shortest_seconds"]), say_duration(route["longest_seconds"])
    between = f"Cruising between these orbits takes from {shortest} to {longest} at the helm, rests aside."
    page: Page = [Heading(marked(route["secret"], title)), Table(columns, rows)]
    if shortest != longest:
        page.append(Text(Span(between, "dim")))
    if route["costs"]:
        page.append(Text(say_costs(route["costs"])))
    if route["navigator"]:
        page.append(Text(say_navigator(route["navigator"])))
    page += [Text([SECRET, Span(text, "dim")]) for text in rolled]
    for step in route["plan_steps"]:
        page.append(Text([SECRET, f"On the way, {calendar.say_day(step['at'])}. {step['text']}"]))
    for text in route["warnings"]:
        page.append(Text(marked(text in route["secret_warnings"], Span("Warning: ", "warn"), text)))
    return page
