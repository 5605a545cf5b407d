"""What wears a creature down by the hour: cold, stale and foul air, and high gravity."""

from msgspec.structs import replace

from voidsail.dice.requests import Heed
from voidsail.model.creature import Vitals
from voidsail.model.traits import Traits
from voidsail.model.units import HOUR
from voidsail.rules.exposure import own_air
from voidsail.rules.moment import Moment, save, timer
from voidsail.rules.vitals import tire, tireless


def endure(v: Vitals, m: Moment, dc: int, rule: str, *, advantage: bool = False) -> Vitals:
    """A Constitution save against an exhaustion level."""
    if save(v, m, "con", dc, rule, advantage=advantage).passed:
        m.roll.note("endured", rule, Heed.ROUTINE)
        return v
    return tire(v, m, rule)


def chill(v: Vitals, m: Moment) -> Vitals:
    rule = m.rules.air.cold
    v = replace(v, chill_at=m.now + rule.every)
    return endure(v, m, rule.dc, "air.cold", advantage="coat" in m.traits.gear)


def stale(v: Vitals, m: Moment) -> Vitals:
    rule = m.rules.air.stale
    assert rule
    return endure(replace(v, stale_at=m.now + rule.every), m, rule.dc, "air.stale")


def strain(v: Vitals, m: Moment) -> Vitals:
    rule = m.rules.gravity.strain
    v = replace(v, strain_at=m.now + rule.every, strain_saves=v.strain_saves + 1)
    after = endure(v, m, rule.dc + (rule.after + v.strain_saves * rule.every) // HOUR, "gravity.strain")
    return after if after.dead else replace(after, strains=v.strains + after.exhaustion - v.exhaustion)


def burdened(traits: Traits, gravity: str) -> bool:
    return gravity == "high" and not traits.acclimatised and not tireless(traits)


def settle(v: Vitals, m: Moment) -> Vitals:
    """Start or stop these clocks. One that could do the creature no harm does not run."""
    traits, rules, air = m.traits, m.rules, own_air(m.traits, m.around)
    tires = not (tireless(traits) or v.suspended)
    shivers = m.around.cold and tires and "cold" not in traits.resist and "cold" not in traits.immune
    heavy, load = burdened(traits, m.around.gravity), rules.gravity.strain
    first_strain = m.now + load.every + (0 if v.strain_saves else load.after)
    stuffy = rules.air.stale
    return replace(
        v,
        fouled=_fouled(v, m),
        chill_at=timer(v.chill_at, shivers, m.now + rules.air.cold.every),
        stale_at=stuffy
        and timer(v.stale_at, air == "stale" and tires and traits.breathes, m.now + stuffy.every),
        strain_at=timer(v.strain_at, heavy and tires and v.strains < load.most_levels, first_strain),
        strain_saves=v.strain_saves if heavy else 0,
    )


def _fouled(v: Vitals, m: Moment) -> bool:
    rule, air = m.rules.air.foul, own_air(m.traits, m.around)
    if rule is None or air == "fresh" or not m.traits.breathes or rule.condition in m.traits.condition_immune:
        return False
    return air == "foul" or (v.fouled and (rule.lingers or v.envelope_at is not None))
