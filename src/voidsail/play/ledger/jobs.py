"""Freight and passengers, from the notice board to the quay at the other end."""

from msgspec.structs import replace

from voidsail import limits
from voidsail.events.ledger import JobDone, JobDropped, JobTaken
from voidsail.events.story.world import JobOffered
from voidsail.model.creature import Creature
from voidsail.model.ledger import Job, Lot, Market
from voidsail.model.ship import Ship
from voidsail.model.story.memory import JobOffer
from voidsail.model.traits import Traits
from voidsail.play.crew import roster
from voidsail.play.ledger import hold, markets, purses, trading
from voidsail.play.story import factions
from voidsail.rules.ledger import postings
from voidsail.rules.voyage import orbits
from voidsail.text.durations import DAY
from voidsail.text.money import say_tons
from voidsail.text.numbers import plural
from voidsail.world import places
from voidsail.world.world import World

RULE = "market.jobs"
# What a job is called if it has no load and no name.
LETTER = "a letter"


def say_load(job: Job) -> str:
    freight = f"{say_tons(job.tenths)} of freight" if job.tenths else ""
    passengers = plural(job.passengers, "passenger") if job.passengers else ""
    counted = " and ".join(filter(None, (freight, passengers)))
    return f"{job.text} ({counted})" if job.text and counted else job.text or counted


def _known(world: World, market: Market) -> bool:
    """Whether the players could tell that this market exists."""
    seat = world.atlas.bodies[market.seat]
    veiled = not {"breathable", "colour"}.isdisjoint(seat.hidden_facts)
    return world.knows(seat.id) and (not veiled or market.id in world.state.glimpses)


