"""What the readers share: checked sheets from the figures that they have worked out."""

import re
from collections.abc import Container, Iterable
from typing import Any

from msgspec import ValidationError, convert

from voidsail import limits
from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import WEAPONS, Notices
from voidsail.exchange.roster.columns import RANGES
from voidsail.exchange.tree import Node
from voidsail.model.files.sheets import CreatureSheet, ShipSheet
from voidsail.model.hull import Hull, Weapon
from voidsail.model.ship import Mounted
from voidsail.model.traits import (
    ABILITIES,
    CONDITIONS,
    DAMAGE_TYPES,
    LEVELS,
    SKILLS,
    UNLIVING,
    Traits,
    modifier,
    skill_field,
)
from voidsail.text.message import message
from voidsail.text.names import clean_name, fold, short_list

Figures = dict[str, Any]

# A bonus that equals this ability's modifier is left to follow the score.
_FOLLOWS = {f"{short}_save": long for short, long in ABILITIES.items()} | {"initiative": "dexterity"}
_FOLLOWS |= {skill_field(skill): ABILITIES[short] for skill, short in SKILLS.items()}
_NO_AIR = re.compile(r"(?:n['’]t|not|no) (?:need|require)\b[^.]{0,50}\b(?:air|breathe)\b")

SECOND_DAMAGE = "any damage of a weapon after its first"


def proficiency(level: int) -> int:
    return (max(1, level) + 7) // 4


def class_level(name: str, level: int, subclass: str) -> Figures:
    """One class with its level. Names are cut down to what a roster's class column can hold."""
    limits.within(level, *LEVELS, "a class level")
    name, subclass = (
        " ".join(re.findall(r"(?!and\b)\b[^\W\d_]+", fold(text[: limits.NAME // 2]).partition("(")[0]))
        for text in (name, subclass)
    )
    return {"name": name or "adventurer", "level": level, "subclass": subclass}


def creature_type_in(text: str) -> str:
    """`Undead (shapechanger)` and `swarm of Tiny undead` are both undead."""
    words = re.findall(r"[^\W\d_]+", fold(text[: limits.NAME]).partition("(")[0])
    return next((kind for kind in UNLIVING if kind in words or kind + "s" in words), " ".join(words))


def defences(
    resist: Iterable[str], immune: Iterable[str], conditions: Iterable[str], vulnerable: Iterable[str]
) -> Figures:
    """The defences as fields of `Traits`, keeping only real damage types and conditions, each once."""

    def kinds(words: Iterable[str]) -> list[str]:
        found = set(words)
        return [kind for kind in DAMAGE_TYPES if kind in found or "all" in found]

    return {
        "resist": kinds(resist),
        "immune": kinds(immune),
        "vulnerable": kinds(vulnerable),
        "condition_immune": sorted(set(conditions).intersection(CONDITIONS)),
    }


def check_scores(unstated: list[str], notices: Notices) -> None:
    if unstated:
        notices.assumed.append(f"10 for {', '.join(short.title() for short in unstated)}")


def report_unknown_keys(node: Node, understood: Container[str], notices: Notices) -> None:
    """Name in a notice each key that the reader does not know, since any might have changed a figure."""
    keys = [key for key, value in node.value.items() if Node(value)] if isinstance(node.value, dict) else []
    if strange := [quoted(key) for key in keys if key not in understood]:
        notices.ignored.append(f"fields that are not understood: {short_list(strange)}")


def spellcasting_in(text: str) -> Figures:
    """What a monster's text says of its spells."""
    if not re.search("spellcast", text := text[: 10 * limits.TEXT].lower()):
        return {}
    level = re.search(r"([0-9]{1,2})(?:st|nd|rd|th)[- ]level spellcaster", text)
    attack = re.search(r"([+-][0-9]{1,2}) to hit with spell", text)
    return {
        "spellcaster": True,
        "caster_level": level and int(level[1]),
        "spell_attack": attack and int(attack[1]),
    }


def creature_sheet(
    name: str, traits: Figures, notices: Notices, features: Iterable[str], pc: bool = False, source: str = ""
) -> CreatureSheet:
    """A checked sheet. The texts in `features` change nothing, but one that mentions air earns a notice."""
    if traits["max_hp"] < 1:
        del traits["max_hp"]
    traits["type"] = traits["type"] or Traits().type
    if traits["type"] in UNLIVING:
        notices.assumed.append("no need of air or food, as for all constructs and undead")
    elif any(_NO_AIR.search(feature) for feature in features):
        notices.assumed.append(
            "a need of air, though a feature may lift it (if so, mark it as needing no breath)"
        )
    for bonus, ability in _FOLLOWS.items():
        extra = 0 if bonus.endswith("_save") else traits.get("check_bonus", 0)
        if traits.get(bonus) in (None, modifier(traits[ability]) + extra):
            traits[bonus] = None
    for key, value in traits.items():
        if key in RANGES and value is not None:
            limits.within(value, *RANGES[key], key.replace("_", " "))
    return CreatureSheet(_name(name), traits, pc=pc or None, source=source[: limits.NAME])


def weapons(name: str, count: int, figures: Figures, notices: Notices) -> list[Mounted]:
    """`count` of one weapon, or none if its damage is not plain dice. A figure of 0 is not stated."""
    limits.within(count, 0, WEAPONS, "the number of weapons")
    figures = {key: value for key, value in figures.items() if value}
    if figures.get("damage_type") not in DAMAGE_TYPES:
        figures.pop("damage_type", None)
    if "ram" in re.findall(r"\w+", name.lower()):
        kind = "piercing" if figures.get("damage_type") == "piercing" else "blunt"
        figures |= {"special": f"{kind}-ram", "range_ft": 0, "long_range_ft": 0, "max_hexes": 1}
    try:
        parse_dice(figures.get("damage", ""))
        figures["damage"] = "".join(figures["damage"].split())
        mounted = Mounted(clean_name(name), convert(figures, Weapon))
    except (Refusal, ValidationError):
        notices.ignored.append(f"{name[: limits.NAME] or 'a weapon'} (no plain attack and damage)")
        return []
    if count and not (mounted.weapon.attack or mounted.weapon.special):
        notices.assumed.append("+0 to hit for a weapon that states no bonus")
    return [mounted] * count


def ship_sheet(
    name: str, hull: Figures, arms: list[Mounted], notices: Notices, in_hexes: bool = False
) -> ShipSheet:
    """A checked ship's sheet. A figure of 0 is not stated. One `in_hexes` states mounts and hex ranges."""
    limits.within(len(arms), 0, WEAPONS, "the number of weapons")
    hull = {key: value for key, value in hull.items() if value}
    if "hp" not in hull:
        raise Refusal(message("it states no hit points for its hull; add it with `ship add` instead"))
    usual = {
        "max_crew": "a complement of 1",
        "ac": f"AC {Hull(1, 1).ac}",
        "min_crew": "a minimum crew of 1",
        "fly": "the lowest manoeuvre rating",
    }
    notices.assumed += [words for key, words in usual.items() if key not in hull]
    notices.assumed.append("tons by its complement" + ("" if "keel" in hull else ", the usual keel"))
    try:
        checked = convert({"max_crew": 1, "medium_mounts": 0 if in_hexes else len(arms)} | hull, Hull)
    except ValidationError as error:
        raise Refusal(f"a figure of its hull is out of range ({error}); correct it") from None
    return ShipSheet(_name(name), checked, tuple(arms), in_hexes)


def _name(text: str) -> str:
    if not text:
        raise Refusal("its name is missing; give it one and export it again")
    return clean_name(text)
