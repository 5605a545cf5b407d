"""A ship's cargo, jobs and yard work."""

from voidsail.model.ledger import Job, Lot, Market
from voidsail.model.ship import Ship
from voidsail.play.ledger import hold, jobs, markets, purses, trading, yard
from voidsail.rules.ledger import prices
from voidsail.rules.voyage.known import UNCHARTED
from voidsail.text.money import in_tons
from voidsail.views.documents import only_fields_of
from voidsail.views.ledger.shapes import HoldStatus, JobStatus, LotStatus, OurHold, OurLot, WorkStatus
from voidsail.world.world import World


def _place_name(world: World, body: int, players: bool) -> str:
    is_known = body in world.atlas.bodies and (not players or world.knows(body))
    return world.atlas.bodies[body].name if is_known else UNCHARTED


def known_market(world: World, ship: Ship) -> Market | None:
    """The market where the ship lies, if players may see it."""
    market = markets.market_of(world, ship) if purses.purse_of(world, ship) else None
    return market if market and world.knows(ship.place or 0) and world.knows(market.seat) else None


def _lot(world: World, ship: Ship, lot: Lot, market: Market | None, players: bool) -> LotStatus:
    # The lot's price would tell players how far away a hidden place is.
    origin_hidden = players and lot.bought is not None and not world.knows(lot.bought)
    fetches = trading.sale_value(world, ship, lot, market) if market and not origin_hidden else None
    wanted = prices.wanted(market, lot.name, markets.dealings(world, market), world.rules) if market else 0
    return LotStatus(
        name=lot.name,
        tons=in_tons(lot.tenths),
        paid=lot.paid,
        bought_at=None if lot.bought is None else _place_name(world, lot.bought, players),
        job=lot.job,
        fetches=fetches,
        carry=trading.carry_percent(world, ship, lot, market) if market and fetches is not None else 0,
        unwanted=0 if fetches is None else in_tons(max(0, lot.tenths - wanted)),
        note=lot.note,
    )


def hold_status(world: World, ship: Ship, *, players: bool = False) -> HoldStatus:
    market = (known_market if players else markets.market_of)(world, ship) if ship.hold else None
    return HoldStatus(
        capacity=in_tons(hold.capacity(world, ship)),
        used=in_tons(hold.used_tenths(ship)),
        lots=[_lot(world, ship, lot, market, players) for lot in ship.hold],
    )


def our_hold(world: World, ship: Ship) -> OurHold:
    whole = hold_status(world, ship, players=True)
    return only_fields_of(OurHold, whole, lots=[only_fields_of(OurLot, lot) for lot in whole.lots])


def job_status(world: World, job: Job, ship: Ship | None = None, *, players: bool = False) -> JobStatus:
    """A job's status. `ship` is the ship that has taken the job, if any has."""
    # Any other job's patron may be a secret.
    patron = world.creatures.get(job.patron or 0) if job.errand else None
    met = world.state.met.get(job.patron or 0) if job.errand and ship else None
    return JobStatus(
        id=job.id,
        to=_place_name(world, job.to, players),
        pay=jobs.pay_for(world, ship, job, jobs.is_late(world, job)) if ship else job.pay,
        full_pay=job.pay,
        # The days to a hidden place would give its distance away.
        days=job.days if not players or world.knows(job.to) else 0,
        tons=in_tons(job.tenths),
        passengers=job.passengers,
        text=jobs.say_load(job),
        due_in=None if job.due_at is None else job.due_at - world.now,
        patron=met.name if met else patron.name if patron else None,
        reason=job.reason,
    )


def works_of(world: World, ship: Ship) -> list[WorkStatus]:
    return [WorkStatus(yard.title(work), work.cost, work.ends_at - world.now) for work in ship.works]
