"""Where a roster's headings are, and which column holds each field."""

from dataclasses import dataclass
from itertools import islice

from voidsail.errors import Refusal, quoted
from voidsail.exchange.roster.columns import recognise
from voidsail.text.names import slug

Rows = list[list[str]]

HEADER_ROWS = 50
COLUMNS = 200
NO_HEADER = "no column is headed Name; put a row of headings such as Name, Class, HP above the crew"
_PLAIN_HP = ("hp", "hit-points")


@dataclass(order=True, frozen=True)
class Header:
    """A candidate row of headings. The best has the most known columns, then the plainest word for Name."""

    known: int
    plainness: int
    earliness: int

    @property
    def index(self) -> int:
        return -self.earliness


def find_header(rows: Rows) -> Header | None:
    found = []
    for index, row in islice(((index, row) for index, row in enumerate(rows) if any(row)), HEADER_ROWS):
        known = [match for cell in row[:COLUMNS] if (match := recognise(cell))]
        if ranks := [rank for field, rank in known if field == "name"]:
            found.append(Header(len(dict(known)), -min(ranks), -index))
    return max(found, default=None)


def letters(column: int) -> str:
    """A column as a spreadsheet names it, counting from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def columns_of(headings: list[str]) -> dict[str, int]:
    """The column of each field. Of two headings for one field, the one `recognise` ranks first wins."""
    headings = list(headings)
    for at, text in enumerate(headings[1:COLUMNS], 1):
        if slug(text) in ("max", "maximum") and slug(headings[at - 1]) in (*_PLAIN_HP, "current-hp"):
            headings[at] = "Max HP"
    fields: dict[str, int] = {}
    seen: dict[tuple[str, int], int] = {}
    known = [(match, at) for at, text in enumerate(headings) if (match := recognise(text))]
    for match, column in sorted(known):
        field = match[0]
        if match in seen and field != "notes":
            where = f"columns {letters(seen[match])} and {letters(column)}"
            raise Refusal(f"{where} are both headed {quoted(headings[column])}; rename or remove one")
        seen[match] = column
        # Plain `HP` ranks after `Max HP`. If the roster has both, it means the current hit points.
        if field == "max_hp" and field in fields and slug(headings[column]) in _PLAIN_HP:
            field = "current_hp"
        fields.setdefault(field, column)
    return fields
