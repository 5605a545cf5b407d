"""Forms for ships."""

from typing import get_args

from voidsail.commands import finding
from voidsail.commands.ship.fleet import SetShip
from voidsail.model.base import Gravity
from voidsail.rules.ship import air, helm
from voidsail.text.ids import write_id
from voidsail.web.forms import lists
from voidsail.web.forms.shapes import ROOM, Box, Form, Given, Maker, confirm, lines, named, number, pick, tick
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


def watches(world: World, given: Given) -> Form:
    ship = finding.ship(world, given.get("ship"))
    bill = [write_id(key) for key in world.muster(ship).bill]
    crew = (creature for creature in world.living(ship) if not creature.hidden)
    able = lists.things(sorted(crew, key=lambda member: not helm.can_pilot(member.traits, world.rules.helm)))
    boxes = [
        pick("pilots", f"Watch {number}", able, "Nobody", pilot)
        for number, pilot in enumerate([*bill, None, None], 1)
    ]
    about = "They take the helm in this order. With nobody picked, the usual bill is kept."
    fixed = {"ship": write_id(ship.id)}
    return Form(f"Who pilots {ship.name}?", "Set the watches", boxes[:ROOM], boxes[ROOM:], about, fixed)


def _with_another(question: str, button: str, this: str, that: str, *more: Box) -> Maker:
    """A form that picks a second ship. `this` and `that` are the fields of the two."""

    def make(world: World, given: Given) -> Form:
        ship = finding.ship(world, given.get(this))
        others = lists.things(other for other in world.onstage() if other.id != ship.id)
        boxes = [pick(that, "The other ship", others, value=next(iter(others), None)), *more]
        return Form(question.format(ship.name), button, boxes, fixed={this: write_id(ship.id)})

    return make


def remove(world: World, given: Given) -> Form:
    ship = finding.ship(world, given.get("ship"))
    about = f"All {len(crew)} of its crew go with it." if (crew := world.crew(ship)) else "It has no crew."
    return confirm(f"Remove {ship.name}?", "Remove", about, ship=write_id(ship.id), with_crew=True)


FORMS: dict[str, Maker] = {
    "ship add": add,
    "ship set": edit,
    "ship repair": repair,
    "ship remove": remove,
    "helm watch": watches,
    "ship follow": _with_another("Which ship follows {}?", "Follow", "leader", "ship"),
    "ship tow": _with_another("Which ship does {} tow?", "Take it in tow", "tug", "towed"),
    "ship join": _with_another(
        "Which ship does {} come alongside?",
        "Come alongside",
        "ship",
        "other",
        tick("askew", "They touch at an angle, so one crew tumbles"),
    ),
}
