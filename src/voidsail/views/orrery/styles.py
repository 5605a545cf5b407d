"""The chart's inks, and the elements that it is made of.

Everything is a presentation attribute, since a strict content security policy forbids inline styles.
"""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from msgspec import Struct

from voidsail.model.base import Point
from voidsail.text.names import printable

FONT = "Georgia, 'Liberation Serif', 'Times New Roman', serif"


class Style(Struct, frozen=True, eq=False):
    """Styles are compared by identity, so that what is drawn in one can be cached."""

    name: str
    ground: str
    sky: str
    ink: str
    faint: str
    brass: str
    orbit: str
    sun: str
    ship: str
    secret: str
    plain: str
    terrains: dict[str, str]
    stars: int  # how many dot the sky; 0 on paper


SCREEN = Style(
    "screen",
    ground="#0a101d",
    sky="#0e182c",
    ink="#f1e8d2",
    faint="#a9b3c7",
    brass="#c9a55c",
    orbit="#3b4d6e",
    sun="#ffd479",
    ship="#6fe3cd",
    secret="#d3a6f5",
    plain="#c4bdae",
    terrains={"air": "#d5e4f2", "earth": "#a3b061", "water": "#4f9be8", "fire": "#f0743e"},
    stars=140,
)
PAPER = Style(
    "paper",
    ground="#ffffff",
    sky="#ffffff",
    ink="#1d1a16",
    faint="#55504a",
    brass="#6b5426",
    orbit="#b5ad9f",
    sun="#f2c14e",
    ship="#00695c",
    secret="#6a2c91",
    plain="#b9b3a7",
    terrains={"air": "#f2f6fa", "earth": "#a9b56b", "water": "#3d7cc0", "fire": "#c9491c"},
    stars=0,
)


# A chart is drawn afresh for each command, mostly with the same few inks and names.
@lru_cache(maxsize=1024)
def safe(text: str) -> str:
    return escape(printable(text))


def tag(name: str, inside: str = "", /, **attributes: object) -> str:
    """An element. `inside` is markup already; an attribute that is None is left out."""
    parts = [name]
    for key, value in attributes.items():
        if value is not None:
            shown = f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else safe(str(value))
            parts.append(f'{key.rstrip("_").replace("_", "-")}="{shown}"')
    return f"<{' '.join(parts)}>{inside}</{name}>" if inside else f"<{' '.join(parts)}/>"


def picture(
    inside: str, width: float, height: float, label: str, corner: Point = (0, 0), /, **more: object
) -> str:
    """A whole drawing, which a screen reader knows by its `label`. `corner` is its top left."""
    box = " ".join(f"{length:.1f}".removesuffix(".0") for length in (*corner, width, height))
    whole = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": box, "role": "img"} | more
    return tag("svg", inside, **whole, aria_label=label, font_family=FONT)


def circle(centre: Point, radius: float, **attributes: object) -> str:
    return tag("circle", cx=centre[0], cy=centre[1], r=radius, **attributes)


def rect(left: float, top: float, width: float, height: float, **attributes: object) -> str:
    return tag("rect", x=left, y=top, width=width, height=height, **attributes)


def xy(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def strokes(*lines: Iterable[Point]) -> str:
    """Path data for some open lines."""
    return "".join("M" + "L".join(map(xy, line)) for line in lines)


def text(words: str, x: float, y: float, size: float, fill: str, **attributes: object) -> str:
    return tag("text", safe(words), x=x, y=y, font_size=size, fill=fill, **attributes)
