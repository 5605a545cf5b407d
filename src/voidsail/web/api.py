"""The JSON API: each command at the path of its words, answering as `--json` does."""

from typing import Any

import msgspec
from msgspec.structs import replace
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from voidsail.campaign.query import Options
from voidsail.catalogue import lookup
from voidsail.catalogue.running import do
from voidsail.dice.table import try_answer
from voidsail.errors import Forbidden, Refusal, Stale
from voidsail.text.message import message
from voidsail.text.names import clean_text
from voidsail.text.numbers import parse_whole
from voidsail.web import orders, reference
from voidsail.web.pages.player import view_of
from voidsail.web.visit import Visit, master, visit_of


def _json(document: Any) -> Response:
    return Response(msgspec.json.encode(document, enc_hook=str), media_type="application/json")


def index(request: Request) -> Response:
    master(request)
    return _json({"commands": reference.commands()})


async def command(request: Request) -> Response:
    master(request)
    entry = orders.entry_at(request.path_params["words"])
    if request.method != "POST" and lookup.writes(entry):
        raise HTTPException(405, message("`{}` changes the campaign; send it with POST", entry.words))
    answer = await orders.carry_out(request, entry, await orders.read_values(request))
    return orders.download(answer) or _json(answer)


def events(request: Request) -> Response:
    return EventSourceResponse(request.app.state.lookout.revisions())


def player(request: Request) -> Response:
    return _json(view_of(visit_of(request)))


def _answer_own(visit: Visit, values: orders.Values) -> int:
    now, player = visit.now, visit.seat.creature
    if values.keys() - {"roll", "revision"} or not isinstance(values.get("roll", ""), str | int):
        raise Refusal("send only roll and revision")
    based_on = parse_whole(str(values.get("revision", now.revision)))
    waiting = [roll for roll in now.state.pending.waiting if roll.who == player] if now.state.pending else []
    if not waiting:
        if based_on != now.revision:
            raise Stale("that roll has been answered, or the campaign has moved on; look again")
        raise Forbidden("no roll of yours is waiting")
    roll = clean_text(str(values.get("roll", "")), 200)
    try_answer(replace(waiting[0], answer=roll))
    try:
        revision: int = do(visit.table.context(Options(revision=based_on, by=player)), "answer", roll=roll)[
            "revision"
        ]
    except (Stale, Forbidden):
        raise
    except Refusal:
        # The reason comes from the game master's command, and may name a secret.
        raise Refusal("that roll cannot be taken just now; tell it to the game master") from None
    return revision


async def player_roll(request: Request) -> Response:
    """The one change that a player can make. What follows from it may be secret, so none of it is sent."""
    revision = await run_in_threadpool(_answer_own, visit_of(request), await orders.read_values(request))
    await request.app.state.lookout.look()
    return _json({"revision": revision})
