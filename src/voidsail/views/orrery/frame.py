"""The parts of the chart that are not bodies or ships: the rim, the title, the ruler and the key."""

import math
from functools import cache

from msgspec import Struct

from voidsail.model.chart.system import Body
from voidsail.text.distances import MILLION, say_miles
from voidsail.views.orrery.labels import Box, shortened, text_width
from voidsail.views.orrery.scale import CENTRE, RIM, Scale, at
from voidsail.views.orrery.styles import Style, circle, strokes, tag, text

WIDTH, HEIGHT = 800, 890
WAKE_DAYS = 10
FIELD = Box(8, 58, WIDTH - 8, 806)
_MARGIN = 24
_SMALL = 13
_GOLDEN_DEGREES = 137.508


@cache
def _scattered_dots(count: int, size: float) -> str:
    spots = (at(RIM * math.sqrt(dot * dot * 0.618034 % 0.98), dot * _GOLDEN_DEGREES) for dot in range(count))
    return "".join(circle(spot, size * (1 + dot % 3 / 2)) for dot, spot in enumerate(spots))


def debris(look: Style) -> str:
    return tag("g", _scattered_dots(260, 1.0), class_="orrery-debris", fill=look.plain, opacity=0.45)


def _ticks() -> str:
    return strokes(*((at(RIM, way), at(RIM + (4 if way % 10 else 8), way)) for way in range(0, 360, 2)))


@cache
def backdrop(look: Style) -> tuple[str, tuple[Box, ...]]:
    """The sky, inside a rim of degrees that stands for the system's edge; and where the rim's numbers are."""
    page = tag("rect", width=WIDTH, height=HEIGHT, fill=look.ground)
    sky = circle(CENTRE, RIM, fill=look.sky, stroke=look.brass, stroke_width=1.4)
    band = circle(CENTRE, RIM + 8, fill="none", stroke=look.brass, stroke_width=0.6)
    spokes = strokes(*((at(24, way), at(RIM, way)) for way in range(0, 360, 30)))
    numbers, boxes = [], []
    for degrees in range(0, 360, 30):
        x, y = at(RIM + 18 + 7 * abs(math.cos(math.radians(degrees))), degrees)
        half = text_width(f"{degrees}°", 11) / 2
        boxes.append(Box(x - half, y - 7, x + half, y + 7))
        numbers.append(text(f"{degrees}°", x, y + 4, 11, look.brass, text_anchor="middle"))
    drawn = [
        page + sky + band,
        tag("g", _scattered_dots(look.stars, 0.4), fill=look.ink, opacity=0.3),
        tag("path", d=spokes, stroke=look.orbit, stroke_width=0.5, opacity=0.45),
        tag("path", d=_ticks(), stroke=look.brass, stroke_width=0.6),
        *numbers,
    ]
    return tag("g", "".join(drawn), class_="orrery-frame", aria_hidden="true"), tuple(boxes)


def heading(name: str, date: str, look: Style) -> str:
    title = shortened(name, 28, WIDTH - 3 * _MARGIN - text_width(date, 17))
    return text(title, _MARGIN, 42, 28, look.brass, class_="orrery-title") + text(
        date, WIDTH - _MARGIN, 42, 17, look.ink, text_anchor="end", class_="orrery-date"
    )


class Legend(Struct, frozen=True):
    """The chart's small print, which a page repeats at a readable size. Terrains and notes map to colours."""

    scale: tuple[str, str]
    terrains: dict[str, str]
    notes: dict[str, str]


def legend_of(scale: Scale, edge: int, cruise: int, bodies: list[Body], unnamed: int, look: Style) -> Legend:
    """The legend, listing only what is on this chart."""
    notes = {}
    if any(body.year_days for body in bodies):
        notes[f"Wakes show the last {WAKE_DAYS} days"] = look.faint
    if any(body.hidden for body in bodies):
        notes["Italic: hidden from players"] = look.secret
    if unnamed:
        notes[f"No room for {unnamed:,} names"] = look.faint
    distances = f"The rim is the edge, at {say_miles(edge)}. A day's cruise is {say_miles(cruise)}."
    present = {terrain for body in bodies for terrain in body.terrain}
    terrains = {name: colour for name, colour in look.terrains.items() if name in present}
    return Legend((f"Million miles from the centre. {scale.words}.", distances), terrains, notes)


def ruler(scale: Scale, legend: Legend, look: Style) -> str:
    """Distances from the primary, as long on the page as they are in the chart."""
    y = 826.0
    ticks = [(0.0, "0"), *scale.ticks(room=max(44, text_width(f"{scale.outermost // MILLION:,}", 12) + 10))]
    marks = (((_MARGIN + radius, y - 5), (_MARGIN + radius, y)) for radius, _ in ticks)
    line = strokes(((_MARGIN, y), (_MARGIN + scale.last, y)), *marks)
    drawn = [tag("path", d=line, stroke=look.brass, fill="none")]
    drawn += [text(words, _MARGIN + far, y + 15, 12, look.ink, text_anchor="middle") for far, words in ticks]
    drawn += [
        text(words, _MARGIN, 860 + 17 * row, _SMALL, look.faint) for row, words in enumerate(legend.scale)
    ]
    return tag("g", "".join(drawn), class_="orrery-scale")


def key(legend: Legend, look: Style) -> str:
    right, drawn = float(WIDTH - _MARGIN), []
    x = right
    for terrain, colour in reversed(legend.terrains.items()):
        x -= text_width(terrain, _SMALL)
        drawn.append(text(terrain, x, 826, _SMALL, look.faint))
        drawn.append(circle((x - 9, 822.0), 4.5, fill=colour, stroke=look.faint, stroke_width=0.5))
        x -= 24
    for row, (words, colour) in enumerate(legend.notes.items()):
        drawn.append(text(words, right, 843 + 17 * row, _SMALL, colour, text_anchor="end"))
    return tag("g", "".join(drawn), class_="orrery-key")
