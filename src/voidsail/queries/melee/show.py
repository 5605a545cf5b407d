"""Looking at a melee."""

from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.melee.finding import NO_MELEE
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.text.message import message
from voidsail.views.documents import as_json
from voidsail.views.melee.document import melee_view
from voidsail.views.melee.page import page


class ShowMelee(Query, frozen=True):
    """Show a melee's order, whose turn it is, and how everyone fares."""

    words = "melee show"
    example = "melee show --players"

    players: Annotated[bool, Arg("Show only what the players know.")] = False

    def answer(self, context: Context) -> Answer:
        if context.state.melee is None:
            raise Refusal(NO_MELEE)
        world = context.world
        if self.players:
            from voidsail.views.players.document import as_players_know_it

            world = as_players_know_it(world)
        if (view := melee_view(world, players=self.players)) is None:
            raise Refusal(
                message("the party is not in this melee, so the players see none of it; leave out --players")
            )
        stamp = {"seconds": context.state.seconds, "revision": context.revision}
        return Answer(stamp | as_json(view), lambda: page(view))
