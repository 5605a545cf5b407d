"""A module for each page. A page is a function from a visit, and what its address gave, to its HTML."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import PurePath
from typing import Any

from msgspec.structs import replace
from starlette.datastructures import QueryParams

from voidsail.catalogue.offers import for_master
from voidsail.views.battle.document import battle_standing
from voidsail.views.log.lines import Line
from voidsail.views.log.screen import caused_by, newest_first
from voidsail.views.melee.document import melee_view
from voidsail.views.offers import dying
from voidsail.views.offers import screen as always
from voidsail.views.offers.shapes import Offer, one_in_gold
from voidsail.views.pictures.album import album
from voidsail.views.status.danger import Danger, dangers
from voidsail.views.status.dates import local_time, today
from voidsail.views.status.orders import orders_status
from voidsail.views.status.pending import waiting_rolls
from voidsail.web.html.render import render
from voidsail.web.visit import Visit

Given = QueryParams

_NEWS = 12
_DANGERS = 20


def _news(visit: Visit) -> list[Line]:
    with visit.log() as log:
        return newest_first(caused_by(visit.now.revision, log), visit.now.state.calendar, _NEWS)


def _header(visit: Visit) -> dict[str, Any]:
    """What all the game master's pages have at the top."""
    world = visit.world
    waiting, orders, in_danger = waiting_rolls(world.state), orders_status(world), dangers(world)
    fight, melee = battle_standing(world), melee_view(world)
    if fight and fight.over:  # another command may have decided it in the middle of a turn
        orders.done, orders.acting = [], []
    with visit.file.transaction() as db:
        history = list(always.undo_and_redo(db))
    candidates = chain(always.clock(world, in_danger), always.rolls(world, waiting), always.proposals(orders))
    return {
        "revision": visit.now.revision,
        "campaign": visit.file.path.stem,
        "shelf": visit.table.home and visit.table.home.link,
        "now": world.now,
        "calendar": world.calendar,
        "today": today(world),
        "local": local_time(world),
        "has_ship": world.party_ship is not None,
        "scene_is_open": world.state.scene is not None,
        "real_dice": world.state.real_dice,
        "dangers": in_danger,
        "waiting": waiting,
        "asked_for": orders,
        "fight": fight,
        "melee": melee,
        # Seconds matter only in peril and in a fight.
        "by_seconds": bool(fight or melee or any(danger.pressing for danger in in_danger)),
        "album": album(world),
        "news": _news(visit),
        "offers": history + for_master(world, candidates),
    }


def screen(
    visit: Visit,
    template: str,
    /,
    *offers: Iterable[Offer],
    strangers: bool = False,
    gold: Sequence[str | None] = (),
    **values: Any,
) -> str:
    """Draw one of the game master's pages from its template, such as `voyage/bridge`.

    The page gets only the `offers` that would be accepted. With `strangers`, it also shows the dangers of
    creatures outside the party. `gold` ranks the slots that may hold its one highlighted button.
    """
    header = visit.now.cached("header", lambda: _header(visit))
    shown: list[Danger] = [danger for danger in header["dangers"] if strangers or danger.of_party]
    rescues = chain(
        always.rescues(shown[:_DANGERS]),
        dying.healing(visit.world, shown[:_DANGERS]),
        dying.death_save(header["fight"]),
    )
    accepted = visit.now.cached(("rescues", len(shown)), lambda: for_master(visit.world, rescues))
    accepted = accepted + for_master(visit.world, chain(*offers))
    # The clock's button can pass weeks, so it is gold only on a page that ranks it as the next thing to do.
    above: list[Offer] = header["offers"]
    if not gold:
        above = [replace(offer, style="") if offer.slot == "onward" else offer for offer in above]
    accepted, link_in_gold = one_in_gold(above + accepted, gold)
    page: dict[str, Any] = {
        "here": PurePath(template).name,
        "seat": visit.seat,
        "offers": accepted,
        "gold": link_in_gold,
        "dangers": shown[:_DANGERS],
        "more_dangers": len(shown[_DANGERS:]),
    }
    return render(f"{template}.html", **header | page | values)
