"""What a note holds: stat blocks, or else a roster as a table."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.exchange.contents import BLOCKS, Contents, Entry, Notices, Sheet, number_namesakes
from voidsail.exchange.notes import labels
from voidsail.exchange.notes.blocks import Block, find_blocks
from voidsail.exchange.notes.creature import read_creature
from voidsail.exchange.notes.markdown import Line, Note, Table, table_rows, without_markup
from voidsail.exchange.notes.ship import read_ship
from voidsail.exchange.roster.columns import recognise
from voidsail.exchange.roster.headings import COLUMNS, find_header
from voidsail.exchange.roster.separated import read_csv
from voidsail.exchange.roster.table import read_roster
from voidsail.text.names import short_list

_PLACEHOLDER = re.compile(r"<%.*%>")
_TEMPLATE = "it is a template, whose name is not yet filled in"


def read_note(text: str, title: str, among_others: bool) -> Contents | None:
    """A note's stat blocks or its roster, or None.

    `title` names a block that has no name, and is blank unless the file is Markdown. A note that is imported
    `among_others`, as from a folder, must show more to count as a roster.
    """
    note = Note(text, title)
    blocks, strays = find_blocks(_with_figure_tables(note))
    fenced = [line for line in note.lines if line.yaml is not None]
    whole = fenced or any(block.whole for block in blocks)
    if not whole and re.search(r"(?m)^[\"']?statblock[\"']?: *[\"']?true", note.front_matter):
        whole = fenced = [Line("", 1, yaml=note.front_matter)]
    strictly = bool(whole) or among_others
    tables = [table for table in note.tables if _is_roster(table, strictly)]
    if tables and not whole:
        return _roster(tables, note)
    entries = [(block.number, _text_entry(block, title)) for block in blocks if whole or block.name]
    if fenced:
        entries += _yaml_entries(fenced, note.lines, title)
    if not entries:
        # A table whose row of hyphens is missing or too short is not one in Markdown, but is meant as one.
        return read_csv(text, without_markup) if title and not among_others and "|" in text else None
    notices = Notices()
    if tables:
        notices.ignored.append("a table that may be a roster; import it in a note of its own")
    if strays:
        named = (re.split("[.:]", line.bold or line.text)[0][:40] for line in strays)
        notices.ignored.append(f"attacks that are in no block: {short_list(named)}")
    listed = number_namesakes([entry for _, entry in sorted(entries, key=lambda pair: pair[0])])
    return Contents(BLOCKS, listed, notices, catalogue=len(listed) > 1)


def _with_figure_tables(note: Note) -> list[Line]:
    """The note's lines. A table with `AC` and `HP` over one row gives a line for each of its figures."""
    by_line: dict[int, list[str]] = {}
    for table in note.tables:
        (top, headings), *rows = table.items()
        found = {labels.label(Line(text)) for text in headings} if len(rows) == 1 else set()
        if {"ac", "hp"} <= found and None not in found:
            by_line |= {top: list(map(" ".join, zip(headings, rows[0][1], strict=True))), rows[0][0]: []}
    return [replace(line, text=text) for line in note.lines for text in by_line.get(line.number, [line.text])]


def _headings(table: Table) -> list[str]:
    return next(iter(table.values()))


def _is_roster(table: Table, strictly: bool) -> bool:
    """Whether a table lists creatures. `strictly` tells it from a list of shops or spells."""
    known = {match[0] for text in _headings(table)[:COLUMNS] if (match := recognise(text))}
    return known >= ({"name", "classes", "max_hp"} if strictly else {"name"})


def _roster(tables: list[Table], note: Note) -> Contents | None:
    """The table that looks most like a roster, with any others that have the same headings."""
    best = max(map(_headings, tables), key=lambda top: sum(bool(recognise(text)) for text in top[:COLUMNS]))
    chosen = [table for table in tables if _headings(table) == best]
    struck = [table.pop(at)[0] for table in chosen for at in list(table)[1:] if at in note.struck]
    rows = table_rows(chosen)
    header = find_header(rows)
    assert header
    contents = read_roster(rows, header, "Markdown roster")
    if struck:
        contents.notices.ignored.append(f"rows that are struck out: {short_list(struck)}")
    listing = (table for table in note.tables if _is_roster(table, strictly=False))
    if others := [str(min(table)) for table in listing if _headings(table) != best]:
        contents.notices.ignored.append(f"tables with other headings, by their lines: {short_list(others)}")
    return contents


def _text_entry(block: Block, title: str) -> Entry:
    block.name = block.name or title
    if not block.name:
        return _unreadable(f"the block at line {block.number}", Refusal("it has no name; put one above it"))
    if _PLACEHOLDER.search(block.name):
        return _unreadable(title or f"the block at line {block.number}", Refusal(_TEMPLATE))
    read: Callable[[Block, Notices], Sheet] = read_ship if block.is_ship else read_creature
    return Entry(block.name, partial(read, block))


def _yaml_entries(fenced: list[Line], lines: list[Line], title: str) -> list[tuple[int, Entry]]:
    # PyYAML is slow to load, and most notes have no YAML.
    from voidsail.exchange.notes.fantasy_statblocks import plain, read_statblock, without_links
    from voidsail.exchange.notes.yaml_tree import YamlReader

    headings, heading = {}, title
    for line in lines:
        heading = line.text if line.rank and not labels.is_signpost(line) else heading
        headings[line.number] = heading
    reader, entries = YamlReader(), []
    for fence in fenced:
        name = headings.get(fence.number, title)
        try:
            block = reader.parse(without_links(fence.yaml or ""), fence.number + 1)
            name = plain(block["name"] or block["monster"] or block["creature"]) or name
            entry = Entry(name[: limits.NAME], partial(read_statblock, name, block))
        except Refusal as refusal:
            stated = re.search(r"(?m)^name: *[\"']?([^\"'\n]+)", fence.yaml or "")
            entry = _unreadable((without_markup(stated[1]) if stated else name)[: limits.NAME], refusal)
        if re.search(r"(?m)^name:.{0,9}(?:<%|\{\{)", fence.yaml or "") or _PLACEHOLDER.search(entry.name):
            entry = _unreadable(title, Refusal(_TEMPLATE))
        entry.name = entry.name or f"the block at line {fence.number}"
        entries.append((fence.number, entry))
    return entries


def _unreadable(name: str, refusal: Refusal) -> Entry:
    def refuse(_: Notices) -> Sheet:
        raise refusal

    return Entry(name, refuse)
