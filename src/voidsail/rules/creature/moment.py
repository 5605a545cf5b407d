"""What a rule about one creature may know, and the d20 rolls that it may call for."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from voidsail.dice.requests import D20Test, Grade, Roller, net_advantage
from voidsail.model.creature import Surroundings, Vitals
from voidsail.model.traits import Traits
from voidsail.model.values.rulebook import Rules

EXHAUSTION = "exhaustion"


class Terms(Struct, frozen=True):
    """What a creature's state makes of a d20 roll. The fields are those of a `D20Test`."""

    bonus: int
    edge: int
    betrays: tuple[str, ...] = ()


class Moment(Struct):
    """All that a rule may know of one creature: the time, its traits and surroundings, the rules and dice."""

    now: int
    traits: Traits
    around: Surroundings
    rules: Rules
    roll: Roller
    # The damage of each blow taken. None in odds, which try thousands in one moment and keep none.
    harm: tuple[int, ...] | None = None

    def has_any(self, conditions: tuple[str, ...]) -> bool:
        return not self.around.conditions.isdisjoint(conditions)

    def resists(self, damage_type: str | None) -> bool:
        """Whether the creature takes half of this damage, by its nature or by a condition."""
        return damage_type in self.traits.resist or self.has_any(self.rules.vitals.conditions.resistant)

    def immune_to_damage(self, damage_type: str | None) -> bool:
        """Whether the creature takes none of this damage, by its nature or by a condition."""
        if damage_type == "poison" and self.has_any(self.rules.vitals.conditions.poison_proof):
            return True
        return damage_type in self.traits.immune

    def immune_to_condition(self, condition: str) -> bool:
        """Whether the creature cannot gain this condition, by its nature or by another condition."""
        if condition == "poisoned" and self.has_any(self.rules.vitals.conditions.never_poisoned):
            return True
        return condition in self.traits.condition_immune


def exhaustion_reached(level: int, threshold: int) -> bool:
    """Whether exhaustion has reached the level at which an effect starts. A threshold of 0 is never."""
    return 0 < threshold <= level


def _with_betrayals(
    vitals: Vitals, moment: Moment, terms: Callable[[Vitals, Moment], tuple[int, int]]
) -> Terms:
    """A roll's terms. `betrays` lists each `unfelt` affliction, kept from the player, that changes them."""
    if not (vitals.unfelt or moment.around.unfelt):
        return Terms(*terms(vitals, moment))
    felt = moment.around.conditions.difference(moment.around.unfelt)

    def having(*conditions: str) -> Moment:
        return replace(moment, around=replace(moment.around, conditions=felt.union(conditions)))

    fresher = replace(vitals, exhaustion=vitals.exhaustion - vitals.unfelt)
    expected = terms(fresher, having())
    betrays = [name for name in moment.around.unfelt if terms(fresher, having(name)) != expected]
    if terms(vitals, having()) != expected:
        betrays.append(EXHAUSTION)
    return Terms(*terms(vitals, moment), tuple(betrays))


def save_terms(
    vitals: Vitals,
    moment: Moment,
    bonus: int,
    ability: str = "",
    *,
    advantage: bool = False,
    hindered: bool = False,
) -> Terms:
    """The terms of a save by this ability, or by none."""

    def terms(vitals: Vitals, moment: Moment) -> tuple[int, int]:
        tired, foul = moment.rules.vitals.exhaustion, moment.rules.air.foul
        weightless = moment.around.gravity == "none" and moment.rules.gravity.weightless.hinders_saves
        hampered = (
            exhaustion_reached(vitals.exhaustion, tired.saves_from)
            or (vitals.fouled and foul is not None and foul.hinders_saves)
            or (weightless and ability in ("str", "dex", "con"))
            or (ability == "dex" and moment.has_any(moment.rules.crew.check.hindered))
        )
        return bonus - tired.d20_penalty * vitals.exhaustion, net_advantage(advantage, hindered or hampered)

    return _with_betrayals(vitals, moment, terms)


