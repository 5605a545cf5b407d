"""All the rules that a campaign plays by."""

from typing import Any

from voidsail.model.hull import Hull, Weapon
from voidsail.model.rules.air import AirRules
from voidsail.model.rules.combat import CombatRules
from voidsail.model.rules.exposure import ExposureRules
from voidsail.model.rules.gravity import GravityRules, OverboardRules
from voidsail.model.rules.helm import HelmRules
from voidsail.model.rules.system import SystemRules
from voidsail.model.rules.travel import TravelRules
from voidsail.model.rules.values import Rule
from voidsail.model.rules.vitals import VitalsRules


class Rules(Rule, frozen=True):
    vitals: VitalsRules
    air: AirRules
    exposure: ExposureRules
    gravity: GravityRules
    overboard: OverboardRules
    helm: HelmRules
    travel: TravelRules
    system: SystemRules
    combat: CombatRules
    hulls: dict[str, Hull]
    weapons: dict[str, Weapon]


class Rulebook(Rule, frozen=True):
    """The values, and where they came from: a variant for each topic, and house values by dotted key.

    A house value is `dormant` while the variant in force has no such rule.
    """

    preset: str
    variants: dict[str, str]
    house: dict[str, Any]
    rules: Rules
    dormant: dict[str, Any] = {}  # noqa: RUF012
