"""The shape of a whole rule book, which is checked when one is made."""

from voidsail.model.hull import Hull, Weapon
from voidsail.model.values.air import AirRules
from voidsail.model.values.combat import CombatRules
from voidsail.model.values.crew import CrewRules
from voidsail.model.values.duty import DutyRules
from voidsail.model.values.exposure import ExposureRules
from voidsail.model.values.gravity import GravityRules, OverboardRules
from voidsail.model.values.helm import HelmRules
from voidsail.model.values.kinds import Rule
from voidsail.model.values.ledger import FittingRule, Good, LedgerRules, MarketRules, YardRules
from voidsail.model.values.monsters import Monster
from voidsail.model.values.system import SystemRules
from voidsail.model.values.travel import TravelRules
from voidsail.model.values.vitals import VitalsRules


class Sections(Rule, frozen=True):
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
    ledger: LedgerRules
    market: MarketRules
    yard: YardRules
    crew: CrewRules
    duty: DutyRules
    goods: dict[str, Good]
    fittings: dict[str, FittingRule]
    monsters: dict[str, Monster]