def days_to(world: World, market: Market, seconds: int) -> dict[int, int]:
    """The days of a plain cruise, at this time, to each other market of the system that the players know."""
    if (system := world.atlas.system.get(market.id)) is None:
        return {}
    return {
        other.seat: max(1, -(-trading.cruise_between(world, market.id, other.id, seconds) // DAY))
        for other in markets.in_system(world, system)
        if other.id != market.id and _known(world, other)
    }


def on_offer(world: World, market: Market) -> list[Job]:
    """This week's jobs at a market that nobody has taken."""
    if not factions.posts_jobs(world, market):
        return []
    every, taken = world.rules.market.jobs.every, markets.dealings(world, market).taken
    week = world.now // every
    days = days_to(world, market, week * every)
    posted = postings.jobs_posted(market, week, days, world.state.secret, world.rules)
    return [job for job in posted if job.id not in taken]


def is_near(world: World, ship: Ship, place: int) -> bool:
    system = world.atlas.system.get(place)
    return system is not None and system.id == ship.system and not ship.beyond


def completed(world: World, ship: Ship, job: Job, within: int) -> Job:
    """Fill in an unposted job's code, name and days. For another system, it takes `within` seconds."""
    seconds = within
    if is_near(world, ship, job.to):
        here, there = places.position(world, ship), places.body_position(world, job.to, world.now)
        seconds = orbits.cruise_seconds(orbits.miles_between(here, there), world.rules.travel)
    # The code has its own stream of dice, so that it gives away nothing about how many secrets there are.
    code = postings.job_id(world.state.secret, f"own:{world.dice.generator.face(2**32, 'jobs')}")
    return replace(job, id=code, days=max(1, -(-seconds // DAY)), text=job.text if say_load(job) else LETTER)


def open_offers(world: World) -> list[JobOffer]:
    offers = world.state.job_offers
    return [offer for offer in offers if offer.lapses_at >= world.now and offer.job.to in world.atlas.bodies]


def offer(world: World, ship: Ship, job: Job, within: int | None) -> None:
    """Offer the party a job, which it can take anywhere. If given, it is due `within` seconds of that."""
    rule, offers = world.rules.faction.offers, open_offers(world)
    limits.within(len(offers) + 1, 0, limits.JOBS, "the number of jobs on offer")
    if not (is_near(world, ship, job.to) and world.knows(job.to)):
        # The usual time would give away how far off a hidden place is.
        within = within or rule.far_within
    job = completed(world, ship, job, within or 0)
    world.update(job_offers=(*offers, JobOffer(job, world.now + rule.lasts, within)))
    offered = JobOffered(job.id, say_load(job), world.atlas.bodies[job.to].name, job.pay, rule.lasts)
    world.roller(ship, job.to).note(offered, "faction.offers")


def take_offer(world: World, ship: Ship, taken: JobOffer) -> None:
    world.update(job_offers=tuple(offer for offer in open_offers(world) if offer != taken))
    take(world, ship, replace(taken.job, due_at=world.now + taken.within if taken.within else None))


def take(world: World, ship: Ship, job: Job) -> None:
    """Take a job's load aboard. With no deadline, it gets the usual multiple of its days."""
    limits.within(len(ship.jobs) + 1, 0, limits.JOBS, "the number of a ship's jobs")
    if job.tenths or not job.passengers:
        hold.stow(world, ship, Lot(job.text or "freight", job.tenths, job=job.id))
    names = roster.numbered_names(world, "Passenger", job.passengers)
    aboard = tuple(roster.enlist(world, ship, name, Traits(), role="passenger").id for name in names)
    due_at = job.due_at or world.now + job.days * DAY * world.rules.market.jobs.due_times
    world.amend(ship, jobs=(*ship.jobs, replace(job, due_at=due_at, aboard=aboard)))
    place = world.atlas.bodies[job.to].name
    world.roller(ship, job.to).note(JobTaken(job.id, say_load(job), place, job.pay, due_at), RULE)
    if aboard:
        roster.check_newcomers(world, ship)


def _riders(world: World, ship: Ship, job: Job) -> list[Creature]:
    """Those who came aboard as the job's passengers, and are still on the ship."""
    found = (world.creatures.get(key) for key in job.aboard)
    return [rider for rider in found if rider and rider.ship == ship.id and rider.on_ship]


def _unload(world: World, ship: Ship, job: Job) -> None:
    ship = world.ships[ship.id]
    jobs = (other for other in ship.jobs if other != job)
    lots = (lot for lot in ship.hold if lot.job != job.id)
    world.amend(ship, jobs=tuple(jobs), hold=tuple(lots))
    if job.errand:
        world.update(scheduled={key: due for key, due in world.state.scheduled.items() if due.job != job.id})
    for rider in _riders(world, ship, job):
        # A passenger who has signed on, or become a prisoner, stays.
        if rider.role == "passenger":
            roster.dismiss(world, rider)


def drop(world: World, ship: Ship, job: Job) -> None:
    world.note(ship, JobDropped(job.id, say_load(job)), RULE)
    _unload(world, ship, job)


def _tell_patron(world: World, ship: Ship, job: Job, by: int, why: str) -> None:
    if world.of_party(ship) and (faction := factions.of(world, job.patron)):
        factions.change_standing(world, faction, by, why, factions.DEEDS)


def give_up(world: World, ship: Ship, job: Job) -> None:
    """Drop a job by choice, which its patron holds against the party."""
    drop(world, ship, job)
    _tell_patron(world, ship, job, world.rules.faction.deeds.job_given_up, "a job given up")


def _passengers_lost(world: World, ship: Ship, job: Job) -> int:
    return len(job.aboard) - sum(not rider.vitals.dead for rider in _riders(world, ship, job))


def is_late(world: World, job: Job) -> bool:
    return world.now > (job.due_at or 0)


def pay_for(world: World, ship: Ship, job: Job, late: bool) -> int:
    """What a job pays: nothing for a passenger lost on the way, and less if it is late."""
    lost = _passengers_lost(world, ship, job)
    parts = job.passengers + bool(job.tenths or not job.passengers)  # freight or a letter is one part
    pay = job.pay * (parts - lost) // parts
    return pay * world.rules.market.jobs.late_percent // 100 if late else pay


def has_reached(world: World, place: int, to: int) -> bool:
    """Whether a load for `to` is landed here. Not at a hideout, which would tell what world it is on."""
    near = markets.key_of(world, place) == markets.key_of(world, to)
    return place == to or (near and not markets.is_hideout(world, place))


def settle(world: World, ship: Ship) -> None:
    """Deliver what has arrived."""
    for job in ship.jobs:
        if job.to not in world.atlas.bodies:
            drop(world, ship, job)
        elif ship.place is not None and has_reached(world, ship.place, job.to):
            late = is_late(world, job)
            pay = pay_for(world, ship, job, late)
            lost = _passengers_lost(world, ship, job)
            # An errand's patron has been met. Any other job's may be a secret.
            patron = world.state.met.get(job.patron or 0) if job.errand else None
            load = job.text if job.errand else say_load(job)
            world.note(ship, JobDone(job.id, load, late, lost, patron.name if patron else None), RULE)
            if not (late or lost):
                _tell_patron(world, ship, job, world.rules.faction.deeds.job_done, "a job done on time")
            _unload(world, ship, job)
            if pay and purses.purse_of(world, ship):
                purses.receive(world, ship, pay, "job", f"{load}, late" if late else load, RULE)
