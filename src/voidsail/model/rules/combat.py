"""The shape of `combat.*`."""

from voidsail.model.rules.values import Amount, Count, DiceText, Period, Rule


class Round(Rule, frozen=True):
    lasts: Period


class Threshold(Rule, frozen=True):
    harmless: tuple[str, ...]


class Holes(Rule, frozen=True):
    small_tons: Amount
    small_holes: Count
    tons_per_hole: Count


class Shock(Rule, frozen=True):
    least_dc: Amount
    harmless_dc: Amount
    rounds: DiceText
    days: DiceText


class Crash(Rule, frozen=True):
    damage: DiceText
    holes: Amount


class Armament(Rule, frozen=True):
    medium: str
    large: str


class CombatRules(Rule, frozen=True):
    round: Round
    threshold: Threshold
    holes: Holes
    shock: Shock
    crash: Crash
    armament: Armament
