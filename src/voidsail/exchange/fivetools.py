"""Monsters and ships from 5etools' bestiary and vehicle files."""

import re
from fractions import Fraction
from functools import partial

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange import figures
from voidsail.exchange.contents import DEPTH, WEAPONS, Entry, Notices, Sheet
from voidsail.exchange.figures import Figures
from voidsail.exchange.tree import Node
from voidsail.model.sheets import CreatureSheet, ShipSheet
from voidsail.model.ship import Mounted
from voidsail.model.traits import ABILITIES, modifier, parse_size
from voidsail.text.names import fold

# Entries by list, name and source, from every file of one import: a copy's base is often in another.
Library = dict[tuple[str, str, str], Node]

LISTS = ("monster", "vehicle")
_DEFENCES = ("resist", "immune", "conditionImmune")
_READ = {*ABILITIES, *_DEFENCES, "name", "size", "type", "hp", "ac", "save", "skill", "speed", "cr"}
_READ |= {
    "spellcasting",
    "trait",
    "initiative",
    "vehicleType",
    "hull",
    "capCrew",
    "capPassenger",
    "dimensions",
    "weapon",
}


def is_entry(node: Node) -> bool:
    return bool(node["source"] and (node["vehicleType"] or node["_copy"] or (node["hp"] and node["con"])))


def entries(document: Node, library: Library) -> list[Entry]:
    """A name that an earlier entry has, in any file of the import, is followed by its source."""
    found, first = [], {key[1]: key for key in reversed(library)}
    for kind in LISTS:
        for node in document[kind].each():
            key, name = _key(kind, node), node["name"].text[: limits.NAME]
            library[key] = node
            if first.setdefault(key[1], key) != key:
                name += f" ({node['source'].text[:20]})"
            found.append(Entry(name or node.path, partial(_read, kind, name, node, library)))
    return found


def _key(kind: str, node: Node) -> tuple[str, str, str]:
    return kind, fold(node["name"].text[: limits.NAME]), node["source"].word


def _read(kind: str, name: str, node: Node, library: Library, notices: Notices) -> Sheet:
    chain = [node]
    while copy := chain[-1]["_copy"]:
        if _key(kind, copy) not in library:
            base = f"{quoted(copy['name'].text)} from {quoted(copy['source'].text)}"
            raise Refusal(f"it is a copy of {base}, which is not in this file; import both files together")
        if len(chain) > DEPTH:
            raise Refusal(f"it is a copy of itself, or of too many copies; the limit is {DEPTH}")
        chain.append(library[_key(kind, copy)])
    values: Figures = {}
    for link in reversed(chain):
        values |= {
            key: link.value[key] for key in _READ if isinstance(link.value, dict) and key in link.value
        }
        _modify(values, link["_copy"], notices)
    whole = Node(values, node.path)
    return _monster(name, whole, notices) if kind == "monster" else _ship(name, whole, notices)


def _modify(values: Figures, copy: Node, notices: Notices) -> None:
    """A copy's edits are mostly to its text. Those to its defences are made, and any others are named."""
    if copy["_templates"] or copy["_trait"]:
        notices.ignored.append("the template that it lays on its base")
    for key in (*_DEFENCES, "_", "hp", "save", "weapon"):
        stated = copy["_mod"][key]
        for edit in stated.each()[:DEPTH] if isinstance(stated.value, list) else filter(None, [stated]):
            mode = edit["mode"].text
            items = edit["items"].words or [edit["items"].word]
            if key in _DEFENCES and mode in ("appendArr", "prependArr", "appendIfNotExistsArr", "insertArr"):
                values[key] = list({*Node(values.get(key)).words, *items})
            elif key in _DEFENCES and mode == "removeArr":
                values[key] = list(set(Node(values.get(key)).words).difference(items))
            elif not re.search("Txt|Spells|Senses", mode):
                notices.ignored.append(f"the edit {quoted(mode or edit.text)} to its base")


