"""Forms for people and monsters. A player character's sheet has a page of its own."""

from typing import get_args

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.crew.roster import SetCrew
from voidsail.model.creature import Creature, Life, Role
from voidsail.model.traits import ABILITIES, CrewQuality, Gear, Station
from voidsail.play.crew import duties, monsters
from voidsail.text.ids import write_id, write_ids
from voidsail.text.names import group_name, slug
from voidsail.web.forms import lists
from voidsail.web.forms.shapes import Box, Form, Given, Maker, confirm, lines, named, number, pick, tick
from voidsail.world.world import World

_CLASSES = Box("classes", "Class and level", "rogue 6", wiped="none")
_FIGURES = _HP, _AC = number("hp", "Hit points", "10"), number("ac", "Armour class", "10")
_SCORES = tuple(number(key, name.capitalize(), "10") for key, name in ABILITIES.items())
_TOLD = lines("description", "What players are told when they meet")
_NOTES = lines("notes", "Your own notes")
_STATIONS = lists.words(get_args(Station))


def _chosen(world: World, given: Given) -> tuple[list[Creature], str, str]:
    """The creatures that a link names, their ids, and what to call them."""
    first, *others = found = finding.creatures(world, [given.get("names", "")])
    title = f"{group_name(first.name)} ×{len(found)}" if others else first.name
    return found, write_ids(creature.id for creature in found), title


def resident(world: World, given: Given) -> Form:
    here = world.party_ship and world.party_ship.place
    return Form(
        "Add someone who lives ashore",
        "Add them",
        [
            named("Name", "Dame Orrel"),
            pick("at", "Lives at", lists.places(world), value=here and write_id(here)),
            lists.faction(world),
            replace(_TOLD, hint="Keeps the chandlery, and knows every captain's debts."),
            _NOTES,
        ],
        [_CLASSES, *_FIGURES, *_SCORES],
        about="A shopkeeper, a patron or a spy. Players know nothing of them until they meet.",
        command="crew add",
    )


def hands(world: World, given: Given) -> Form:
    return Form(
        "Who else comes aboard?",
        "Add them",
        [
            named("Name", "Deckhand"),
            number("count", "How many", "Just one"),
            pick("ship", "Aboard", lists.ships(world), value=lists.party(world)),
            pick("role", "As", lists.words(get_args(Role)), value="crew"),
            pick("station", "Station", _STATIONS, "No station"),
            _CLASSES,
            *_FIGURES,
        ],
        [
            pick("quality", "As a hand", lists.words(get_args(CrewQuality)), "The usual"),
            lists.faction(world),
            *_SCORES,
            tick("hidden", "A stowaway, unknown to the players"),
            _TOLD,
            _NOTES,
        ],
    )


def villain(world: World, given: Given) -> Form:
    return Form(
        "Add a villain with a crewed ship",
        "Add the villain",
        [
            named("Name", "Captain Vex"),
            _CLASSES,
            Box("ship", "Their ship's name", "As the dice say"),
            pick("hull", "Its hull", lists.words(world.rules.hulls)),
            lists.faction(world),
            Box("new_faction", "Or a new faction", "The Red Sails"),
            _TOLD,
        ],
        [
            number("hp", "Their hit points"),
            pick("quality", "The ship's crew", lists.words(get_args(CrewQuality)), "As the dice say"),
        ],
        about="They wait offstage, unknown to the players, until you or a scene bring the ship in.",
    )


def monster(world: World, given: Given) -> Form:
    own = {slug(beast.name): beast.name for beast in monsters.roaming(world) if not beast.kind}
    return Form(
        "Add a monster",
        "Add the monster",
        [named("Name", "Old Ember"), pick("kind", "Its kind", lists.words(world.rules.monsters) | own)],
        [pick("near", "It will appear beside", lists.ships(world), "The party's ship")],
        about="It waits offstage until you reveal it, or start a battle with it.",
    )


