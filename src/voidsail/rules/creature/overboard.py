"""Going over the rail, drifting, and the ways back."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention, D20Test, Roller, Throw
from voidsail.events.overboard import CaughtLine, CaughtRail, MissedLine, Tethered, TurningBack, WentOverboard
from voidsail.events.wonders import PulledBack
from voidsail.model.creature import Drift, Vitals
from voidsail.model.ship import Ship
from voidsail.model.traits import Traits
from voidsail.model.values.rulebook import Rules
from voidsail.rules.creature.moment import Moment, save
from voidsail.rules.creature.vitals import speed
from voidsail.text.durations import MINUTE, ROUND
from voidsail.text.names import key_as_words


def hangs_on(ship: Ship, vitals: Vitals, moment: Moment) -> bool:
    """Whether a creature that goes over the ship's side is held: by a wonder, its tether or the rail."""
    rules = moment.rules.overboard
    for fitting in ship.fittings:
        if fitting.magic and fitting.magic.holds_crew:
            moment.roll.note(PulledBack(key_as_words(fitting.name)), "yard.wonders")
            return True
    if "tether" in moment.traits.gear:
        moment.roll.note(Tethered(feet=rules.tether.climb_feet), "overboard.tether")
        return True
    if save(vitals, moment, "dex", rules.rail.dc, "overboard.rail").passed:
        moment.roll.note(CaughtRail(feet=rules.rail.climb_feet), "overboard.rail")
        return True
    moment.roll.note(WentOverboard(), "overboard.rail")
    return False


def air_edge(reach: int, rules: Rules) -> int:
    """The distance, as a drift counts it, at which the ship's air ends."""
    return 0 if rules.overboard.drift.leaves_after else reach


def _time_to_cover(feet: int, pace: int) -> int:
    return max(1, -(-feet * MINUTE // pace))


def start_drift(now: int, reach: int, rules: Rules) -> Drift:
    """The drift of one who goes over now, from a ship whose air reaches `reach` feet."""
    rule = rules.overboard.drift
    delay = rule.leaves_after or _time_to_cover(reach, rule.feet_per_minute)
    if rules.air.breach:
        delay = rules.air.breach.over_side
    return Drift(now + delay if rule.leaves_after else now, pace=rule.feet_per_minute, leaves_at=now + delay)


def distance(drift: Drift, now: int) -> int:
    """Feet from the ship, rounded up."""
    return max(0, drift.feet - (-drift.pace * max(0, now - drift.from_at) // MINUTE))


def in_reach(drift: Drift, now: int, rules: Rules) -> bool:
    return distance(drift, now) <= rules.overboard.line.feet


def catches_line(vitals: Vitals, moment: Moment) -> bool:
    rule = moment.rules.overboard.line
    caught = save(vitals, moment, "dex", rule.dc, "overboard.line").passed
    moment.roll.note((CaughtLine if caught else MissedLine)(seconds=rule.haul), "overboard.line")
    return caught


def hauled(drift: Drift, now: int, rules: Rules) -> Drift:
    """The drift of one who has caught a line: still, and soon aboard, unless the ship arrives sooner."""
    aboard_at = now + rules.overboard.line.haul
    still = replace(drift, from_at=now, feet=distance(drift, now), pace=0, leaves_at=None, enters_at=None)
    if drift.by == "ship" and drift.aboard_at is not None and drift.aboard_at <= aboard_at:
        return still
    return replace(still, aboard_at=aboard_at, by="line")


def left_behind(cruised: int, rules: Rules) -> bool:
    return cruised > rules.overboard.turn_back.grace


def way_back(cruised: int, rules: Rules) -> int:
    """What this much cruising adds to a pick-up."""
    return cruised if left_behind(cruised, rules) else 0


def turn_back(check: D20Test, cruised: int, rules: Rules, roll: Roller) -> int:
    """Seconds until the pick-up. `cruised` is the ship's cruising since the creature left its air."""
    rule = rules.overboard.turn_back
    seconds = rule.quick
    if not roll.test(check).passed:
        seconds = max(1, roll.total(Throw("overboard.turn_back", "pick-up", rule.slow_dice))) * rule.slow_unit
    seconds += way_back(cruised, rules)
    roll.note(TurningBack(seconds=seconds), "overboard.turn_back", Attention.PLAIN)
    return seconds


def push_feet(vitals: Vitals, traits: Traits, rules: Rules) -> int:
    """How far a weightless creature moves in a round: by flying, or else by pushing off."""
    rule = rules.gravity.weightless
    own = rule.push_feet + int(rule.push_speed * speed(vitals, traits.speed, rules))
    return speed(vitals, traits.fly, rules) or own


def pushed(drift: Drift, feet_per_round: int, edge: int, in_air: bool, now: int) -> Drift:
    """The drift at a new pace, negative toward the ship. The air ends at `edge` feet; if 0, after a time."""
    pace, feet = feet_per_round * MINUTE // ROUND, distance(drift, now)
    moved = replace(drift, from_at=now, feet=feet, pace=pace, leaves_at=None, enters_at=None)
    if drift.by == "itself":
        moved = replace(moved, aboard_at=None, by=None)
    if pace > 0 and in_air:
        leaves_at = now + _time_to_cover(edge - feet, pace) if edge else drift.leaves_at or now + ROUND
        return replace(moved, leaves_at=leaves_at)
    if pace < 0:
        aboard_at = now + _time_to_cover(feet, -pace)
        if edge and not in_air:
            moved = replace(moved, enters_at=now + _time_to_cover(feet - edge, -pace))
        if moved.aboard_at is None or aboard_at < moved.aboard_at:
            moved = replace(moved, aboard_at=aboard_at, by="itself")
    return moved
