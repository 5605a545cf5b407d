"""The clock: it jumps to the next second at which anything is due, and plays that second."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.events.story.encounters import TooEventful
from voidsail.model.base import earliest
from voidsail.model.creature import Creature
from voidsail.model.event import Event
from voidsail.model.ship import Ship
from voidsail.model.state import State
from voidsail.play.crew import adapting, compartments, creatures, duties, projects, provisions, unfelt
from voidsail.play.ledger import jobs, markets, morale, wages, yard
from voidsail.play.overboard import climbing, drifters, falls
from voidsail.play.places import patrons
from voidsail.play.ship import concentration, envelopes, heat, helms, relief, tolls
from voidsail.play.story import encounters, factions, news, people, plan_steps, plans, schedule
from voidsail.play.voyage import convoys, fishing, flights, voyages
from voidsail.rules.ship import watches
from voidsail.world.world import TrialPassed, World

# Plain numbers, since testing a flag is slow, and every event is tested.
_ROUTINE, _NOTABLE, _PERIL = map(int, (Attention.ROUTINE, Attention.NOTABLE, Attention.PERIL))


class ForCreatures(Struct, frozen=True):
    """A step played for each creature that has anything due, in the order that they joined."""

    play: Callable[[World, Creature], None]
    due: Callable[[Creature], int | None]
    settle: Callable[[World, Creature], None] | None = None


class ForShips(Struct, frozen=True):
    """A step played for each ship onstage. `settle` brings a ship into line with the state, after any change.

    `elapsed(world, ship, later, seconds)` lets quiet time pass. `ship` is as it was when that time began, and
    `later` holds the earlier steps' changes; the step returns `later` with its own added.
    """

    play: Callable[[World, Ship], None] | None = None
    due: Callable[[World, Ship], int | None] | None = None
    settle: Callable[[World, Ship], None] | None = None
    elapsed: Callable[[World, Ship, Ship, int], Ship] | None = None
    # A step that changes pilots must wait until those who served this second have made their saves.
    relieves: bool = False


class ForPilots(Struct, frozen=True):
    """A step played for each creature that has been at a helm up to this second."""

    play: Callable[[World, Creature], None]


class Once(Struct, frozen=True):
    play: Callable[[World], None]
    due: Callable[[World], int | None] | None = None


def settle(world: World, *, relieving: bool = True) -> None:
    """Run each `settle` step until no more follows, as when a dead pilot halts a ship and foils a plan.

    Settling twice changes nothing. With `relieving` off, the steps that could change a pilot are left out.
    """
    while not world.on_trial:
        world.someone_left = False
        keys = [key for key in world.ships if key not in world.dormant_ships]
        for step in _SETTLING if relieving else _SETTLING_WITHOUT_RELIEF:
            for key in keys:
                if ship := world.ships.get(key):
                    step(world, ship)
        world.blows.clear()
        if not (world.unsettled or world.someone_left):
            return
        creatures.settle(world, _creature_due, _CREATURES_SETTLING)
        plans.settle(world)


# Everything on the clock, in the order that it happens within one second. Any step may take a creature or
# a ship out of the campaign, so each is looked up afresh, and passed over if it has gone.
STEPS = (
    ForCreatures(creatures.suffer_hazards, creatures.hazards_due),
    ForCreatures(creatures.end_effects, creatures.effects_due, unfelt.settle),
    ForCreatures(drifters.tick, drifters.due),
    ForCreatures(falls.tick_creature, falls.due),
    ForCreatures(climbing.tick, lambda creature: creature.climbs_at, climbing.settle),
    ForCreatures(compartments.tick, compartments.due, compartments.settle),
    ForCreatures(adapting.tick, adapting.due, adapting.settle),
    ForCreatures(flights.tick, flights.due),
    ForCreatures(tolls.tick, tolls.due),
    ForCreatures(projects.tick, projects.due, projects.settle),
    ForShips(heat.tick, lambda _, ship: ship.scorch_at, heat.settle),
    ForShips(settle=convoys.settle),
    ForShips(yard.tick, yard.due, yard.settle),
    ForShips(settle=concentration.settle),
    ForShips(helms.tick, helms.due, helms.settle, helms.elapsed),
    ForShips(falls.tick_ship, lambda _, ship: falls.due(ship), falls.settle),
    ForShips(settle=relief.relieve, relieves=True),
    ForShips(settle=unfelt.settle_pilot),
    ForShips(settle=climbing.clear_the_rail),
    ForShips(settle=duties.settle),
    ForShips(voyages.tick, voyages.due, voyages.settle, voyages.elapsed, relieves=True),
    ForShips(settle=convoys.settle),
    ForShips(settle=tolls.settle, relieves=True),
    ForShips(envelopes.tick, envelopes.due, envelopes.settle, envelopes.elapsed),
    ForShips(settle=jobs.settle),
    ForShips(settle=factions.settle),
    ForShips(settle=markets.settle),
    ForShips(due=patrons.due, settle=patrons.settle),
    ForShips(settle=news.settle),
    ForShips(settle=people.settle),
    ForShips(settle=encounters.settle),
    ForPilots(relief.after_serving),
    ForCreatures(relief.wake_if_due, relief.wakes_at),
    ForShips(duties.tick, duties.due, elapsed=duties.elapsed),
    Once(settle),
    ForCreatures(fishing.fish, fishing.due),
    Once(provisions.eat, provisions.meal_due),
    Once(provisions.sleep, provisions.rest_due),
    Once(wages.tick, wages.due),
    Once(schedule.pay),
    ForShips(morale.tick, morale.due, morale.settle),
    Once(plan_steps.tick, plan_steps.due),
    Once(patrons.tick),
    Once(encounters.tick, encounters.due),
    Once(schedule.tick, schedule.due),
)
_FOR_SHIPS = [step for step in STEPS if isinstance(step, ForShips)]
_SETTLING = [step.settle for step in _FOR_SHIPS if step.settle]
_SETTLING_WITHOUT_RELIEF = [step.settle for step in _FOR_SHIPS if step.settle and not step.relieves]
_CREATURES_DUE = [step.due for step in STEPS if isinstance(step, ForCreatures)]
_CREATURES_SETTLING = [step.settle for step in STEPS if isinstance(step, ForCreatures) and step.settle]
_SHIPS_DUE = [step.due for step in _FOR_SHIPS if step.due]
_WORLD_DUE = [step.due for step in STEPS if isinstance(step, Once) and step.due]
_ELAPSED = [step.elapsed for step in _FOR_SHIPS if step.elapsed]


def _creature_due(creature: Creature) -> int | None:
    return earliest(*[due(creature) for due in _CREATURES_DUE])


def next_due(world: World) -> int | None:
    times = [min(world.timers.values(), default=None), *[due(world) for due in _WORLD_DUE]]
    return earliest(*times, *[due(world, ship) for ship in world.onstage() for due in _SHIPS_DUE])


def elapse(world: World, seconds: int) -> list[int]:
    """Let time pass in which nothing is due, and return the ids of the pilots who were at a helm."""
    ships, pilots = [], []
    for ship in world.onstage():
        later = ship
        for elapsed in _ELAPSED:
            later = elapsed(world, ship, later, seconds)
        ships += [] if later is ship else [later]
        pilots += helms.working_pilots(world, ship) if world.rules.helm.watch else []
    for ship in ships:
        world.put(ship)
    for pilot in pilots:
        # Nothing else follows from a pilot's hours, so they need no settling.
        hours = watches.served(pilot.helm_time, world.rules.helm, world.now, seconds)
        world.creatures[pilot.id] = replace(pilot, helm_time=hours)
    world.now += seconds
    return [pilot.id for pilot in pilots]


def _only_story_moved(world: World, settled: State) -> bool:
    """Whether only plans, facts and heard news have changed. With no scene open, no settling reads those."""
    now = world.state
    return not now.scene and now == replace(settled, plans=now.plans, facts=now.facts, news=now.news)


def _play_second(world: World, pilots: list[int]) -> None:
    """Play every step at the present second. `pilots` are those who have been at a helm up to it."""
    creatures_due = sorted(key for key, time in world.timers.items() if time == world.now)
    events_at_settling, settled = len(world.events), None
    for step in STEPS:
        if isinstance(step, ForShips):
            for key in list(world.ships) if step.play else ():
                if step.play and (ship := world.ships.get(key)) and not ship.offstage:
                    step.play(world, ship)
        elif isinstance(step, Once):
            step.play(world)
            if step.play is settle:
                events_at_settling, settled = len(world.events), replace(world.state, ships=dict(world.ships))
        elif isinstance(step, ForCreatures):
            if creatures_due:
                world.together(creatures_due, step.play)
        elif pilots:
            settle(world, relieving=False)
            world.together(pilots, step.play)
    # A meal or a quiet day changes nothing that needs settling.
    eventful = any(not event.attention & _ROUTINE for event in world.events[events_at_settling:])
    if eventful and settled and _only_story_moved(world, settled):
        eventful = False
    if eventful or world.unsettled or world.someone_left:
        settle(world)


def _on_a_strangers_wreck(world: World, event: Event) -> bool:
    """Whether an event befell one of a beaten crew. They would stop the clock as each drops and dies."""
    creature = world.creatures.get(event.about[0]) if event.about else None
    ship = world.ship_of(creature) if creature and not creature.pc else None
    return bool(ship and ship.wrecked and not world.of_party(ship))


def stopping_event(world: World, events: list[Event], *, through: bool) -> Event | None:
    """The event that stops the clock: a player character's peril or, unless `through`, a notable one."""
    for event in events:
        subject = world.creatures.get(event.about[0]) if event.attention & _PERIL and event.about else None
        if subject and subject.pc:
            return event
    notable = (
        event for event in events if event.attention & _NOTABLE and not _on_a_strangers_wreck(world, event)
    )
    return None if through else next(notable, None)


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

    With `resume`, a roll that must wait for the table keeps the seconds that are complete. `expected` is when
    the run is likely to end, for the progress bar.
    """
    if world.on_trial:
        raise TrialPassed
    settle(world)
    start, world.through = world.now, through
    while world.now < until and not finished():
        target = min(until, next_due(world) or until)
        if resume is not None and world.dice.asking:
            world.bookmark(resume)
            # Stop a second short, so that the quiet time is kept even if the next second's roll must wait.
            target = max(world.now + 1, target - 1)
        heard = len(world.events)
        _play_second(world, elapse(world, target - world.now))
        if world.progress:
            world.progress(world.now - start, max(world.now, expected or until) - start)
        stop = stopping_event(world, world.events[heard:], through=through)
        if len(world.events) > limits.EVENTS:
            world.note(None, TooEventful(limit=limits.EVENTS), "", Attention.SECRET)
            stop = world.events[-1]
        if stop:
            world.stopped = stop if world.now < until and not finished() else None
            break
    world.keep_offstage_frozen()
