"""All the rules that a campaign plays by."""

from typing import Any

from voidsail.model.hull import Hull, Weapon
from voidsail.model.values.air import AirRules
from voidsail.model.values.combat import CombatRules
from voidsail.model.values.exposure import ExposureRules
from voidsail.model.values.gravity import GravityRules, OverboardRules
from voidsail.model.values.helm import HelmRules
from voidsail.model.values.kinds import Rule
from voidsail.model.values.system import SystemRules
from voidsail.model.values.travel import TravelRules
from voidsail.model.values.vitals import VitalsRules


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
