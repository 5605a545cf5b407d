"""A voyage's odds, with a picture of when it arrives."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate

from voidsail.rehearsal.odds import Spread, VoyageOdds
from voidsail.text.durations import DAY, HOUR, say_duration
from voidsail.text.message import message
from voidsail.text.money import say_money
from voidsail.text.numbers import percent, plural
from voidsail.views.orrery.styles import SCREEN, picture, rect, tag, text
from voidsail.views.page import Drawing, Heading, Page, Span, Table, Text, Words

_WIDTH, _HEIGHT, _MARGIN, _FLOOR, _TALLEST = 440, 204, 14, 160, 112
_BARS = 10
_LATE, _LOST = "#e8b45a", "#f28b72"
_STEPS = (HOUR, 2 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY, 28 * DAY, 364 * DAY)


def _bars(odds: VoyageOdds) -> list[tuple[int, float]]:
    """The chance of having arrived by each time. The last bar includes every later arrival."""
    if not (odds.arrivals and odds.seconds):
        return []
    (first, _), (last, _) = odds.arrivals[0], odds.arrivals[-1]
    step = next((step for step in _STEPS if step * (_BARS - 3) >= odds.seconds.high - first), _STEPS[-1])
    start, voyages = -(-first // step), Counter[int]()
    for seconds, chance in odds.arrivals:
        voyages[min(-(-seconds // step) - start, _BARS - 1)] += round(chance * odds.runs)
    ends = {at: (start + at) * step for at in range(max(voyages) + 1)} | {_BARS - 1: last}
    so_far = accumulate(voyages[at] for at in range(max(voyages) + 1))
    return [(ends[at], count / odds.runs) for at, count in enumerate(so_far)]


def _picture(odds: VoyageOdds, bars: list[tuple[int, float]]) -> str:
    columns = [
        (
            (f"{seconds // DAY} d", f"{seconds % DAY // HOUR} h" if seconds % DAY else ""),
            chance,
            _LATE if odds.by is not None and seconds > odds.by else SCREEN.ship,
        )
        for seconds, chance in bars
    ] + [(("never", ""), 1 - odds.arrives, _LOST)]
    pitch, most = (_WIDTH - 2 * _MARGIN) / max(5, len(columns)), max(chance for _, chance, _ in columns)
    parts = [tag("rect", width=_WIDTH, height=_HEIGHT, fill=SCREEN.ground)]
    parts.append(text("The chance that it has arrived within", _MARGIN, 20, 15, SCREEN.ink))
    for at, (label, chance, ink) in enumerate(columns):
        left, height = _MARGIN + at * pitch, max(1, _TALLEST * chance / most)
        parts.append(rect(left + 2, _FLOOR - height, pitch - 4, height, fill=ink))
        parts.append(
            text(f"{chance:.0%}", left + pitch / 2, _FLOOR - height - 5, 13, ink, text_anchor="middle")
        )
        parts += [
            text(line, left + pitch / 2, _FLOOR + 18 + 16 * row, 13, SCREEN.ink, text_anchor="middle")
            for row, line in enumerate(label)
        ]
    said = "; ".join(f"{' '.join(label).strip()}, {chance:.0%}" for label, chance, _ in columns)
    return picture("".join(parts), _WIDTH, _HEIGHT, f"Arrives within {said}")


def voyage_page(odds: VoyageOdds, title: str) -> Page:
    timely = f"; {odds.on_time:.1%} within {say_duration(max(0, odds.by))}" if odds.by is not None else ""
    measures: list[tuple[str, Spread | None, Callable[[int], str]]] = [
        ("Time", odds.seconds, say_duration),
        ("Damage", odds.spread["damage"], str),
        ("Deaths", odds.spread["deaths"], str),
        ("Money", odds.spread["money"], lambda copper: say_money(round(copper, -2), signed=True)),
    ]
    rows = [[name, say(span.low), say(span.median), say(span.high)] for name, span, say in measures if span]
    bars = _bars(odds)
    lines: list[Words] = [
        [f"by {say_duration(seconds):<13} {chance:>4.0%} ", Span("█" * round(40 * chance), "accent")]
        for seconds, chance in bars
    ]
    troubles = ", ".join(f"{trouble.text} ({percent(trouble.chance)})" for trouble in odds.troubles[:4])
    return [
        Heading(title),
        Text(
            [
                Span(f"It arrives {odds.arrives:.1%} (give or take {odds.margin:.1%})", "strong"),
                f"{timely}; {odds.as_planned:.1%} with no delay.",
            ]
        ),
        Drawing(lines, lambda: _picture(odds, bars)),
        Table(("", "Low", "Usual", "High"), rows, range(1, 4)),
        Text(
            f"What most often goes wrong: {troubles}."
            if troubles
            else "Nothing worse than a delay befell any of them."
        ),
        Text(
            Span(
                message(
                    "{}[[, --seed {}]]. One in ten is under the low figure, and one over the high. {}",
                    plural(odds.runs, "voyage"),
                    odds.seed,
                    odds.policy,
                ),
                "dim",
            )
        ),
    ]
