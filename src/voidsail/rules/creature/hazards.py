"""One creature's second: what is due, and in which order. Play and odds both step a creature with this."""

from collections.abc import Callable
from operator import attrgetter

from voidsail.model.creature import Vitals
from voidsail.rules.creature import exposure, suffocation, vitals, wear
from voidsail.rules.creature.moment import Moment

Step = Callable[[Vitals, Moment], Vitals]

# Each timer with its rule, in the order that they fall within one second.
STEPS: dict[str, Step] = {
    "death_save_at": vitals.death_save,
    "recover_at": vitals.recover,
    "frost_at": exposure.frost,
    "chill_at": wear.chill,
    "stale_at": wear.stale,
    "strain_at": wear.strain,
    "ebullism_at": exposure.ebullism,
    "envelope_at": exposure.envelope_ends,
    "breath_at": suffocation.breath_ends,
    "gasp_at": suffocation.gasp,
    "choke_at": suffocation.choke,
}
timers: Callable[[Vitals], tuple[int | None, ...]] = attrgetter(*STEPS)


def due(v: Vitals) -> int | None:
    """When something next happens to it."""
    times = [time for time in timers(v) if time is not None]
    return min(times) if times else None


def settle(v: Vitals, m: Moment) -> Vitals:
    """Start and stop its timers to suit its state and surroundings. Settling twice changes nothing."""
    if v.dead:
        return v
    return vitals.settle(wear.settle(exposure.settle(v, m), m), m)


def tick(v: Vitals, m: Moment) -> Vitals:
    """All that is due at `m.now`. Settle it afterwards."""
    for name, step in STEPS.items():
        if getattr(v, name) == m.now:
            v = step(v, m)
    return v


def ticker(v: Vitals, now: int) -> Step:
    """What `tick` comes to for this state, for a caller that will try many dice on it."""
    steps = [step for name, step in STEPS.items() if getattr(v, name) == now]
    return steps[0] if len(steps) == 1 else tick
