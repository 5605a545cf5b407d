"""One of 5etools' monsters."""

import re
from collections.abc import Iterator

from voidsail.errors import quoted
from voidsail.exchange import figures, stat_lines
from voidsail.exchange.actions import is_breath, read_actions
from voidsail.exchange.contents import DEPTH, Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.tree import Node
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import ABILITIES, modifier, parse_size

_DEFENCES = ("resist", "immune", "conditionImmune", "vulnerable")
# Each key is either read below, or cannot change a figure that is kept.
_KEYS = """
    name size type hp ac save skill speed cr initiative spellcasting trait action _copy _mod _versions source
    page alignment alignmentPrefix senses passive languages environment group treasure gear bonus reaction
    legendary legendaryActions legendaryActionsLair legendaryGroup legendaryHeader mythic mythicHeader variant
    shortName alias sizeNote isNpc isNamedCreature familiar level pbNote srd srd52 basicRules basicRules2024
    otherSources additionalSources referenceSources reprintedAs hasToken hasFluff hasFluffImages fluff token
    tokenUrl tokenHref tokenCredit tokenCustom altArt soundClip attachedItems traitTags senseTags actionTags
    languageTags damageTags damageTagsSpell miscTags damageTagsLegendary spellcastingTags conditionInflict
    conditionInflictSpell conditionInflictLegendary savingThrowForced savingThrowForcedSpell
    savingThrowForcedLegendary dragonAge dragonCastingColor summonedBySpell summonedBySpellLevel
    summonedByClass
"""
_UNDERSTOOD = {*ABILITIES, *_DEFENCES, *_KEYS.split()}


def _tag_as_text(match: re.Match[str]) -> str:
    name, inside = match[1], match[2].strip().partition("|")[0]
    if name == "hit" and Node(inside).numeric:
        return f"{Node(inside).number():+}"
    words = {
        "h": "Hit: ",
        "dc": f"DC {inside}",
        "recharge": f"(Recharge {inside or 6})",
        "atkr": "Attack Roll:",
        "actSave": f"{ABILITIES.get(inside)} Saving Throw:",
    }
    return words.get(name, inside)


def untagged(node: Node) -> str:
    """All the text under a node, as the site shows it."""
    if isinstance(node.value, dict):
        return " ".join(
            untagged(node[key]) for key in ("headerEntries", "entries", "entry", "items") if node[key]
        )
    if isinstance(node.value, list):
        return " ".join(map(untagged, node.each()))
    return re.sub(r"\{@(\w++)([^{}]*+)\}", _tag_as_text, node.text)


def feet(speed: Node) -> int:
    return (speed["number"] or speed).first_number()


def _speeds(stated: Node, notices: Notices) -> Figures:
    """A monster's speeds. In old files they are text. `true` means as fast as it walks."""
    if not isinstance(stated.value, dict):
        return stat_lines.speeds(stated.text, notices)
    speeds = {"speed": feet(stated["walk"])}
    remarks = {way: stated[way]["condition"] for way in ("walk", "fly", "swim")}
    limited = [
        way
        for way, remark in remarks.items()
        if remark.word != "hover" and stat_lines.holds_sometimes(untagged(remark))
    ]
    for way in ("fly", "swim"):
        sometimes = way in limited
        speeds[way] = speeds["speed"] if stated[way].value is True else 0 if sometimes else feet(stated[way])
    if stated["alternate"] or stated["choose"] or limited:
        notices.ignored.append("speeds that hold only sometimes")
    return speeds


def proficiency(monster: Node) -> int:
    return figures.proficiency(stat_lines.challenge((monster["cr.cr"] or monster["cr"]).text))


def _hit_points(hp: Node, notices: Notices) -> int:
    if hp["average"]:
        return hp["average"].number()
    text = (hp["special"] or hp).text
    start = re.match(r"[0-9]{1,6}\b", text)
    if start and start[0] != text:
        notices.assumed.append(f"{start[0]} hit points, from {quoted(text)}")
    return int(start[0]) if start else 0


def _bonuses(monster: Node, notices: Notices) -> Figures:
    found: Figures = {}
    for listed in (monster["save"].value, monster["skill"].value):
        for name, value in listed.items() if isinstance(listed, dict) else ():
            stated = Node(value)
            bonus = f"{stated.number():+}" if stated.numeric else stated.text
            found |= stat_lines.read_bonuses(f"{name} {bonus}", notices)
    return found


def _actions(monster: Node) -> Iterator[tuple[str, str]]:
    """Each action's name and text. A choice of breaths gives one for each, with the heading's recharge."""
    for action in monster["action"].each()[:DEPTH]:
        name = untagged(action["name"])
        options = [item for part in action["entries"].each() for item in part["items"].each() if item["name"]]
        if options and is_breath(name):
            for option in options:
                yield f"{untagged(option['name'])} ({name.partition('(')[2]}", untagged(option)
        else:
            yield name, untagged(action)


def read_monster(name: str, monster: Node, notices: Notices) -> CreatureSheet:
    figures.report_unknown_keys(monster, _UNDERSTOOD, notices)
    traits: Figures = {
        long: max(1, monster[short].number(10)) if not monster[short]["special"] else 10
        for short, long in ABILITIES.items()
    }
    figures.check_scores([short for short in ABILITIES if not monster[short].numeric], notices)
    kind = monster["type.type.choose.0"] or monster["type.type"] or monster["type"]
    size = monster["size.0"] or monster["size"]
    if size.word in ("", "v"):
        size = Node("medium")
        notices.assumed.append("medium size")
    armour = monster["ac.0.ac"] or monster["ac.0.special"] or monster["ac.0"] or monster["ac"]
    if monster["ac.1"] or monster["ac.0.special"]:
        notices.assumed.append("the first armour class that it states")
    initiative = monster["initiative.initiative"] or monster["initiative"]
    by_dex = modifier(traits["dexterity"]) + monster["initiative.proficiency"].number() * proficiency(monster)
    traits |= _bonuses(monster, notices) | _speeds(monster["speed"], notices)
    traits |= {
        "max_hp": _hit_points(monster["hp"], notices),
        "initiative": initiative.number() if initiative.numeric else by_dex,
        "ac": armour.first_number(10),
        "size": parse_size(size.text),
        "type": figures.creature_type_in(kind.text),
        "classes": [],
        "proficiency": proficiency(monster),
    }
    traits |= figures.defences(*(monster[key].words for key in _DEFENCES))
    if any(len(monster[key].each()) > len(monster[key].words) for key in _DEFENCES):
        notices.ignored.append("defences that hold only sometimes")
    if monster["spellcasting"]:
        traits |= figures.spellcasting_in(f"spellcasting {untagged(monster['spellcasting'])}")
    traits |= read_actions(list(_actions(monster)), notices)
    if any(monster[key] for key in ("trait", "spellcasting", "bonus", "reaction", "legendary")):
        notices.ignored.append("its other features")
    return figures.creature_sheet(name, traits, notices, map(untagged, monster["trait"].each()[:DEPTH]))
