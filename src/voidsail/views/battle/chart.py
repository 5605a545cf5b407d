"""The battle map, as SVG. Only what the view holds is drawn, so the players' view gives their map."""

from functools import lru_cache
from math import cos, radians, sin, tau

from voidsail.model.base import Point
from voidsail.model.battle import Hex
from voidsail.rules.combat.hexes import at, column_of, parse_hex, point, say_hex
from voidsail.views.battle.map import on_map, window
from voidsail.views.battle.shapes import BattleView, KnownCombatant, SeenCombatant, WhoseTurn
from voidsail.views.battle.tokens import token
from voidsail.views.orrery.labels import shortened, text_width
from voidsail.views.orrery.styles import PAPER, SCREEN, Style, circle, picture, safe, strokes, tag, text, xy

_WIDTH = 60.0
_RADIUS = _WIDTH / 3**0.5
_DISC = 26.0
_BORDER = 14
_TITLE = 40
_MOST_HEXES = 45
# A phone shows names nearly twice as large, so each keeps this many times its width clear of the next.
_ROOM_TO_GROW = 2.75
_CORNERS = [(_RADIUS * sin(radians(angle)), _RADIUS * cos(radians(angle))) for angle in range(0, 360, 60)]
_FLAME = "M0-9C5-4 7 0 6 3A6 6 0 0 1-6 3C-6 0-4-2-3-3-2-1-1-1 0-9Z"
_FLAME_PLACE = "translate(19 -19) scale(1.3)"
_FOES = {
    "screen": ("#f28b72", "#d3a6f5", "#ffd479", "#8fb8ff"),
    "paper": ("#a8321a", "#6a2c91", "#7a5a00", "#1f4f9e"),
}


def _centre(spot: Hex) -> Point:
    x, y = point(spot)
    return x * _WIDTH, y * _WIDTH


@lru_cache(maxsize=4 * _MOST_HEXES**2)
def _hex(spot: Hex, path: str | None = None, cost: int | None = None, ink: str | None = None) -> str:
    """One hex. One that can be reached has a `path`, with its `cost`, and is tinted with `ink`."""
    x, y = _centre(spot)
    reached = path is not None
    return tag(
        "polygon",
        tag("title", safe(f"{say_hex(spot)}: {path}")) if reached else "",
        class_="battle-hex battle-reach" if reached else "battle-hex",
        points=" ".join(xy((x + dx, y + dy)) for dx, dy in _CORNERS),
        fill=ink,
        fill_opacity=0.13 if reached else None,
        data_hex=say_hex(spot),
        data_path=path,
        data_cost=cost,
    )


@lru_cache(maxsize=_MOST_HEXES**2)
def _hex_name(spot: Hex) -> str:
    x, y = _centre(spot)
    return tag("text", say_hex(spot), x=x, y=y - 13)


def _side_colours(view: BattleView, look: Style) -> dict[str, str]:
    """Each side's colour: the reader's own, or else the next of the enemies' colours."""
    inks: dict[str, str] = {}
    foes = _FOES[look.name]
    for ship in sorted(view.ships, key=lambda seen: seen.id):
        foes_so_far = sum(ink != look.ship for ink in inks.values())
        inks.setdefault(ship.side, look.ship if ship.friendly else foes[foes_so_far % len(foes)])
    return inks


def _ship(ship: SeenCombatant, ink: str, turn: WhoseTurn | None, look: Style, base: str | None) -> str:
    ink, wreck = look.faint if ship.out else ink, ship.out == "wrecked"
    current = turn is not None and ship.id == turn.id
    foe = turn is not None and ship.side != turn.side and not ship.out
    facing = None if ship.monster else f"facing {ship.facing}"
    about = filter(None, [ship.name, f"at {ship.hex}", facing, ship.out, *ship.notes])
    marks = {"ship": True, "current": current, "foe": foe, "monster": ship.monster}
    health = ship.hp / ship.max_hp if isinstance(ship, KnownCombatant) and not wreck else 0
    gauge = {"fill": "none", "stroke": ink, "stroke_width": 3, "transform": "rotate(-90)"}
    flame = tag("path", d=_FLAME, fill=look.terrains["fire"], stroke=look.ground, transform=_FLAME_PLACE)
    parts = [
        tag("title", safe(", ".join(about))),
        circle((0, 0), 32.0, fill="none", stroke=look.brass, stroke_width=3) if current else "",
        circle((0, 0), _DISC, class_="battle-target", fill=look.sky, stroke=look.orbit),
        # The ring shows the hit points that are left.
        circle((0, 0), _DISC, stroke_dasharray=f"{health * tau * _DISC:.1f} 999", **gauge) if health else "",
        token(ship, ink, look, base),
        flame if ship.fires else "",
    ]
    return tag(
        "g",
        "".join(parts),
        class_=" ".join(f"battle-{mark}" for mark, applies in marks.items() if applies),
        transform=f"translate({xy(_centre(parse_hex(ship.hex)))})",
        data_ship=ship.id,
        data_name=ship.name,
        data_hex=ship.hex,
    )


