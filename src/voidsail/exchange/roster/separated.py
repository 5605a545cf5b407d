"""The roster as CSV, in and out."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from voidsail.errors import Refusal
from voidsail.exchange.contents import CELLS, ROWS, Contents
from voidsail.exchange.roster.cells import escape_formula
from voidsail.exchange.roster.columns import HEADINGS, first_heading
from voidsail.exchange.roster.headings import HEADER_ROWS, Header, Rows, find_header
from voidsail.exchange.roster.table import read_roster
from voidsail.model.attacks import write_attacks, write_breath
from voidsail.model.creature import Creature
from voidsail.model.files.secrecy import SECRET_MARK
from voidsail.model.state import State
from voidsail.model.traits import write_classes
from voidsail.text.money import say_money

_SEPARATORS = ",;\t|"
_HEAD = 100_000


def read_csv(text: str, tidy: Callable[[str], str] = str) -> Contents | None:
    """A roster from CSV, or None if no row has a heading for names. `tidy` is applied to every cell."""
    # Spreadsheets save formatted but empty rows as bare separators, sometimes a million of them.
    end = len(text.rstrip(_SEPARATORS + " \r\n"))
    text = text[:end] + re.split(r"[\r\n]", text[end : end + _HEAD], maxsplit=1)[0]
    stated = re.match(r'"?sep=([^\w"\r\n])', text, re.IGNORECASE)
    marks = stated[1] if stated else _SEPARATORS
    headers = {mark: header for mark in marks if (header := _header_with(text, mark))}
    if not headers:
        return None
    separator = max(headers, key=headers.__getitem__)
    if text.count(separator) > CELLS:
        raise Refusal(f"it has too many cells; the limit is {CELLS:,}")
    rows: Rows = []
    try:
        # `extend` keeps the rows that came before a fault, and so the refusal can give its number.
        rows.extend(islice(_rows(text, separator, strict=True), ROWS + 1))
    except csv.Error:
        raise Refusal(
            f"row {len(rows) + 1} has a quotation mark that is unclosed or out of place, or a huge cell; "
            'write a cell with quotes in it like """Lucky"" Pete"'
        ) from None
    if len(rows) > ROWS:
        raise Refusal(f"it has too many rows; the limit is {ROWS:,}")
    return read_roster([list(map(tidy, row)) for row in rows], headers[separator], "CSV roster")


def opens_as_csv(text: str) -> bool:
    """Whether a text opens with a roster's headings, so that no cell of it is taken for a stat block."""
    headers = (_header_with(text[:5_000], mark) for mark in ",;\t")
    return any(header and header.known > 1 and header.index < 3 for header in headers)


def _rows(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines = (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)
    return (list(map(str.strip, row)) for row in reader)


def _header_with(text: str, separator: str) -> Header | None:
    rows: Rows = []
    with suppress(csv.Error):
        # `extend` keeps the rows that came before a fault, and the headings may be among them.
        rows.extend(islice(_rows(text[:_HEAD], separator, strict=False), 4 * HEADER_ROWS))
    return find_header(rows)


def write_roster(state: State) -> bytes:
    """Every creature, as CSV. The byte order mark tells Excel that the file is UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out)
    # The mark heads an empty column, since programs expect the headings in the first row.
    writer.writerow([*map(first_heading, HEADINGS), SECRET_MARK])
    writer.writerows([*_row(creature, state), ""] for creature in state.creatures.values())
    return out.getvalue().encode("utf-8-sig")


def _row(creature: Creature, state: State) -> list[str]:
    vitals = creature.vitals
    values = {
        "classes": write_classes(creature.traits.classes),
        "ship": None if creature.ship is None else state.ships[creature.ship].name,
        "attacks": write_attacks(creature.traits.attacks),
        "breath_weapon": write_breath(creature.traits.breath_weapon),
        "current_hp": vitals.hp,
        "exhaustion": vitals.exhaustion,
        "dead": vitals.dead,
        "offstage": creature.where == "space",
        "role": creature.role,
        "wage": None if creature.wage is None else say_money(creature.wage),
    }
    values |= {key: getattr(creature, key) for key in ("name", "station", "pc", "hidden", "cabin", "notes")}
    return [_cell(values[key] if key in values else getattr(creature.traits, key)) for key in HEADINGS]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value)
    return escape_formula(", ".join(value) if isinstance(value, tuple) else str(value or ""))
