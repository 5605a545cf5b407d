"""A voyage, before it is sailed."""

import math
from itertools import groupby

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.clock import aiming, forecast, places
from voidsail.commands import finding
from voidsail.commands.sail import VoyageFlags, hindrance
from voidsail.errors import Refusal
from voidsail.model.units import say_date, say_duration, say_miles
from voidsail.rules import orbits
from voidsail.views.events import describe
from voidsail.views.page import Heading, Page, Span, Table, Text
from voidsail.views.ships import say_leg


class Route(VoyageFlags, Query, frozen=True):
    """Say how long a voyage takes and what to beware of. It changes nothing.

    Days in the Flow are the ones that `sail` will roll, if it is the next command.
    """

    words = "route"
    example = "route Monarch --to Cinder"
    rolls = True

    ship: finding.ShipName = None

    def answer(self, context: Context) -> Answer:
        world = context.world
        ship = finding.ship(world, self.ship)
        if self.to is None and ship.course is None:
            raise Refusal(f"{ship.name} has no course; say where to, as in: route --to edge")
        course = (
            aiming.aimed(world, ship, ship.course)
            if self.to is None and ship.course
            else self.plot(world, ship)
        )
        world.cup.refuse_leftovers()
        rolled = [describe(event) for event in world.events]
        world.events.clear()
        if why := hindrance(world, ship, new_course=self.to is not None):
            world.note(ship, "warn-hindered", "helm.pilot", why=why)
        forecast.warn(world, ship, course)
        warnings = [describe(event) for event in world.events]
        cruises = [leg for leg in course.legs if leg.kind == "cruise"]
        radii = [(round(math.hypot(*leg.start)), round(math.hypot(*leg.end))) for leg in cruises]
        ranges = [orbits.cruise_range(a, b, world.rules.travel) for a, b in radii]
        legs, start = [], world.now
        for leg, stretches in groupby(aiming.timetable(world, ship, course), lambda stretch: stretch.leg):
            *_, last = stretches
            ends = last.start + last.seconds
            legs.append(
                {"kind": leg.kind, "text": say_leg(world, leg), "seconds": ends - start, "ends_at": ends}
            )
            start = ends
        data = {
            "ship": ship.name,
            "to": places.goal_name(world, course.goal),
            "seconds": start - world.now,
            "arrives_at": start,
            "miles": sum(orbits.miles_between(leg.start, leg.end) for leg in cruises),
            "shortest_seconds": sum(shortest for shortest, _ in ranges),
            "longest_seconds": sum(longest for _, longest in ranges),
            "legs": legs,
            "warnings": warnings,
        }
        return Answer(data, lambda: _page(Answer(data), rolled))


def _page(route: Answer, rolled: list[str]) -> Page:
    rows = [
        [leg["text"], say_duration(leg["seconds"]), f"until {say_date(leg['ends_at'])}"]
        for leg in route["legs"]
    ]
    shortest, longest = say_duration(route["shortest_seconds"]), say_duration(route["longest_seconds"])
    return [
        Heading(
            f"{route['ship']} to {route['to']}: {say_duration(route['seconds'])}, {say_miles(route['miles'])}"
        ),
        Table((), rows),
        Text(Span(f"Plain cruising between these orbits takes from {shortest} to {longest}.", "dim")),
        *(Text(Span(text, "dim")) for text in rolled),
        *(Text([Span("Warning: ", "warn"), text]) for text in route["warnings"]),
    ]
