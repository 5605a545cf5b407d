"""An answer laid out for people, in blocks that a terminal and a web page can both show."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from voidsail.text.names import printable

Tone = Literal["plain", "strong", "dim", "good", "warn", "bad", "accent", "secret"]


class Span(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


SECRET = Span("[secret] ", "secret")

# Words are always plain text, and never read as markup.
Words = str | Span | Sequence[str | Span]


class Heading(Struct, frozen=True):
    words: Words


class Text(Struct, frozen=True):
    words: Words


class Table(Struct, frozen=True):
    """With no `columns` it has no header. `right` lists the columns that hold numbers."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Words]]
    right: Sequence[int] = ()


class Drawing(Struct, frozen=True):
    """Lines of fixed width, never wrapped. A web page draws `svg` instead, if there is one."""

    lines: Sequence[Words]
    svg: Callable[[], str] | None = None


Block = Heading | Text | Table | Drawing
Page = list[Block]


def marked(secret: bool, *words: str | Span) -> list[str | Span]:
    """The words, led by the secret mark if they are a secret."""
    return [SECRET, *words] if secret else list(words)


def _parts(words: Words) -> Sequence[str | Span]:
    return [words] if isinstance(words, (str, Span)) else words


def spans(words: Words) -> list[Span]:
    return [
        Span(printable(part)) if isinstance(part, str) else Span(printable(part.text), part.tone)
        for part in _parts(words)
    ]


def _text(words: Words) -> str:
    return printable(_joined(words))


def _joined(words: Words) -> str:
    return "".join([part if isinstance(part, str) else part.text for part in _parts(words)])


def _cell(words: Words) -> str:
    text = _joined(words)
    return text if text.isprintable() else " ".join(printable(text).splitlines())


def _table(table: Table) -> list[str]:
    rows = [list(map(_cell, row)) for row in table.rows]
    rows = [list(table.columns), *rows] if table.columns else rows
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "  ".join(
        f"{{:{'>' if index in table.right else '<'}{width or ''}}}" for index, width in enumerate(widths)
    )
    return [layout.format(*row).rstrip() for row in rows]


def plain(page: Page) -> str:
    """The page as plain text, for a pipe or `print`."""
    lines: list[str] = []
    for block in page:
        if isinstance(block, Table):
            lines += _table(block)
        elif isinstance(block, Drawing):
            lines += map(_text, block.lines)
        else:
            lines += [""] if lines and isinstance(block, Heading) else []
            lines.append(_text(block.words))
    return "\n".join(lines)
