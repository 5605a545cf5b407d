"""Running any request of the catalogue."""

from typing import Any

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.catalogue.lookup import SHARED
from voidsail.commands.request import Request, build
from voidsail.errors import Forbidden


def submit(request: Request, context: Context) -> Answer:
    """Everything that any front end runs comes through here, so this alone decides who may do what."""
    if (player := context.options.by) is not None and not request.permits(context.state, player):
        raise Forbidden("that is not yours to do")
    if isinstance(request, Query):
        return request.answer(context)
    # Most queries need nothing that a change loads.
    from voidsail.campaign.changes import change

    return change(request, context)


def do(context: Context, words: str, /, **values: Any) -> Answer:
    return submit(build(SHARED.entry(words), values), context)
