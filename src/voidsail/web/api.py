"""The JSON API: each command at the path of its words, answering as `--json` does."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any

import msgspec
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Options
from voidsail.catalogue.players.orders import build_player_request
from voidsail.catalogue.running import submit
from voidsail.commands.request import Field, fields, summary
from voidsail.errors import Forbidden
from voidsail.model.files.file import File
from voidsail.text.message import message
from voidsail.text.numbers import parse_whole
from voidsail.web import orders
from voidsail.web.live import news_of
from voidsail.web.pages.player import view_of
from voidsail.web.receipts import CHANGED
from voidsail.web.visit import Visit, master_visit, visit_of

_TYPES = {File: "upload", bool: "boolean", int: "integer", float: "number"}
_KINDS = {"duration": "duration", "miles": "distance", "path": "download"}


def _described(field: Field) -> dict[str, Any]:
    return {
        "name": field.name,
        "type": _KINDS.get(field.arg.kind) or _TYPES.get(field.type, "text"),
        "many": field.many,
        "required": field.required,
        "choices": list(field.choices),
        "help": field.arg.help,
    }


def _json(document: Any, headers: dict[str, str] | None = None) -> Response:
    body = msgspec.json.encode(document, enc_hook=str)
    return Response(body, headers=headers, media_type="application/json")


def index(request: Request) -> Response:
    master_visit(request)
    commands = [
        {
            "command": words,
            "method": "POST" if entry.changes_campaign else "GET",
            "path": "/api/" + words.replace(" ", "/"),
            "help": summary(entry),
            "fields": [_described(field) for field in fields(entry) if not field.arg.hidden],
        }
        for words, entry in orders.web_requests().items()
    ]
    return _json({"commands": commands})


async def command(request: Request) -> Response:
    master_visit(request)
    entry = orders.entry_at(request.path_params["words"])
    values = await orders.read_values(request)
    if request.method != "POST" and entry.will_change(values):
        raise HTTPException(405, message("`{}` changes the campaign; send it with POST", entry.words))
    answer = await orders.carry_out(request, entry, values)
    return orders.download(answer) or _json(answer)


def events(request: Request) -> Response:
    """Stream each new revision to a page, until the link that it was opened with stops working."""
    visit = visit_of(request)

    async def while_seated() -> AsyncIterator[dict[str, object]]:
        async with aclosing(request.app.state.lookout.revisions()) as news:
            async for item in news:
                yield item
                if visit.seat.base and visit.seat not in visit.table.seats(visit.found):
                    return

    return EventSourceResponse(while_seated())


async def revision(request: Request) -> Response:
    """The latest revision. If the client already has that `revision` and `edition`, wait for a change."""
    visit, given = visit_of(request), request.query_params
    latest, edition = news_of(visit.table, visit.found)
    if (given.get("revision"), given.get("edition", "0")) == (latest, str(edition)):
        latest, edition = await request.app.state.lookout.news_after((latest, edition))
    return _json({"revision": int(latest) if latest else None, "edition": edition})


def player(request: Request) -> Response:
    return _json(view_of(visit_of(request)))


def _submit_order(visit: Visit, words: object, values: orders.Values) -> Answer:
    if (player := visit.seat.creature) is None:
        raise Forbidden("only a player's own link gives orders")
    visit.table.pace.count(player)
    given = values.pop("revision", None)
    options = Options(revision=None if given is None else parse_whole(str(given)), by=player)
    return submit(build_player_request(visit.world, player, str(words), values), visit.table.context(options))


async def _take_order(request: Request, words: str | None) -> Answer:
    values = await orders.read_values(request)
    words = words or values.pop("words", "")
    answer = await run_in_threadpool(_submit_order, visit_of(request), words, values)
    await request.app.state.lookout.look()
    return answer


async def player_roll(request: Request) -> Response:
    return _json({"revision": (await _take_order(request, "answer"))["revision"]}, CHANGED)


async def player_order(request: Request) -> Response:
    return _json(await _take_order(request, None), CHANGED)
