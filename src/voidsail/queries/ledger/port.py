"""What a port offers. Looking changes nothing, and rolls nothing."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands import finding
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.play.ledger import markets
from voidsail.play.places import patrons
from voidsail.text.message import message
from voidsail.views.documents import as_json
from voidsail.views.ledger.holdings import hold_status, job_status
from voidsail.views.ledger.market import market_status
from voidsail.views.ledger.pages import jobs_table, market_page, yard_page
from voidsail.views.ledger.yard import yard_status
from voidsail.views.page import Heading, Page, Text
from voidsail.views.story.told import jobs_offered


class ShowMarket(Query, frozen=True):
    """Show a market's prices and jobs, and what the ship's cargo would fetch there."""

    words = "market show"
    example = "market show --at Anvil"

    at: Annotated[str | None, Arg("The place; where the ship lies if left out.", kind="body")] = None
    ship: finding.ShipFlag = None

    def answer(self, context: Context) -> Answer:
        world = context.world
        ship = finding.ship(world, self.ship) if self.ship or world.party_ship or not self.at else None
        place = finding.body_named(world, self.at).id if self.at else ship and ship.place
        if not isinstance(place, int):
            raise Refusal(message("the ship lies at no world or port; name a market with --at"))
        market = markets.market_at(world, place)
        found = market_status(world, market)
        lots = hold_status(world, replace(ship, place=place)).lots if ship else ()
        return Answer(as_json(found) | {"lots": as_json(lots)}, lambda: market_page(found, lots))


class ListJobs(Query, frozen=True):
    """List the jobs that the ship has taken, and those that are posted where it lies, and any offered."""

    words = "job list"
    example = "job list"

    ship: finding.ShipFlag = None

    def answer(self, context: Context) -> Answer:
        world = context.world
        ship = finding.ship(world, self.ship)
        market = markets.market_of(world, ship)
        taken = [job_status(world, job, ship) for job in ship.jobs]
        posted = [job_status(world, job) for job in patrons.all_posted(world, market)] if market else []
        offered = jobs_offered(world)

        def page() -> Page:
            found: Page = [Heading("In hand"), jobs_table(taken)] if taken else []
            found += [Heading("Posted here"), jobs_table(posted)] if posted else []
            found += [Heading("Offered to the party"), jobs_table(offered)] if offered else []
            return found or [Text(f"{ship.name} has no job, and none is posted where it is.")]

        return Answer({"jobs": as_json(taken), "posted": as_json(posted), "offered": as_json(offered)}, page)


class ShowYard(Query, frozen=True):
    """Show the yard's work in hand, and what it offers, with the ship's figures before and after."""

    words = "yard show"
    example = "yard show"

    ship: finding.ShipFlag = None

    def answer(self, context: Context) -> Answer:
        found = yard_status(context.world, finding.ship(context.world, self.ship))
        return Answer(as_json(found), lambda: yard_page(found))
