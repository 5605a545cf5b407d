"""A creature as Obsidian's plug-in Fantasy Statblocks keeps it, in YAML."""

import re
from collections.abc import Iterator

from voidsail.errors import Refusal, quoted
from voidsail.exchange import figures
from voidsail.exchange.contents import DEPTH, Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.notes import labels, languages
from voidsail.exchange.notes.creature import sheet_from_text
from voidsail.exchange.notes.dialects import WIKI_LINK, link_text
from voidsail.exchange.notes.languages import in_english
from voidsail.exchange.notes.markdown import without_markup
from voidsail.exchange.tree import Node
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import ABILITIES, CREATURE_TYPES, modifier

_SECTIONS = ("actions", "traits", "bonus_actions", "reactions", "legendary_actions", "mythic_actions")
# Each key is either read below, or cannot change a figure that is kept.
_KEYS = """
    name size type ac hp speed stats saves skillsaves cr modifier initiative proficiency_bonus pb spells
    damage_vulnerabilities damage_resistances damage_immunities condition_immunities layout image source
    subtype alignment ac_class hit_dice senses passive languages gear environment habitat treasure
    xp description legendary_description mythic_description lair_actions regional_effects columns
    forceColumns columnWidth columnHeight dice render bestiary export statblock statblock-link tags
    aliases cssclass cssclasses obsidianUIMode
"""
_UNDERSTOOD = {*_SECTIONS, *_KEYS.split()}
_LINK = re.compile(
    rf"{WIKI_LINK}|<STATBLOCK-\w+-LINK>([^<>\n]{{1,300}})<STATBLOCK-\w+-LINK>"
    r"|(?<=: )\[([^\[\]\n\"]{1,99})\]\([^()\n]{1,300}\)"
)
_OTHER_GAMES = re.compile(r"(?i)pathfinder|pf2|13th age|fate core|daggerheart|starfinder|bunkers")


def without_links(source: str) -> str:
    """The YAML with each link as its text. The plug-in allows links where YAML would see a list or a tag."""
    return _LINK.sub(lambda link: link[4] or ("" if link[1] else link_text(link[2] or link[3])), source)


def plain(node: Node) -> str:
    """A value's text, with no markup. A list's members are joined."""
    if isinstance(node.value, list):
        return without_markup(", ".join(filter(None, (item.text for item in node.each()[:DEPTH]))))
    return without_markup(node.text)


def _pairs(node: Node) -> Iterator[tuple[str, Node]]:
    """Names with their values, from `a: 1`, or a list of `a: 1`, `[a, 1]` or `name: a` with `desc: 1`."""
    listed = isinstance(node.value, list) or any(item["name"] for item in node.each()[:1])
    for item in node.each()[: 2 * DEPTH] if listed else [node]:
        if item["name"] or item["desc"]:
            yield plain(item["name"]), item["desc"]
        elif isinstance(item.value, list):
            yield plain(item["0"]), item["1"]
        elif isinstance(item.value, dict):
            yield from ((plain(Node(key)), Node(value)) for key, value in list(item.value.items())[:20])
        elif item.text not in ("", "..."):
            yield plain(item), Node(None)


def _signed(node: Node) -> str:
    return f"{node.number():+}" if node.numeric else plain(node)


def _scores(stats: Node, notices: Notices) -> Figures:
    if not stats:
        figures.check_scores(list(ABILITIES), notices)
        return dict.fromkeys(ABILITIES.values(), 10)
    scores = [item.numbers_in_text()[:1] for item in stats.each() if not item.text.startswith(("+", "-"))]
    if len(scores) != len(ABILITIES) or not all(scores) or not isinstance(stats.value, list):
        raise Refusal("its stats should be a list of six scores, from Strength to Charisma; correct them")
    return {long: max(1, score) for long, (score,) in zip(ABILITIES.values(), scores, strict=True)}


def _speed(speed: Node) -> str:
    if isinstance(speed.value, dict):
        return ", ".join(f"{way} {plain(feet)}" for way, feet in _pairs(speed) if feet.text)
    return plain(speed)


def _size(block: Node, notices: Notices) -> str:
    """The size and type, as a text block would give them on one line."""
    size = in_english(plain(block["size"]), languages.SIZES)
    kind = in_english(plain(block["type"]), languages.TYPES)
    if kind and not any(known in kind.lower() for known in CREATURE_TYPES):
        notices.assumed.append(f"that the type {quoted(kind)} is no construct or undead")
    if labels.size_in(size):
        return f"{size.split()[0]} {kind}"
    notices.assumed.append("medium size" + (f", as {quoted(size)} is not understood" if size else ""))
    return f"medium {kind}"


def _action(title: str, text: str, notices: Notices) -> tuple[str, str]:
    """An action, put into English if it is a multiattack in another language."""
    if title.lower() == "multiattack" or in_english(title, languages.MULTIATTACK).lower() != "multiattack":
        return title, text
    notices.assumed.append(f"that {quoted(title)} is a multiattack, read word by word")
    return "Multiattack", in_english(text, languages.MULTIATTACK)


def read_statblock(name: str, block: Node, notices: Notices) -> CreatureSheet:
    if _OTHER_GAMES.search(layout := block["layout"].text):
        raise Refusal(f"it has the layout {quoted(layout)}, which is for another game")
    base = block["monster"] or block["creature"] or block["extends"]
    if base and not (block["ac"] and block["hp"] and block["stats"]):
        raise Refusal(
            f"it takes its figures from {quoted(plain(base))} in the plug-in's bestiary; "
            "import that creature's own note"
        )
    figures.report_unknown_keys(block, _UNDERSTOOD, notices)
    scores = _scores(block["stats"], notices)
    # The plug-in's `modifier` is the bonus to initiative.
    initiative = _signed(block["initiative"] or block["modifier"]) or f"{modifier(scores['dexterity']):+}"
    fields = {key: plain(block[key]) for key in ("ac", "hp", "cr")} | {
        "size": _size(block, notices),
        "speed": in_english(_speed(block["speed"]), languages.SPEEDS),
        "initiative": initiative,
        "pb": _signed(block["proficiency_bonus"] or block["pb"]),
        "vulnerable": plain(block["damage_vulnerabilities"]),
        "resist": plain(block["damage_resistances"]),
        "immune": f"{plain(block['damage_immunities'])};{plain(block['condition_immunities'])}",
    }
    for label in ("vulnerable", "resist", "immune"):
        fields[label] = in_english(fields[label], languages.DEFENCES)
    for label, key in (("saves", "saves"), ("skills", "skillsaves")):
        fields[label] = ", ".join(f"{what} {_signed(bonus)}" for what, bonus in _pairs(block[key]))
    features = {
        section: [(title.rstrip(".: "), plain(text)) for title, text in _pairs(block[section])]
        for section in _SECTIONS
    }
    features["actions"] = [_action(title, text, notices) for title, text in features["actions"]]
    features["spells"] = [("Spellcasting", plain(block["spells"]))] if block["spells"] else []
    return sheet_from_text(name, scores, fields, features, notices)
