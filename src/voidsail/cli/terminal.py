"""A page in colour, wrapped to the terminal. Loading rich for this would add a third to a short command."""

import os
import sys
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, zip_longest
from unicodedata import category, east_asian_width

from voidsail.views.page import Drawing, Heading, Page, Span, Table, Words, spans

# Each tone's ANSI code.
_STYLES = {
    "strong": "1",
    "dim": "2",
    "good": "32",
    "warn": "33",
    "bad": "1;31",
    "accent": "36",
    "secret": "35",
}
_GAP = "  "
_USUAL_COLUMNS = 80

Line = list[Span]


def _cells(text: str) -> int:
    """How wide a text is on the screen, where an accent takes no cell and a Chinese letter takes two."""
    if text.isascii():
        return len(text)
    seen = (letter for letter in text if category(letter) not in ("Mn", "Me", "Cf"))  # marks, invisible signs
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in seen)


def _width(line: Line) -> int:
    return sum(_cells(span.text) for span in line)


def _breaks(text: str, width: int) -> Iterator[tuple[int, int]]:
    """Where each line starts and stops. A word is broken only if it is too long for a line of its own."""
    start = 0
    for paragraph in text.split("\n"):
        end = start + len(paragraph)
        # Measuring only a few widths ahead keeps a long paragraph quick, and leaves room for accents.
        while _cells(ahead := text[start : min(end, start + 4 * width)]) > width:
            stop = start + max(1, bisect_right(list(accumulate(map(_cells, ahead))), width))
            words = text[start : stop + 1].rpartition(" ")[0].rstrip()
            stop = start + len(words) if words else stop
            yield start, stop
            start = end - len(text[stop:end].lstrip(" "))
        if start < end or not paragraph:
            yield start, end
        start = end + 1


def _wrapped(words: Words, width: int) -> list[Line]:
    """The words in lines of at most this width. A span that a break cuts keeps its tone on both lines."""
    parts = [Span(span.text.expandtabs(), span.tone) for span in spans(words)]
    placed = list(zip(accumulate((len(span.text) for span in parts), initial=0), parts, strict=False))
    return [
        [Span(span.text[max(0, start - at) : stop - at], span.tone) for at, span in placed if at < stop]
        for start, stop in _breaks("".join(span.text for span in parts), width)
    ]


def _table(table: Table, width: int) -> Iterator[Line]:
    """A table's lines. Its columns are wrapped at the greatest width, `most`, that lets them all fit."""
    rows = [[Span(name, "dim") for name in table.columns], *table.rows] if table.columns else table.rows
    columns = zip(*rows, strict=True)
    needs = [max(_width(line) for cell in column for line in _wrapped(cell, width)) for column in columns]
    room = width - len(_GAP) * (len(needs) - 1)
    limits = range(1, width + 1)
    most = max(1, bisect_right(limits, room, key=lambda limit: sum(min(need, limit) for need in needs)))
    for row in rows:
        for cells in zip_longest(*(_wrapped(cell, most) for cell in row), fillvalue=Line()):
            line = Line()
            for index, cell in enumerate(cells):
                padding = Span(" " * (min(needs[index], most) - _width(cell)))
                line += [padding, *cell] if index in table.right else [*cell, padding]
                line.append(Span(_GAP))
            yield line


def _painted(line: Line, *, bold: bool) -> str:
    """A line with its tones, unless the environment asks for no colour."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return "".join(span.text for span in line).rstrip()
    painted = []
    for span in line:
        codes = [_STYLES[tone] for tone in ("strong" if bold else "plain", span.tone) if tone != "plain"]
        painted.append(f"\x1b[{';'.join(codes)}m{span.text}\x1b[0m" if codes and span.text else span.text)
    return "".join(painted).rstrip()


def _columns() -> int:
    """The terminal's width, as `shutil` would give it, which is slow to load."""
    try:
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size().columns)
    except (ValueError, OSError):
        columns = 0
    return columns if columns > 0 else _USUAL_COLUMNS


def paint(page: Page) -> None:
    if sys.platform == "win32":
        from ctypes import windll

        # A Windows console reads ANSI codes only if its standard output (-11) is put in mode 7.
        windll.kernel32.SetConsoleMode(windll.kernel32.GetStdHandle(-11), 7)
    width, painted = _columns(), list[str]()
    for block in page:
        if isinstance(block, Table):
            lines = list(_table(block, width))
        elif isinstance(block, Drawing):
            lines = list(map(spans, block.lines))
        else:
            lines = _wrapped(block.words, width)
        is_heading = isinstance(block, Heading)
        painted += [""] if painted and is_heading else []
        painted += [_painted(line, bold=is_heading) for line in lines]
    print("\n".join(painted))
