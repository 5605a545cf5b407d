"""Long rests and hunger."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.crew import Rested
from voidsail.model.creature import Vitals
from voidsail.model.traits import Traits, modifier
from voidsail.model.values.vitals import Food
from voidsail.rules.creature.moment import Moment
from voidsail.rules.creature.vitals import max_hp, with_exhaustion
from voidsail.text.durations import DAY


def next_daily(now: int, at: int) -> int:
    """The first time after `now` that the clock shows this time of day."""
    return now + (at - now - 1) % DAY + 1


def needs_rest(vitals: Vitals, traits: Traits) -> bool:
    """Whether a long rest would change anything."""
    return vitals.hp > 0 and bool(vitals.hp < traits.max_hp or vitals.exhaustion or vitals.temp_hp)


def long_rest(vitals: Vitals, moment: Moment, missed_meals: int = 0) -> Vitals:
    """A long rest. It lifts no exhaustion that comes of lack of air, or of hunger."""
    if not needs_rest(vitals, moment.traits):
        return vitals
    # A rest that only lifts `unfelt` exhaustion, which is kept from the player, is secret too.
    noticed = needs_rest(replace(vitals, exhaustion=vitals.exhaustion - vitals.unfelt), moment.traits)
    starved = starvation(missed_meals, moment.traits, moment.rules.vitals.food)
    levels = min(max(0, vitals.exhaustion - starved - vitals.gasps), moment.rules.vitals.rest.levels)
    vitals = replace(vitals, strains=max(0, vitals.strains - levels))
    vitals = with_exhaustion(vitals, vitals.exhaustion - levels)
    vitals = replace(vitals, hp=max_hp(vitals, moment.traits, moment.rules), temp_hp=0)
    attention = Attention.ROUTINE if noticed else Attention.ROUTINE | Attention.SECRET
    felt = vitals.exhaustion - vitals.unfelt
    moment.roll.note(Rested(vitals.hp, felt, vitals.unfelt or None), "vitals.rest", attention)
    return vitals


def starvation(missed_days: int, traits: Traits, rule: Food) -> int:
    """The exhaustion levels that this many missed days in a row have cost."""
    grace = rule.grace_days + (modifier(traits.constitution) if rule.add_con else 0)
    return max(0, missed_days - max(rule.least_days, grace))
