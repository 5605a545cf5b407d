"""Reading an arrival card."""

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.world.arrival import PlaceName, place_named
from voidsail.play.places import cards
from voidsail.views.documents import as_json
from voidsail.views.story.arrival import arrival_page, arrival_status


class ShowArrival(Query, frozen=True):
    """Show a place's arrival card, visited or not: a sight, a person, a trouble and a rumour."""

    words = "arrival show"
    example = "arrival show Anvil"

    place: PlaceName = None

    def answer(self, context: Context) -> Answer:
        body = place_named(world := context.world, self.place)
        card = arrival_status(world, body, cards.look(world, body))
        return Answer(as_json(card), lambda: arrival_page(card))
