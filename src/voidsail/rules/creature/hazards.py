"""One creature's second: what is due, and in which order. Play and odds both step a creature with this."""

from collections.abc import Callable
from operator import attrgetter

from msgspec import Struct

from voidsail.model.creature import Vitals
from voidsail.model.traits import Traits
from voidsail.rules.creature import exposure, suffocation, vitals, wear
from voidsail.rules.creature.moment import Moment

Step = Callable[[Vitals, Moment], Vitals]


class Timer(Struct, frozen=True):
    """What a timer of `Vitals` does when it is due, under which rule, and what its countdown is called.

    A `welcome` timer brings something good. Nobody sleeps while a timer that `prevents_sleep` runs.
    """

    step: Step
    rule: str
    label: str
    welcome: bool = False
    prevents_sleep: bool = False


# Each timer by its field, in the order that they fall within one second.
TIMERS = {
    "death_save_at": Timer(vitals.death_save, "vitals.dying", "death save in"),
    "recover_at": Timer(vitals.recover, "vitals.dying", "comes round in", welcome=True),
    "frost_at": Timer(exposure.frost, "exposure.cold", "cold in", prevents_sleep=True),
    "chill_at": Timer(wear.chill, "air.cold", "cold save in", prevents_sleep=True),
    "stale_at": Timer(wear.stale, "air.stale", "stale air save in", prevents_sleep=True),
    "heat_at": Timer(wear.heat, "travel.heat", "heat save in", prevents_sleep=True),
    "strain_at": Timer(wear.strain, "gravity.strain", "gravity save in"),
    "ebullism_at": Timer(exposure.ebullism, "exposure.ebullism", "vacuum save in", prevents_sleep=True),
    "envelope_at": Timer(exposure.envelope_ends, "exposure.envelope", "own air", prevents_sleep=True),
    "breath_at": Timer(suffocation.breath_ends, "vitals.suffocation", "breath"),
    "gasp_at": Timer(suffocation.gasp, "vitals.suffocation", "exhaustion in"),
    "choke_at": Timer(suffocation.choke, "vitals.suffocation", "chokes in"),
}
STEPS = {name: timer.step for name, timer in TIMERS.items()}
timers: Callable[[Vitals], tuple[int | None, ...]] = attrgetter(*STEPS)


def due(life: Vitals) -> int | None:
    """When the creature's next timer is due."""
    times = [time for time in timers(life) if time is not None]
    return min(times) if times else None


def running(life: Vitals, traits: Traits) -> list[tuple[Timer, int]]:
    """The timers that matter to this creature, each with when it is due."""
    idle = () if traits.breathes else ("envelope_at",)
    return [
        (timer, at)
        for name, timer in TIMERS.items()
        if (at := getattr(life, name)) is not None and name not in idle
    ]


def under_hazard(life: Vitals, moment: Moment) -> bool:
    restless = any(timer.prevents_sleep for timer, _ in running(life, moment.traits))
    return life.airless or restless or wear.suffers_high_gravity(moment.traits, moment.around.gravity)


def settle(life: Vitals, moment: Moment) -> Vitals:
    """Start and stop a creature's timers to suit its state and surroundings. Twice changes nothing."""
    if life.dead:
        return life
    return vitals.settle(wear.settle(exposure.settle(life, moment), moment), moment)


def tick(life: Vitals, moment: Moment) -> Vitals:
    """Play every timer that is due at `moment.now`. The caller settles the result."""
    for name, step in STEPS.items():
        if getattr(life, name) == moment.now:
            life = step(life, moment)
    return life


def tick_function(life: Vitals, now: int) -> Step:
    """The one step that `tick` would play now, if there is just one, so that odds can try dice quickly."""
    steps = [step for name, step in STEPS.items() if getattr(life, name) == now]
    return steps[0] if len(steps) == 1 else tick
