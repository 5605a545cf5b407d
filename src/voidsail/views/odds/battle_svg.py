"""A battle's odds as one bar: wins, draws and losses."""

from voidsail.views.orrery.styles import SCREEN, picture, rect, tag, text

_WIDTH, _HEIGHT, _MARGIN = 520, 132, 16
_LOSS = "#f28b72"


def outcomes(win: float, draw: float, lose: float) -> str:
    parts = [tag("rect", width=_WIDTH, height=_HEIGHT, fill=SCREEN.ground)]
    left, span = float(_MARGIN), _WIDTH - 2 * _MARGIN
    shares = (
        ("wins", win, SCREEN.ship, _MARGIN, "start"),
        ("draws", draw, SCREEN.faint, _WIDTH / 2, "middle"),
        ("loses", lose, _LOSS, _WIDTH - _MARGIN, "end"),
    )
    for word, share, ink, x, anchor in shares:
        parts.append(rect(left, 78, span * share, 36, fill=ink))
        parts.append(text(word, x, 28, 17, SCREEN.ink, text_anchor=anchor))
        parts.append(text(f"{share:.1%}", x, 62, 32, ink, text_anchor=anchor))
        left += span * share
    parts.append(tag("path", d=f"M{_WIDTH // 2} 72v48", stroke=SCREEN.brass, stroke_width=2))
    label = ", ".join(f"{word} {share:.1%}" for word, share, *_ in shares)
    return picture("".join(parts), _WIDTH, _HEIGHT, label)
