"""Bringing in a crew, characters, monsters and ships."""

from typing import Annotated

from voidsail.campaign.query import Prepared
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.model.file import File
from voidsail.model.state import State


class Import(Prepared, frozen=True):
    """Read creatures and ships from rosters, spreadsheets, Foundry, D&D Beyond or 5etools files.

    The format is recognised from each file's contents. All of it is imported, or nothing. A creature or
    ship that is there already is updated, and keeps its wounds and its fate.
    """

    words = "import"
    example = "import crew.csv zanna.json --ship Monarch"

    files: Annotated[tuple[File, ...], Arg("CSV, xlsx, xls, ods or JSON files.", positional=True)]
    ship: Annotated[
        str | None, Arg("The ship that newcomers join; else the roster's, or the party's.", kind="ship")
    ] = None
    pick: Annotated[tuple[str, ...], Arg("A creature, ship or worksheet to take from a file of many.")] = ()
    offstage: Annotated[bool, Arg("Keep new ships hidden and frozen in time until `ship reveal`.")] = False

    def prepare(self, state: State) -> Command:
        from voidsail.commands.setup.creatures import TakeSheets
        from voidsail.exchange.reading import read_all

        files = tuple(read_all(self.files, self.pick))
        return TakeSheets(files, self.ship, self.offstage)
