"""The JSON API: each command at the path of its words, answering as `--json` does."""

from typing import Any

import msgspec
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from voidsail.campaign.query import Options
from voidsail.catalogue import lookup
from voidsail.catalogue.running import do
from voidsail.dice.generator import Generator, new_secret
from voidsail.dice.table import DiceSource, TableRoller
from voidsail.errors import Refusal, Stale
from voidsail.model.state import Pending
from voidsail.text.names import clean_text
from voidsail.web import orders, reference
from voidsail.web.pages.player import view_of
from voidsail.web.visit import Visit, master, visit_of


def _json(document: Any) -> Response:
    return Response(msgspec.json.encode(document), media_type="application/json")


def index(request: Request) -> Response:
    master(request)
    return _json({"commands": reference.commands()})


async def command(request: Request) -> Response:
    master(request)
    entry = orders.entry_at(request.path_params["words"])
    if request.method != "POST" and lookup.writes(entry):
        raise HTTPException(405, f"`{entry.words}` changes the campaign; send it with POST")
    answer = await orders.carry_out(request, entry, await orders.read_values(request))
    return orders.download(answer) or _json(answer)


def events(request: Request) -> Response:
    return EventSourceResponse(request.app.state.lookout.revisions())


def player(request: Request) -> Response:
    return _json(view_of(visit_of(request)))


def _check_answer(pending: Pending, roll: str) -> None:
    """Refuse what these dice cannot show, by trying it on a spare set."""
    hand = TableRoller(DiceSource(Generator(new_secret()), answers=[roll]), asks=pending.who)
    if pending.throw:
        hand.total(pending.throw)
    elif pending.test:
        (hand.score if pending.test.dc is None else hand.test)(pending.test)


def _answer_own(visit: Visit, values: orders.Values) -> int:
    now = visit.now
    if values.keys() - {"roll", "revision"} or not isinstance(values.get("roll", ""), str | int):
        raise Refusal("send only `roll` and `revision`")
    if str(values.get("revision", now.revision)) != str(now.revision):
        raise Stale("that roll has been answered, or the campaign has moved on; look again")
    if now.state.pending is None or now.state.pending.who != visit.seat.creature:
        raise HTTPException(403, "no roll of yours is waiting")
    roll = clean_text(str(values.get("roll", "")), 200)
    _check_answer(now.state.pending, roll)
    try:
        # Naming the revision makes sure that this is still the roll which was just checked.
        revision: int = do(visit.table.context(Options(revision=now.revision)), "answer", roll=roll)[
            "revision"
        ]
    except Stale:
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
