"""One creature's abilities: to use, to write, to change and to forget."""

from voidsail.commands import finding
from voidsail.views.abilities import usable_abilities
from voidsail.views.battle.document import fight_on_copy
from voidsail.views.offers.abilities import edits, uses
from voidsail.web.pages import Given, crew, screen
from voidsail.web.visit import Visit

_PARTY = 12


def show(visit: Visit, given: Given) -> str:
    world, who = visit.world, given.get("who")
    party = [creature for creature in world.creatures.values() if creature.pc]
    if not (who or party):
        return crew.show(visit, given)
    creature = finding.creature(world, who) if who else party[0]
    abilities = usable_abilities(world, fight_on_copy(world), creature, player=False)
    return screen(
        visit,
        "abilities/abilities",
        uses(creature.id, abilities),
        edits(creature.id, abilities),
        here="crew",
        creature=creature,
        party=party[:_PARTY],
        abilities=abilities,
    )
