"""A crew list in rows and columns, from a CSV file or a worksheet."""

from dataclasses import dataclass
from itertools import islice

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange import cells
from voidsail.exchange.columns import recognise
from voidsail.exchange.contents import Contents, Entry, Notices, some
from voidsail.exchange.roster_row import Row
from voidsail.model.names import clean_text, fold, printable, slug
from voidsail.model.sheets import CreatureSheet
from voidsail.model.traits import Traits

Rows = list[list[str]]

HEADER_ROWS = 50
COLUMNS = 200
NO_HEADER = "no column is headed Name; put a row of headings such as Name, Class, HP above the crew"
_TOTALS = ("total", "totals", "sum", "subtotal", "grand-total", "total-crew", "crew-total", "average")


@dataclass(order=True, frozen=True)
class Header:
    """The more columns it knows, and the plainer its word for the name, the better a header it is."""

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


def read_roster(rows: Rows, header: Header, format: str) -> Contents:
    """Every creature below the header, or a refusal that names the first bad cell."""
    table = _Table(rows[header.index])
    if any(map(any, rows[: header.index])) and not all(
        row[0].startswith(("sep=", "```")) for row in rows[: header.index] if row
    ):
        table.notices.ignored.append(f"what is above the headings in row {header.index + 1}")
    body = [(number, row) for number, row in enumerate(rows, 1) if number > header.index + 1 and any(row)]
    if len(body) > limits.CREATURES + HEADER_ROWS:
        raise Refusal(f"it has too many rows; the limit is {limits.CREATURES:,} creatures")
    sheets = [sheet for number, row in body if (sheet := table.read(number, row))]
    if not sheets:
        raise Refusal("there is nobody below the headings; add a row for each creature")
    table.sum_up(sheets)
    return Contents(format, list(map(_entry, sheets)), table.notices)


def _entry(sheet: CreatureSheet) -> Entry:
    return Entry(sheet.name, lambda _: sheet)


def _fields(headings: list[str]) -> dict[str, int]:
    """The column of each field."""
    fields: dict[str, int] = {}
    seen: dict[tuple[str, int], int] = {}
    for match, column in sorted(
        (match, at) for at, text in enumerate(headings) if (match := recognise(text))
    ):
        field = match[0]
        if match in seen and field != "notes":
            where = f"columns {letters(seen[match])} and {letters(column)}"
            raise Refusal(f"{where} are both headed {quoted(headings[column])}; rename or remove one")
        seen[match] = column
        # Beside `Max HP`, plain `HP` is what is left.
        if field == "max_hp" and field in fields and slug(headings[column]) in ("hp", "hit-points"):
            field = "current_hp"
        fields.setdefault(field, column)
    return fields


class _Table:
    def __init__(self, headings: list[str]) -> None:
        if any(headings[COLUMNS:]):
            raise Refusal(f"it has too many columns; the limit is {COLUMNS}")
        self.given = headings
        self.headings = [
            printable(" ".join(text[: limits.NAME].split())) or letters(at)
            for at, text in enumerate(headings[:COLUMNS])
        ]
        self.fields = _fields(headings)
        self.unknown = [at for at in range(len(self.headings)) if at not in self.fields.values()]
        self.notices = Notices()
        self.rows_by_name: dict[str, int] = {}
        self.noted_columns: set[int] = set()
        self.noted_words: list[str] = []
        self.skipped: list[str] = []
        self.first_level: list[str] = []

    def read(self, number: int, texts: list[str]) -> CreatureSheet | None:
        if (
            texts == self.given
            or all(map(cells.is_blank, texts))
            or (texts[0].startswith("```") and len(texts) == 1)
        ):
            return None
        if any(texts[len(self.headings) :]):
            raise Refusal(
                f"row {number} has more cells than headings; put quotes around a cell that holds a separator"
            )
        texts = [cells.restored(text) for text in texts] + [""] * (len(self.headings) - len(texts))
        row = Row({field: texts[at] for field, at in self.fields.items() if texts[at]})
        if why := self._not_a_creature(row, texts):
            self.skipped.append(f"row {number} ({why})")
            return None
        if "name" not in row.texts:
            raise Refusal(f"{self._place(number, 'name')}: the name is missing; give one or remove the row")
        for field in sorted(row.texts, key=self.fields.__getitem__):
            try:
                row.read(field)
            except Refusal as refusal:
                raise Refusal(f"{self._place(number, field)}: {refusal}") from None
        if row.values.get("count") == 0:
            self.skipped.append(f"row {number} (a count of 0)")
            return None
        try:
            sheet = row.sheet(self._remarks(row, texts))
        except Refusal as refusal:
            raise Refusal(f"row {number}: {refusal}") from None
        self._enrol(number, sheet)
        self.first_level += [sheet.name] * row.level_assumed
        return sheet

    def _place(self, number: int, field: str) -> str:
        return f"row {number}, column {letters(self.fields[field])} ({self.headings[self.fields[field]]})"

    def _not_a_creature(self, row: Row, texts: list[str]) -> str | None:
        filled = [text for text in texts if text]
        words = [text for text in filled if any(map(str.isalpha, text[: limits.NAME]))]
        if len(words) == 1 and slug(words[0][: limits.NAME]) in _TOTALS:
            return "totals"
        if len(filled) == 1 and texts[0].startswith(("# ", "//")):
            return "a comment"
        if "name" not in row.texts and not any(
            char.isdigit() for text in filled for char in text[: limits.NAME]
        ):
            return (
                "no name"
                if len(filled) == 1 or (not self.rows_by_name and "classes" not in row.texts)
                else None
            )
        return None

    def _remarks(self, row: Row, texts: list[str]) -> dict[str, str]:
        extra = [(at, texts[at]) for at in self.unknown if texts[at]]
        self.noted_columns.update(at for at, _ in extra)
        self.noted_words += [quoted(words) for _, words in row.spare]
        remarks: dict[str, list[str]] = {}
        for at, text in extra + [(self.fields[field], words) for field, words in row.spare]:
            remarks.setdefault(self.headings[at], []).append(" ".join(clean_text(text).split()))
        return {heading: ", ".join(parts) for heading, parts in remarks.items()}

    def _enrol(self, number: int, sheet: CreatureSheet) -> None:
        limits.within(
            len(self.rows_by_name) + (sheet.count or 1), 1, limits.CREATURES, "the number of creatures"
        )
        for name in sheet.names:
            first = self.rows_by_name.setdefault(fold(name), number)
            if first != number:
                raise Refusal(
                    f"{self._place(number, 'name')}: {quoted(name)} is in row {first} too; "
                    "rename one, or give one row a Count"
                )

    def sum_up(self, sheets: list[CreatureSheet]) -> None:
        assumed, ignored = self.notices.assumed, self.notices.ignored
        if unstated := [sheet.name for sheet in sheets if "max_hp" not in sheet.traits]:
            assumed.append(f"{Traits().max_hp} hit points for a newcomer with none stated: {some(unstated)}")
        if self.first_level:
            assumed.append(f"level 1 for a class with no level: {some(self.first_level)}")
        if unknown := [
            self.headings[at] for at in self.unknown if self.given[at] or at in self.noted_columns
        ]:
            ignored.append(f"unknown columns, which are kept as notes: {some(unknown, 30)}")
        if self.noted_words:
            ignored.append(
                f"what the rules have no use for, which is kept as notes: {some(self.noted_words)}"
            )
        if self.skipped:
            ignored.append(some(self.skipped))
