"""The silhouette of each hull, from the drawings in `hulls.svg`."""

import os
import re
from functools import cache, lru_cache

WIDTH, HEIGHT = 160, 100
# The drawing for a hull that has none of its own.
_PLAIN = "plain"
# SVG paths, from back to front, each after the name of its pen.
Outline = tuple[tuple[str, str], ...]


@cache
def _drawings() -> dict[str, Outline]:
    with open(os.path.join(os.path.dirname(__file__), "hulls.svg"), encoding="utf-8") as sheet:
        hulls = re.findall(r'<g id="(.+?)"(.+?)</g>', sheet.read(), re.DOTALL)
    return {name: tuple(re.findall(r'<path class="(.+?)" d="(.+?)"', paths)) for name, paths in hulls}


def outline_of(hull: str) -> Outline:
    """A hull's drawing. Unlike the hull's name, it is no secret from anyone in sight."""
    return _drawings().get(hull, _drawings()[_PLAIN])


@lru_cache(maxsize=256)
def silhouette(outline: Outline, ink: str, ground: str) -> str:
    """An SVG group in a box of `WIDTH` by `HEIGHT`, bow to the right, with presentation attributes only."""
    # `battle show` in a terminal needs only `outline_of`, and the drawing code is slow to load.
    from voidsail.views.orrery.styles import tag

    pens: dict[str, dict[str, str | float]] = {
        "far": {"fill": ink, "opacity": 0.3},
        "sail": {"fill": ink, "opacity": 0.55},
        "body": {"fill": ink},
        "hollow": {"fill": ground},
        "rig": {"stroke": ink},
        "limb": {"stroke": ink, "stroke_width": 2.6},
        "mark": {"stroke": ground},
        "port": {"stroke": ground, "stroke_width": 3.6},
    }
    paths = "".join(tag("path", "", d=path, **pens[pen]) for pen, path in outline)
    return tag("g", paths, fill="none", stroke_linecap="round", stroke_linejoin="round")
