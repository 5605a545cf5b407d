"""The chances of being conscious and alive, as SVG. The lines differ in dashes as well as in colour."""

from collections.abc import Sequence

from voidsail.odds.exact.curve import Point, Standing
from voidsail.views.odds.curves import Chart, sampled
from voidsail.views.orrery.labels import shortened, text_width
from voidsail.views.orrery.styles import SCREEN, picture, rect, strokes, tag, text

_WIDTH, _LEFT, _RIGHT, _TOP = 720, 70, 684, 92
_MARGIN = 24
_SMALL = 15
_INKS: dict[Standing, tuple[str, str | None]] = {
    "conscious": (SCREEN.ship, None),
    "alive": (SCREEN.sun, "5 6"),
}


def _x(seconds: float, span: int) -> float:
    return _LEFT + (_RIGHT - _LEFT) * seconds / span


def _stairs(steps: Sequence[Point], standing: Standing, span: int, top: int, height: int) -> str:
    """Path data, with no more steps than there are pixels across."""
    shown = [point for point in steps if point.seconds <= span]
    times: Sequence[float] = [point.seconds for point in shown]
    if len(shown) > _RIGHT - _LEFT:
        times = [span * pixel / (_RIGHT - _LEFT) for pixel in range(_RIGHT - _LEFT + 1)]
    path, before = "", ""
    for time, point in zip(times, sampled(shown, times), strict=True):
        y = f"{top + height * (1 - getattr(point, standing)):.1f}"
        if y != before:
            path += f"H{_x(time, span):.1f}V{y}" if before else f"M{_LEFT} {y}"
        before = y
    return f"{path}H{_RIGHT}"


def _line(path: str, standing: Standing) -> str:
    colour, dashes = _INKS[standing]
    return tag(
        "path",
        d=path,
        class_=f"odds-{standing}",
        fill="none",
        stroke=colour,
        stroke_width=2,
        stroke_dasharray=dashes,
    )


def _panel(chart: Chart, name: str, top: int, height: int) -> str:
    bottom, shares = top + height, (0, 50, 100) if name else (0, 25, 50, 75, 100)
    levels = [(bottom - height * share / 100, f"{share}%") for share in shares]
    grid = strokes(
        *(((_LEFT, y), (_RIGHT, y)) for y, _ in levels),
        *(((_x(time, chart.span), top), (_x(time, chart.span), bottom + 5)) for time, _ in chart.ticks),
    )
    drawn = [
        rect(_LEFT, top, _RIGHT - _LEFT, height, fill=SCREEN.sky),
        tag("path", d=grid, stroke=SCREEN.orbit, stroke_width=0.6),
        *(text(words, _LEFT - 8, y + 5, _SMALL, SCREEN.faint, text_anchor="end") for y, words in levels),
        text(name, _LEFT, top - 9, 18, SCREEN.ink, font_style="italic") if name else "",
    ]
    paths = {standing: _stairs(chart.panels[name], standing, chart.span, top, height) for standing in _INKS}
    for standing, path in paths.items():
        drawn.append(tag("path", d=f"{path}V{bottom}H{_LEFT}Z", fill=_INKS[standing][0], opacity=0.11))
    drawn += [_line(path, standing) for standing, path in paths.items()]
    return tag("g", "".join(drawn), class_="odds-panel")


def _key(chart: Chart, y: int) -> str:
    drawn, x = [], float(_LEFT)
    for standing in _INKS:
        words = chart.state + standing
        drawn += [_line(f"M{x:.0f} {y - 5}h27", standing), text(words, x + 35, y, _SMALL, SCREEN.ink)]
        x += 55 + text_width(words, _SMALL)
    return tag("g", "".join(drawn), class_="odds-key")


def chart_svg(chart: Chart, title: str, caption: str) -> str:
    height, gap = (260, 0) if len(chart.panels) == 1 else (90, 40)
    tops = [_TOP + gap // 2 + index * (height + gap) for index in range(len(chart.panels))]
    bottom, room = tops[-1] + height, _WIDTH - 2 * _MARGIN
    whole = bottom + 78
    size = min(24.0, max(17.0, 24 * room / text_width(title, 24) - 0.1))
    parts = [
        tag("rect", width=_WIDTH, height=whole, fill=SCREEN.ground),
        rect(6, 6, _WIDTH - 12, whole - 12, fill="none", stroke=SCREEN.brass, stroke_width=0.7),
        text(shortened(title, size, room), _MARGIN, 42, size, SCREEN.brass, class_="odds-title"),
        text(shortened(caption, _SMALL, room), _MARGIN, 66, _SMALL, SCREEN.faint),
        *(_panel(chart, name, top, height) for name, top in zip(chart.panels, tops, strict=True)),
        *(
            text(words, _x(time, chart.span), bottom + 23, _SMALL, SCREEN.faint, text_anchor="middle")
            for time, words in chart.ticks
        ),
        _key(chart, bottom + 54),
    ]
    said = f"{title}: the chances of being {chart.state}conscious and alive, over time"
    return picture("\n".join(parts), _WIDTH, whole, said, class_="odds-chart")
