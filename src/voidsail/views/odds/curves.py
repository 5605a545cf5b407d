"""The chances of being conscious and alive over time, drawn in plain characters."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from voidsail.odds.exact.curve import Point
from voidsail.text.durations import DAY, HOUR, MINUTE, write_duration
from voidsail.views.page import Span, Tone, Words

_COLUMNS = 60
_MOST_TICKS = 6
_TICKS = (
    *(1, 2, 6, 12, 30),
    *(count * MINUTE for count in (1, 2, 5, 10, 15, 30)),
    *(count * HOUR for count in (1, 2, 4, 6, 12)),
    *(count * DAY for count in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)),
)
_VISIBLE = 0.002
_CONSCIOUS, _ALIVE = "#", ":"
_TONES: dict[str, Tone] = {_CONSCIOUS: "good", _ALIVE: "warn"}


class Chart(Struct, frozen=True):
    """Named panels over one span of time. Each point holds until the next. `state` prefixes the key."""

    panels: dict[str, list[Point]]
    span: int
    state: str = ""  # such as "back and ", before "conscious"

    @property
    def ticks(self) -> list[tuple[int, str]]:
        step = _tick_step(self.span)
        return [(time, write_duration(time) if time else "0") for time in range(0, self.span + 1, step)]


def _tick_step(span: int) -> int:
    return next((step for step in _TICKS if span <= step * _MOST_TICKS), span)


def span_for(panels: Iterable[Sequence[Point]], seconds: int) -> int:
    """How much time to draw: all `seconds`, unless the curves are flat for over half of them."""
    last = 0
    for steps in panels:
        end = steps[-1]
        for point, following in pairwise(steps):
            if max(abs(point.conscious - end.conscious), abs(point.alive - end.alive)) > _VISIBLE:
                last = max(last, following.seconds)
    step = _tick_step(last)
    return (last // step + 1) * step if 0 < 2 * last < seconds else seconds


def sampled(steps: Sequence[Point], times: Iterable[float]) -> list[Point]:
    starts = [point.seconds for point in steps]
    return [steps[bisect_right(starts, time) - 1] for time in times]


def _painted(marks: str) -> list[Span]:
    return [Span("".join(run), _TONES.get(mark, "plain")) for mark, run in groupby(marks.rstrip())]


def _panel(steps: Sequence[Point], span: int, rows: int) -> Iterable[list[Span]]:
    """The rows of one chart, from the top. A column is filled as high as its chance."""
    points = sampled(steps, (span * column / _COLUMNS for column in range(_COLUMNS + 1)))
    for row in reversed(range(rows)):
        level = (row + 0.5) / rows
        marks = (
            _CONSCIOUS if point.conscious >= level else _ALIVE if point.alive >= level else " "
            for point in points
        )
        label = {rows - 1: "100%", rows // 2 - 1: "50%"}.get(row, "")
        yield [Span(f"{label:>4} |", "dim"), *_painted("".join(marks))]


def chart_lines(chart: Chart) -> list[Words]:
    """In ASCII, which every console can show."""
    margin = max(map(len, chart.panels))
    lines: list[Words] = []
    axis, labels = ["-"] * (_COLUMNS + 1), ""
    for time, label in chart.ticks:
        column = -(-time * _COLUMNS // chart.span)
        axis[column] = "+"
        labels = labels.ljust(column) + label
    for name, steps in chart.panels.items():
        for row, marks in enumerate(_panel(steps, chart.span, 10 if len(chart.panels) == 1 else 4)):
            lines.append([Span(("" if row else name).ljust(margin + bool(margin)), "strong"), *marks])
        lines.append(Span(" " * (margin + bool(margin)) + "  0%  " + "".join(axis), "dim"))
    indent = " " * (margin + bool(margin) + 6)
    key: list[str | Span] = [
        *_painted(_CONSCIOUS),
        f" {chart.state}conscious   ",
        *_painted(_ALIVE),
        f" {chart.state}unconscious",
    ]
    return [*lines, Span(indent + labels, "dim"), [indent, *key]]
