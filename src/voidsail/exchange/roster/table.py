"""A crew list in rows and columns, from a CSV file or a worksheet."""

import re

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import Contents, Entry, Notices
from voidsail.exchange.roster import cells
from voidsail.exchange.roster.columns import recognise
from voidsail.exchange.roster.headings import COLUMNS, HEADER_ROWS, Header, Rows, columns_of, letters
from voidsail.exchange.roster.row import Row
from voidsail.model.files.secrecy import SECRET_MARK
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import ABILITIES
from voidsail.text.names import clean_text, fold, printable, short_list, slug

_FAULTS_SHOWN = 5
_HIGHEST_MODIFIER = 5
_TOTALS = ("total", "totals", "sum", "subtotal", "grand-total", "total-crew", "crew-total", "average")
_SECTIONS = ("officers", "crew", "the-crew", "passengers", "party", "the-party", "players", "pcs", "npcs")
_MANY = re.compile(r".* (?:[x×] ?[0-9]+|\([x×]?[0-9]+\))")


def read_roster(rows: Rows, header: Header, format: str) -> Contents:
    """Every creature below the header, or a refusal that names the first few bad cells."""
    table = _Table(rows[header.index])
    above = [row for row in rows[: header.index] if row]
    if any(map(any, above)) and not all(row[0].startswith(("sep=", "```")) for row in above):
        table.notices.ignored.append(f"what is above the headings in row {header.index + 1}")
    body = [(number, row) for number, row in enumerate(rows, 1) if number > header.index + 1 and any(row)]
    if len(body) > limits.CREATURES + HEADER_ROWS:
        raise Refusal(f"it has too many rows; the limit is {limits.CREATURES:,} creatures")
    if header.known == 1 and _is_transposed([row[table.fields["name"] :][:1] for _, row in body[:COLUMNS]]):
        raise Refusal("its headings run down the side; paste it transposed, with a row for each creature")
    sheets = []
    for number, row in body:
        if sheet := table.read(number, row):
            sheets.append(sheet)
        if len(table.faults) > _FAULTS_SHOWN:
            break
    if table.faults:
        raise Refusal(_say_faults(table.faults))
    if not sheets:
        raise Refusal("there is nobody below the headings; add a row for each creature")
    table.sum_up(sheets)
    return Contents(format, list(map(_entry, sheets)), table.notices)


def _is_transposed(names: Rows) -> bool:
    found = {match[0] for name in names if name and (match := recognise(name[0]))}
    return len(found.intersection(("classes", "max_hp", "ac", "level", *ABILITIES.values()))) > 1


def _say_faults(faults: list[str]) -> str:
    first, *causes = faults[:_FAULTS_SHOWN]
    more = ["There are more after these"] if len(faults) > _FAULTS_SHOWN else []
    parts = [first, *(f"Also {cause}" for cause in causes), *more]
    return " ".join(part if part.endswith("?") else f"{part}." for part in parts).removesuffix(".")


def _like_modifiers(sheet: CreatureSheet) -> bool:
    scores = [sheet.traits[ability] for ability in ABILITIES.values() if ability in sheet.traits]
    return len(scores) > 1 and max(scores) <= _HIGHEST_MODIFIER


def _entry(sheet: CreatureSheet) -> Entry:
    return Entry(sheet.name, lambda _: sheet)


def _is_section(text: str) -> bool:
    ruled = text.endswith(":") or (text[0] in "-=*—" and text[-1] == text[0])
    return ruled or slug(text[: limits.NAME]) in _SECTIONS


