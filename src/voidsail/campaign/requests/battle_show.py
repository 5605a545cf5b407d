"""Looking at a battle."""

from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.battle import NO_BATTLE
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.views.battle import battle_view, players_view
from voidsail.views.battle_chart import chart
from voidsail.views.battle_page import page


class ShowBattle(Query, frozen=True):
    """Draw the map, and say whose turn it is, what they can still do, and each attack's chances."""

    words = "battle show"
    example = "battle show --svg battle.svg"

    svg: Annotated[str | None, Arg("Also draw the map in this file.", kind="path")] = None
    paper: Annotated[bool, Arg("Draw it for printing.")] = False
    players: Annotated[bool, Arg("Show only what the players know.")] = False

    def answer(self, context: Context) -> Answer:
        if context.state.battle is None:
            raise Refusal(NO_BATTLE)
        view = (players_view if self.players else battle_view)(context.world)
        if view is None:
            raise Refusal(
                "the party is not in this battle, so the players see none of it; leave out --players"
            )
        files = {self.svg: chart(view, paper=self.paper).encode()} if self.svg else {}
        return Answer(
            {"seconds": context.state.seconds, "revision": context.revision} | view, lambda: page(view), files
        )
