"""Recognise each file's format, and take from it what was asked for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.exchange.contents import (
    BLOCKS,
    READABLE,
    UNPICKED,
    Contents,
    Entry,
    Notices,
    Sheet,
    checked_note,
    number_namesakes,
)
from voidsail.exchange.roster.headings import NO_HEADER
from voidsail.exchange.roster.separated import opens_as_csv, read_csv
from voidsail.model.files.file import MARKDOWN, NOTES, File, FileRefusal
from voidsail.model.files.sheets import CreatureSheet, Sheets, ShipSheet
from voidsail.rulesets.tables import prefix_refusals
from voidsail.text.message import message
from voidsail.text.names import find_all, printable, short_list
from voidsail.text.numbers import plural

if TYPE_CHECKING:
    from voidsail.exchange.fivetools.bestiary import Library

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_OTHERS = {
    b"%PDF": "a PDF, from which a stat block can be copied as text",
    b"SQLite format": "a campaign, or another database",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"RIFF": "a picture or a sound",
    b"{\\rtf": "a word processor's document",
    b"\x1f\x8b": "compressed",
}
_JSON = re.compile(
    r"\s*+(?:(?:```(?!statblock)|//).*\s*+){0,20}+(?=\{(?!\{)|\[(?!\[[^\[\]{\",\n]++\]\])\s*+[\[\]{\"0-9])"
)
_TOML_ADVICE = message("a system goes to `system add`, and house rules to `rules set --house`")
_BLOCK_WORDS = ("armor", "armour", "ac", "hit points", "hitpoints", "hp", "str", "statblock")


class _NothingToRead(Refusal):
    """A text holds nothing that can be imported."""


def read_sheets(file: File, pick: Sequence[str] = ()) -> Sheets:
    """The creatures and ships in a file of any known format: all of them, or those named in `pick`."""
    return read_all([file], pick)[0]


def read_all(files: Sequence[File], pick: Sequence[str] = (), encoding: str | None = None) -> list[Sheets]:
    """`read_sheets` for several files. A pick may be in any of them, and a file of one thing needs none."""
    library: Library = {}  # 5etools entries, which a copy in another file may need
    several = len(files) > 1
    sources: list[tuple[File, Contents]] = []
    notes = _Notes()
    for file in files:
        is_note = several and file.name.lower().endswith(NOTES)
        with _blaming_file(file), notes.passing_over(file) if is_note else nullcontext():
            contents = _open(file, pick, library, encoding, several)
            (notes.read if is_note and contents.format == BLOCKS else sources).append((file, contents))
    sources += notes.as_one(alone=not sources)
    opened = [contents for _, contents in sources]
    names = [name for name in pick if not any(name in contents.answered for contents in opened)]
    everything = [entry for contents in opened for entry in contents.entries]
    picked = {id(entry) for entry in find_all(names, everything, "creature or ship")}
    lenient = not names or any(name.endswith("*") for name in names)
    read = []
    for file, contents in sources:
        with _blaming_file(file):
            wanted = _wanted(contents, picked)
            read.append(_read_entries(file, contents, wanted, lenient and contents.catalogue))
    return read


class _Notes:
    """Notes that are given together, as a folder's are. One that cannot be read does not stop the rest."""

    def __init__(self) -> None:
        self.read: list[tuple[File, Contents]] = []
        self.blank: list[str] = []
        self.faults: list[str] = []

    @contextmanager
    def passing_over(self, file: File) -> Iterator[None]:
        try:
            yield
        except _NothingToRead:
            self.blank.append(file.name)
        except Refusal as refusal:
            # A file that ends in .txt may be a roster, which is imported whole or not at all.
            if not file.name.lower().endswith(MARKDOWN):
                raise
            self.faults.append(message("{}: {}", file.name, refusal))

    def as_one(self, alone: bool) -> list[tuple[File, Contents]]:
        """The notes as one source. If they are `alone`, with no other file, one must have a stat block."""
        count = len(self.read) + len(self.blank) + len(self.faults)
        if count == len(self.read) < 2:
            return self.read
        if alone and not self.read:
            faults = self.faults or [f"none of these {count:,} notes has a stat block"]
            raise Refusal(printable(faults[0]))
        notices = Notices(
            _by_whom((file.name, contents.notices.assumed) for file, contents in self.read),
            _by_whom((file.name, contents.notices.ignored) for file, contents in self.read),
        )
        if self.blank:
            notices.ignored.append(
                f"{plural(len(self.blank), 'note')} with no stat block: {short_list(self.blank)}"
            )
        notices.ignored += self.faults
        entries = number_namesakes([entry for _, contents in self.read for entry in contents.entries])
        return [(File(plural(count, "note"), b""), Contents(BLOCKS, entries, notices, True, gathered=True))]


