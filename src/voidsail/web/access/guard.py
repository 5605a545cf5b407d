"""What every request must pass: the right host, the same origin and a seat."""

import re
import socket
from ipaddress import ip_address

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from voidsail.errors import Refusal
from voidsail.web.access.network import same_host
from voidsail.web.access.seats import Seat, seat_with_link
from voidsail.web.failures import failure
from voidsail.web.html.wording import WORKINGS
from voidsail.web.table import Table
from voidsail.web.visit import Visit

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    # This header lets a page tell the table's own answers from a proxy's.
    "Voidsail": "table",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_FORWARDED = re.compile(r"(x-)?forwarded(-.*)?|via|x-original-.*|.*-(real|client|connecting)-ip|tailscale-.*")
_BASE = re.compile(r"/t/[^/]*")


def _is_our_host(host: str, *, lan: bool) -> bool:
    """Whether the Host header names this computer. Any other name could be an attack by DNS rebinding."""
    if not (match := _HOST.fullmatch(host.lower())):
        return False
    name = match[1] or match[2]
    try:
        return ip_address(name).is_loopback or lan
    except ValueError:
        hostname = socket.gethostname().lower()
        return name == "localhost" or (lan and name in (hostname, f"{hostname}.local"))


def _needs_link(scope: Scope, table: Table) -> bool:
    """Whether this visitor needs a link. That goes by the socket they reached, which cannot be feigned."""
    return table.keyring is not None and (table.own_door is None or scope["server"] != table.own_door)


def _require_origin(headers: Headers, proxy: str | None, *, lan: bool) -> str:
    """The table's own origin. Refuses a request that came by a route that the table was not opened to."""
    host = headers.get("host", "")
    if proxy:
        if not same_host(host, proxy):
            raise HTTPException(
                403, "this table answers only to the name in its links; a proxy must pass Host on as it is"
            )
        if (
            proxy.startswith("https:")
            and headers.get("x-forwarded-proto", "").lower().partition(",")[0] == "http"
        ):
            raise HTTPException(403, "this table is not served by plain http; use the link that it printed")
        return proxy
    if any(_FORWARDED.fullmatch(name) for name in headers):
        raise HTTPException(
            403, "this request was forwarded; to be reached through a tunnel or proxy, serve with --url"
        )
    if not _is_our_host(host, lan=lan):
        raise HTTPException(403, "this table does not answer to that name; use the link that it printed")
    return f"http://{host}".lower()


def _check_source(headers: Headers, scope: Scope, table: Table | None) -> None:
    """Refuse a request that another site's page has sent, unless the visitor only followed a link."""
    lan = table is not None and table.lan and _needs_link(scope, table)
    origin = _require_origin(headers, table.proxy if table else None, lan=lan)
    followed_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
    # Another page may link to the shelf, but not to its downloads.
    followed_link &= table is not None or scope["path"] == "/"
    foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not followed_link
    if foreign or headers.get("origin", origin).lower() != origin:
        raise HTTPException(403, "another web page may not use this table")


class Guard:
    """Middleware that admits a request and gives it a `Visit`. A link's key is taken off the path's front.

    With no `table` it guards the shelf (the list of campaigns), which only this computer may open.
    """

    def __init__(self, app: ASGIApp, table: Table | None) -> None:
        self.app = app
        self.table = table

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = too_large = False

        async def guarded(message: Message) -> None:
            nonlocal started, too_large
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Starlette's own answer to a large body does not say what the limit is.
                too_large = message["status"] == 413 and headers["content-type"].startswith("text/plain")
                started = not too_large
                headers.update(HEADERS)
                # Only static files have an ETag, and their address changes when they do.
                keeping = "max-age=31536000, immutable" if "etag" in headers else "no-store"
                headers.setdefault("Cache-Control", keeping)
            if not too_large:
                await send(message)

        try:
            headers = Headers(scope=scope)
            _check_source(headers, scope, self.table)
            if self.table is None:
                if _BASE.match(scope["path"]) or "authorization" in headers:
                    raise HTTPException(403, "a link opens only its own campaign")
                scope["shelf"] = True
            elif not scope["path"].startswith("/static/"):
                visit = await run_in_threadpool(self._admit, scope, headers, self.table)
                scope["state"] = {"visit": visit}
                WORKINGS.set(visit.seat.role == "master" and "voidsail-workings" in Request(scope).cookies)
            await self.app(scope, receive, guarded)
            if too_large:
                raise HTTPException(413, "Content Too Large")
        except Exception as error:
            if not started:
                await failure(Request(scope), error)(scope, receive, guarded)

    @staticmethod
    def _admit(scope: Scope, headers: Headers, table: Table) -> Visit:
        """Seat the visitor by the key in the path or `Authorization`. If none is needed, as game master."""
        scheme, _, key = headers.get("authorization", "").partition(" ")
        base = f"/t/{key}" if scheme.lower() == "bearer" else None
        if match := _BASE.match(scope["path"]):
            base, scope["path"] = match[0], scope["path"][match.end() :] or "/"
        local = Seat("master") if base is None and not _needs_link(scope, table) else None
        try:
            now = table.snapshot()
        except Refusal:
            # Why the file cannot be read is for the game master alone.
            if local or seat_with_link(base or "", table.seats(None)):
                raise
            raise HTTPException(503, "the campaign cannot be read just now") from None
        if seat := local or seat_with_link(base or "", table.seats(now)):
            return Visit(table, seat, now)
        raise HTTPException(
            403,
            "this link no longer works; ask the game master for a new one"
            if base
            else "this table needs a link of your own. The game master's was printed when the table "
            "opened; players ask the game master for theirs",
        )
