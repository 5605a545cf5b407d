"""Where bodies are, and how long plain cruising takes."""

import math

from voidsail.model.base import Point
from voidsail.model.chart.system import Body, System
from voidsail.model.values.travel import TravelRules
from voidsail.text.durations import DAY


def angle_at(body: Body, seconds: float) -> float:
    """Degrees counter-clockwise, from 0 up to 360."""
    turns = seconds / (body.year_days * DAY) if body.year_days else 0.0
    return (body.angle + 360 * turns) % 360


def position(body: Body, seconds: float) -> Point:
    """Miles from the primary."""
    angle = math.radians(angle_at(body, seconds))
    return body.orbit * math.cos(angle), body.orbit * math.sin(angle)


def orbit_speed(body: Body) -> float:
    """Miles a second."""
    return math.tau * body.orbit / abs(body.year_days * DAY) if body.year_days else 0.0


def edge_miles(system: System, rules: TravelRules) -> int:
    if system.edge is not None:
        return system.edge
    return rules.edge.times_outermost * max((body.orbit for body in system.bodies), default=rules.orbit.ring)


def outward(point: Point, radius: float) -> Point:
    """The point at this radius, straight away from the primary."""
    angle = math.atan2(point[1], point[0])
    return radius * math.cos(angle), radius * math.sin(angle)


def miles_between(start: Point, end: Point) -> int:
    return round(math.dist(start, end))


def cruise_seconds(miles: int, rules: TravelRules) -> int:
    return -(-miles * DAY // rules.cruise.miles_per_day)


def cruise_range(radius: int, other: int, rules: TravelRules) -> tuple[int, int]:
    """The shortest and longest cruise between orbits of these radii, in seconds."""
    return cruise_seconds(abs(radius - other), rules), cruise_seconds(radius + other, rules)


def closest_to_primary(start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = dx * dx + dy * dy
    along = min(1.0, max(0.0, -(start[0] * dx + start[1] * dy) / length)) if length else 0.0
    return math.hypot(start[0] + along * dx, start[1] + along * dy)