@contextmanager
def _blaming_file(file: File) -> Iterator[None]:
    try:
        yield
    except FileRefusal:
        raise
    except Refusal as refusal:
        raise FileRefusal(message("{}: {}", printable(file.name), refusal)) from None


def _open(
    file: File, pick: Sequence[str], library: "Library", encoding: str | None, several: bool
) -> Contents:
    if len(file.data) > limits.FILE_BYTES:
        raise Refusal(f"it is too large; the limit is {limits.FILE_BYTES // 1_000_000} MB")
    if file.name.lower().endswith(".toml"):
        raise Refusal(message("it is TOML; {}", _TOML_ADVICE))
    if file.name.startswith(("~$", ".~lock.")):
        raise Refusal("it is the lock that a spreadsheet keeps beside an open file; choose the file itself")
    if file.data.startswith(_WORKBOOKS):
        from voidsail.exchange.roster.workbook import read_workbook

        return read_workbook(file.data, pick)
    if seems := next((what for start, what in _OTHERS.items() if file.data.startswith(start)), None):
        raise Refusal(f"it seems to be {seems}; {READABLE}")
    text, found = file.decoded(encoding=encoding) if file.data else ("", "ascii")
    contents = _open_text(text.lstrip("\ufeff"), file.name, library, several)
    if not (encoding or found.lower().startswith(("utf", "ascii"))):
        contents.notices.assumed.append(
            f"that it is {found} text, not Unicode; if names look wrong, state its encoding"
        )
    return contents


def _open_text(text: str, name: str, library: "Library", several: bool) -> Contents:
    if not text or text.isspace():
        raise _NothingToRead("it is empty; save or export it again")
    if start := _JSON.match(text):
        from voidsail.exchange.documents import read_document

        # Blank lines stand in for a code fence, so that an error's line number holds.
        body = text[start.end() :].rstrip().removesuffix("```")
        return read_document("\n" * start[0].count("\n") + body, library)
    is_markdown, contents = name.lower().endswith(MARKDOWN), None
    if "\0" not in text[:4]:  # or else it is binary
        if _may_be_note(text) and not opens_as_csv(text):
            note = checked_note(text)
            from voidsail.exchange.notes.note import read_note

            title = name.rpartition(".")[0][: limits.NAME] if is_markdown else ""
            contents = read_note(note, title, several and name.lower().endswith(NOTES))
        if not (contents or (is_markdown and several) or text.lstrip().startswith("<")):
            contents = read_csv(text)
    if contents:
        return contents
    if is_markdown:
        raise _NothingToRead(
            "it has no stat block, with armour class and hit points, and no table with a column headed Name"
        )
    raise _NothingToRead(_what_it_seems(text[:2_000].strip()))


def _may_be_note(text: str) -> bool:
    """Whether a text could hold a stat block or a table. If not, the Markdown parser need not be loaded."""
    lower = text.lower()
    # A pattern that opens with plain letters is found many times faster than one that opens with \b.
    return "|" in text or any(re.search(rf"{word}(?<!\w{word})(?![a-z])", lower) for word in _BLOCK_WORDS)


