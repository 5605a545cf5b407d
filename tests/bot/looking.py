"""Drawing pages and phones, and gathering the offers that they are given."""

from contextlib import contextmanager
from unittest.mock import patch

from tests.bot.wording import terminal_talk
from tests.seated import MASTER, ONLOOKERS
from tests.twins import assert_alike
from voidsail.web.app import ROUTES
from voidsail.web.html import render

# The game master's pages. A new route is found by itself.
PAGES = [
    route.path
    for route in ROUTES
    if route.endpoint.__module__.startswith("voidsail.web.pages.")
    and "GET" in route.methods
    and "{" not in route.path
]
PAGES.insert(0, "/")
# With no ship, these pages only say so.
_OF_A_SHIP = {"/check", "/sheet", "/port", "/ledger"}
# How often a glance falls on each page, out of battle. Any other page has a weight of 1.
_GLANCES = {"/": 30, "/chart": 14, "/port": 14, "/crew": 4, "/battle": 5, "/rules": 0.2, "/commands": 0.2}
_FAVOURITE = 25
# The share of glances that take in a phone as well: as a rule, and while players have something to decide.
_WITH_A_PHONE, _WHEN_CALLED_ON = 0.15, 0.6
# Some offer of one of these commands must always be there, or the table is stuck.
ONWARD = {"advance", "answer", "battle next", "battle end", "melee next"}


@contextmanager
def _offers_drawn():
    """Gathers the offers of the pages that are drawn meanwhile."""
    drawn, by_slot = [], render.by_slot
    with patch.object(render, "by_slot", lambda offers: drawn.extend(offers) or by_slot(offers)):
        yield drawn


def _address(state, chance):
    """The place and the ship that the game master is looking at."""
    places = [(system.id, body.id) for system in state.systems.values() for body, _ in system.places()]
    query = dict(zip(("system", "to"), chance.choice(places), strict=True))
    if state.ships and chance.random() < 0.2:
        query["ship"] = chance.choice(list(state.ships))
    return query


def _master_offers(seated, pages, chance):
    state = seated.now.state
    query = _address(state, chance)
    with _offers_drawn() as drawn:
        for path in pages:
            if state.party is None and path in _OF_A_SHIP:
                path = "/"
            page = seated.draw(MASTER, path, **query)
            if pages is PAGES:
                assert not (talk := terminal_talk(page)), f"{path} speaks of a command or flag: {talk}"
    # The header's offers are on every page.
    offers = [offer for offer in {id(offer): offer for offer in drawn}.values() if not offer.refused]
    assert any(offer.command in ONWARD for offer in offers), "nothing can be done"
    return [(MASTER, offer) for offer in offers]


def _sent(seated, who, paths):
    return {f"{who}: {path}": seated.draw(who, path).replace(seated.seats[who].base, "") for path in paths}


def _phone_offers(seated, who):
    with _offers_drawn() as drawn:
        seated.draw(who)
    return [(who, offer) for offer in drawn if not offer.refused]


def _compare(first, second, who, paths):
    assert_alike(_sent(first, who, paths), _sent(second, who, paths))


def look(first, second, chance):
    """Draw every page, and every phone of both twins. Gives each offer with the seat that has it."""
    offers = _master_offers(first, PAGES, chance)
    for who in first.phones:
        offers += _phone_offers(first, who)
        _compare(first, second, who, ["/", "/api/player"])
    return offers


def glance(first, second, chance, favourite):
    """Draw one page, and at times one phone. At times, one phone's document is compared with its twin's."""
    state = first.now.state
    (page,) = chance.choices(
        PAGES, [_GLANCES.get(path, 1) + _FAVOURITE * (path == favourite) for path in PAGES]
    )
    offers = _master_offers(first, ["/battle" if state.battle or state.melee else page], chance)
    players = [who for who in first.phones if who != ONLOOKERS] or [ONLOOKERS]
    if state.battle and state.battle.turn:
        # Only those aboard the ship whose turn it is have actions to choose from.
        aboard = {
            creature.name for creature in state.creatures.values() if creature.ship == state.battle.turn.ship
        }
        players = [who for who in players if who in aboard] or players
    called_on = state.pending or state.battle or state.melee or (state.scene and state.scene.shown)
    if chance.random() < (_WHEN_CALLED_ON if called_on else _WITH_A_PHONE):
        offers += _phone_offers(first, who := chance.choice(players))
        if not called_on or chance.random() < _WITH_A_PHONE / _WHEN_CALLED_ON:
            _compare(first, second, who, ["/api/player"])
    return offers
