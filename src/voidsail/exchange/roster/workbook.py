"""A roster in an xlsx, xls or ods workbook."""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Sequence
from itertools import zip_longest

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import CELLS, READABLE, ROWS, UNPACKED_BYTES, Contents
from voidsail.exchange.roster import unpacker
from voidsail.exchange.roster.headings import NO_HEADER, Rows, find_header
from voidsail.exchange.roster.table import read_roster
from voidsail.text.message import message
from voidsail.text.names import fold, short_list

_PARTS = 2_000
_SECONDS = 20
_DAMAGED = "it is damaged, or is not an xlsx, xls or ods spreadsheet; save it again, or as CSV"
_LOCKED = "it has a password; save a copy without one"
# calamine tells a file with a password from a damaged one only by path. These mark xlsx, ods and xls.
_ENCRYPTED = re.compile(
    "EncryptedPackage".encode("utf-16-le")
    + rb"|manifest:encryption-data|\x09\x08\x10\x00.{16}(?:\x86\x00\x00\x00)?\x2f\x00",
    re.DOTALL,
)
_TOO_LARGE = (
    f"it unpacks to too much; the limit is {UNPACKED_BYTES // 1_000_000} MB, and {CELLS:,} cells counted "
    f"from A1 to the furthest in use, {CELLS // 2:,} of them filled. Copy the crew to a new workbook"
)
_FILLED = re.compile(rb'<(?:\w{1,9}:)?c [^<>]{0,99}?\br="([A-Z]{1,9})([0-9]{1,12})"[^<>]{0,199}(?<!/)>')
_ERROR = re.compile(rb'(<(?:\w{1,9}:)?c [^<>]{0,99}?\bt=)"e"')

# The records BoolErr and Formula, up to a value that is an error.
_XLS_ERROR = re.compile(rb"(\x05\x02\x08\x00.{6}).\x01|(\x06\x00.{8})\x02\x00.(?=\x00{3}\xff\xff)", re.DOTALL)
# A table, row or cell: its kind, its attributes, and what it holds up to the next of them.
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)(?:[^<]++|<(?!/?table:))*+")
_ODS_REPEAT = re.compile(rb"""-repeated=["']([0-9]{1,18})""")


def read_workbook(data: bytes, pick: Sequence[str]) -> Contents:
    """The worksheet that is picked, or else the one that looks most like a roster."""
    sheets = _unpack(_repacked(data)) if data.startswith(b"PK") else _unpack_xls(data)
    headers = {name: header for name, rows in sheets.items() if (header := find_header(rows))}
    if not headers:
        raise Refusal(NO_HEADER)
    picked = [(name, word) for name in headers for word in pick if fold(word) == fold(name)]
    name = picked[0][0] if picked else max(headers, key=lambda name: headers[name].known)
    try:
        limits.within(len(sheets[name]), 0, ROWS, "the number of rows")
        contents = read_roster(sheets[name], headers[name], "spreadsheet roster")
    except Refusal as refusal:
        if len(sheets) == 1:
            raise
        raise Refusal(message("sheet {}, {}", quoted(name), refusal)) from None
    contents.answered = tuple(word for _, word in picked[:1])
    if others := [quoted(other) for other, rows in sheets.items() if other != name and rows]:
        contents.notices.ignored.append(f"other sheets (pick one to read it): {short_list(others)}")
    return contents


def _unpack_xls(data: bytes) -> dict[str, Rows]:
    """Unpack an xls file, finding its error cells, which calamine reads as empty.

    A copy with each error turned into TRUE is read too, and the cells that differ become `#ERROR`.
    """
    marked = _XLS_ERROR.sub(
        lambda cell: cell[1] + b"\x01\x00" if cell[1] else cell[2] + b"\x01\x00\x01", data
    )
    sheets = _unpack(data)
    for name, rows in _unpack(marked).items() if marked != data else ():
        for row, plain in zip(rows, sheets.get(name, ()), strict=False):
            row[:] = [
                "#ERROR" if cell == "True" and not was else was
                for cell, was in zip_longest(row, plain, fillvalue="")
            ]
        sheets[name] = rows
    return sheets


