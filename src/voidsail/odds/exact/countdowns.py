"""A creature's timers as countdowns, so that the same plight at any time is one state."""

from operator import attrgetter

from voidsail.model.base import replace_by_name
from voidsail.model.creature import Vitals
from voidsail.rules.creature import hazards

_CLOCKS = tuple(name for name in Vitals.__struct_fields__ if name.endswith("_at"))
_times = attrgetter(*_CLOCKS)
# Later than any question reaches.
_NEVER = 10**12
_ASIDE = 10**15
# The hourly saves. Set aside, each has a time of its own that no countdown moves.
HOURLY = {name: _ASIDE + index for index, name in enumerate(("chill_at", "stale_at", "strain_at"))}


def _running(vitals: Vitals) -> dict[str, int]:
    pairs = zip(_CLOCKS, _times(vitals), strict=True)
    return {name: time for name, time in pairs if time is not None and time < _ASIDE}


def shifted(vitals: Vitals, seconds: int) -> Vitals:
    return replace_by_name(vitals, {name: time + seconds for name, time in _running(vitals).items()})


def due(vitals: Vitals) -> int | None:
    """The time that a state's timers count from, or None if it has none."""
    time = hazards.due(vitals)
    if time is not None and time < _ASIDE:
        return time
    # An idle clock is never due, but must be put back at its right time to resume in step.
    return _NEVER if _running(vitals) else None


def without_hourly_timers(vitals: Vitals, hourly: dict[str, int]) -> Vitals:
    aside = {name: HOURLY[name] for name in hourly if getattr(vitals, name) is not None}
    return replace_by_name(vitals, aside)


def with_hourly_timers(vitals: Vitals, hourly: dict[str, int]) -> Vitals:
    """The state with its hourly timers put back at these times, even one that has since gone idle."""
    real = {HOURLY[name]: time for name, time in hourly.items()}
    pairs = zip(_CLOCKS, _times(vitals), strict=True)
    return replace_by_name(vitals, {name: real[time] for name, time in pairs if time in real})
