"""Patrons' jobs, and the scenes that they bring on the way."""

from msgspec.structs import replace

from voidsail.events.story.local import ErrandTaken
from voidsail.model.course import Course
from voidsail.model.creature import Creature
from voidsail.model.ledger import Job, Market
from voidsail.model.ship import Ship
from voidsail.model.state import Scheduled
from voidsail.model.story.memory import Role
from voidsail.play.ledger import jobs, markets, trading
from voidsail.play.places.dealing import Dealer
from voidsail.play.ship import helms
from voidsail.play.story import encounters, factions, people, schedule, tiers
from voidsail.rules.ledger import postings
from voidsail.text.durations import HOUR
from voidsail.text.money import TON
from voidsail.world.world import World

RULE = "market.patrons"


def jobs_a_month(world: World, market: Market) -> int:
    return 0 if market.size == "none" else world.rules.market.patrons.posted.get(market.size, 0)


def living_at(world: World, market: Market) -> list[Creature]:
    """The patrons who are alive and at liberty at a market, and not in a hideout there."""
    found = (world.creatures.get(key) for key in world.state.local.patrons)
    return [
        person
        for person in found
        if person
        and person.where == "ashore"
        and person.body
        and markets.key_of(world, person.body) == market.id
        if not (person.vitals.dead or person.role == "prisoner" or markets.is_hideout(world, person.body))
    ]


def any_in(world: World, system: int) -> bool:
    """Whether a system has a patron, as every stocked one does."""
    homes = (world.creatures[key].body for key in world.state.local.patrons if key in world.creatures)
    return any((own := world.atlas.system.get(home or 0)) and own.id == system for home in homes)


def _dealt(world: World, market: Market, dealer: Dealer) -> tuple[Job, ...]:
    """A market's jobs for this month, with their pay at tier 1."""
    month, locals_, count = markets.month(world), living_at(world, market), jobs_a_month(world, market)
    month_began = month * world.rules.market.price.month
    if not (locals_ and count and (days_to := jobs.days_to(world, market, month_began))):
        return ()
    # Most runs of the clock deal no job, so the tables are loaded only here.
    from voidsail.rulesets.places import errands

    found = []
    for number in range(count):
        key = f"patron:{market.id}:{month}:{number}"
        errand = errands()[name := dealer.deal(key, list(errands()))]
        _, to = min((dealer.number(f"{key}:{place}"), place) for place in days_to)  # a random market
        pay = postings.patrons_pay(errand.tons, days_to[to], world.rules)
        job = Job(postings.job_id(world.state.secret, key), to, pay, days_to[to], TON * errand.tons)
        patron = locals_[(month * count + number) % len(locals_)]
        found.append(replace(job, text=errand.load, patron=patron.id, reason=errand.reason, errand=name))
    return tuple(found)


def _posted(world: World, market: Market) -> tuple[Job, ...]:
    """The month's jobs that nobody has taken. They are stored, so that their errands do not come again."""
    if (stored := markets.dealings(world, market).errands) is not None:
        return stored
    if posted := _dealt(world, market, dealer := Dealer(world)):
        markets.record_dealings(world, market, errands=posted)
        dealer.record(world)
    return posted


def on_offer(world: World, market: Market) -> list[Job]:
    """The patrons' jobs at a market that could be taken now, with their pay at the party's tier."""
    if not (world.state.local.patrons and factions.posts_jobs(world, market)):
        return []
    stored = markets.dealings(world, market).errands
    present = {patron.id for patron in living_at(world, market)}
    return [
        replace(job, pay=job.pay * tiers.figures(world).coin)
        for job in (_dealt(world, market, Dealer(world)) if stored is None else stored)
        if job.patron in present and world.knows(job.to) and markets.key_of(world, job.to) != market.id
    ]


def all_posted(world: World, market: Market) -> list[Job]:
    """The patrons' jobs, and then those of the notice board."""
    return [*on_offer(world, market), *jobs.on_offer(world, market)]


def _market_in_reach(world: World, ship: Ship) -> Market | None:
    if not (world.state.local.patrons and ship.id == world.state.party and ship.place):
        return None
    return None if markets.is_hideout(world, ship.place) else markets.market_of(world, ship)


