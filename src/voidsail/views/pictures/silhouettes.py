"""The silhouette of each hull, from the drawings in `hulls.svg`."""

from functools import cache, lru_cache
from pathlib import Path
from xml.etree import ElementTree

from voidsail.views.orrery.styles import tag

WIDTH, HEIGHT = 160, 100
# The drawing for a hull that has none of its own.
_PLAIN = "plain"


@cache
def _drawings() -> dict[str, list[tuple[str, str]]]:
    """The paths of each hull, from back to front, each with the name of its pen."""
    sheet = ElementTree.parse(Path(__file__).with_name("hulls.svg"))
    return {
        hull.attrib["id"]: [(path.attrib["class"], path.attrib["d"]) for path in hull]
        for hull in sheet.iterfind("{*}g")
    }


@lru_cache(maxsize=256)
def silhouette(hull: str, ink: str, ground: str) -> str:
    """An SVG group in a box of `WIDTH` by `HEIGHT`, bow to the right, with presentation attributes only."""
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
    drawing = _drawings().get(hull) or _drawings()[_PLAIN]
    paths = "".join(tag("path", "", d=outline, **pens[pen]) for pen, outline in drawing)
    return tag("g", paths, fill="none", stroke_linecap="round", stroke_linejoin="round")
