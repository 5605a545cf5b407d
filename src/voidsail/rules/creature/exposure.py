"""A creature outside any ship's or world's air."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention, Grade, Throw
from voidsail.events.crew import Endured, EnvelopeGone, Exposed, KnockedOut, Sheltered, Woke
from voidsail.model.base import Quality, earliest
from voidsail.model.creature import Surroundings, Vitals
from voidsail.model.traits import Traits, modifier
from voidsail.model.values.exposure import Held
from voidsail.model.values.rulebook import Rules
from voidsail.rules.creature import suffocation
from voidsail.rules.creature.moment import Moment, next_beat, save, timer
from voidsail.rules.creature.vitals import NOTABLE_PERIL, hurt


def protected(traits: Traits) -> bool:
    return "charm" in traits.gear or "suit" in traits.gear


def own_air(traits: Traits, around: Surroundings) -> Quality:
    return "fresh" if protected(traits) else around.air


def _held_for(traits: Traits, rule: Held) -> int:
    score = traits.constitution
    return rule.round * max(rule.least_rounds, score if rule.constitution == "score" else modifier(score))


def settle(vitals: Vitals, moment: Moment) -> Vitals:
    """Start or stop the clocks of exposure and suffocation."""
    air = own_air(moment.traits, moment.around)
    exposed = air == "none"
    if not (exposed or vitals.exposed or vitals.airless or air == "deadly"):
        return vitals
    rules, traits = moment.rules.exposure, moment.traits
    spared = exposed and traits.type == "construct" and rules.construct and rules.construct.unaffected
    if exposed != vitals.exposed:
        moment.roll.note(
            (Exposed if exposed else Sheltered)(),
            "exposure.protected" if not exposed and moment.around.air == "none" else "exposure",
            Attention.NOTABLE if exposed else Attention.PLAIN,
        )
    lacks_air = traits.breathes and air in ("deadly", "none") and not spared
    after = _settle_breath(vitals, moment, exposed, lacks_air)
    harmed = exposed and not spared and not after.suspended
    cold, held = rules.cold, rules.held
    frost_at, idle_at = vitals.frost_at, None
    if not (cold and harmed):
        frost_at = None
    elif "cold" in moment.traits.immune:
        # The timer is paused, and keeps its beat in case the immunity ends.
        frost_at, idle_at = None, earliest(vitals.frost_at, vitals.frost_idle_at, moment.now + cold.every)
    elif frost_at is None:
        first = moment.now + cold.every if vitals.frost_idle_at is None else vitals.frost_idle_at
        frost_at = next_beat(first, cold.every, moment.now)
    ebullism_at = None
    if harmed and held and rules.ebullism:
        ebullism_at = timer(vitals.ebullism_at, True, moment.now + _held_for(traits, held) + held.round)
    woken = after.knocked_out == "vacuum" and not (exposed or after.airless)
    if woken and after.hp:
        moment.roll.note(Woke(), "exposure.ebullism")
    return replace(
        after,
        exposed=exposed,
        sickened=after.sickened and exposed,
        knocked_out=None if woken else after.knocked_out,
        frost_at=frost_at,
        frost_idle_at=idle_at,
        ebullism_at=ebullism_at,
    )


def _envelope(vitals: Vitals, moment: Moment, exposed: bool) -> int | None:
    """When the air that a creature took with it into the vacuum runs out."""
    rule = moment.rules.exposure.envelope
    if not exposed or rule is None or moment.rules.exposure.held:
        return None
    if vitals.exposed or vitals.airless:
        return vitals.envelope_at
    lasts = rule.lasts if moment.traits.size in ("tiny", "small", "medium") else rule.large_lasts
    return moment.now + lasts if lasts else None


def _settle_breath(vitals: Vitals, moment: Moment, exposed: bool, lacks_air: bool) -> Vitals:
    """Start or stop suffocation: first the air that a creature carried runs out, and then its breath."""
    rules, envelope_at = moment.rules.exposure, _envelope(vitals, moment, exposed)
    if envelope_at != vitals.envelope_at:
        vitals = replace(vitals, envelope_at=envelope_at)
    if not lacks_air or envelope_at is not None:
        return suffocation.breathe(vitals, moment) if vitals.airless else vitals
    if exposed and rules.held:  # these rules time breath in a vacuum, in place of the usual suffocation
        if vitals.airless and vitals.exposed:
            return vitals
        choke_at = None
        if rules.choke and not (vitals.choked or vitals.suspended):
            breathless_at = moment.now + _held_for(moment.traits, rules.held)
            choke_at = breathless_at + rules.choke.rounds_after * rules.held.round
        return replace(vitals, airless=True, breath_at=None, gasp_at=None, choke_at=choke_at)
    left_vacuum = vitals.exposed and rules.held is not None
    if left_vacuum or not vitals.airless:
        return suffocation.hold_breath(vitals, moment)
    return suffocation.resume_suffocating(vitals, moment)


def under_new_rules(vitals: Vitals, old: Rules, new: Rules) -> Vitals:
    """Drop the clocks of a way of suffocating that no longer holds. Settling starts those of the new one."""
    if vitals.airless and vitals.exposed and (old.exposure.held is None) != (new.exposure.held is None):
        return replace(vitals, airless=False, breath_at=None, gasp_at=None, choke_at=None)
    after_breath = earliest(vitals.gasp_at, vitals.choke_at)
    in_vacuum = vitals.exposed and new.exposure.held is not None
    changed = old.vitals.suffocation.chokes != new.vitals.suffocation.chokes
    if changed and after_breath is not None and not in_vacuum:
        return replace(vitals, breath_at=after_breath, gasp_at=None, choke_at=None)
    return vitals


def envelope_ends(vitals: Vitals, moment: Moment) -> Vitals:
    if moment.traits.breathes:
        moment.roll.note(EnvelopeGone(), "exposure.envelope")
    return replace(vitals, envelope_at=None)


def frost(vitals: Vitals, moment: Moment) -> Vitals:
    rule = moment.rules.exposure.cold
    assert rule
    amount = moment.roll.total(Throw("exposure.cold", "cold damage", rule.damage))
    return hurt(replace(vitals, frost_at=moment.now + rule.every), moment, amount, "cold", "exposure.cold")


def ebullism(vitals: Vitals, moment: Moment) -> Vitals:
    """One round's save against the vacuum: a failure hurts and may sicken, and a bad one knocks out."""
    rule, held, key = moment.rules.exposure.ebullism, moment.rules.exposure.held, "exposure.ebullism"
    assert rule and held
    vitals = replace(vitals, ebullism_at=moment.now + held.round)
    can_faint = not (vitals.knocked_out or "unconscious" in moment.traits.condition_immune)
    grade = save(vitals, moment, "con", rule.dc, key, margin=rule.knockout_margin if can_faint else None)
    if grade.passed:
        moment.roll.note(Endured(), key, Attention.ROUTINE)
        return vitals
    vitals = hurt(vitals, moment, moment.roll.total(Throw(key, "vacuum damage", rule.damage)), None, key)
    if vitals.dead:
        return vitals
    sickens = moment.rules.exposure.sickened is not None and not moment.immune_to_condition("sickened")
    vitals = replace(vitals, sickened=sickens)
    if grade is Grade.BAD:
        moment.roll.note(KnockedOut(), key, NOTABLE_PERIL)
        vitals = replace(vitals, knocked_out="vacuum")
    return vitals
