"""The clock: it jumps to the next second at which anything is due, and plays that second."""

from collections.abc import Callable

from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.model.base import earliest
from voidsail.model.creature import Creature
from voidsail.model.event import Event
from voidsail.model.ship import Ship
from voidsail.play.crew import creatures, drifters, falls, provisions
from voidsail.play.ship import envelopes, helms
from voidsail.play.story import encounters, schedule
from voidsail.play.voyage import voyages
from voidsail.rules.creature import hazards
from voidsail.rules.ship import watches
from voidsail.world.world import World


def _each_ship(world: World, *steps: Callable[[World, Ship], None]) -> None:
    for step in steps:
        for one in list(world.ships):
            if not world.ships[one].offstage:
                step(world, world.ships[one])


def settle(world: World, *, relief: bool = True) -> None:
    """Bring all that follows from the state into line with it. Settling twice changes nothing."""
    while True:
        for step in (
            helms.settle,
            falls.settle,
            *((helms.relieve, voyages.settle) if relief else ()),
            envelopes.settle,
        ):
            for one in list(world.ships):
                step(world, world.ships[one])
        if not world.unsettled:
            return
        creatures.settle(world)


def next_due(world: World) -> int | None:
    times = [
        min(world.timers.values(), default=None),
        provisions.due(world),
        encounters.due(world),
        schedule.due(world),
    ]
    for ship in world.onstage():
        times += [envelopes.due(world, ship), helms.due(world, ship), voyages.due(world, ship)]
        times.append(ship.fall.next_at if ship.fall else None)
    return earliest(*times)


def elapse(world: World, seconds: int) -> list[int]:
    """Let time pass in which nothing is due, giving the pilots who served it."""
    ships, pilots = [], []
    for ship in world.onstage():
        helm = ship.helm
        if helm.crystal and helms.burns_crystal(world, ship):
            helm = replace(helm, crystal=helm.crystal - seconds)
        air = envelopes.elapsed(world, ship, seconds)
        ships.append(replace(voyages.elapsed(world, ship, seconds), air=air, helm=helm))
        pilots += helms.working(world, ship) if world.rules.helm.watch else []
    for ship in ships:
        world.put(ship)
    for pilot in pilots:
        # Nothing else follows from its duty, so it needs no settling.
        hours = watches.served(pilot.helm_time, world.rules.helm, world.now, seconds)
        world.creatures[pilot.id] = replace(pilot, helm_time=hours)
    world.now += seconds
    return [pilot.id for pilot in pilots]


def _play_second(world: World, pilots: list[int], *, through: bool) -> None:
    due = sorted(one for one, time in world.timers.items() if time == world.now)

    def each_creature(step: Callable[[World, Creature], None]) -> None:
        for one in due:
            step(world, world.creatures[one])

    for one in due:
        creatures.affect(world, world.creatures[one], hazards.tick)
    for step in (creatures.end_effects, drifters.tick, falls.tick_creature):
        each_creature(step)
    _each_ship(world, helms.tick, falls.tick_ship, voyages.tick, envelopes.tick)
    if pilots:
        settle(world, relief=False)
    for one in pilots:
        helms.after_serving(world, world.creatures[one])
    for one in due:
        creature = world.creatures[one]
        if creature.vitals.knocked_out == "helm" and creature.helm_time.fit_at == world.now:
            helms.wake(world, creature)
    settle(world)
    heard = len(world.events)
    each_creature(provisions.fish)
    provisions.eat(world)
    provisions.sleep(world)
    encounters.tick(world, through=through)
    schedule.tick(world)
    if world.unsettled or len(world.events) > heard:
        settle(world)


def stopping(world: World, events: list[Event], *, through: bool) -> Event | None:
    """The event among these that stops the clock: a player character's peril first."""
    for event in events:
        subject = (
            world.creatures.get(event.about[0]) if event.attention & Attention.PERIL and event.about else None
        )
        if subject and subject.pc:
            return event
    return None if through else next((event for event in events if event.attention & Attention.NOTABLE), None)


def run(
    world: World,
    until: int,
    *,
    through: bool = False,
    finished: Callable[[], bool] = lambda: False,
    resume: object = None,
    expected: int | None = None,
) -> None:
    """Run the clock to `until`, or until `finished`. If an event stops it sooner, that is `world.stopped`.

    With `resume`, a roll that must wait for the table keeps the seconds that are complete.
    `expected` is when it is likely to end, for the progress bar.
    """
    settle(world)
    start = world.now
    while world.now < until and not finished():
        target = min(until, next_due(world) or until)
        if resume is not None and world.dice.asking:
            world.bookmark(resume)
            target = max(world.now + 1, target - 1)
        heard = len(world.events)
        _play_second(world, elapse(world, target - world.now), through=through)
        if world.progress:
            world.progress(world.now - start, max(world.now, expected or until) - start)
        stop = stopping(world, world.events[heard:], through=through)
        if len(world.events) > limits.EVENTS:
            world.note(None, "too-eventful", "", Attention.SECRET, limit=limits.EVENTS)
            stop = world.events[-1]
        if stop:
            world.stopped = stop if world.now < until and not finished() else None
            break
    world.keep_offstage_frozen()
