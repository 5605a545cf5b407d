"""A campaign to try things on."""

import os
from itertools import count
from typing import Annotated

from voidsail.campaign.answer import Answer, page_of
from voidsail.campaign.query import Context, Query
from voidsail.commands.request import Arg
from voidsail.views.page import Heading, Page, Span, Table, Words

_NEXT = {
    "serve": "open the web table",
    "sail --through": "sail on to Anvil",
    "overboard Ilsa --ask": "roll her save yourself",
    "compare Ilsa --for 10m": "her odds adrift, under each rule set",
    "system show --svg chart.svg": "today's orrery",
    "route --to Delander": "cross the Flow to a generated system",
    "encounter stage": "prepare a ship to fight",
    "undo --to in-port": "take it all back",
}


def free_name(stem: str, folder: str | os.PathLike[str] = "") -> str:
    """The first of stem.voidsail, stem-2.voidsail and so on that is not taken."""
    names = (os.path.join(folder, f"{stem}{f'-{n}' if n > 1 else ''}.voidsail") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


class Demo(Query, frozen=True):
    """Make a sample campaign, sail a voyage in it, and show what happened."""

    words = "demo"
    example = "demo"
    local = True

    file: Annotated[
        str | None, Arg("The file to make; demo.voidsail if left out.", positional=True, kind="path")
    ] = None

    def answer(self, context: Context) -> Answer:
        from voidsail.campaign.demo import make_demo

        game = make_demo(self.file or free_name("demo"), fresh_dice=True)
        log, status, file = game.log(), game.status(), str(game.path) if self.file else game.path.name
        flag = f' -c "{file}"' if " " in file else f" -c {file}"

        def page() -> Page:
            rows: list[list[Words]] = [
                [Span(f"  voidsail {command}{flag}", "accent"), text] for command, text in _NEXT.items()
            ]
            return [
                Heading(f"The log of {file}"),
                *page_of(log),
                *page_of(status),
                Heading("Try next"),
                Table((), rows),
            ]

        data = {"file": file, "seconds": status["seconds"], "revision": status["revision"], "stopped": None}
        return Answer(data | log, page)
