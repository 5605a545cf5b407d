"""A creature that needs air and has none."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.crew import Breathing, Breathless, Choked, HoldingBreath, Suspended
from voidsail.model.base import earliest
from voidsail.model.creature import Vitals
from voidsail.model.traits import modifier
from voidsail.rules.creature.moment import Moment
from voidsail.rules.creature.vitals import (
    NOTABLE_PERIL,
    add_exhaustion,
    immune_to_exhaustion,
    with_exhaustion,
)

RULE = "vitals.suffocation"


def hold_breath(vitals: Vitals, moment: Moment) -> Vitals:
    rule = moment.rules.vitals.suffocation
    seconds = max(rule.least_breath, rule.breath + rule.breath_per_con * modifier(moment.traits.constitution))
    if vitals.choked or vitals.suspended:
        return replace(vitals, airless=True)
    moment.roll.note(HoldingBreath(seconds=seconds), RULE)
    return replace(vitals, airless=True, breath_at=moment.now + seconds, gasp_at=None, choke_at=None)


def breath_ends(vitals: Vitals, moment: Moment) -> Vitals:
    moment.roll.note(Breathless(), RULE, Attention.PERIL)
    return _breathless(vitals, moment)


def resume_suffocating(vitals: Vitals, moment: Moment) -> Vitals:
    """Start the timers of a creature whose breath ran out while it was immune to exhaustion."""
    timed = earliest(vitals.breath_at, vitals.gasp_at, vitals.choke_at) is not None
    return vitals if timed or vitals.choked or vitals.suspended else _breathless(vitals, moment)


def _breathless(vitals: Vitals, moment: Moment) -> Vitals:
    rule = moment.rules.vitals.suffocation
    if rule.chokes:
        rounds = max(rule.least_rounds, modifier(moment.traits.constitution))
        return replace(vitals, breath_at=None, choke_at=moment.now + rounds * rule.every)
    gasp_at = None if immune_to_exhaustion(moment.traits) else moment.now + rule.every
    return replace(vitals, breath_at=None, gasp_at=gasp_at)


def gasp(vitals: Vitals, moment: Moment) -> Vitals:
    """Gain a level of exhaustion for want of air. In the Flow, fall into suspended animation instead."""
    if moment.around.realm == "flow":
        return _suspend(vitals, moment)
    after = add_exhaustion(vitals, moment, RULE)
    if after.dead:
        return after
    gasps = vitals.gasps + after.exhaustion - vitals.exhaustion
    return replace(after, gasps=gasps, gasp_at=moment.now + moment.rules.vitals.suffocation.every)


def choke(vitals: Vitals, moment: Moment) -> Vitals:
    if moment.around.realm == "flow":
        return _suspend(vitals, moment)
    rule = "exposure.choke" if vitals.exposed and moment.rules.exposure.held else RULE
    moment.roll.note(Choked(), rule, NOTABLE_PERIL)
    return replace(vitals, hp=0, choked=True, stable=False, successes=0, choke_at=None)


def _suspend(vitals: Vitals, moment: Moment) -> Vitals:
    moment.roll.note(Suspended(), "travel.flow", NOTABLE_PERIL)
    return replace(vitals, suspended=True, choke_at=None, gasp_at=None)


def breathe(vitals: Vitals, moment: Moment) -> Vitals:
    """Have air again, which stops suffocation and lifts the exhaustion that it gave (`gasps`)."""
    moment.roll.note(Breathing(levels=vitals.gasps), RULE)
    vitals = with_exhaustion(replace(vitals, gasps=0), vitals.exhaustion - vitals.gasps)
    return replace(
        vitals, airless=False, choked=False, suspended=False, breath_at=None, gasp_at=None, choke_at=None
    )
