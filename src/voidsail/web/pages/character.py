"""The form that adds a player character, or edits one's sheet."""

from voidsail.commands import finding
from voidsail.views.character import character_sheet
from voidsail.views.offers.character import addition, edit
from voidsail.web.pages import Given, screen
from voidsail.web.visit import Visit


def show(visit: Visit, given: Given) -> str:
    world, who = visit.world, given.get("who")
    creature = finding.creature(world, who) if who else None
    offer = edit(creature.id, character_sheet(creature.traits, world.rules)) if creature else addition(world)
    return screen(visit, "character/character", [offer], here="crew", who=creature)
