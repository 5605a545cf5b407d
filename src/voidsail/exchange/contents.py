"""What a reader finds in a file, and the limits on how much it will look at."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.model.files.sheets import CreatureSheet, ShipSheet
from voidsail.text.names import fold, printable

BLOCKS = "stat block"
ROWS = 50_000
CELLS = 1_000_000
UNPACKED_BYTES = 30_000_000
DEPTH = 100
JSON_GROUPS = 400_000
JSON_LIST = 10_000
JSON_VALUES = 1_000_000
NOTE_LINES = 100_000
NOTE_MARKS = 500_000
UNPICKED = 50
WEAPONS = 100
READABLE = (
    "give a roster (CSV or a spreadsheet), stat blocks as text or Markdown, or JSON from Foundry, "
    "D&D Beyond, 5etools or the SRD API"
)

Sheet = CreatureSheet | ShipSheet


@dataclass
class Notices:
    """What was assumed and what was ignored, each as a phrase."""

    assumed: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


@dataclass
class Entry:
    """A creature or ship in a file, read only if wanted, so that one odd monster cannot spoil a bestiary."""

    name: str
    read: Callable[[Notices], Sheet]

    def __post_init__(self) -> None:
        self.name = printable(" ".join(self.name.split()))


@dataclass
class Contents:
    """A file's entries. A `catalogue`, such as a bestiary, is a list that users pick from by name.

    `answered` holds the picks that named a worksheet, not an entry. Entries `gathered` from several notes are
    all taken, unless some of them are picked.
    """

    format: str
    entries: list[Entry]
    notices: Notices = field(default_factory=Notices)
    catalogue: bool = False
    answered: tuple[str, ...] = ()
    gathered: bool = False


def checked_note(text: str) -> str:
    """A note with plain line breaks and spaces. One that is too large is refused before any parser loads."""
    for line_break in ("\r\n", *"\r\f\v\x85\u2028\u2029"):
        text = text.replace(line_break, "\n")
    if text.count("\n") > NOTE_LINES:
        raise Refusal(f"it has too many lines; the limit is {NOTE_LINES:,}")
    if sum(map(text.count, "*_[]<>`|{}~&\\")) > NOTE_MARKS:
        raise Refusal(f"it has too much markup; the limit is {NOTE_MARKS:,} marks such as * and [")
    # Text that is copied from a web page has no-break spaces, which neither Markdown nor YAML counts.
    return text.replace("\xa0", " ")


def number_namesakes(entries: list[Entry]) -> list[Entry]:
    """The entries, with `Guard (2)` for a second `Guard`, who would otherwise overwrite the first."""

    def renamed(entry: Entry, name: str, notices: Notices) -> Sheet:
        return replace(entry.read(notices), name=name)

    seen, found = Counter[str](), []
    taken = {fold(entry.name) for entry in entries}
    for entry in entries:
        name, key = entry.name, fold(entry.name)
        seen[key] += 1
        while seen[key] > 1 and fold(name := f"{entry.name[: limits.NAME - 9]} ({seen[key]})") in taken:
            seen[key] += 1
        found.append(entry if name == entry.name else Entry(name, partial(renamed, entry, name)))
    return found
