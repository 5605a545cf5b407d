"""A ship's air: a supply that is used up, or a bubble that goes cold and stale."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.base import Quality, earliest
from voidsail.model.hull import Hull
from voidsail.model.magic import Magic
from voidsail.model.ship import Air, Ship
from voidsail.model.traits import Size
from voidsail.model.values.air import AirRules, Envelope, Supply
from voidsail.model.values.rulebook import Rules
from voidsail.rules.ship.hull import keel, tons
from voidsail.text.durations import DAY

STAGES: tuple[Quality, ...] = ("fresh", "foul", "deadly")
# One Medium breather uses this much a second, so that a Tiny one's share is whole too.
_UNIT = 100


class AirUse(Struct, frozen=True):
    """Who breathes a ship's air: how many, and their weights added up."""

    breathers: int = 0
    weight: int = 0


def air_use(sizes: Iterable[Size], rule: Supply | None, times: int = 1) -> AirUse:
    weights = [round(_UNIT * (rule.weights.get(size, 1) if rule else 1)) for size in sizes]
    return AirUse(times * len(weights), times * sum(weights))


def reach(hull: Hull, rules: Rules) -> int:
    """How far the air reaches from the hull, in feet."""
    if rule := rules.air.reach:
        return rule.warship_feet if hull.large_mounts >= rule.warship_large_mounts else rule.feet
    return 0 if rules.air.breach else keel(hull, rules)


def envelopes(sides: list[float], rule: Envelope) -> tuple[list[float], list[float]]:
    """An object's envelope by both readings: each side multiplied, and reaching out by the longest."""
    return [side * rule.times for side in sides], [side + 2 * max(sides) for side in sides]


def max_breathers(hull: Hull, rule: Supply | None) -> int | None:
    """The most breathers that a hull holds, if there is a limit."""
    return max(band.percent for band in rule.bands) * hull.max_crew // 100 if rule and rule.bands else None


def require_room(hull: Hull, breathers: int, rule: Supply | None, name: str) -> None:
    most = max_breathers(hull, rule)
    if most is not None and breathers > most:
        raise Refusal(
            f"{breathers:,} breathers do not fit on {name}; under air.supply it holds at most {most:,}"
        )


def _stage(hull: Hull, breathers: int, rule: Supply, rules: Rules) -> int:
    """How much air one stage, such as fresh, holds: seconds under `bands` of crowding, and else `_UNIT`s."""
    if rule.bands:
        fitting = [band.fresh for band in rule.bands if 100 * breathers <= band.percent * hull.max_crew]
        return max(fitting, default=min(band.fresh for band in rule.bands))
    return _UNIT * DAY * rule.days * (hull.max_crew if rule.per == "complement" else tons(hull, rules))


def rate(hull: Hull, drawn: AirUse, rule: Supply) -> int:
    """How much is used each second."""
    if rule.bands:
        return 1
    return max(drawn.weight, _UNIT * hull.max_crew) if rule.at_least_complement else drawn.weight


def measured(
    air: Air, hull: Hull, breathers: int, rule: Supply, rules: Rules, magic: Iterable[Magic] = ()
) -> Air:
    """The air, rescaled to what a stage holds now. Under bands it only shrinks, at a new `peak` of crew."""
    stage = _stage(hull, breathers, rule, rules)
    for wonder in magic:
        stage *= wonder.air_times
    if rule.bands and air.peak is not None and not air.stated:
        return replace(air, stage=min(air.stage, stage), peak=breathers) if breathers > air.peak else air
    return replace(
        air, used=air.used * stage // air.stage, stage=stage, peak=breathers if rule.bands else None
    )


def renewed(air: Air) -> Air:
    return replace(air, used=0, peak=None, stalled_at=None, stated=False)


def after_breathing(air: Air, per_second: int, seconds: int) -> Air:
    used = min(air.used + per_second * seconds, max(air.used, (len(STAGES) - 1) * air.stage))
    return replace(air, used=used, stated=False)


def shared(air: Air, larger: Air) -> Air:
    """The smaller of two joined ships takes the larger's fraction used."""
    return replace(air, used=larger.used * air.stage // larger.stage)


def quality(air: Air) -> Quality:
    return STAGES[min(air.used // air.stage, len(STAGES) - 1)]


def seconds_until(air: Air, per_second: int, stage: Quality) -> int | None:
    """Seconds until the air reaches this stage; 0 if it has, and None if it never will."""
    left = STAGES.index(stage) * air.stage - air.used
    if left <= 0:
        return 0
    return -(-left // per_second) if per_second else None


def largest(ships: list[Ship], rules: Rules) -> Ship:
    """The largest of some joined ships. A tie goes to the first, which is the one that was approached."""
    by_keel = rules.air.merge is None or rules.air.merge.by_keel
    return max(ships, key=lambda ship: (keel(ship.hull, rules) if by_keel else 0, tons(ship.hull, rules)))


def banded_merge(larger: Ship, smaller: Ship, rules: Rules) -> tuple[int, int]:
    """The `used` and `stage` of two ships that meet, under bands: the larger's, with less of it left."""
    rule, air = rules.air.merge, larger.air
    if rule is None or quality(air) == STAGES[-1]:
        return air.used, air.stage
    ends = (air.used // air.stage + 1) * air.stage
    left = ends - air.used
    if 100 * tons(smaller.hull, rules) < rule.small_percent * tons(larger.hull, rules):
        return ends - max(0, left - rule.small_cost), air.stage
    return ends - left * rule.kept_percent // 100, air.stage


def stalled(seconds: int, rules: AirRules) -> tuple[Quality, bool]:
    """A bubble's quality, and whether it is cold, this long after its helm stopped."""
    return "stale" if rules.stale and seconds >= rules.stale.after else "fresh", seconds >= rules.cold.after


def next_stall_change(seconds: int, rules: AirRules) -> int | None:
    """How long after the helm stopped the bubble next gets worse."""
    marks = (rules.cold.after, rules.stale.after if rules.stale else 0)
    return earliest(*(mark for mark in marks if mark > seconds))
