"""An arrival card, as the game master reads it."""

from voidsail.model.chart.system import Body
from voidsail.model.ship import Ship
from voidsail.model.story.local import ArrivalCard, CardLine
from voidsail.play.ledger import markets
from voidsail.play.places import patrons
from voidsail.views.documents import Document, only_fields_of
from voidsail.views.ledger.holdings import job_status
from voidsail.views.ledger.shapes import JobStatus
from voidsail.views.page import SECRET, Heading, Page, Span, Text
from voidsail.world.world import World


class ArrivalStatus(Document, kw_only=True):
    """`name` is the person's, unless that line has been rewritten without it."""

    place: str
    sight: str
    person: str
    trouble: str
    rumour: str
    name: str
    reached: bool
    shown: bool
    kept: list[CardLine]


def arrival_status(world: World, body: Body, card: ArrivalCard) -> ArrivalStatus:
    reached = body.id in world.state.local.reached
    return only_fields_of(ArrivalStatus, card, place=body.name, reached=reached, kept=list(card.kept))


def open_arrival(world: World, ship: Ship | None) -> ArrivalStatus | None:
    """The card that is open where this ship lies, if any is."""
    local = world.state.local
    if ship is None or ship.place is None or ship.place != local.open or ship.place not in local.cards:
        return None
    return arrival_status(world, world.atlas.bodies[ship.place], local.cards[ship.place])


def errands_here(world: World, ship: Ship) -> list[JobStatus]:
    """The patrons' jobs where the party's ship lies."""
    market = markets.market_of(world, ship) if world.state.local.patrons and world.of_party(ship) else None
    return [job_status(world, job) for job in patrons.on_offer(world, market)] if market else []


def shown_sight(world: World) -> str | None:
    """All that players get of the open card."""
    card = open_arrival(world, world.party_ship)
    return card.sight if card and card.shown else None


def arrival_page(card: ArrivalStatus) -> Page:
    page: Page = [Heading([card.place, Span("" if card.reached else " (not yet reached)", "dim")])]
    page.append(Text(card.sight))
    for line, text in (("person", card.person), ("trouble", card.trouble), ("rumour", card.rumour)):
        page.append(Text([SECRET, f"{line.title()}{' (kept)' if line in card.kept else ''}: ", text]))
    return page
