"""Bringing in a crew, characters, monsters and ships."""

from typing import Annotated

from voidsail.campaign.query import Prepared
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.files.file import File, parse_encoding
from voidsail.model.state import State
from voidsail.text.message import message


class Import(Prepared, frozen=True):
    """Read creatures and ships from rosters, stat blocks, Foundry, D&D Beyond, 5etools or the SRD API.

    The format is recognised from each file's contents. All of it is imported, or nothing, but among
    several notes, those with no stat block are passed over. Importing again changes only what has changed in
    the file. Monsters wait offstage unless they are given a ship.
    """

    words = "import"
    example = "import crew.csv zanna.json --ship Monarch"
    files: Annotated[
        tuple[File, ...],
        Arg(
            message(
                "CSV, xlsx, xls, ods, JSON, Markdown or text files, or a folder of notes"
                "[[; - is standard input]]."
            ),
            positional=True,
        ),
    ] = ()
    text: Annotated[str | None, Arg("Or paste a stat block here.", kind="long")] = None
    ship: Annotated[
        str | None, Arg("The ship that newcomers join; else the roster's, or the party's.", kind="ship")
    ] = None
    pick: Annotated[
        tuple[str, ...], Arg("A creature, ship or worksheet to take from a file of many, or to bring back.")
    ] = ()
    offstage: Annotated[bool, Arg("Keep new ships and creatures hidden and frozen in time.")] = False
    encoding: Annotated[
        str | None,
        Arg("The files' encoding, such as windows-1251; detected if left out.", read=parse_encoding),
    ] = None

    def prepare(self, state: State) -> Command:
        from voidsail.commands.setup.creatures import ImportSheets
        from voidsail.exchange.reading import read_all

        files = list(self.files)
        if self.text:
            files.append(File("the pasted text", self.text.encode(self.encoding or "utf-8-sig", "replace")))
        if not files:
            raise Refusal(message("give a file, or paste a stat block[[, as in: voidsail {}]]", self.example))
        sheets = tuple(read_all(files, self.pick, self.encoding))
        return ImportSheets(sheets, self.ship, self.offstage, self.pick)
