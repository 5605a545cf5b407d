"""The odds of a voyage, from many that are sailed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate

from msgspec import Struct, json

from voidsail import clock
from voidsail.commands.voyage.sail import Sail
from voidsail.dice.generator import new_secret
from voidsail.events.air import AirChanged
from voidsail.events.battle.fight import BattleStarted
from voidsail.events.ledger import InArrears
from voidsail.events.ship import ShipDamage
from voidsail.events.story.play import DutyChecked
from voidsail.events.voyage import Hungry
from voidsail.model.creature import Creature
from voidsail.model.event import Event
from voidsail.model.state import State
from voidsail.odds.sampled.pool import Tally, margin, sample
from voidsail.play.ledger import purses
from voidsail.play.voyage import voyages
from voidsail.rehearsal.quiet_start import QuietStart
from voidsail.rehearsal.voyage import POLICY, Voyage
from voidsail.rules.ship import hull
from voidsail.text.durations import DAY, HOUR
from voidsail.world.world import World

# A voyage is given up when it has taken this many times its plan, and these days more.
_OVERDUE_TIMES, _OVERDUE_MORE = 3, 30 * DAY
# How many ways of setting out, such as with each duty passed or failed, have their quiet days kept.
_MOST_STARTS = 32
_TROUBLE = "trouble: "


class Spread(Struct, frozen=True):
    """The 10th, 50th and 90th percentiles."""

    low: int
    median: int
    high: int


class Trouble(Struct, frozen=True):
    text: str
    chance: float


class VoyageOdds(Struct, frozen=True):
    """A voyage's odds. `seconds` counts only voyages that arrive; `arrivals` is the chance of each hour.

    A voyage is `on_time` within `by` seconds, if that is given. `deaths`, `damage` and `money` are means.
    """

    arrives: float
    on_time: float
    as_planned: float
    margin: float
    by: int | None
    seconds: Spread | None
    deaths: float
    damage: float
    money: float | None
    spread: dict[str, Spread | None]
    troubles: list[Trouble]
    arrivals: list[tuple[int, float]]
    runs: int
    seed: int
    policy: str = POLICY


class Job(Struct, frozen=True):
    state: State
    sail: Sail
    ship: int
    seed: int

    def secret(self, number: int) -> str:
        """A voyage's dice depend only on the seed and its number, and have nothing of the campaign's."""
        return new_secret(self.seed * 1_000_000 + number)

    def set_out(self, number: int, start: World | None = None) -> Voyage:
        """The voyage once its course is set. A `start` that is settled saves settling the crew again."""
        voyage = Voyage((start or World(self.state)).with_dice(self.secret(number), {}), self.ship)
        voyage.give(self.sail)
        return voyage


class Trials:
    def __init__(self, job: Job) -> None:
        self.job, self.start, first = job, World(job.state), job.set_out(0)
        clock.settle(settled := self.start.copy())
        # If settling changes anything, each voyage must do that with its own dice.
        self.settled = settled if settled.freeze() == job.state and not settled.events else self.start
        # The first leg of the course, if the duties are checked as it begins.
        checked = first.ship.course if any(event.is_a(DutyChecked) for event in first.events) else None
        self.checked_leg = checked.legs[0] if checked else None
        self.alike: dict[bytes, Voyage] = {}
        self.quiet: dict[bytes, QuietStart] = {}  # by the ships and creatures as they set out

    def _set_out(self, number: int) -> Voyage:
        """Voyages whose duty checks end alike share one setting out, unless it rolls any other die."""
        secret = self.job.secret(number)
        # Roll only the checks, on a spare copy, to learn how they end with this voyage's dice.
        trial = self.settled.with_dice(secret, {})
        if self.checked_leg:
            for member in trial.convoy(trial.ships[self.job.ship]):
                voyages.cast_off(trial, member, self.checked_leg)
        rolled = trial.dice.generator.counters
        if (key := json.encode((trial.ships, rolled))) not in self.alike:
            voyage = self.job.set_out(number, self.settled)
            if voyage.world.dice.generator.counters != rolled or len(self.alike) == _MOST_STARTS:
                return voyage
            self.alike[key] = voyage
        voyage = Voyage(self.alike[key].world.with_dice(secret, rolled), self.job.ship)
        voyage.events += self.alike[key].events
        return voyage

    def sailed(self, number: int) -> tuple[Voyage, int]:
        """Sail the voyage with this number, and return it with the time at which it was planned to arrive."""
        voyage, began = self._set_out(number), self.start.now
        planned = (voyage.ship.course.arrives_at if voyage.ship.course else None) or began
        until, world = began + _OVERDUE_TIMES * (planned - began) + _OVERDUE_MORE, voyage.world
        key = json.encode((world.ships, world.creatures))
        if key not in self.quiet and len(self.quiet) < _MOST_STARTS:
            self.quiet[key] = QuietStart(world, self.job.ship, until)
        voyage = self.quiet[key].follow(voyage) if key in self.quiet else voyage
        voyage.sail(until)
        return voyage, planned

    def tally(self, numbers: range) -> Tally:
        sums, start, ship = Tally(), self.start, self.job.ship
        company = [creature.id for creature in start.living(start.ships[ship])]
        for voyage, planned in map(self.sailed, numbers):
            world = voyage.world
            if not voyage.failed:
                sums["seconds", world.now - start.now] += 1
                sums["as planned", 0] += world.now <= planned
            own = [event for event in voyage.events if event.about[:1] == (ship,)]
            dead = [
                creature for key in company if (creature := world.creatures.get(key)) and creature.vitals.dead
            ]
            sums["deaths", len(dead)] += 1
            sums["damage", sum(hit.amount for event in own if (hit := event.read(ShipDamage)))] += 1
            sums["money", _coin(world, ship) - _coin(start, ship)] += 1
            sums.update((_TROUBLE + text, 0) for text in set(_troubles(voyage, own, dead)))
        return sums


def _coin(world: World, ship: int) -> int:
    purse = purses.purse_of(world, world.ships[ship])
    return purse.balance - purse.arrears if purse else 0


def _troubles(voyage: Voyage, own: list[Event], dead: list[Creature]) -> Iterator[str]:
    """What went wrong, in words. `own` are the events about the ship, and `dead` those aboard who died."""
    kinds = {event.kind for event in own}
    happened = {
        "a battle": any(event.is_a(BattleStarted) for event in voyage.events),
        "a player character dies": any(creature.pc for creature in dead),
        "one of the crew dies": any(not creature.pc for creature in dead),
        "the food runs out": Hungry.name() in kinds,
        "the air turns bad": any((air := event.read(AirChanged)) and air.quality != "fresh" for event in own),
        "a payment is missed": InArrears.name() in kinds,
        "it ends at half its hit points or less": hull.at_half(voyage.ship, voyage.world.rules),
        voyage.failed or "": voyage.failed,
    }
    return (text for text, holds in happened.items() if holds)


def _counts(sums: Tally, measure: str) -> list[tuple[int, int]]:
    return sorted((value, count) for (name, value), count in sums.items() if name == measure)


def _spread(counts: list[tuple[int, int]]) -> Spread | None:
    if not counts:
        return None
    so_far = list(accumulate(count for _, count in counts))
    return Spread(*(counts[bisect_left(so_far, part * so_far[-1] / 10)][0] for part in (1, 5, 9)))


def voyage_odds(
    job: Job, runs: int, by: int | None, cores: int | None, progress: Callable[[int, int], None] | None
) -> VoyageOdds:
    """The odds from `runs` voyages. `by` is the deadline in seconds, and `cores` None uses them all."""
    # An order that cannot be given is refused here, and not in a worker.
    purse = purses.purse_of((first := job.set_out(0)).world, first.ship)
    sums = sample(partial(Trials, job), runs, cores, progress)
    lengths, hours = _counts(sums, "seconds"), Counter[int]()
    for seconds, count in lengths:
        hours[-(-seconds // HOUR) * HOUR] += count
    arrived = hours.total()
    counts = {name: _counts(sums, name) for name in ("deaths", "damage", "money")}
    deaths, damage, money = (sum(value * count for value, count in own) / runs for own in counts.values())
    troubles = [(-count, name) for (name, _), count in sums.items() if name.startswith(_TROUBLE)]
    return VoyageOdds(
        arrives=arrived / runs,
        on_time=sum(count for seconds, count in lengths if by is None or seconds <= by) / runs,
        as_planned=sums["as planned", 0] / runs,
        margin=margin(arrived, runs),
        by=by,
        seconds=_spread(lengths),
        deaths=deaths,
        damage=damage,
        money=money if purse else None,
        spread={name: _spread(own) if purse or name != "money" else None for name, own in counts.items()},
        troubles=[Trouble(name.removeprefix(_TROUBLE), -count / runs) for count, name in sorted(troubles)],
        arrivals=[(seconds, count / runs) for seconds, count in hours.items()],
        runs=runs,
        seed=job.seed,
    )
