"""Monsters from the 5e SRD API."""

from collections import Counter

from msgspec.structs import replace

from voidsail import limits
from voidsail.exchange import actions, figures, stat_lines
from voidsail.exchange.contents import DEPTH, Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.tree import Node
from voidsail.model.attacks import parse_damage
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import ABILITIES, Attack, Breath, parse_size
from voidsail.text.names import fold, short_list

_DEFENCES = ("damage_resistances", "damage_immunities", "condition_immunities", "damage_vulnerabilities")
# Each key is either read below, or cannot change a figure that is kept.
_KEYS = """
    index name size type armor_class hit_points speed proficiencies challenge_rating proficiency_bonus actions
    special_abilities legendary_actions reactions bonus_actions subtype alignment desc hit_dice
    hit_points_roll senses languages xp image url updated_at forms
"""
_UNDERSTOOD = {*ABILITIES.values(), *_DEFENCES, *_KEYS.split()}


def is_monster(node: Node) -> bool:
    return bool(node["index"] and (node["hit_points"] or node["strength"]))


def read_monster(monster: Node, notices: Notices) -> CreatureSheet:
    figures.report_unknown_keys(monster, _UNDERSTOOD, notices)
    traits: Figures = {long: max(1, monster[long].number(10)) for long in ABILITIES.values()}
    figures.check_scores([short for short, long in ABILITIES.items() if not monster[long]], notices)
    for known in monster["proficiencies"].each():
        name = known["proficiency.index"].word.removeprefix("saving-throw-").removeprefix("skill-")
        traits |= stat_lines.read_bonuses(f"{name} {known['value'].number():+}", notices)
    armour = monster["armor_class"]
    if armour["1"]:
        notices.assumed.append("the first of its armour classes")
    ways = monster["speed"].value if isinstance(monster["speed"].value, dict) else {}
    speeds = (f"{way} {Node(feet).text}" for way, feet in ways.items() if way in ("walk", "fly", "swim"))
    traits |= stat_lines.speeds(", ".join(speeds), notices)
    usual = figures.proficiency(monster["challenge_rating"].number())
    traits |= {
        "max_hp": monster["hit_points"].number(),
        "ac": (armour["0.value"] or armour).number(10),
        "size": parse_size(monster["size"].text or "medium"),
        "type": figures.creature_type_in(monster["type"].text),
        "classes": [],
        "proficiency": monster["proficiency_bonus"].number(usual),
    }
    traits |= figures.defences(*(_defences(monster[key], notices) for key in _DEFENCES))
    traits |= _actions(monster["actions"].each()[:DEPTH], notices)
    special = monster["special_abilities"].each()[:DEPTH]
    features = [f"{ability['name'].text} {ability['desc'].text}" for ability in special]
    notices.ignored += ["its other features"] if features else []
    traits |= figures.spellcasting_in(" ".join(features))
    return figures.creature_sheet(monster["name"].text, traits, notices, features)


def _defences(listed: Node, notices: Notices) -> list[str]:
    names = ((item["name"] or item["index"] or item).text for item in listed.each())
    return stat_lines.unconditional_defences(names, notices)


def _damage(action: Node) -> list[tuple[str, str]]:
    """An action's damage. Of a choice, the first is taken. Damage that depends on a save is left out."""
    parts = [part["from.options.0"] or part for part in action["damage"].each() if not part["dc"]]
    return [
        parse_damage(f"{part['damage_dice'].text} {part['damage_type.index'].text}")
        for part in parts
        if part["damage_dice"]
    ]


def _actions(listed: list[Node], notices: Notices) -> Figures:
    attacks: list[Attack | None] = []
    breaths: list[Breath] = []
    counts = Counter[str]()
    text, others = "", []
    for action in listed:
        name = action["name"].text
        options = [action, *action["options.from.options"].each()]
        saves = [option for option in options if option["dc"] and _damage(option)]
        if action["name"].word.startswith("multiattack"):
            choice, text = action["action_options.from.options.0"], action["desc"].text
            chosen = (choice["items"].each() or [choice]) * min(10, action["action_options.choose"].number(1))
            counts = Counter()
            for part in action["actions"].each() + chosen:
                if part["count"].numeric:
                    counts[fold(part["action_name"].text)] += part["count"].number()
        elif action["attack_bonus"]:
            attacks.append(actions.attack(name, action["attack_bonus"].number(), _damage(action), notices))
        elif saves and (action["usage"] or actions.is_breath(name)):
            first, recharge_on = saves[0], action["usage.min_value"].number()
            ability, dc = first["dc.dc_type.index"].text, first["dc.dc_value"].number()
            breaths.append(actions.breath(first["name"].text, ability, dc, _damage(first)[0], recharge_on))
        else:
            others.append(name[: limits.NAME])
    notices.ignored += [f"other actions: {short_list(others)}"] if others else []
    made = [replace(blow, count=min(20, max(0, counts[fold(blow.name)]))) for blow in attacks if blow]
    if not any(blow.count for blow in made):
        made = actions.with_multiattack(made, text, notices)
    return actions.as_traits(made, breaths, notices)
