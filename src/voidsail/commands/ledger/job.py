"""Taking and giving up jobs."""

from collections.abc import Iterable
from typing import Annotated

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.amounts import Money, money_arg, roll_copper
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal, quoted
from voidsail.model.ledger import Job
from voidsail.model.ship import Ship
from voidsail.play.ledger import jobs, markets, purses, trading
from voidsail.play.places import patrons
from voidsail.play.story import cast
from voidsail.text.durations import DAY
from voidsail.text.message import message
from voidsail.text.money import parse_tons
from voidsail.text.names import clean_name, fold, short_list
from voidsail.world.world import World

JobId = Annotated[str, Arg("The job's code, as `job list` shows it.", positional=True)]


def _job_with_code(text: str, among: Iterable[Job], what: str) -> Job:
    found = {job.id: job for job in among}
    if fold(text) not in found:
        advice = f"choose from {short_list(found)}" if found else "there is none"
        raise Refusal(f"no job {quoted(text)} {what}; {advice}")
    return found[fold(text)]


def _refuse_if_there(world: World, ship: Ship, goal: int) -> None:
    if ship.place is not None and markets.key_of(world, ship.place) == markets.key_of(world, goal):
        raise Refusal(message("{} lies there already; `purse add` pays for work that is done", ship.name))


class TakeJob(Command, frozen=True):
    """Take a job that is posted where the ship lies, or offered to the party. It is paid on arrival."""

    words = "job take"
    example = "job take kd42"

    id: JobId
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        if offer := next((offer for offer in jobs.open_offers(world) if offer.job.id == fold(self.id)), None):
            purses.require_purse(world, ship)
            _refuse_if_there(world, ship, offer.job.to)
            jobs.take_offer(world, ship, offer)
            return
        market = trading.market_for_trade(world, ship)
        where = f"is posted at {markets.name_of(world, market)}"
        job = _job_with_code(self.id, patrons.all_posted(world, market), where)
        if job.errand:
            patrons.take(world, ship, market, job)
            return
        # Only this week's jobs can still be posted, so older ones need not be remembered as taken.
        kept = markets.dealings(world, market).taken[-max(world.rules.market.jobs.posted.values()) :]
        markets.record_dealings(world, market, taken=(*kept, job.id))
        jobs.take(world, ship, job)


class AddJob(Command, frozen=True):
    """Write a job of your own, to anywhere. The ship takes it at once."""

    words = "job add"
    example = 'job add "The duke\'s bells" --to Cinder --pay 400gp --tons 2'

    to: Annotated[str, Arg("Where it goes.", kind="body")]
    pay: Annotated[Money, money_arg("What it pays.")]
    text: Annotated[str, Arg("What it is, as the players know it.", positional=True, kind="name")] = ""
    tons: Annotated[str | int | float, Arg("Its freight.", kind="tons")] = 0
    passengers: Annotated[int, Arg("Its passengers.", range=(0, 1_000))] = 0
    within: Annotated[
        int | None, Arg("How long until it is late; the usual for the distance if left out.", kind="duration")
    ] = None
    days: Annotated[int | None, Arg("The same, in days.", range=(1, limits.DAYS), form="never")] = None
    patron: Annotated[
        str | None, Arg("A person or faction. Their standing rises if it is done on time.", kind="someone")
    ] = None
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        purses.require_purse(world, ship)
        place, tenths = finding.body(world, self.to, ship.system), parse_tons(self.tons)
        _refuse_if_there(world, ship, place.id)
        within, near = self.within or (self.days or 0) * DAY, jobs.is_near(world, ship, place.id)
        if not (within or (near and world.knows(place.id))):
            why = "hidden, and the usual time would give its distance away" if near else "in another system"
            raise Refusal(message("{} is {}; say how long the job may take, with --within", place.name, why))
        job = Job(
            id="",  # `jobs.completed` gives the id and the days
            to=place.id,
            pay=roll_copper(world, self.pay),
            days=0,
            tenths=tenths,
            passengers=self.passengers,
            text=clean_name(self.text) if self.text else "",
            due_at=world.now + within if within else None,
            patron=cast.named(world, "someone", self.patron, {}).id if self.patron else None,
        )
        jobs.take(world, ship, jobs.completed(world, ship, job, within))


class DropJob(Command, frozen=True):
    """Give up a job, for nothing. Its freight and passengers leave the ship."""

    words = "job drop"
    example = "job drop kd42"

    id: JobId
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        jobs.give_up(world, ship, _job_with_code(self.id, ship.jobs, f"is in hand on {ship.name}"))