class _Table:
    def __init__(self, headings: list[str]) -> None:
        if any(headings[COLUMNS:]):
            raise Refusal(f"it has too many columns; the limit is {COLUMNS}")
        self.given = headings
        self.headings = [
            printable(" ".join(text[: limits.NAME].split())) or letters(at)
            for at, text in enumerate(headings[:COLUMNS])
        ]
        self.fields = columns_of(headings)
        self.unknown = [at for at in range(len(self.headings)) if at not in self.fields.values()]
        self.notices = Notices()
        self.faults: list[str] = []
        self.rows_by_name: dict[str, int] = {}
        self.noted_columns: set[int] = set()
        self.noted_words: list[str] = []
        self.skipped: list[str] = []
        self.first_level: list[str] = []

    def read(self, number: int, texts: list[str]) -> CreatureSheet | None:
        """The creature in a row; or None, with any cause added to `faults` or `skipped`."""
        is_fence = texts[0].startswith("```") and len(texts) == 1
        if is_fence or texts == self.given or all(map(cells.is_blank, texts)):
            return None
        if any(texts[len(self.headings) :]):
            self.faults.append(
                f"row {number} has more cells than headings; put quotes around a cell that holds a separator"
            )
            return None
        texts = [cells.unescape_formula(text) for text in texts] + [""] * (len(self.headings) - len(texts))
        row = Row({field: texts[at] for field, at in self.fields.items() if texts[at]})
        if why := self._reason_to_skip(row, texts):
            self.skipped.append(f"row {number} ({why})")
            return None
        before = len(self.faults)
        if "name" not in row.texts:
            self._fault(number, "name", "the name is missing; give one or remove the row")
        for field in sorted(row.texts, key=self.fields.__getitem__):
            try:
                row.read(field)
            except Refusal as refusal:
                self._fault(number, field, str(refusal))
        if len(self.faults) > before:
            return None
        if row.values.get("count") == 0:
            self.skipped.append(f"row {number} (a count of 0)")
            return None
        try:
            sheet = row.sheet(self._kept_as_notes(row, texts))
        except Refusal as refusal:
            self.faults.append(f"row {number}: {refusal}")
            return None
        self._claim_names(number, sheet)
        self.first_level += [sheet.name] if row.level_assumed else []
        return sheet

    def _fault(self, number: int, field: str, cause: str) -> None:
        at = self.fields[field]
        self.faults.append(f"row {number}, column {letters(at)} ({self.headings[at]}): {cause}")

    def _reason_to_skip(self, row: Row, texts: list[str]) -> str | None:
        filled = [text for text in texts if text]
        words = [text for text in filled if any(map(str.isalpha, text[: limits.NAME]))]
        if len(words) == 1 and slug(words[0][: limits.NAME]) in _TOTALS:
            return "totals"
        if len(filled) == 1 and texts[0].startswith(("# ", "//")):
            return "a comment"
        if len(filled) == 1 and len(self.fields) > 1 and _is_section(filled[0]):
            return "a heading"
        if "name" in row.texts or any(char.isdigit() for text in filled for char in text[: limits.NAME]):
            return None
        is_under_headings = not self.rows_by_name and "classes" not in row.texts
        return "no name" if len(filled) == 1 or is_under_headings else None

    def _kept_as_notes(self, row: Row, texts: list[str]) -> dict[str, str]:
        extra = [(at, texts[at]) for at in self.unknown if texts[at]]
        self.noted_columns.update(at for at, _ in extra)
        self.noted_words += [quoted(words) for _, words in row.spare]
        remarks: dict[str, list[str]] = {}
        for at, text in extra + [(self.fields[field], words) for field, words in row.spare]:
            remarks.setdefault(self.headings[at], []).append(" ".join(clean_text(text).split()))
        return {heading: ", ".join(parts) for heading, parts in remarks.items()}

    def _claim_names(self, number: int, sheet: CreatureSheet) -> None:
        count = len(self.rows_by_name) + (sheet.count or 1)
        limits.within(count, 1, limits.CREATURES, "the number of creatures")
        for name in sheet.names:
            first = self.rows_by_name.setdefault(fold(name), number)
            if first != number:
                cause = f"{quoted(name)} is in row {first} too; rename one, or give one row a Count"
                self._fault(number, "name", cause)
                return

    def sum_up(self, sheets: list[CreatureSheet]) -> None:
        assumed, ignored = self.notices.assumed, self.notices.ignored
        if self.first_level:
            assumed.append(f"level 1 for a class with no level: {short_list(self.first_level)}")
        if many := [sheet.name for sheet in sheets if not sheet.count and _MANY.fullmatch(sheet.name)]:
            assumed.append(f"one creature, as only a Count column makes several: {short_list(many)}")
        if feeble := [sheet.name for sheet in sheets if _like_modifiers(sheet)]:
            assumed.append(f"that these have very low scores, not modifiers: {short_list(feeble)}")
        used = (
            at for at in self.unknown if self.given[at] not in ("", SECRET_MARK) or at in self.noted_columns
        )
        if unknown := [self.headings[at] for at in used]:
            ignored.append(f"unknown columns, which are kept as notes: {short_list(unknown, 30)}")
        if self.noted_words:
            ignored.append(
                f"what the rules have no use for, which is kept as notes: {short_list(self.noted_words)}"
            )
        if self.skipped:
            ignored.append(short_list(self.skipped))
