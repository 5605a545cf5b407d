"""The battle map, in a terminal."""

from voidsail.model.battle import Hex
from voidsail.rules.combat.hexes import FACINGS, at, column_of, parse_hex
from voidsail.views.battle.shapes import BattleView, SeenCombatant
from voidsail.views.page import Span, Tone, Words

ARROWS = dict(zip(FACINGS, "→↘↙←↖↗", strict=True))
# Up to this many columns fit in 80 characters at four to a hex, and twice as many at two.
_ROOMY = 18
_MOST_ROWS = 33


def on_map(view: BattleView) -> dict[Hex, SeenCombatant]:
    return {parse_hex(ship.hex): ship for ship in view.ships if ship.out != "fled"}


def _span(wanted: list[int], centre: int, least: int, most: int) -> range:
    """The rows or columns to draw: those `wanted` with a margin, cut down around `centre` if too many."""
    low, high = min(wanted) - 1, max(wanted) + 1
    grow = max(0, least - (high - low + 1))
    low, high = low - grow // 2, high + (grow + 1) // 2
    low = max(low, min(centre - most // 2, high - most + 1))
    return range(low, min(high, low + most - 1) + 1)


def window(view: BattleView, least: tuple[int, int], most: tuple[int, int]) -> tuple[range, range]:
    """The columns and rows to draw: enough for every ship and move, or else those around the acting ship."""
    ships = on_map(view)
    spots = [*ships, *(parse_hex(move.hex) for move in view.moves)] or [at(0, 0)]
    centre = next((spot for spot, ship in ships.items() if view.turn and ship.id == view.turn.id), spots[0])
    (least_columns, least_rows), (most_columns, most_rows) = least, most
    return (
        _span([column_of(spot) for spot in spots], column_of(centre), least_columns, most_columns),
        _span([row for _, row in spots], centre[1], least_rows, most_rows),
    )


def tone_of(ship: SeenCombatant) -> Tone:
    return "dim" if ship.out else "good" if ship.friendly else "bad"


def _mark(ship: SeenCombatant) -> str:
    if ship.out in ("wrecked", "slain"):
        return "*"
    return "~" if ship.monster else ARROWS[ship.facing]


def map_lines(view: BattleView) -> list[Words]:
    """Each ship is its letter and its facing. A hex in reach shows the Speed that it costs."""
    columns, rows = window(view, (13, 5), (2 * _ROOMY, _MOST_ROWS))
    ships, costs = on_map(view), {parse_hex(move.hex): move.cost for move in view.moves}
    width, edge = 4 if len(columns) <= _ROOMY else 2, max(len(str(row)) for row in (rows[0], rows[-1])) + 2
    # Only one column in `every` is numbered, so that long numbers do not run together.
    every = -(-(max(len(str(column)) for column in (columns[0], columns[-1])) + 1) // width)
    head = "".join(str(column).ljust(width * every) for column in columns[::every])
    lines: list[Words] = [Span((" " * edge + head).rstrip(), "dim")]
    for row in rows:
        line = [Span(str(row).rjust(edge - 2) + " " * (2 + row % 2 * width // 2), "dim")]
        for column in columns:
            spot = at(column, row)
            if ship := ships.get(spot):
                line.append(Span((ship.letter + _mark(ship)).ljust(width), tone_of(ship)))
            else:
                tone: Tone = "accent" if spot in costs else "dim"
                line.append(Span(str(costs.get(spot, ".")).ljust(width), tone))
        lines.append([*line[:-1], Span(line[-1].text.rstrip(), line[-1].tone)])
    if beyond := [
        ship.name for spot, ship in ships.items() if column_of(spot) not in columns or spot[1] not in rows
    ]:
        lines.append(Span(f"Off this map: {', '.join(beyond)}.", "warn"))
    return lines
