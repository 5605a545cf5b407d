"""The players' proposals."""

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.text.names import short_list
from voidsail.views.documents import as_json
from voidsail.views.page import Page, Table, Text
from voidsail.views.status.orders import orders_status


class ListOrders(Query, frozen=True):
    """List what players have proposed, and who is done in this turn of a battle."""

    words = "orders list"
    example = "orders list"

    def answer(self, context: Context) -> Answer:
        status = orders_status(context.world)

        def page() -> Page:
            rows = [
                [str(order.id), order.by, f"{order.text} (after the roll)" if order.queued else order.text]
                for order in status.proposals
            ]
            turn = f"Done: {short_list(status.done) or 'nobody'}. "
            turn += f"Still to act: {short_list(status.acting) or 'nobody'}."
            return [
                Text(f"Orders are {'proposals' if status.setting == 'propose' else status.setting}."),
                Table(("", "From", "Proposal"), rows, (0,)) if rows else Text("Nothing is proposed."),
                *([Text(turn)] if status.done or status.acting else []),
            ]

        return Answer(as_json(status), page)
