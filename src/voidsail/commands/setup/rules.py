"""Changing the rules of a campaign under way."""

from msgspec.structs import replace

from voidsail.commands.base import Command
from voidsail.errors import Refusal
from voidsail.events.story.encounters import RulesChanged
from voidsail.model.values.rulebook import Rulebook
from voidsail.play.ledger import markets
from voidsail.rules.creature import exposure
from voidsail.rules.ship import hull
from voidsail.text.message import message
from voidsail.world.world import World


class SetRules(Command, frozen=True):
    """Use new rules from now on. The caller mixes the rulebook, since a command may not read files."""

    words = "rules change"
    internal = True

    rulebook: Rulebook
    changes: str

    def run(self, world: World) -> None:
        old, new = world.rules, self.rulebook.rules
        for ship in world.ships.values():
            if hull.with_current_figures(ship, new).helm.kind not in new.helm.kinds:
                raise Refusal(
                    message(
                        "{} has a {} helm; change it first with `ship set --helm`", ship.name, ship.helm.kind
                    )
                )
        if old.goods.keys() != new.goods.keys():
            markets.pin_exports_and_imports(world)
        world.update(rulebook=self.rulebook)
        world.note(None, RulesChanged(changes=self.changes))
        for creature in list(world.creatures.values()):
            world.put(replace(creature, vitals=exposure.under_new_rules(creature.vitals, old, new)))
        for ship in list(world.ships.values()):
            if old.air.supply != new.air.supply:
                ship = replace(ship, air=replace(ship.air, peak=None))
            if ship.course and old.travel.cruise != new.travel.cruise:
                ship = replace(ship, course=replace(ship.course, arrives_at=None))  # to be worked out anew
            world.put(hull.under_new_rules(ship, old, new))
