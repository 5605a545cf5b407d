"""The form that adds a player character, or edits one's sheet."""

from voidsail.commands import finding
from voidsail.views.offers import character
from voidsail.web.pages import Given, screen
from voidsail.web.visit import Visit


def show(visit: Visit, given: Given) -> str:
    who = given.get("who")
    creature = finding.creature(visit.world, who) if who else None
    return screen(
        visit,
        "character/character",
        [character.edit(visit.world, creature) if creature else character.addition(visit.world)],
        here="crew",
        who=creature,
    )
