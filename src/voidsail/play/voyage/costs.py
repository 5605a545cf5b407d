"""What a voyage will do to the purse."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.events.ledger import WarnLate, WarnPayday
from voidsail.model.course import Course
from voidsail.model.ship import Ship
from voidsail.model.state import Scheduled
from voidsail.play.ledger import jobs, markets, purses, stores, trading, wages
from voidsail.play.story import schedule
from voidsail.play.voyage import aiming
from voidsail.world.world import World

# A payment: its time, its order in that second (fares, wages, the rest), amount, reason, and if it is secret.
Payment = tuple[int, int, int, str, bool]


def wages_for(world: World, ship: Ship, seconds: int) -> int:
    month = world.rules.ledger.wages.every
    return sum(wages.wage(world, creature) * seconds // month for creature in world.crew(ship))


def food_for(world: World, ship: Ship, meals: int) -> int:
    if ship.rations is None:
        return 0
    return trading.rations_cost(world, meals * stores.portions_per_meal(world, ship))


def _deliveries(world: World, ship: Ship, course: Course) -> dict[int, int]:
    """When the ship will first lie at each market on its course, by the market's id."""
    found: dict[int, int] = {}
    for part in aiming.timetable(world, ship, course):
        if part.leg.arrives and part.leg.ends_in_port and part.done + part.seconds >= part.leg.seconds:
            found.setdefault(markets.key_of(world, part.leg.goal.id), part.start + part.seconds)
    return found


def _paydays(world: World, ship: Ship) -> Iterator[Payment]:
    time, payroll = purses.require_purse(world, ship).payday_at, wages.payroll(world, ship)
    amount = sum(wages.owed(world, pay, time) for pay in payroll)
    while True:
        yield time, 1, -amount, "payday", False
        time, amount = time + world.rules.ledger.wages.every, sum(pay.wage for pay in payroll)


def _instalments(event: Scheduled | None) -> Iterator[Payment]:
    while event:
        yield event.due_at, 2, schedule.instalment(event), event.text, event.secret
        event = schedule.next_occurrence(event)


def warn(world: World, ship: Ship, course: Course) -> None:
    """Warn of jobs that will be late on this course, and of the first payment that the purse cannot meet."""
    arrival, fares = course.arrives_at or world.now, list[Payment]()
    stops = _deliveries(world, ship, course) if ship.jobs else {}
    for job in ship.jobs:
        time = stops.get(markets.key_of(world, job.to))
        late = (time or arrival) - (job.due_at or 0)
        if late > 0:
            place = world.atlas.bodies[job.to].name
            world.note(ship, WarnLate(job.id, place, late, called=time is not None), jobs.RULE)
        if time:
            fares.append((time, 0, jobs.pay_for(world, ship, job, late > 0), "", False))
    if (purse := purses.purse_of(world, ship)) is None:
        return
    sharers = {other.id for other in purses.ships_sharing_purse(world, ship)}
    standing = (_instalments(event) for event in world.state.scheduled.values() if event.ship in sharers)
    payments = merge(sorted(fares), _paydays(world, ship), *standing)
    left, secret = purse.balance - purse.arrears, False
    for time, _, amount, what, is_secret in islice(payments, limits.REPEATS):
        if time > arrival:
            return
        left, secret = left + amount, secret or is_secret
        if amount < 0 and left < 0:
            attention = Attention.SECRET if secret else Attention.PLAIN
            world.note(ship, WarnPayday(time - world.now, min(-left, -amount), what), wages.RULE, attention)
            return
