"""Monsters from the 5e SRD API."""

from collections import Counter

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import quoted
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
        bonuses, others = stat_lines.listed_bonuses(f"{name} {known['value'].number():+}")
        traits |= bonuses
        notices.ignored += [f"the bonus {quoted(other)}" for other in others]
    armour = monster["armor_class"]
    if armour["1"]:
        notices.assumed.append("the first of its armour classes")
    ways = monster["speed"].value if isinstance(monster["speed"].value, dict) else {}
    traits |= stat_lines.speeds(
        ", ".join(f"{way} {Node(ways[way]).text}" for way in ways if way in ("walk", "fly", "swim")), notices
    )
    traits |= {
        "max_hp": monster["hit_points"].number(),
        "ac": (armour["0.value"] or armour).number(10),
        "size": parse_size(monster["size"].text or "medium"),
        "type": figures.creature_type_in(monster["type"].text),
        "classes": [],
        "proficiency": monster["proficiency_bonus"].number(
            figures.proficiency(monster["challenge_rating"].number())
        ),
    }
    listed = (
        stat_lines.unconditional_defences(
            ((item["name"] or item["index"] or item).text for item in monster[key].each()), notices
        )
        for key in _DEFENCES
    )
    traits |= figures.defences(*listed) | _actions(monster["actions"].each()[:DEPTH], notices)
    features = [
        ability["name"].text + " " + ability["desc"].text
        for ability in monster["special_abilities"].each()[:DEPTH]
    ]
    notices.ignored += ["its other features"] if features else []
    return figures.creature_sheet(
        monster["name"].text, traits | figures.spellcasting_in(" ".join(features)), False, notices, features
    )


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
        options = [
            option
            for option in [action, *action["options.from.options"].each()]
            if option["dc"] and _damage(option)
        ]
        if action["name"].word.startswith("multiattack"):
            choice, text = action["action_options.from.options.0"], action["desc"].text
            chosen = (choice["items"].each() or [choice]) * min(10, action["action_options.choose"].number(1))
            counts = Counter()
            for part in action["actions"].each() + chosen:
                counts[fold(part["action_name"].text)] += (
                    part["count"].number() if part["count"].numeric else 0
                )
        elif action["attack_bonus"]:
            attacks.append(actions.attack(name, action["attack_bonus"].number(), _damage(action), notices))
        elif options and (action["usage"] or actions.is_breath(name)):
            save, again = options[0]["dc"], action["usage.min_value"].number()
            breaths.append(
                actions.breath(
                    options[0]["name"].text,
                    save["dc_type.index"].text,
                    save["dc_value"].number(),
                    _damage(options[0])[0],
                    again,
                )
            )
        else:
            others.append(name[: limits.NAME])
    notices.ignored += [f"other actions: {short_list(others)}"] if others else []
    made = [replace(a, count=min(20, max(0, counts[fold(a.name)]))) for a in attacks if a]
    if not any(a.count for a in made):
        made = actions.with_multiattack(made, text, notices)
    return actions.as_traits(made, breaths, notices)
