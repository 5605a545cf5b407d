"""The players' page. It is made from `views.players` alone, and is never given the state."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from voidsail.views.battle.chart import chart as battle_chart
from voidsail.views.orrery.campaign import chart
from voidsail.views.players import document
from voidsail.web.render import render
from voidsail.web.visit import Visit, visit_of
from voidsail.world.world import World


def _shared(visit: Visit) -> dict[str, Any]:
    with visit.log(party=True) as log:
        return document.shared_view(visit.world, log)


def _news(visit: Visit) -> list[dict[str, Any]]:
    with visit.log(party=True) as log:
        return document.news(visit.world, log)


def view_of(visit: Visit) -> dict[str, Any]:
    now, character = visit.now, visit.seat.creature
    own = now.once(("own", character), lambda: document.own_view(visit.world, character))
    return {"revision": now.revision} | now.once("shared", lambda: _shared(visit)) | own


def _chart(world: World) -> str | None:
    system = document.home_system(world)
    return chart(world, system, players=True, lettering=26) if system else None


def show(request: Request) -> Response:
    visit = visit_of(request)

    def page() -> str:
        view, once = view_of(visit), visit.now.once
        news = once("players' news", lambda: _news(visit))
        name = view["character"]["name"] if view["character"] else ""
        return render(
            "player.html",
            seat=visit.seat,
            revision=view["revision"],
            view=view,
            news=[line for line in news if name in line["text"]] or news,
            chart=once("chart", lambda: _chart(visit.world)),
            map=once("map", lambda: view["battle"] and battle_chart(view["battle"])),
        )

    return HTMLResponse(visit.now.once(("page", visit.seat), page))
