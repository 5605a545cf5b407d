"""Listing pictures and handouts."""

from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.request import Arg
from voidsail.text.message import message
from voidsail.views.documents import as_json
from voidsail.views.page import Text
from voidsail.views.pictures.lists import pictures_page, pictures_status, shown_pictures


class ListPictures(Query, frozen=True):
    """List the pictures and handouts, and whether the players have been shown each."""

    words = "picture list"
    example = "picture list --players"

    players: Annotated[bool, Arg("Only what the players have been shown.")] = False

    def answer(self, context: Context) -> Answer:
        found = (shown_pictures if self.players else pictures_status)(context.world)
        nothing = (
            "The players have been shown no picture."
            if self.players
            else message("There is none yet; `picture add` adds one.")
        )
        return Answer(
            {"pictures": as_json(found)}, lambda: pictures_page(found) if found else [Text(nothing)]
        )
