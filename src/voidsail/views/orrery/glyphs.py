"""How each body and ship is drawn. All are drawn about the origin, and moved into place."""

from voidsail.model.chart.system import ASTEROIDS, NESTED, PORTAL, SIZES, SUN, Body
from voidsail.views.orrery.scale import at
from voidsail.views.orrery.styles import Style, circle, strokes, tag

ORIGIN = (0.0, 0.0)
SHIP_RADIUS = 9.0
MOONS_DRAWN = 8
PRIMARY_RADIUS = 12.0
_OUTLINES = {  # each corner's distance in radii, and its degrees
    "cube": [(1.15, 45), (1.15, 135), (1.15, 225), (1.15, 315)],
    "triangle": [(1.2, 90), (1.2, 210), (1.2, 330)],
    "irregular": [(1.1, 10), (0.75, 60), (1.1, 105), (0.95, 165), (1.05, 220), (0.7, 270), (1.0, 315)],
}
_FLATTENED = {"ellipse": 0.68, "flat": 0.36}
_LUMPS = {  # each lump's distance in radii, its degrees, and its size in radii
    "cluster": [(0.55, 90, 0.52), (0.55, 210, 0.48), (0.55, 330, 0.44)],
    "belt": [(0.8, degrees, 0.32) for degrees in range(0, 360, 60)],
    ASTEROIDS: [
        (0.0, 0, 0.26),
        (0.8, 20, 0.2),
        (0.9, 95, 0.16),
        (0.75, 160, 0.24),
        (0.9, 235, 0.15),
        (0.7, 300, 0.2),
    ],
}


def radius_of(body: Body) -> float:
    return 10.0 if body.kind in (ASTEROIDS, NESTED) else 5.5 + SIZES.index(body.size)


def has_ring(body: Body) -> bool:
    return any({"ring", "rings"} & set(feature.lower().split()) for feature in body.features)


def reach_of(body: Body, radius: float) -> float:
    """How far the body's drawing spreads, with its ring, moons or rays."""
    return radius + (6 if body.kind == SUN or body.moons or has_ring(body) else 1.5)


def body_glyph(body: Body, radius: float, look: Style) -> str:
    if body.kind == SUN:
        return _sun(radius, look)
    if body.kind in (PORTAL, NESTED):
        colour, dashes = (look.ink, "4 2") if body.kind == PORTAL else (look.brass, None)
        rings = circle(ORIGIN, radius) + circle(ORIGIN, radius * 0.58) + circle(ORIGIN, 1.6, fill=colour)
        return tag("g", rings, fill=look.sky, stroke=colour, stroke_width=1.2, stroke_dasharray=dashes)
    main, *others = [look.terrains.get(terrain, look.plain) for terrain in body.terrain] or [look.plain]
    edge = look.sky if look.stars else look.ink
    form = _form(body.kind if body.kind == ASTEROIDS else body.shape, radius, others[0] if others else None)
    drawn = tag("g", form, fill=main, stroke=edge, stroke_width=0.8, stroke_linejoin="round")
    if has_ring(body):
        ring = {"fill": "none", "stroke": look.ink, "stroke_width": 0.9, "transform": "rotate(-20)"}
        drawn += tag("ellipse", rx=radius + 5, ry=radius * 0.3 + 1.2, **ring)
    return drawn


def _form(shape: str, radius: float, second: str | None) -> str:
    """A world's outline, with a patch of its second terrain."""
    if shape in _LUMPS:
        return "".join(
            circle(at(far * radius, degrees, ORIGIN), size * radius, fill=second if index % 3 == 2 else None)
            for index, (far, degrees, size) in enumerate(_LUMPS[shape])
        )
    squash = _FLATTENED.get(shape, 1.0)
    if shape in _OUTLINES:
        corners = (at(far * radius, degrees, ORIGIN) for far, degrees in _OUTLINES[shape])
        outline = tag("path", d=strokes(corners) + "Z")
    else:
        outline = tag("ellipse", rx=radius * (1.0 if squash == 1 else 1.15), ry=radius * squash)
    if second is None:
        return outline
    patch = {"cx": radius * 0.15, "cy": radius * squash * 0.15, "fill": second, "stroke": "none"}
    return outline + tag("ellipse", rx=radius * 0.42, ry=radius * squash * 0.42, **patch)


def _sun(radius: float, look: Style) -> str:
    glow = "".join(circle(ORIGIN, radius * far, fill=look.sun, opacity=0.07) for far in (1.5, 2.0, 2.7))
    tips = {degrees: radius * (1.3 if degrees % 60 else 1.55) for degrees in range(0, 360, 30)}
    rays = strokes(*((at(radius * 0.95, way, ORIGIN), at(tip, way, ORIGIN)) for way, tip in tips.items()))
    ink = look.sun if look.stars else look.brass
    disc = circle(ORIGIN, radius * 0.75, fill=look.sun, stroke=ink)
    return (glow if look.stars else "") + tag("path", d=rays, stroke=ink, stroke_linecap="round") + disc


def moon_glyph(moon: Body, index: int, radius: float, look: Style) -> str:
    fill = look.secret if moon.hidden else look.sun if moon.kind == SUN else look.ink
    return circle(at(radius + 4, 125 - 42 * index, ORIGIN), 3.0 if moon.kind == SUN else 1.6, fill=fill)


def ship_glyph(heading: float | None, colour: str, look: Style) -> str:
    """An arrowhead under way, and a hull with a sail at rest."""
    if heading is None:
        shape = "M-8 3H8L4.5 7.5H-4.5ZM1 1.5V-9L7 1.5ZM-1 1.5V-6L-6 1.5Z"
    else:
        shape = "M9 0L-7 6.5L-3.5 0L-7 -6.5Z"
    turn = None if heading is None else f"rotate({-heading:.0f})"
    return tag("path", d=shape, transform=turn, fill=colour, stroke=look.sky, stroke_width=0.8)
