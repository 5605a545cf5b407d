"""The orrery. Nothing is held back here, so for players pass in `known(system)` and only their ships."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec import Struct, field

from voidsail.model.base import Point
from voidsail.model.chart.system import ASTEROIDS, SUN, VOID, Body, System
from voidsail.model.values.rulebook import Rules
from voidsail.rules.voyage.orbits import angle_at, edge_miles
from voidsail.text.dates import Calendar
from voidsail.views.chart.gazetteer import nature
from voidsail.views.orrery import frame, glyphs
from voidsail.views.orrery.labels import Room, shortened, text_width
from voidsail.views.orrery.marks import ShipMark
from voidsail.views.orrery.scale import CENTRE, Scale, at
from voidsail.views.orrery.styles import PAPER, SCREEN, Style, circle, picture, safe, strokes, tag, text, xy

_PLAIN_DAYS = Calendar()
_SMALLEST = 3.5
_LONGEST_NAME = 14  # in ems
# Past this many failures to find room, the chart is full and the search is not worth its time.
_MOST_MISSES = 10
# Offstage ships pile up at a port, where the search for the best spot for each name is long.
_OFFSTAGE_TRIES = 12


class Orrery(Struct, frozen=True):
    svg: str
    legend: frame.Legend


def orrery(
    system: System,
    rules: Rules,
    seconds: int = 0,
    ships: Sequence[ShipMark] = (),
    *,
    date: str = _PLAIN_DAYS.say(0),
    paper: bool = False,
    players: bool = False,
    link: Callable[[Body], str] | None = None,
    lettering: float = 16,
) -> Orrery:
    """One `<svg>` element. `link` gives each body's address; larger `lettering` suits a small screen."""
    look, edge = PAPER if paper else SCREEN, edge_miles(system, rules.travel)
    scale = Scale([body.orbit for body in system.bodies], edge)
    chart = _Chart(scale, look, lettering, link, lambda body: nature(body, rules, players=players))
    backdrop, numbers = frame.backdrop(look)
    chart.room.take(*numbers)
    placed = _placed(system, scale, seconds)
    centre = frame.debris(look) if system.kind == VOID else ""
    if system.primary is None and system.bodies and system.kind != VOID:
        centre = _moved(glyphs.body_glyph(Body("", kind=SUN), glyphs.PRIMARY_RADIUS, look), CENTRE)
        chart.room.mark(CENTRE, glyphs.reach_of(Body("", kind=SUN), glyphs.PRIMARY_RADIUS))
    for body, point, radius in placed:
        chart.room.mark(point, glyphs.reach_of(body, radius))
    courses = [chart.course(ship) for ship in ships if ship.course]
    berths = [(ship, chart.berth(ship)) for ship in ships]

    # Names go to the first ship, then to bodies from the centre out, where room is scarcest.
    fleet = [chart.ship(*berth) for berth in berths[:1]]
    drawn = [(radius, chart.body(body, point, radius)) for body, point, radius in placed]
    fleet += [chart.ship(*berth) for berth in berths[1:]]
    bodies = [body for body, *_ in placed if body.kind != SUN]
    legend = frame.legend_of(scale, edge, rules.travel.cruise.miles_per_day, bodies, chart.unnamed, look)
    title = f"{system.name}, {date}"
    parts = [
        tag("title", safe(title)),
        backdrop,
        tag("g", "".join(chart.orbit(body, seconds) for body in system.bodies), fill="none"),
        *courses,
        centre,
        *(markup for _, markup in sorted(drawn, key=lambda pair: -pair[0])),  # the largest lie lowest
        *fleet,
        frame.heading(system.name, date, look),
        frame.ruler(scale, legend, look),
        frame.key(legend, look),
    ]
    attributes = {"role": "group" if link else "img", "class_": f"orrery orrery-{look.name}"}
    svg = picture("\n".join(parts), frame.WIDTH, frame.HEIGHT, f"Chart of {title}", **attributes)
    return Orrery(svg, legend)


def _placed(system: System, scale: Scale, seconds: int) -> list[tuple[Body, Point, float]]:
    """Each body's point and radius. Close neighbours are drawn smaller, so that both can be seen."""
    bodies = sorted(system.bodies, key=lambda body: body.orbit)
    points = [at(scale.radius(body.orbit), angle_at(body, seconds)) for body in bodies]
    placed = [(system.primary, CENTRE, glyphs.PRIMARY_RADIUS)] if system.primary else []
    for body, point in zip(bodies, points, strict=True):
        gap = min((math.dist(point, other) for other in points if other is not point), default=math.inf)
        placed.append((body, point, min(glyphs.radius_of(body), max(_SMALLEST, gap * 0.55))))
    return placed


def _moved(markup: str, point: Point) -> str:
    return tag("g", markup, transform=f"translate({xy(point)})")


