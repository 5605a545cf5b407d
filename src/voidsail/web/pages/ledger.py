"""A purse's entries, and a chart of its balance."""

from itertools import islice

from voidsail.events.ledger import Entered
from voidsail.play.ledger import purses
from voidsail.views.ledger.balance import balance_chart
from voidsail.views.ledger.purse import postings, purse_status
from voidsail.views.offers.wonders import goal_changes
from voidsail.web.pages import Given, screen
from voidsail.web.pages.bridge import required_ship
from voidsail.web.visit import Visit

_PAGE = 100


def show(visit: Visit, given: Given) -> str:
    world = visit.world
    ship = required_ship(world, given)
    if (purse := purses.purse_of(world, ship)) is None:
        return screen(visit, "ledger/ledger", ship=ship, purse=None)
    # One more than is shown tells whether there are earlier ones.
    most = None if "all" in given else _PAGE
    with visit.log(about=[purse.id]) as log:
        entered = ((revision, event) for revision, event in log if event.is_a(Entered))
        read = postings(islice(entered, most and most + 1))
    entries = read[-most:] if most else read
    return screen(
        visit,
        "ledger/ledger",
        goal_changes(ship),
        ship=ship,
        purse=purse_status(world, ship, entries),
        has_earlier=len(read) > len(entries),
        chart=balance_chart(entries, world.now) if entries else None,
    )
