"""A request that was turned down or went wrong, in one sentence."""

import sys

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from voidsail.errors import Refusal, Stale
from voidsail.text.names import printable
from voidsail.web.render import render
from voidsail.web.wording import for_page


def _explained(request: Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, {"Not Found": "there is no such page"}.get(error.detail, error.detail)
    if isinstance(error, Refusal):
        return 409 if isinstance(error, Stale) else 400, str(error)
    if isinstance(error, ClientDisconnect):
        return 400, "the request was cut short"
    # Its text may hold a secret, so it goes only to the game master's terminal.
    print(printable(f"voidsail: {request.scope['path'][:100]} failed: {error!r}"), file=sys.stderr)
    return 500, "voidsail met a fault of its own; the terminal that runs it says more"


def failure(request: Request, error: Exception) -> Response:
    status, message = _explained(request, error)
    message = printable(message)
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": message}, status)
    if "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"error": for_page(message)}, status)
    visit = request.scope.get("state", {}).get("visit")
    return HTMLResponse(render("failure.html", message=message, seat=visit and visit.seat), status)