def _monster(name: str, monster: Node, notices: Notices) -> CreatureSheet:
    traits: Figures = {
        long: max(1, monster[short].number(10)) if not monster[short]["special"] else 10
        for short, long in ABILITIES.items()
    }
    figures.check_scores([short for short in ABILITIES if not monster[short].numeric], notices)

    def bonus(path: str, ability: str) -> int:
        stated = monster[path]
        if stated and not stated.numeric:
            notices.ignored.append(f"the bonus {quoted(stated.text)}")
        return stated.number() if stated.numeric else modifier(traits[ability])

    kind = monster["type.type.choose.0"] or monster["type.type"] or monster["type"]
    size = monster["size.0"] or monster["size"]
    if size.word in ("", "v"):
        size = Node("medium")
        notices.assumed.append("medium size")
    armour = monster["ac.0.ac"] or monster["ac.0.special"] or monster["ac.0"] or monster["ac"]
    proficiency = figures.proficiency(_challenge(monster["cr.cr"] or monster["cr"]))
    initiative = monster["initiative.initiative"] or monster["initiative"]
    quick = monster["initiative.proficiency"].number() * proficiency
    traits |= {
        "max_hp": _hit_points(monster["hp"], notices),
        "con_save": bonus("save.con", "constitution"),
        "dex_save": bonus("save.dex", "dexterity"),
        "survival": bonus("skill.survival", "wisdom"),
        "medicine": bonus("skill.medicine", "wisdom"),
        "initiative": initiative.number() if initiative.numeric else modifier(traits["dexterity"]) + quick,
        "ac": next(iter(armour.numbers_in_text()), 10),
        "size": parse_size(size.text),
        "type": figures.type_in(kind.text),
        "classes": [],
        "proficiency": proficiency,
    }
    traits |= _speeds(monster["speed"])
    traits |= figures.defences(*(monster[key].words for key in _DEFENCES))
    if any(len(monster[key].each()) > len(monster[key].words) for key in _DEFENCES):
        notices.ignored.append("defences that hold only sometimes")
    if monster["spellcasting"]:
        text = " ".join(block["headerEntries.0"].text for block in monster["spellcasting"].each()[:DEPTH])
        level = re.search(r"([0-9]{1,2})(?:st|nd|rd|th)[- ]level spellcaster", text)
        traits |= {"spellcaster": True, "caster_level": level and int(level[1])}
        traits["spell_attack"] = _hit(text) or None
    notices.ignored.append("attacks, spells and features")
    features = (line for trait in monster["trait"].each()[:DEPTH] for line in trait["entries"].each())
    return figures.creature_sheet(name, traits, False, notices, features)


def _speeds(stated: Node) -> Figures:
    """In old files it is text. `true` is as fast as it walks."""
    speeds = {"speed": _feet(stated["walk"] or stated)}
    for way in ("fly", "swim"):
        written = re.search(rf"{way} ([0-9]{{1,4}})", stated.text)
        speeds[way] = int(written[1]) if written else _feet(stated[way])
        if stated[way].value is True:
            speeds[way] = speeds["speed"]
    return speeds


def _challenge(rating: Node) -> int:
    return int(Fraction(rating.text)) if re.fullmatch(r"[0-9]{1,2}(/[1-9])?", rating.text) else 0


def _hit_points(hp: Node, notices: Notices) -> int:
    if hp["average"]:
        return hp["average"].number()
    start = re.match(r"[0-9]{1,6}\b", (hp["special"] or hp).text)
    if start and start[0] != (hp["special"] or hp).text:
        notices.assumed.append(f"{start[0]} hit points, from {quoted((hp['special'] or hp).text)}")
    return int(start[0]) if start else 0


def _feet(speed: Node) -> int:
    return next(iter((speed["number"] or speed).numbers_in_text()), 0)


def _hit(text: str) -> int:
    return int(hit[1]) if (hit := re.search(r"\{@hit ([+-]?[0-9]{1,3})", text)) else 0


def _ship(name: str, vehicle: Node, notices: Notices) -> ShipSheet:
    if vehicle["vehicleType"].word not in ("spelljammer", "ship"):
        raise Refusal(f"it is not a ship, but a vehicle of the type {quoted(vehicle['vehicleType'].text)}")
    hull = {
        "hp": vehicle["hull.hp"].number(),
        "ac": vehicle["hull.ac"].number(),
        "threshold": vehicle["hull.dt"].number(),
        "max_crew": vehicle["capCrew"].number() + vehicle["capPassenger"].number(),
        "keel": _feet(vehicle["dimensions.0"]),
        "beam": _feet(vehicle["dimensions.1"]),
        "fly": _feet(vehicle["speed.fly"]),
    }
    limits.within(len(vehicle["weapon"].each()), 0, WEAPONS, "the number of weapons")
    arms = [weapon for stated in vehicle["weapon"].each() for weapon in _weapons(stated, notices)]
    notices.ignored.append("cargo, cost and features")
    return figures.ship_sheet(name, hull, arms, notices)


def _weapons(stated: Node, notices: Notices) -> list[Mounted]:
    lines = [line.text for part in (*stated["action"].each(), stated) for line in part["entries"].each()]
    attacks = [line for line in lines if "{@damage" in line]
    text = next((line for line in attacks if "{@hit" in line), "".join(attacks[:1]))
    damage = re.search(r"\{@damage ([^{}|]+)[^{}]{0,99}\}\)? *(\w*)", text)
    if re.search(r"damage (?:and|plus) [0-9]+ \(\{@damage", text):
        notices.ignored.append(figures.SECOND_DAMAGE)
    reach = re.search(r"range ([0-9,]{1,7})(?:/([0-9,]{1,7}))?", text)
    near, far = (Node(part).numbers_in_text() for part in reach.groups()) if reach else ([], [])
    weapon = {key: stated[key].number() for key in ("ac", "hp", "crew")}
    text_figures = {
        "attack": _hit(text),
        "damage": damage and damage[1],
        "damage_type": damage and damage[2].lower(),
        "range_ft": sum(near),
        "long_range_ft": sum(far),
    }
    return figures.weapons(stated["name"].text, stated["count"].number(1), weapon | text_figures, notices)
