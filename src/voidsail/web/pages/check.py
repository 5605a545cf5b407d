"""The page that calls a check, showing each creature's chance, or rules on a player's idea."""

from voidsail.campaign.answer import page_of
from voidsail.commands import finding
from voidsail.errors import Refusal
from voidsail.model.story.called_checks import GROUPS
from voidsail.play.crew import groups
from voidsail.text.ids import write_id
from voidsail.views.offers.records import for_check
from voidsail.views.status.orders import orders_status
from voidsail.web.html.effects import effect_forms
from voidsail.web.pages import Given, screen
from voidsail.web.visit import Visit

_USUAL = {"save": "dex", "dc": 15}


def show(visit: Visit, given: Given) -> str:
    world, wanted = visit.world, given.get("proposal")
    proposal = next((idea for idea in orders_status(world).proposals if str(idea.id) == wanted), None)
    if wanted and not proposal:
        raise Refusal("that proposal is no longer open")
    ship = finding.ship(world, None)
    filled = [group for group in GROUPS if groups.members(world, ship, group)]
    first = "@party" if "@party" in filled else "@all"
    return screen(
        visit,
        "story/check",
        [] if proposal else [for_check(filled)],
        proposal=proposal,
        proposer=next((write_id(idea.by) for idea in world.state.proposals if str(idea.id) == wanted), None),
        effects=effect_forms(world) if proposal else [],
        groups=filled,
        first=first,
        party=[creature for creature in world.creatures.values() if creature.pc and not creature.vitals.dead],
        phones=bool(visit.table.keyring) or world.state.real_dice,
        blocks=page_of(visit.ask("odds check", who=first, **_USUAL)) if filled and not proposal else [],
    )