def _name_labels(ships: dict[Hex, SeenCombatant], inks: dict[str, str], look: Style) -> str:
    """The ships' names, each beside its ship if there is room clear of other ships and names."""
    taken, parts = [(*_centre(spot), 28.0, 26.0) for spot in ships], []  # x, y, half width, half height
    for spot, ship in ships.items():
        (x, y), name = _centre(spot), shortened(ship.name, 16, 150)
        half = text_width(name, 16) / 2
        for east, south in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            middle, level = x + east * (33 + half), y + south * 43
            if all(
                abs(middle - ox) >= half + wide or abs(level - oy) >= 9 + high for ox, oy, wide, high in taken
            ):
                taken.append((middle, level, half * _ROOM_TO_GROW, 9.0))
                ink = look.faint if ship.out else inks[ship.side]
                halo = {"stroke": look.sky, "stroke_width": 5, "paint_order": "stroke"}
                # A name is fixed by the edge nearest its ship, so that on a phone it grows away from it.
                edge = {"text_anchor": ("end", "middle", "start")[east + 1], "dy": f"{(south + 1) * 0.4}em"}
                parts.append(text(name, x + east * 33, y + south * 36, 16, ink, **halo, **edge))
                break
    return "".join(parts)


def chart(view: BattleView, *, paper: bool = False, base: str | None = None) -> str:
    """One `<svg>` element, with presentation attributes only. On a page, `base` leads to the pictures."""
    look, (columns, rows) = PAPER if paper else SCREEN, window(view, (15, 9), (_MOST_HEXES, _MOST_HEXES))
    ships = {
        spot: ship for spot, ship in on_map(view).items() if column_of(spot) in columns and spot[1] in rows
    }
    moves, inks = {parse_hex(move.hex): move for move in view.moves}, _side_colours(view, look)
    spots = [at(column, row) for row in rows for column in columns]
    left, top = (columns[0] - 0.5) * _WIDTH - _BORDER, _centre((0, rows[0]))[1] - _RADIUS - _BORDER - _TITLE
    width = (len(columns) + 0.5) * _WIDTH + 2 * _BORDER
    height = _centre((0, rows[-1]))[1] + _RADIUS + _BORDER - top
    hexes, lettering = [], []
    for spot in spots:
        lettering.append(_hex_name(spot))
        if move := moves.get(spot):
            x, y = _centre(spot)
            lettering.append(text(str(move.cost), x, y + 12, 17, look.ship))
        hexes.append(_hex(spot, move.path, move.cost, look.ship) if move else _hex(spot))
    where = {ship.name: _centre(spot) for spot, ship in ships.items()}
    held = ((ship.name, other) for ship in ships.values() for other in ship.grappled if other in where)
    ropes = strokes(*(_rope(where[name], where[other]) for name, other in held))
    parts = [
        tag("title", safe(view.summary)),
        tag("rect", x=left, y=top, width=width, height=height, fill=look.ground),
        tag(
            "rect", x=left + 4, y=top + 4, width=width - 8, height=height - 8, fill="none", stroke=look.brass
        ),
        text(shortened(view.summary, 22, width - 60), left + width / 2, top + 35, 22, look.ink),
        tag("g", "".join(hexes), fill=look.sky, stroke=look.orbit),
        tag(
            "g",
            "".join(lettering),
            font_size=10,
            fill=look.faint,
            fill_opacity=0.7,
            pointer_events="none",
            aria_hidden="true",
        ),
        *(_ship(ship, inks[ship.side], view.turn, look, base) for ship in ships.values()),
        tag("path", d=ropes, stroke=look.brass, stroke_width=5, pointer_events="none") if ropes else "",
        tag("g", _name_labels(ships, inks, look), pointer_events="none"),
    ]
    attributes = {"role": "group", "class_": "battle-chart", "text_anchor": "middle"}
    return picture("".join(parts), width, height, f"Battle map. {view.summary}", (left, top), **attributes)


def _rope(start: Point, end: Point) -> list[Point]:
    """The middle part of the line between two grappled ships."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return [(start[0] + dx * part, start[1] + dy * part) for part in (0.3, 0.7)]
