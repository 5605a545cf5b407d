"""A request that was turned down or went wrong, in one sentence."""

import sys

from msgspec import to_builtins
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from voidsail import limits
from voidsail.errors import Forbidden, Refusal, Stale, TooMany
from voidsail.text.names import printable
from voidsail.web.html.advice import pieces, without_advice
from voidsail.web.html.render import render
from voidsail.web.html.wording import for_page

_STATUS: dict[type[Refusal], int] = {Stale: 409, Forbidden: 403, TooMany: 429}
_PLAINER_WORDS = {
    "Not Found": "there is no such page",
    "Content Too Large": (
        f"that is too large; the limit is {limits.FILE_BYTES // 1_000_000} MB for the game master's "
        f"uploads, and {limits.FORM_BYTES // 1000} kB for a player"
    ),
}


def _status_and_cause(request: Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, _PLAINER_WORDS.get(error.detail, error.detail)
    if isinstance(error, Refusal):
        return _STATUS.get(type(error), 400), error.message
    if isinstance(error, ClientDisconnect):
        return 400, "the request was cut short"
    # The error's text may hold a secret, so it goes only to the game master's terminal.
    print(printable(f"voidsail: {request.scope['path'][:100]} failed: {error!r}"), file=sys.stderr)
    visit = request.scope.get("state", {}).get("visit")
    # With no terminal, the game master's own page must say it.
    if request.scope.get("shelf") or (visit and visit.table.home and visit.seat.role == "master"):
        return 500, f"voidsail met a fault of its own: {error!r}"
    return 500, "voidsail met a fault of its own; the terminal that runs it says more"


def failure(request: Request, error: Exception) -> Response:
    status, cause = _status_and_cause(request, error)
    cause = printable(cause)
    # The JSON API words its errors as the terminal does. A player's are worded for a page.
    if request.scope["path"].startswith("/api/") and not request.scope["path"].startswith("/api/player/"):
        return JSONResponse({"error": cause}, status)
    visit = request.scope.get("state", {}).get("visit")
    is_master = visit and visit.seat.role == "master"
    cause = cause if is_master else without_advice(cause)
    if "text/html" not in request.headers.get("accept", ""):
        advice = pieces(cause, visit.seat) if is_master else []
        has_buttons = any(piece.address or piece.field for piece in advice)
        more = {"pieces": to_builtins(advice)} if has_buttons else {}
        return JSONResponse({"error": for_page(cause)} | more, status)
    return HTMLResponse(render("failure.html", message=cause, seat=visit and visit.seat), status)
