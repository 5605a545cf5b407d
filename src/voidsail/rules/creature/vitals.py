"""Hit points, exhaustion and dying."""

from msgspec.structs import replace

from voidsail.dice.requests import D20, Attention, D20Test, Grade, Throw
from voidsail.events.crew import (
    Bolstered,
    CameRound,
    Damaged,
    DeathSave,
    Died,
    Dropped,
    Exhausted,
    Healed,
    Recovering,
    Stabilised,
    Unhurt,
    WoundedDying,
)
from voidsail.model.creature import Vitals
from voidsail.model.traits import Traits
from voidsail.model.values.rulebook import Rules
from voidsail.rules.creature.moment import Moment, exhaustion_reached, save_terms, timer

_DYING = "vitals.dying"
NOTABLE_PERIL = Attention.NOTABLE | Attention.PERIL


def max_hp(vitals: Vitals, traits: Traits, rules: Rules) -> int:
    halved = exhaustion_reached(vitals.exhaustion, rules.vitals.exhaustion.half_hp_from)
    return max(1, (traits.max_hp - vitals.drained) // (2 if halved else 1))


def speed(vitals: Vitals, feet: int, rules: Rules) -> int:
    """A speed as exhaustion leaves it."""
    rule = rules.vitals.exhaustion
    if exhaustion_reached(vitals.exhaustion, rule.no_speed_from):
        return 0
    feet = max(0, feet - rule.speed_penalty * vitals.exhaustion)
    return feet // 2 if exhaustion_reached(vitals.exhaustion, rule.half_speed_from) else feet


def immune_to_exhaustion(traits: Traits) -> bool:
    return "exhaustion" in traits.condition_immune


def die(vitals: Vitals, moment: Moment, rule: str) -> Vitals:
    moment.roll.note(Died(), rule, NOTABLE_PERIL)
    return Vitals(hp=0, dead=True, exhaustion=vitals.exhaustion)


def revived(vitals: Vitals, moment: Moment) -> Vitals:
    """The dead brought back, at 0 hit points, and short of the exhaustion that would kill them again."""
    return Vitals(0, exhaustion=min(vitals.exhaustion, moment.rules.vitals.exhaustion.death - 1))


def add_exhaustion(vitals: Vitals, moment: Moment, rule: str, levels: int = 1) -> Vitals:
    """Gain exhaustion. The player is told the new level, so none of it is secret (`unfelt`) any more."""
    if vitals.dead or levels <= 0 or immune_to_exhaustion(moment.traits):
        return vitals
    own = moment.rules.vitals.exhaustion
    level = min(own.death, vitals.exhaustion + levels)
    notable = any(vitals.exhaustion < mark <= level for mark in own.notable)
    attention = Attention.NOTABLE if notable else Attention.PLAIN
    if exhaustion_reached(level, own.peril_from):
        attention |= Attention.PERIL
    moment.roll.note(Exhausted(level=level), rule, attention)
    vitals = replace(vitals, exhaustion=level, unfelt=0)
    if level == own.death:
        return die(vitals, moment, "vitals.exhaustion")
    return replace(vitals, hp=min(vitals.hp, max_hp(vitals, moment.traits, moment.rules)))


def with_exhaustion(vitals: Vitals, level: int) -> Vitals:
    """Set the exhaustion level, and cap the levels that are put down to each cause at that."""
    gasps, strains, unfelt = (min(levels, level) for levels in (vitals.gasps, vitals.strains, vitals.unfelt))
    return replace(vitals, exhaustion=level, gasps=gasps, strains=strains, unfelt=unfelt)


def hurt(
    vitals: Vitals, moment: Moment, amount: int, kind: str | None, rule: str, *, critical: bool = False
) -> Vitals:
    if vitals.dead:
        return vitals
    if moment.immune_to_damage(kind):
        amount = 0
    elif moment.resists(kind):
        amount //= 2
    if kind in moment.traits.vulnerable:
        amount *= 2
    if amount <= 0:
        moment.roll.note(Unhurt(type=kind), rule)
        return vitals
    soaked = vitals.temp_hp and min(vitals.temp_hp, amount)
    through = amount - soaked
    after = replace(
        vitals, hp=vitals.hp - through if through < vitals.hp else 0, temp_hp=vitals.temp_hp - soaked
    )
    if moment.harm is not None:
        moment.harm += (amount,)
    moment.roll.note(Damaged(amount=amount, type=kind, hp=after.hp), rule)
    if after.hp or not through:
        return after
    if through - vitals.hp >= max_hp(vitals, moment.traits, moment.rules):
        return die(vitals, moment, _DYING)
    if vitals.hp:
        moment.roll.note(Dropped(), _DYING, NOTABLE_PERIL)
        return after
    after = replace(after, stable=False)
    return _fail(after, moment, moment.rules.vitals.dying.critical_failures if critical else 1, WoundedDying)


def heal(vitals: Vitals, moment: Moment, amount: int, rule: str) -> Vitals:
    if vitals.dead or vitals.choked or amount <= 0:
        return vitals
    hp = min(max_hp(vitals, moment.traits, moment.rules), vitals.hp + amount)
    moment.roll.note((Healed if vitals.hp else CameRound)(amount=hp - vitals.hp, hp=hp), rule)
    return replace(vitals, hp=hp, stable=False, successes=0, failures=0, death_save_at=None, recover_at=None)


def add_temp_hp(vitals: Vitals, moment: Moment, amount: int, rule: str) -> Vitals:
    """Temporary hit points, which do not add up."""
    vitals = replace(vitals, temp_hp=max(vitals.temp_hp, amount))
    moment.roll.note(Bolstered(amount=vitals.temp_hp), rule)
    return vitals


def stabilise(vitals: Vitals, moment: Moment) -> Vitals:
    if vitals.state != "dying" or vitals.choked:
        return vitals
    moment.roll.note(Stabilised(), _DYING, Attention.PERIL)
    return replace(vitals, stable=True, successes=0, failures=0, death_save_at=None)


def _fail(vitals: Vitals, moment: Moment, count: int, kind: type[DeathSave | WoundedDying]) -> Vitals:
    most = moment.rules.vitals.dying.failures
    vitals = replace(vitals, failures=min(most, vitals.failures + count))
    moment.roll.note(kind(False, vitals.successes, vitals.failures), _DYING, Attention.PERIL)
    return die(vitals, moment, _DYING) if vitals.failures == most else vitals


def death_save(vitals: Vitals, moment: Moment) -> Vitals:
    rule = moment.rules.vitals.dying
    terms = save_terms(vitals, moment, moment.traits.save_bonus)
    test = D20Test(
        _DYING, "death save", terms.bonus, rule.dc, terms.edge, D20, bare=True, betrays=terms.betrays
    )
    grade = moment.roll.test(test)
    vitals = replace(vitals, death_save_at=moment.now + rule.every)
    if not grade.passed:
        return _fail(vitals, moment, rule.fumble_failures if grade is Grade.FUMBLE else 1, DeathSave)
    if not vitals.choked:
        vitals = replace(vitals, successes=vitals.successes + 1)
    moment.roll.note(DeathSave(True, vitals.successes, vitals.failures), _DYING, Attention.PERIL)
    if grade is Grade.CRITICAL:
        return heal(vitals, moment, rule.critical_hp, _DYING)
    return stabilise(vitals, moment) if vitals.successes >= rule.successes else vitals


def recover(vitals: Vitals, moment: Moment) -> Vitals:
    return heal(vitals, moment, moment.rules.vitals.dying.recover_hp, _DYING)


def settle(vitals: Vitals, moment: Moment) -> Vitals:
    """Start or stop the death saves, and a stable creature's recovery. A melee calls for its own saves."""
    rule = moment.rules.vitals.dying
    saving = vitals.state == "dying" and not (moment.around.melee or vitals.suspended)
    recovering = vitals.stable and not (vitals.exposed or vitals.airless)
    recover_at = vitals.recover_at if recovering else None
    if recovering and recover_at is None:
        wait = rule.recover_unit * max(1, moment.roll.total(Throw(_DYING, "recovery", rule.recover_dice)))
        moment.roll.note(Recovering(wait=wait), _DYING)
        recover_at = moment.now + wait
    return replace(
        vitals,
        hp=min(vitals.hp, max_hp(vitals, moment.traits, moment.rules)),
        death_save_at=timer(vitals.death_save_at, saving, moment.now + rule.every),
        recover_at=recover_at,
    )