def _unpack(data: bytes) -> dict[str, Rows]:
    command = [sys.executable, "-P", unpacker.__file__, str(CELLS), str(limits.FILE_BYTES)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(f"reading it took over {_SECONDS} s; try again, or save it as CSV") from None
    except OSError as error:
        raise _cannot_run(error.strerror) from None
    if done.returncode == unpacker.TOO_LARGE or b"memory allocation" in done.stderr:
        raise Refusal(_TOO_LARGE)
    if done.returncode == unpacker.UNREADABLE:
        raise Refusal(_LOCKED if _ENCRYPTED.search(data) else _DAMAGED)
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise _cannot_run(last_words[:200] or f"it stopped with status {done.returncode}")
    sheets: dict[str, Rows] = json.loads(done.stdout)
    return sheets


def _cannot_run(cause: str | None) -> Refusal:
    return Refusal(f"the spreadsheet reader failed on this computer ({cause}); save the roster as CSV")


def _repacked(data: bytes) -> bytes:
    """The archive packed anew, without its pictures, once every part is known to be of a sane size."""
    if data.count(b"PK\x01\x02") > _PARTS:  # these bytes start each entry of a zip's directory
        raise Refusal(f"it has too many parts; the limit is {_PARTS:,}")
    out = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
            names = [name for name in old.namelist() if name.endswith((".xml", ".rels", "mimetype"))]
            if "encrypted-package" in old.namelist():
                raise Refusal(_LOCKED)
            if not any(name.startswith("xl/") or name == "content.xml" for name in names):
                is_word = "word/document.xml" in names
                seems = "a Word document" if is_word else "a zip archive, which must be unpacked"
                raise Refusal(f"it seems to be {seems}; {READABLE}")
            parts = [old.getinfo(name) for name in dict.fromkeys(names)]
            if sum(part.file_size for part in parts) > UNPACKED_BYTES:
                raise Refusal(_TOO_LARGE)
            cells = 0
            for part in parts:
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Refusal(_DAMAGED)
                with old.open(part) as source:
                    xml = source.read(part.file_size)
                cells += _ods_extent(xml) if part.filename == "content.xml" else _xlsx_extent(xml)
                if cells > CELLS:
                    raise Refusal(_TOO_LARGE)
                # calamine would read #DIV/0! as an empty cell. As text, it is reported.
                new.writestr(part.filename, _ERROR.sub(rb'\1"str"', xml) if b't="e"' in xml else xml)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Refusal(_DAMAGED) from None
    return out.getvalue()


def _xlsx_extent(xml: bytes) -> int:
    """The cells from A1 to the furthest that holds something, since calamine makes room for them all."""
    if xml.count(b"</c>") > CELLS // 2:
        return CELLS + 1
    columns, height = {b"A"}, 0
    for cell in _FILLED.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
        if height > CELLS:
            break
    last = max(columns, key=lambda letters: (len(letters), letters))
    return height * sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last)))


def _ods_extent(xml: bytes) -> int:
    """As `_xlsx_extent`, over all of an ods file's tables. Empty rows and cells may repeat freely."""
    cells = rows = columns = height = width = row_repeat = written_out = 0
    for count, tag in enumerate(_ODS_TAG.finditer(xml)):
        repeat = int(stated[1]) if (stated := _ODS_REPEAT.search(tag[2])) else 1
        if tag[1] == b"-row":
            rows, columns, row_repeat = rows + repeat, 0, repeat
        elif tag[1] == b"-cell":
            columns += repeat
            if b"value" in tag[2] or b"formula" in tag[2]:
                height, width = rows, max(width, columns)
                # calamine makes a copy of a repeated cell's text for each place that it fills.
                written_out += row_repeat * repeat * (tag.end() - tag.end(2))
        else:
            cells, rows, height, width = cells + height * width, 0, 0, 0
        if count > CELLS // 2 or height * width > CELLS or written_out > UNPACKED_BYTES:
            return CELLS + 1
    return cells + height * width
