"""Looking at a battle."""

from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.battle.fights import NO_BATTLE
from voidsail.commands.request import Arg, output_arg
from voidsail.errors import Refusal
from voidsail.text.message import message
from voidsail.views.battle.document import battle_view
from voidsail.views.battle.page import drawn_map, page
from voidsail.views.documents import as_json


class ShowBattle(Query, frozen=True):
    """Draw the map, and say whose turn it is, what they can still do, and each attack's chances."""

    words = "battle show"
    example = "battle show --svg battle.svg"

    svg: Annotated[str | None, output_arg("Also draw the map in this SVG file.", ".svg")] = None
    paper: Annotated[bool, Arg("Draw it for printing.")] = False
    players: Annotated[bool, Arg("Show only what the players know.")] = False

    def answer(self, context: Context) -> Answer:
        if context.state.battle is None:
            raise Refusal(NO_BATTLE)
        view = battle_view(context.world, players=self.players)
        if view is None:
            raise Refusal(
                message("the party is not in this battle, so the players see none of it; leave out --players")
            )
        files = {}
        if self.svg:
            from voidsail.views.svg_file import svg_file

            files[self.svg] = svg_file(drawn_map(view, paper=self.paper), secret=not self.players)
        return Answer(
            {"seconds": context.state.seconds, "revision": context.revision} | as_json(view),
            lambda: page(view),
            files,
        )
