"""Rosters in spreadsheets, and files that are too large to open."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
import xlwt

from tests.exchange.made_up import ods, oversized, xls, xlsx
from voidsail.errors import Refusal
from voidsail.exchange.reading import read_sheets
from voidsail.model.files.file import File, read_file

CREW = Path(__file__).parents[2] / "examples" / "crew.csv"
ROWS = [
    [int(cell) if cell.isdigit() else cell or None for cell in row]
    for row in csv.reader(CREW.read_text(encoding="utf-8").splitlines())
]


def read(data, pick=()):
    return read_sheets(File("crew", data), pick)


@pytest.mark.parametrize(
    "save",
    [
        lambda: xlsx(
            Cargo=[["Name", "Tons"], ["Tea", 4]], Crew=[["Our crew"], [], *([None, *r] for r in ROWS)]
        ),
        lambda: xls(ROWS),
        # LibreOffice ends a formatted sheet with empty cells that repeat to its very edge.
        lambda: ods(ROWS, last_row=("", 1_048_000, 16_384)),
    ],
    ids=["xlsx", "xls", "ods"],
)
def test_a_workbook_gives_what_its_csv_does(save):
    assert read(save()).creatures == read_sheets(read_file(CREW)).creatures


def test_other_sheets_are_named_and_can_be_picked():
    data = xlsx(Crew=ROWS, Guests=[["Name", "PC"], ["Ada", True]])
    assert "'Guests'" in read(data).ignored[0]
    assert [(sheet.name, sheet.pc) for sheet in read(data, ["guests"]).creatures] == [("Ada", True)]


def test_an_error_cell_is_reported_where_the_spreadsheet_shows_it():
    with pytest.raises(Refusal, match=r"row 3, column C \(HP\): the cell holds an error, #DIV/0!"):
        read(xlsx(Crew=[[], [None, "Name", "HP"], [None, "Ada", "#DIV/0!"]]))


def test_a_workbook_cut_short_is_refused():
    for data in (xlsx(Crew=ROWS), xls(ROWS)):
        with pytest.raises(Refusal, match="crew: it is damaged"):
            read(data[:700])


@pytest.mark.parametrize("name", oversized(0))
def test_past_a_limit_the_limit_is_stated(name):
    with pytest.raises(Refusal, match="the limit is"):
        read(oversized(bomb_megabytes=31)[name]())


def test_a_repeated_text_is_measured_before_it_is_written_out(monkeypatch):
    rows = [["Name", "Notes"], ["Ada", "x" * 5_000]]
    assert read(ods(rows)).creatures[0].notes == "x" * 5_000
    monkeypatch.delattr("subprocess.run")
    with pytest.raises(Refusal, match="unpacks to too much"):
        read(ods(rows, ("x" * 5_000, 100, 100)))


def test_an_error_cell_in_an_xls_is_reported():
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Crew")
    for column, cell in enumerate(("Name", "HP", "PC")):
        sheet.write(0, column, cell)
    sheet.write(1, 0, "Ada")
    sheet.row(1).set_cell_error(1, "#DIV/0!")
    sheet.write(1, 2, True)
    book.save(out)
    with pytest.raises(Refusal, match=r"row 2, column B \(HP\): the cell holds an error.*formula$"):
        read(out.getvalue())


def _zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def _xls_with_password():
    """The record that follows the workbook's first is made into FilePass."""
    data = bytearray(xls(ROWS))
    second = data.index(b"\x09\x08\x10\x00") + 20
    data[second : second + 6] = b"\x2f\x00\x02\x00\x01\x00"
    return bytes(data)


@pytest.mark.parametrize(
    "save",
    [
        lambda: xls(ROWS).replace(
            "Workbook".ljust(16, "\0").encode("utf-16-le"), "EncryptedPackage".encode("utf-16-le")
        ),
        _xls_with_password,
        lambda: _zipped({"content.xml": b"\x91\x07", "META-INF/manifest.xml": "<manifest:encryption-data/>"}),
        lambda: _zipped({"mimetype": "", "encrypted-package": b"\x91\x07"}),
    ],
    ids=["xlsx", "xls", "ods", "newer ods"],
)
def test_a_workbook_with_a_password_is_not_called_damaged(save):
    with pytest.raises(Refusal, match="it has a password"):
        read(save())


def test_a_reader_that_cannot_load_is_not_the_fault_of_the_workbook(tmp_path, monkeypatch):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Refusal, match=r"reader failed on this computer \(ImportError: DLL load failed\)"):
        read(xls(ROWS))


def test_the_lock_beside_an_open_workbook_is_named():
    with pytest.raises(Refusal, match="it is the lock"):
        read_sheets(File("~$crew.xlsx", b"\x03Ada" + b" " * 161))


@pytest.mark.parametrize(("encoding", "end"), [("mac_roman", "\r"), ("mac_roman", "\n"), ("cp1252", "\r\n")])
def test_a_csv_from_excel_on_a_mac_or_on_windows_keeps_its_accents(encoding, end):
    names = ["Zoë", "René", "François", "Mélisande", "Jürgen"]
    text = end.join(["Name,HP", *(f"{name},9" for name in names), ""])
    assert [sheet.name for sheet in read(text.encode(encoding)).creatures] == names