def pasted(world: World, given: Given) -> Form:
    return Form(
        "Add a monster from its stat block",
        "Add the monster",
        [
            lines("text", "Paste the whole block, from its name down", required=True),
            pick("ship", "Where it is", lists.aboard(world), "Offstage, until you reveal it"),
        ],
        command="import",
        preview=True,
    )


def files(world: World, given: Given) -> Form:
    return Form(
        "Bring in characters, monsters or ships",
        "Bring them in",
        [
            Box("files", "Files", shape="files"),
            pick("ship", "Newcomers go", lists.aboard(world), "Where they belong"),
            tick("offstage", "They wait offstage, unknown to the players"),
        ],
        [Box("pick", "Only the one named", "All of them"), Box("encoding", "Text encoding", "Detected")],
        about="From a spreadsheet, your notes, Foundry, D&D Beyond or 5etools. "
        "Bringing a file in again changes only what has changed in it.",
        preview=True,
    )


def rest(world: World, given: Given) -> Form:
    return Form(
        "Who takes a long rest?",
        "Rest",
        [pick("names", "Who", lists.people(world), "The party and its crew")],
        about="It is done at once, and the clock does not move.",
    )


def edit(world: World, given: Given) -> Form:
    (first, *others), ids, title = _chosen(world, given)
    present = SetCrew.present_values(world, [ids])
    if not others:
        present |= {key: present[name] for key, name in ABILITIES.items()}
        present |= {"station": first.station or "none"}
    own = [] if others else [named("Name", ""), lists.faction(world, first.id)]
    figures = [
        replace(_HP, label="Maximum hit points", hint=""),
        replace(_AC, hint=""),
        pick("role", "Aboard as", lists.words(get_args(Role)), "As they are" if others else ""),
    ]
    conditions = lists.words(name for creature in (first, *others) for name in creature.conditions)
    return Form(
        f"Edit {title}",
        "Save",
        [*own, _CLASSES, *figures, _TOLD, _NOTES],
        [
            number("current_hp", "Hit points now"),
            number("temp_hp", "Temporary hit points"),
            number("exhaustion", "Exhaustion"),
            pick("state", "State", lists.words(get_args(Life)), "As it is"),
            pick("station", "Station", {"none": "No station"} | _STATIONS, "As they are" if others else ""),
            Box("condition", "A condition to add", "poisoned"),
            pick("end_condition", "A condition to end", conditions, "None"),
            *(replace(box, hint="") for box in _SCORES),
            Box("gear", "Wears", shape="ticks", choices=lists.words(get_args(Gear)), wiped="none"),
            *([] if others else [tick("pc", "A player character"), tick("hidden", "A stowaway")]),
        ],
        about="What you fill in is changed for them all." if others else "",
        fixed={"names": ids},
        present=present | {"state": None},
    )


def move(world: World, given: Given) -> Form:
    _, ids, title = _chosen(world, given)
    return Form(
        f"Where does {title} go?",
        "Move",
        [pick("to", "To", lists.aboard(world) | lists.places(world))],
        [Box("cabin", "A cabin or hold, if aboard", "On deck")],
        fixed={"names": ids},
    )


def project(world: World, given: Given) -> Form:
    aboard = (member for member in world.creatures.values() if member.on_ship and not member.vitals.dead)
    officers = filter(duties.is_officer, aboard)
    boxes = [
        pick("name", "Who works on it", lists.things(filter(world.of_party, officers))),
        named("What it is", "A scroll of flight", "work"),
        named("Days of work", "10", "days"),
    ]
    return Form("Start a project", "Start it", boxes, fixed={"duty": "project"})


def remove(world: World, given: Given) -> Form:
    _, ids, title = _chosen(world, given)
    return confirm(f"Remove {title}?", "Remove", "This takes them out of the campaign.", names=ids)


FORMS: dict[str, Maker] = {
    "resident": resident,
    "crew add": hands,
    "villain add": villain,
    "monster add": monster,
    "import": files,
    "rest": rest,
    "stat block": pasted,
    "crew set": edit,
    "crew move": move,
    "crew remove": remove,
    "duty set": project,
}
