"""The players' page, which is made from `views.players` alone and is never given the state."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from voidsail.catalogue.offers import for_player
from voidsail.model.event import Event
from voidsail.play.ledger import purses
from voidsail.queries.story.nights import recap_of
from voidsail.views.battle.chart import chart as battle_chart
from voidsail.views.battle.shapes import BattleView
from voidsail.views.offers.phone import phone_offers
from voidsail.views.offers.shapes import Offer
from voidsail.views.orrery.campaign import chart
from voidsail.views.orrery.chart import Orrery
from voidsail.views.pictures.album import backdrops
from voidsail.views.players import document
from voidsail.views.players.shapes import PlayersView, SharedView
from voidsail.web.html.render import is_in_peril, render
from voidsail.web.pages import Given
from voidsail.web.pages.pictures import page_texts
from voidsail.web.pages.shortlist import lists_for_phone
from voidsail.web.visit import Visit
from voidsail.world.world import World

T = TypeVar("T")


def _players_log(visit: Visit) -> list[tuple[int, Event]]:
    def read() -> list[tuple[int, Event]]:
        with visit.log(party=True) as log:
            return document.recent_news(visit.world, log)

    return visit.now.cached("told", read)


def _known_world(visit: Visit) -> World:
    """The world as this seat's player knows it. That is the same for all, but a stowaway knows of itself."""
    player = visit.now.state.creatures.get(visit.seat.creature or 0)
    stowaway = player.id if player and player.hidden else None
    return visit.now.cached(("known", stowaway), lambda: document.as_players_know_it(visit.world, stowaway))


def _shared_view(visit: Visit) -> SharedView:
    ship = visit.world.party_ship
    purse = purses.purse_of(visit.world, ship) if ship else None
    # Read this before opening the log: a transaction inside another can deadlock with a writer.
    told = _players_log(visit)
    with visit.log(party=True, about=[purse.id] if purse else []) as entries:
        return document.shared_view(_known_world(visit), told, entries)


def view_of(visit: Visit) -> PlayersView:
    now, character = visit.now, visit.seat.creature
    shared = now.cached("shared", lambda: _shared_view(visit))
    return now.cached(
        ("own", character),
        lambda: document.own_view(
            _known_world(visit).copy(), shared, _players_log(visit), now.revision, character
        ),
    )


def _offers(visit: Visit, view: PlayersView) -> list[Offer]:
    player = visit.seat.creature
    return for_player(_known_world(visit).copy(), player, phone_offers(view)) if player else []


def _chart(world: World) -> Orrery | None:
    system = document.home_system(world)
    return chart(world, system, players=True, lettering=26) if system else None


def _recaps(visit: Visit) -> list[list[str]]:
    """The recaps of the last two nights, since a phone cannot tell whether the latest night is over."""
    nights = range(1, len(visit.now.state.nights) + 1)[-2:]
    return [recap_of(visit.file, visit.world, night, players=True)[1] for night in nights]


def _map(visit: Visit, battle: BattleView) -> str:
    """Every phone has the same map, unless it holds a picture, whose address has that phone's key."""
    base = visit.seat.base if any(ship.picture for ship in battle.ships) else None
    return visit.now.cached(("map", base), lambda: battle_chart(battle, base=base))


def show(visit: Visit, given: Given) -> bytes:
    def drawn_once(key: Hashable, draw: Callable[[], T]) -> T:
        """An address with a query may ask for longer lists, so nothing that is drawn for it is kept."""
        return draw() if given else visit.now.cached(key, draw)

    def page() -> str:
        view, cached, is_player = view_of(visit), visit.now.cached, visit.seat.role == "player"
        threads, people = lists_for_phone(given, view)
        return render(
            "phone/player.html" if is_player else "television/screen.html",
            seat=visit.seat,
            revision=view.revision,
            view=view,
            by_seconds=is_player and bool(view.battle or view.melee or any(map(is_in_peril, view.party))),
            offers=_offers(visit, view),
            calendar=visit.now.state.calendar,
            chart=cached("chart", lambda: _chart(visit.world)),
            threads=threads,
            people=people,
            # A part that is the same on every phone is drawn for the first that asks.
            shared=lambda macro, *values: drawn_once(("part", macro.name), lambda: macro(*values)),
            recaps=cached("recap", lambda: _recaps(visit)),
            map=_map(visit, view.battle) if view.battle else None,
            texts=cached("texts", lambda: page_texts(visit, view.pictures)),
            backdrops=cached("backdrops", lambda: backdrops(visit.world)),
        )

    return drawn_once(("page", visit.seat), lambda: page().encode())