def is_helpless(vitals: Vitals, moment: Moment) -> bool:
    return not vitals.conscious or moment.has_any(moment.rules.crew.check.helpless)


def has_evasion(traits: Traits, rules: Rules) -> bool:
    if traits.evasion is not None:
        return traits.evasion
    rule = rules.check.evasion
    return any(part.name in rule.classes and part.level >= rule.level for part in traits.classes)


def damage_after_save(
    vitals: Vitals, moment: Moment, amount: int, ability: str | None, *, passed: bool
) -> int:
    """What is left of damage that a successful save halves. Evasion does better on a Dexterity save."""
    if ability == "dex" and has_evasion(moment.traits, moment.rules) and not is_helpless(vitals, moment):
        return 0 if passed else amount // 2
    return amount // 2 if passed else amount


def save_test(
    vitals: Vitals,
    moment: Moment,
    ability: str,
    dc: int,
    rule: str,
    *,
    advantage: bool = False,
    hindered: bool = False,
    margin: int | None = None,
) -> D20Test | None:
    """The d20 test for a save, or None if the creature fails it with no roll."""
    if ability in ("str", "dex") and is_helpless(vitals, moment):
        return None
    bonus, label = moment.traits.save(ability), f"{ability.title()} save"
    terms = save_terms(vitals, moment, bonus, ability, advantage=advantage, hindered=hindered)
    return D20Test(rule, label, terms.bonus, dc, terms.edge, margin=margin, betrays=terms.betrays)


def save(
    vitals: Vitals,
    moment: Moment,
    ability: str,
    dc: int,
    rule: str,
    *,
    advantage: bool = False,
    margin: int | None = None,
) -> Grade:
    test = save_test(vitals, moment, ability, dc, rule, advantage=advantage, margin=margin)
    return moment.roll.test(test) if test else Grade.FAIL


def check_terms(vitals: Vitals, moment: Moment, bonus: int, *, advantage: bool, hindered: bool) -> Terms:
    """The terms of an ability check, as exhaustion, foul air, poison and sickness leave it."""

    def terms(vitals: Vitals, moment: Moment) -> tuple[int, int]:
        tired, sickened = moment.rules.vitals.exhaustion, moment.rules.exposure.sickened
        sickness = sickened.check_penalty if vitals.sickened and sickened else 0
        penalty = tired.d20_penalty * vitals.exhaustion + sickness
        hampered = (
            vitals.fouled
            or exhaustion_reached(vitals.exhaustion, tired.checks_from)
            or "poisoned" in moment.around.conditions
        )
        return bonus - penalty, net_advantage(advantage, hindered or hampered)

    return _with_betrayals(vitals, moment, terms)


def attack_terms(vitals: Vitals, moment: Moment, bonus: int, *, advantage: bool, hindered: bool) -> Terms:
    """The terms of a creature's own attack, as exhaustion, foul air and its conditions leave it."""

    def terms(vitals: Vitals, moment: Moment) -> tuple[int, int]:
        tired, conditions = moment.rules.vitals.exhaustion, moment.rules.vitals.conditions
        hampered = (
            vitals.fouled
            or exhaustion_reached(vitals.exhaustion, tired.saves_from)
            or moment.has_any(conditions.hampered)
        )
        return bonus - tired.d20_penalty * vitals.exhaustion, net_advantage(advantage, hindered or hampered)

    return _with_betrayals(vitals, moment, terms)


def timer(running: int | None, wanted: bool, first: int) -> int | None:
    """A timer's new value: None if not `wanted`, unchanged if `running`, and otherwise `first`."""
    if not wanted:
        return None
    return first if running is None else running


def next_beat(first: int, every: int, now: int) -> int:
    """The next beat after `now` of a clock that first beats at `first`."""
    return first if first > now else now + every - (now - first) % every
