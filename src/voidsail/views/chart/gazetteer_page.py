"""A gazetteer laid out as a page."""

from collections.abc import Iterator, Sequence

from voidsail.text.names import capital
from voidsail.views.chart.gazetteer import Entry, Gazetteer
from voidsail.views.page import SECRET, Heading, Page, Span, Table, Text, Words


def gazetteer_page(book: Gazetteer, when: str = "") -> Page:
    page: Page = [Heading(book.name + (f", {when}" if when else "")), Text(book.summary)]
    page += [Text(remark) for remark in book.remarks]
    page += [Text(Span(SECRET.text + line, "secret")) for line in book.private]
    page += entries_page(book.entries)
    return page + [block for inner in book.inner for block in gazetteer_page(inner)]


def entries_page(entries: Sequence[Entry]) -> Page:
    rows = [row for entry in entries for row in _rows(entry, "")]
    return [Text(""), Table((), rows)] if rows else []


def _rows(entry: Entry, indent: str) -> Iterator[list[Words]]:
    lines = [Span(capital(entry.orbit) + ".", "accent")] if entry.orbit else []
    lines += [Span(entry.nature), *map(Span, entry.remarks)]
    lines += [Span("Hidden from the players.", "secret")] if entry.hidden else []
    lines += [Span(SECRET.text + line, "secret") for line in entry.private]
    name = Span(indent + (SECRET.text if entry.hidden else "") + entry.name, "plain" if indent else "strong")
    for line in lines:
        for text in line.text.splitlines():
            yield [name, Span(text, line.tone)]
            name = Span("")
    for moon in entry.moons:
        yield from _rows(moon, "  ")
