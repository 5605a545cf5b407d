"""The shape of `system.*`."""

from voidsail.model.rules.values import DiceText, Rule


class Planets(Rule, frozen=True):
    dice: DiceText


class SystemRules(Rule, frozen=True):
    planets: Planets
