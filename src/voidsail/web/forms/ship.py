"""Forms for ships."""

from typing import get_args

from voidsail.commands import finding
from voidsail.commands.ship.fleet import SetShip
from voidsail.model.base import Gravity
from voidsail.rules.ship import air
from voidsail.text.ids import write_id
from voidsail.web.forms import lists
from voidsail.web.forms.shapes import Box, Form, Given, Maker, confirm, lines, named, number, pick, tick
from voidsail.world.world import World

_RATIONS = Box("rations", "Rations: one feeds one for a day", "Not counted", "number", wiped="none")
_NOTES = lines("notes", "Your own notes")
_FIGURES = (
    number("threshold", "Damage threshold"),
    number("mr", "Manoeuvre rating"),
    number("min_crew", "Least crew"),
    number("complement", "Most crew"),
    number("cargo", "Tons in a full hold"),
    number("tons", "Tonnage"),
)


def add(world: World, given: Given) -> Form:
    return Form(
        "Add a ship",
        "Add the ship",
        [
            named("Name", "Heron"),
            pick("hull", "Hull", lists.words(world.rules.hulls)),
            pick("at", "It lies at", lists.places(world), "No place"),
            pick("near", "Or beside", lists.ships(world), "No ship"),
            _RATIONS,
            tick("offstage", "It waits offstage, unknown to the players"),
        ],
        [
            pick("helm", "Helm", lists.words(world.rules.helm.kinds), "The hull's own"),
            number("hp", "Maximum hit points"),
            number("ac", "Armour class"),
            *_FIGURES,
            _NOTES,
        ],
    )


def edit(world: World, given: Given) -> Form:
    ship = finding.ship(world, given.get("ship"))
    present = SetShip.present_values(world, [write_id(ship.id)]) | {
        "complement": ship.hull.max_crew,
        "gravity": ship.gravity,
        "guided": ship.guided,
        "opens_portals": ship.opens_portals,
        "ours": world.of_party(ship),
    }
    return Form(
        f"Change {ship.name}",
        "Save",
        [
            named("Name", ""),
            number("current_hp", "Hit points now"),
            number("hp", "Maximum hit points"),
            number("ac", "Armour class"),
            _RATIONS,
            pick("helm", "Helm", lists.words(world.rules.helm.kinds)),
            _NOTES,
        ],
        [
            pick("air", "Its air turns", lists.words(air.STAGES), "As it is"),
            pick("at", "Move it to", lists.places(world), "It stays where it is"),
            lists.faction(world, ship.id),
            pick("gravity", "Gravity on deck", lists.words(get_args(Gravity)), "The usual"),
            *_FIGURES,
            tick("ours", "One of the party's ships"),
            *([] if present["party"] else [tick("party", "Make it the party's own ship")]),
            *([] if present["party"] or ship.offstage else [tick("offstage", "Send it offstage")]),
            tick("guided", "It has a guide for the Flow"),
            tick("opens_portals", "It opens its own portals"),
        ],
        fixed={"ship": write_id(ship.id)},
        present=present,
    )


def repair(world: World, given: Given) -> Form:
    ship = finding.ship(world, given.get("ship"))
    return Form(
        f"Repair {ship.name}",
        "Repair it",
        [Box("amount", "Hit points mended", "All of them"), tick("helm", "Mend the helm")],
        about="This is done at once, and costs nothing.",
        fixed={"ship": write_id(ship.id)},
    )


def remove(world: World, given: Given) -> Form:
    ship = finding.ship(world, given.get("ship"))
    about = f"All {len(crew)} of its crew go with it." if (crew := world.crew(ship)) else "It has no crew."
    return confirm(f"Remove {ship.name}?", "Remove", about, ship=write_id(ship.id), with_crew=True)


FORMS: dict[str, Maker] = {"ship add": add, "ship set": edit, "ship repair": repair, "ship remove": remove}
