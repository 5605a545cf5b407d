"""Recognise each file's format, and take from it what was asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.exchange.contents import UNPICKED, Contents, Entry, Notices, Sheet, some
from voidsail.exchange.roster_csv import read_csv
from voidsail.model.file import File
from voidsail.model.names import find_all, printable
from voidsail.model.sheets import CreatureSheet, Sheets, ShipSheet


def read_sheets(file: File, pick: Sequence[str] = ()) -> Sheets:
    """The creatures and ships in a file of any known format: all of them, or those named in `pick`."""
    return read_all([file], pick)[0]


def read_all(files: Sequence[File], pick: Sequence[str] = ()) -> list[Sheets]:
    """As `read_sheets`. A pick may be in any of the files, and a file of one thing needs none."""
    opened = []
    for file in files:
        with _naming(file):
            opened.append(_open(file, pick))
    names = [name for name in pick if not any(name in contents.answered for contents in opened)]
    everything = [entry for contents in opened for entry in contents.entries]
    picked = {id(entry) for entry in find_all(names, everything, "creature or ship")}
    lenient = not names or any(name.endswith("*") for name in names)
    read = []
    for file, contents in zip(files, opened, strict=True):
        with _naming(file):
            read.append(_take(file, contents, _wanted(contents, picked), lenient and contents.catalogue))
    return read


@contextmanager
def _naming(file: File) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        message = str(refusal) if str(refusal).startswith(f"{file.name} is ") else f"{file.name}: {refusal}"
        raise Refusal(" ".join(printable(message).split("\n"))) from None


def _open(file: File, pick: Sequence[str]) -> Contents:
    if len(file.data) > limits.FILE_BYTES:
        raise Refusal(f"it is too large; the limit is {limits.FILE_BYTES // 1_000_000} MB")
    text = file.text().lstrip("\ufeff") if file.data else ""
    if not text or text.isspace():
        raise Refusal("it is empty; save or export it again")
    return read_csv(text)


def _wanted(contents: Contents, picked: set[int]) -> list[Entry]:
    entries = contents.entries
    if picked and (len(entries) > 1 or contents.catalogue):
        return [entry for entry in entries if id(entry) in picked]
    if contents.catalogue and len(entries) > UNPICKED:
        raise Refusal(
            f"it holds {len(entries):,} entries ({some((entry.name for entry in entries), 3)}); "
            'choose with --pick NAME, or take all with --pick "*"'
        )
    return entries


def _take(file: File, contents: Contents, wanted: list[Entry], lenient: bool) -> Sheets:
    limits.within(len(wanted), 0, limits.CREATURES, "the number of entries")
    sheets: list[Sheet] = []
    assumed, ignored, faults = contents.notices.assumed, contents.notices.ignored, []
    for entry in wanted:
        own = Notices()
        try:
            sheets.append(entry.read(own))
        except Refusal as refusal:
            faults.append(f"{entry.name}: {refusal}")
            if not lenient:
                raise Refusal(faults[0]) from None
            continue
        assumed += [f"{entry.name}: {some(own.assumed)}"] if own.assumed else []
        ignored += [f"{entry.name}: {some(own.ignored)}"] if own.ignored else []
    if faults and not sheets:
        raise Refusal(faults[0])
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