class _Chart(Struct):
    """One chart as it is drawn. `room` is what is still free, and `unnamed` counts the names left out."""

    scale: Scale
    look: Style
    lettering: float
    link: Callable[[Body], str] | None
    describe: Callable[[Body], str]
    room: Room = field(default_factory=lambda: Room(frame.FIELD))
    unnamed: int = 0

    def berth(self, ship: ShipMark) -> Point:
        """Where a ship is drawn: where it is, or just beside whatever is there already."""
        exact = point = self.scale.point(ship.position)
        near = [(other, reach) for other, reach in self.room.marks if math.dist(other, exact) < 64]
        ahead = self.heading(ship)
        turns = [(-45 if ahead is None else ahead) + turn for turn in range(0, 360, 45)]
        beside = (at(far, degrees, exact) for far in (14, 18, 23, 30, 38) for degrees in turns)
        for spot in (exact, *beside):
            if all(math.dist(spot, other) >= reach + glyphs.SHIP_RADIUS - 1 for other, reach in near):
                point = spot
                break
        self.room.mark(point, glyphs.SHIP_RADIUS)
        return point

    def orbit(self, body: Body, seconds: int) -> str:
        radius, look = self.scale.radius(body.orbit), self.look
        dashes = "5 5" if body.hidden else "0.1 6" if body.kind == ASTEROIDS else None
        drawn = circle(
            CENTRE,
            radius,
            class_="orrery-orbit",
            stroke=look.secret if body.hidden else look.orbit,
            stroke_width=2.4 if body.kind == ASTEROIDS and not body.hidden else 0.9,
            stroke_dasharray=dashes,
            stroke_linecap="round" if dashes else None,
            opacity=0.55 if body.hidden else None,
        )
        if body.year_days:  # its wake: three arcs that overlap, so that it fades behind the body
            now = angle_at(body, seconds)
            swept = max(-120.0, min(120.0, 360 * frame.WAKE_DAYS / body.year_days))
            for share in (1.0, 0.66, 0.33):
                arc = f"A{radius:.1f} {radius:.1f} 0 0 {int(swept > 0)} {xy(at(radius, now - swept * share))}"
                wake = {"stroke": look.brass, "stroke_width": 2.2, "opacity": 0.3}
                drawn += tag("path", d=f"M{xy(at(radius, now))}{arc}", **wake)
        return drawn

    def label(self, name: str, point: Point, reach: float, colour: str, hidden: bool, tries: int = 0) -> str:
        """A name beside a mark of radius `reach`, if there is room. `tries`, unless 0, limits the search."""
        size = self.lettering
        name = shortened(name, size, size * _LONGEST_NAME)
        full = self.unnamed >= _MOST_MISSES
        spot = None if full else self.room.place(point, reach, text_width(name, size), size, tries)
        if spot is None:
            self.unnamed += 1
            return ""
        colour = self.look.secret if hidden else colour
        leader = tag("path", d=strokes(spot.leader), stroke=colour, stroke_width=0.7) if spot.leader else ""
        halo = {
            "stroke": self.look.sky,
            "stroke_width": 4,
            "stroke_linejoin": "round",
            "paint_order": "stroke",
        }
        style = {
            "class_": "orrery-label",
            "text_anchor": spot.anchor,
            "font_style": "italic" if hidden else None,
        }
        return leader + text(name, spot.x, spot.y, size, colour, **style, **halo)

    def body(self, body: Body, point: Point, radius: float) -> str:
        reach = glyphs.reach_of(body, radius)
        drawn = circle(
            glyphs.ORIGIN, max(reach, 12), class_="orrery-target", fill="none", pointer_events="all"
        )
        drawn += glyphs.body_glyph(body, radius, self.look)
        for index, moon in enumerate(body.moons[: glyphs.MOONS_DRAWN]):
            dot = self._title(moon) + glyphs.moon_glyph(moon, index, radius, self.look)
            drawn += tag("g", dot, class_="orrery-moon", data_body=moon.id)
        inside = _moved(drawn, point) + self.label(body.name, point, reach, self.look.ink, body.hidden)
        if self.link:
            inside = tag("a", inside, href=self.link(body), aria_label=body.name)
        classes = "orrery-body" + (" orrery-hidden" if body.hidden else "")
        return tag("g", self._title(body) + inside, class_=classes, data_body=body.id)

    def _title(self, body: Body) -> str:
        return tag("title", safe(f"{body.name}. {self.describe(body)}"))

    def course(self, ship: ShipMark) -> str:
        legs = [self.scale.line(start, end) for start, end in pairwise((ship.position, *ship.course))]
        self.room.line(point for leg in legs for point in leg)
        drawn = tag("path", d=strokes(*legs), stroke_dasharray="6 4")
        drawn += "".join(circle(leg[-1], 3.5) for leg in legs)
        colour = self.look.secret if ship.hidden else self.look.ship
        return tag("g", drawn, class_="orrery-course", fill="none", stroke=colour, stroke_width=1.5)

    def heading(self, ship: ShipMark) -> float | None:
        """The degrees in which the ship points on the page, or None if it is going nowhere."""
        ahead = next((stop for stop in ship.course if stop != ship.position), None)
        if ahead is None:
            return None
        (x, y), (next_x, next_y), *_ = self.scale.line(ship.position, ahead)
        return math.degrees(math.atan2(y - next_y, next_x - x))

    def ship(self, ship: ShipMark, point: Point) -> str:
        heading = self.heading(ship)
        colour = self.look.secret if ship.hidden else self.look.ship
        drawn, exact = tag("title", safe(ship.name)), self.scale.point(ship.position)
        if exact != point:
            drawn += tag("path", d=strokes((exact, point)), stroke=colour, stroke_width=0.8)
        drawn += _moved(glyphs.ship_glyph(heading, colour, self.look), point)
        tries = _OFFSTAGE_TRIES if ship.hidden else 0
        drawn += self.label(ship.name, point, glyphs.SHIP_RADIUS, colour, ship.hidden, tries)
        return tag("g", drawn, class_="orrery-ship", data_ship=ship.id)
