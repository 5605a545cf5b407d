"""What stands for a combatant inside its ring on the battle map."""

from math import cos, radians

from voidsail.rules.combat.hexes import FACINGS
from voidsail.views.battle.shapes import SeenCombatant
from voidsail.views.orrery.styles import Style, circle, tag, text
from voidsail.views.pictures import silhouettes

_SPLINTERS = "M-20-7-5-12-2-4-7-1-4 4-18 6ZM5-8 22-3 14 7 4 11 8 3 2 0Z"
_WINGS = (
    "M0-21 5-12C10-17 17-19 24-13 20-9 21-4 23 1 18-1 15 2 14 8 11 7 8 9 6 12"
    "L0 23-6 12C-8 9-11 7-14 8-15 2-18-1-23 1-21-4-20-9-24-13-17-19-10-17-5-12Z"
)
_BOW = "M36 0 25-8Q27 0 25 8Z"
_HULL_SCALE = 0.29
_PICTURE_RADIUS = 24


def _picture(address: str) -> str:
    corner, side = -_PICTURE_RADIUS, 2 * _PICTURE_RADIUS
    box = {"x": corner, "y": corner, "width": side, "height": side, "preserveAspectRatio": "xMidYMid slice"}
    return tag("image", href=address, clip_path="circle(50%)", **box)


def _hull(outline: silhouettes.Outline, ink: str, angle: int, look: Style) -> str:
    """A hull is drawn from the side, so it stays upright, and is mirrored when it heads left."""
    across = _HULL_SCALE if cos(radians(angle)) > 0 else -_HULL_SCALE
    centred = f"translate({-silhouettes.WIDTH // 2} {-silhouettes.HEIGHT // 2})"
    drawing = silhouettes.silhouette(outline, ink, look.sky)
    return tag("g", drawing, transform=f"translate(0 -2) scale({across} {_HULL_SCALE}) {centred}")


def token(ship: SeenCombatant, ink: str, look: Style, base: str | None) -> str:
    """A ship's picture or silhouette, its letter and its bow. A picture needs `base`, the page's address."""
    angle = 60 * FACINGS.index(ship.facing)
    if ship.out == "wrecked" and not ship.monster:
        return tag("path", d=_SPLINTERS, fill=ink, transform=f"rotate({angle})")
    if ship.picture and base is not None and not ship.out:
        figure = _picture(f"{base}/api/picture/{ship.picture}?size=small")
    else:
        figure = _hull(ship.outline, ink, angle, look) if ship.outline else tag("path", d=_WINGS, fill=ink)
    bow = "" if ship.monster else tag("path", d=_BOW, fill=ink, transform=f"rotate({angle})")
    badge = circle((0, 21), 8.0, fill=ink, stroke=look.sky)
    return figure + bow + badge + text(ship.letter, 0, 25, 12, look.ground, font_weight="bold")
