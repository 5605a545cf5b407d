"""A purse and its entries."""

from collections.abc import Iterable

from voidsail.events.ledger import Entered
from voidsail.model.event import Event
from voidsail.model.ship import Ship
from voidsail.play.ledger import purses
from voidsail.play.ledger.wages import wages_due
from voidsail.views.ledger.shapes import Debt, Posting, PurseStatus
from voidsail.views.ledger.wonders import goal_status
from voidsail.world.world import World


def postings(log: Iterable[tuple[int, Event]]) -> list[Posting]:
    """A purse's entries, oldest first, from its events, which come newest first."""
    return [
        Posting(
            seconds=event.seconds,
            amount=entry.amount,
            kind=entry.category,
            reason=entry.reason or "",
            balance=entry.balance,
            secret=bool(event.withheld),
        )
        for _, event in log
        if (entry := event.read(Entered))
    ][::-1]


def purse_status(world: World, ship: Ship, entries: list[Posting], *, players: bool = False) -> PurseStatus:
    purse = purses.require_purse(world, ship)
    ours = {other.id for other in purses.ships_sharing_purse(world, ship)}
    owed = (event for event in world.state.scheduled.values() if event.ship in ours and event.amount < 0)
    sharers = (creature for creature in world.creatures.values() if creature.shares)
    return PurseStatus(
        ship=purses.banker(world, ship).name,
        balance=purse.balance,
        arrears=purse.arrears,
        payday_in=purse.payday_at - world.now,
        wages=wages_due(world, ship),
        debts=[
            Debt(event.text, event.total, -event.amount, event.every, event.secret)
            for event in owed
            if event.total and not (players and event.secret)
        ],
        goal=goal_status(world, ship),
        shares={sharer.name: sharer.shares for sharer in sharers if not players or world.knows(sharer.id)},
        entries=entries,
    )