def _what_it_seems(start: str) -> str:
    rows = start.splitlines()[:5]
    if re.search(r"(?im)^\W*(armou?r class|hit points|challenge)\b", start):
        return "it seems to be part of a stat block; copy it from its name and the line that gives its size"
    if re.search(r"(?m)^\[+[\w.]+\]|^\w+ = ", start):
        return message("it seems to be TOML; {}", _TOML_ADVICE)
    if re.search(r"(?m)^name: ", start) and re.search(r"(?m)^(?:hp|ac|stats): ", start):
        return (
            "it seems to be YAML, which is read only inside a statblock fence, as Fantasy Statblocks has it"
        )
    if start.startswith("<"):
        return f"it seems to be a web page or XML; {READABLE}"
    is_separated = any(all(mark in row for row in rows[-2:]) for mark in ",;\t|")
    if rows[1:] and is_separated and not rows[-1].endswith("."):
        return f"it seems to be a table, but {NO_HEADER}"
    seems = "plain text" if "".join(start.split()).isprintable() else "no text at all"
    return f"it seems to be {seems}; {READABLE}"


def _wanted(contents: Contents, picked: set[int]) -> list[Entry]:
    """The entries to read. `picked` has the `id()` of each entry that the user named, in any file."""
    entries = contents.entries
    chosen = [entry for entry in entries if id(entry) in picked]
    if contents.gathered:
        return chosen or entries
    if picked and (len(entries) > 1 or contents.catalogue):
        return chosen
    if contents.catalogue and len(entries) > UNPICKED:
        raise Refusal(
            message(
                'it holds {} entries ({}); choose with --pick NAME, or take all with --pick "*"',
                f"{len(entries):,}",
                short_list((entry.name for entry in entries), 3),
            )
        )
    return entries


def _read_entries(file: File, contents: Contents, wanted: list[Entry], lenient: bool) -> Sheets:
    """Read the wanted entries. If `lenient`, one that is refused is only noted, unless all are."""
    limits.within(len(wanted), 0, limits.CREATURES, "the number of entries")
    sheets: list[Sheet] = []
    noticed: list[tuple[str, Notices]] = []
    faults = []
    for entry in wanted:
        notices = Notices()
        try:
            with prefix_refusals(entry.name):
                sheets.append(entry.read(notices))
            noticed.append((entry.name, notices))
        except Refusal as refusal:
            if not lenient:
                raise
            faults.append(refusal.message)
    if faults and not sheets:
        raise Refusal(faults[0])
    assumed = contents.notices.assumed + _by_whom((name, notices.assumed) for name, notices in noticed)
    ignored = contents.notices.ignored + _by_whom((name, notices.ignored) for name, notices in noticed)
    if left := len(contents.entries) - len(wanted):
        ignored.append(f"{left:,} that {'was' if left == 1 else 'were'} not picked")
    return Sheets(
        printable(file.name),
        contents.format,
        tuple(sheet for sheet in sheets if isinstance(sheet, CreatureSheet)),
        tuple(sheet for sheet in sheets if isinstance(sheet, ShipSheet)),
        tuple(map(printable, assumed)),
        tuple(map(printable, ignored + faults)),
    )


def _by_whom(noticed: Iterable[tuple[str, list[str]]]) -> list[str]:
    """The notices in sentences, with all that apply to the same entries joined into one."""
    notices: dict[str, list[str]] = {}
    for name, phrases in noticed:
        for phrase in dict.fromkeys(phrases):
            notices.setdefault(phrase, []).append(name)
    together: dict[str, list[str]] = {}
    for phrase, names in notices.items():
        together.setdefault(short_list(names), []).append(phrase)
    return [f"{short_list(phrases, joint='; ')} (for {names})" for names, phrases in together.items()]
