"""Falls, and what a gravity level does to ranges and jumps."""

from voidsail import limits
from voidsail.dice.notation import times
from voidsail.dice.requests import Roller, Throw
from voidsail.model.base import Gravity
from voidsail.model.rules.gravity import GravityRules, High, Low


def level(gravity: Gravity, rules: GravityRules) -> Low | High | None:
    """The rule of a level that scales things."""
    return rules.low if gravity == "low" else rules.high if gravity == "high" else None


def fall_dice(feet: int, gravity: Gravity, rules: GravityRules) -> str:
    """The damage of a fall, such as `12d6`, or `0`."""
    scaled = level(gravity, rules)
    count = 0 if gravity == "none" else int(feet * (scaled.fall if scaled else 1)) // rules.fall.per_feet
    if gravity != "high" or rules.high.capped:
        count = min(count, rules.fall.most_dice)
    limits.within(count, 0, limits.DICE, "the number of dice in a fall")
    return times(rules.fall.damage, count)


def fall_damage(feet: int, gravity: Gravity, rules: GravityRules, roll: Roller) -> int:
    return roll.total(Throw("gravity.fall", "falling damage", fall_dice(feet, gravity, rules)))


def burn_damage(fallen_before: int, in_air: bool, rules: GravityRules, roll: Roller) -> int:
    """The fire damage at the end of an uncontrolled round of falling, which began this far down."""
    rule = rules.burn
    if rule is None or not in_air or fallen_before < rule.after_feet:
        return 0
    return roll.total(Throw("gravity.burn", "fire damage", rule.damage))
