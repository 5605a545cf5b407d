"""A module for each page."""

from typing import Any

from starlette.responses import HTMLResponse, Response

from voidsail.views.pending import pending_json
from voidsail.web.guard import UPLOAD_BYTES
from voidsail.web.render import render
from voidsail.web.visit import Visit


def screen(visit: Visit, name: str, /, **values: Any) -> Response:
    """One of the game master's pages."""
    state, file = visit.now.state, visit.table.locate()
    shared = {
        "here": name,
        "seat": visit.seat,
        "revision": visit.now.revision,
        "upload_bytes": UPLOAD_BYTES,
        "campaign": file.path.stem if file else "",
        "state": state,
        "pending": pending_json(state),
    }
    return HTMLResponse(render(f"{name}.html", **shared | values))
