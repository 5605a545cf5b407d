"""What wears a creature down by the hour: cold, stale and foul air, heat and high gravity."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.crew import Endured
from voidsail.model.creature import Vitals
from voidsail.model.traits import Traits
from voidsail.model.values.air import DelayedHazard
from voidsail.rules.creature.exposure import own_air, protected
from voidsail.rules.creature.moment import Moment, next_beat, save, timer
from voidsail.rules.creature.vitals import add_exhaustion, immune_to_exhaustion
from voidsail.text.durations import HOUR


def save_against_exhaustion(
    vitals: Vitals, moment: Moment, dc: int, rule: str, *, advantage: bool = False
) -> Vitals:
    if save(vitals, moment, "con", dc, rule, advantage=advantage).passed:
        moment.roll.note(Endured(), rule, Attention.ROUTINE)
        return vitals
    return add_exhaustion(vitals, moment, rule)


def chill(vitals: Vitals, moment: Moment) -> Vitals:
    rule, has_coat = moment.rules.air.cold, "coat" in moment.traits.gear
    vitals = replace(vitals, chill_at=moment.now + rule.every)
    return save_against_exhaustion(vitals, moment, rule.dc, "air.cold", advantage=has_coat)


def stale(vitals: Vitals, moment: Moment) -> Vitals:
    rule = moment.rules.air.stale
    assert rule
    vitals = replace(vitals, stale_at=moment.now + rule.every)
    return save_against_exhaustion(vitals, moment, rule.dc, "air.stale")


def strain(vitals: Vitals, moment: Moment) -> Vitals:
    rule = moment.rules.gravity.strain
    vitals = replace(vitals, strain_at=moment.now + rule.every, strain_saves=vitals.strain_saves + 1)
    hours = (rule.after + vitals.strain_saves * rule.every) // HOUR
    after = save_against_exhaustion(vitals, moment, rule.dc + hours, "gravity.strain")
    gained = after.exhaustion - vitals.exhaustion
    return after if after.dead else replace(after, strains=vitals.strains + gained)


def heat(vitals: Vitals, moment: Moment) -> Vitals:
    rule = moment.rules.travel.heat
    after = replace(vitals, heat_at=moment.now + rule.every, heat_saves=vitals.heat_saves + 1)
    return save_against_exhaustion(after, moment, rule.dc + vitals.heat_saves, "travel.heat")


def _withstands(moment: Moment, damage_type: str) -> bool:
    return moment.resists(damage_type) or moment.immune_to_damage(damage_type)


def _settle_heat(vitals: Vitals, moment: Moment) -> Vitals:
    if not moment.around.hot or immune_to_exhaustion(moment.traits) or _withstands(moment, "fire"):
        return vitals if vitals.heat_at is None else replace(vitals, heat_at=None, heat_saves=0)
    return replace(vitals, heat_at=timer(vitals.heat_at, True, moment.now + moment.rules.travel.heat.every))


def suffers_high_gravity(traits: Traits, gravity: str) -> bool:
    return gravity == "high" and not traits.acclimatised and not immune_to_exhaustion(traits)


def _next_hour(rule: DelayedHazard, moment: Moment) -> int:
    """When the next hourly save is due. On a stalled ship, everyone saves on the ship's hours."""
    start = moment.now if moment.around.stalled_at is None else moment.around.stalled_at + rule.after
    return next_beat(start + rule.every, rule.every, moment.now)


def settle(vitals: Vitals, moment: Moment) -> Vitals:
    """Start or stop the timers of cold, stale air, heat and gravity. One that can do no harm does not run."""
    traits, rules, air = moment.traits, moment.rules, own_air(moment.traits, moment.around)
    tires = not (immune_to_exhaustion(traits) or vitals.suspended)
    # A charm or suit keeps out the cold of space, but not that of a stalled ship.
    cold = moment.around.cold and not (protected(traits) and moment.around.stalled_at is None)
    shivers = cold and tires and not _withstands(moment, "cold")
    stuffy = rules.air.stale if air == "stale" and tires and traits.breathes else None
    return replace(
        _settle_heat(_settle_strain(vitals, moment), moment),
        fouled=_fouled(vitals, moment),
        chill_at=timer(vitals.chill_at, True, _next_hour(rules.air.cold, moment)) if shivers else None,
        stale_at=timer(vitals.stale_at, True, _next_hour(stuffy, moment)) if stuffy else None,
    )


def _settle_strain(vitals: Vitals, moment: Moment) -> Vitals:
    """Start or stop the saves against high gravity. While they are paused, `strain_idle_at` keeps time."""
    rule = moment.rules.gravity.strain
    last = vitals.strain_idle_at if vitals.strain_at is None else vitals.strain_at
    if not suffers_high_gravity(moment.traits, moment.around.gravity):
        if last is None:
            return vitals
        return replace(vitals, strain_at=None, strain_idle_at=None, strain_saves=0)
    due = moment.now + rule.after + rule.every if last is None else last
    if vitals.suspended or vitals.strains >= rule.most_levels:
        return replace(vitals, strain_at=None, strain_idle_at=due)
    # The hours for which the creature was spared count toward the DC too.
    resumes = due if vitals.strain_at is not None else next_beat(due, rule.every, moment.now)
    saves = vitals.strain_saves + (resumes - due) // rule.every
    return replace(vitals, strain_at=resumes, strain_idle_at=None, strain_saves=saves)


def _fouled(vitals: Vitals, moment: Moment) -> bool:
    """Whether foul air sickens the creature, which may last after it has left that air until it has fresh."""
    rule, traits, air = moment.rules.air.foul, moment.traits, own_air(moment.traits, moment.around)
    if rule is None or air == "fresh" or not traits.breathes or rule.condition in traits.condition_immune:
        return False
    return air == "foul" or (vitals.fouled and (rule.lingers or vitals.envelope_at is not None))