def due(world: World, ship: Ship) -> int | None:
    """The next month's start, if the party lies where patrons may post."""
    return markets.next_month_at(world) if _market_in_reach(world, ship) else None


def settle(world: World, ship: Ship) -> None:
    if market := _market_in_reach(world, ship):
        _posted(world, market)


def _make_way(world: World, market: Market, patron: Creature) -> None:
    """Replace a patron whose jobs are all taken, so that no one person gives every sort of errand."""
    from voidsail.play.places import residents
    from voidsail.play.places.settings import setting_of

    local, seat, dealer = world.state.local, world.atlas.bodies[market.seat], Dealer(world)
    world.update(local=replace(local, patrons=tuple(key for key in local.patrons if key != patron.id)))
    taken = residents.names_in_use(world)
    stranger = residents.deal(dealer, f"after:{patron.id}", setting_of(world, seat), taken)
    residents.settle_at(world, seat, stranger, patron=True)
    dealer.record(world)


def take(world: World, ship: Ship, market: Market, job: Job) -> None:
    """Take a patron's job, and schedule its scene for part of the way there."""
    left = tuple(other for other in _posted(world, market) if other.id != job.id)
    markets.record_dealings(world, market, errands=left)
    patron = world.creatures[job.patron or 0]
    if world.of_party(ship):
        people.meet(world, patron)
    world.note(ship, ErrandTaken(patron.name, job.reason), RULE)
    jobs.take(world, ship, job)
    if all(other.patron != patron.id for other in left):
        _make_way(world, market, patron)
    cruise = trading.cruise_between(world, market.id, job.to, world.now)
    every = max(HOUR, cruise * world.rules.market.patrons.scene_percent // 100)
    text = f"A scene on the way, for {patron.name}'s job"
    event = Scheduled(world.new_id(), text, world.now + every, secret=True, job=job.id, retry=every)
    schedule.add(world, event)


def _put_off(world: World, event: Scheduled, wait: int) -> None:
    world.update(scheduled=world.state.scheduled | {event.id: replace(event, due_at=world.now + wait)})


def set_out(world: World, ship: Ship, course: Course) -> None:
    """Count the way to each errand's scene from now, however long the ship has lain in port."""
    held = {job.id: job for member in world.convoy(ship) for job in member.jobs}
    share = ((course.arrives_at or 0) - world.now) * world.rules.market.patrons.scene_percent // 100
    for event in world.state.scheduled.values():
        if job := held.get(event.job):
            wait = max(HOUR, min(event.retry, share)) if course.calls_at(job.to) else event.retry
            _put_off(world, event, wait)


def open_scene(world: World, ship: Ship, job: Job) -> None:
    """Open the errand's own scene. If the party has had that, it has an ordinary encounter."""
    from voidsail.play.story import scenes
    from voidsail.rulesets.places import errands
    from voidsail.rulesets.scenes.reading import read_scenes

    errand, name = errands().get(job.errand), f"errand-{job.errand}"
    if errand is None or name in world.state.settled:
        encounters.encounter(world, ship, heave_to=True, playable=True)
        return
    patron = world.creatures.get(job.patron or 0)
    roles = {
        "patron": Role(job.patron or 0, patron.name if patron else "your patron", setting=True),
        "goal": Role(job.to, world.atlas.bodies[job.to].name, setting=True),
    }
    scene = read_scenes({name: errand.scene}, str)[name]
    scenes.open_scene(world, ship, replace(scene, scale=True, cast=roles))


def tick(world: World) -> None:
    """Play the scenes that fall due. Each waits until its ship is cruising, and the table is free."""
    for event in world.state.scheduled.values():
        if not (event.job and event.due_at == world.now):
            continue
        held = ((ship, job) for ship in world.ships.values() for job in ship.jobs if job.id == event.job)
        ship, job = next(held, (None, None))
        others = {key: other for key, other in world.state.scheduled.items() if key != event.id}
        table_is_busy = world.through or world.state.scene or world.state.melee
        if ship is None or job is None:
            world.update(scheduled=others)
        elif table_is_busy or not (world.of_party(ship) and helms.cruising(world, world.convoy(ship)[0])):
            _put_off(world, event, event.retry)
        else:
            world.update(scheduled=others)
            schedule.announce(world, event)
            open_scene(world, ship, job)
