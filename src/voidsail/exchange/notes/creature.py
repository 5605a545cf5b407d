"""A creature's stat block as text, in the 2014 or the 2024 layout."""

import re
from collections import defaultdict
from collections.abc import Mapping

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange import figures, stat_lines
from voidsail.exchange.actions import read_actions
from voidsail.exchange.contents import Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.notes import labels
from voidsail.exchange.notes.blocks import Block
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import ABILITIES, ATTACKS, CREATURE_TYPES
from voidsail.text.names import short_list

# The name and the text of each feature, by its section.
Features = dict[str, list[tuple[str, str]]]

_SIGNED = r"([+-] ?[0-9]{1,2})"


def _signed(text: str) -> int:
    return int(text.replace(" ", ""))


def _parts(block: Block) -> tuple[dict[str, str], Features]:
    """The text under each label, and each section's features.

    A line that starts neither a label nor a feature continues the one before.
    """
    fields: dict[str, list[str]] = defaultdict(list)
    sections: dict[str, list[list[str]]] = defaultdict(list)
    section, rank, last = "", 0, fields["other"]  # `last` takes any line that continues it
    for line in block.lines:
        label = labels.label(line)
        ended = not (section and last) or line.fresh or last[-1].endswith((".", ")", ":"))
        if heading := labels.section(line):
            section, rank, last = heading, line.rank, []
        elif label and (
            not (section or sections) or (label not in fields and section != "actions" and line.fresh)
        ):
            last = fields[label]
            last.append(f"{';' if last and label == 'immune' else ''}{labels.value(line)}")
        elif line.rank and section and 0 < rank < line.rank:  # a lower heading names a feature
            sections[section].append(last := [line.text.rstrip(".:"), ""])
        elif line.rank:
            section, last = "" if labels.is_signpost(line) and not section else "more", []
        elif (feature := labels.feature(line, ended)) and (section or "cr" in fields or feature[1]):
            sections[section].append(last := feature)
        elif section and (not last or (line.fresh and labels.is_attack(line.text) and last[-1])):
            sections[section].append(last := [re.split("[.:]", line.text)[0][: limits.NAME], line.text])
        elif line.fresh and not (section or sections) and any(last) and last is not fields.get("scores"):
            last = []  # a paragraph of prose among the figures is dropped
        else:
            last.append(line.text)
    features = {
        name: [(lines[0], " ".join(lines[1:])) for lines in listed] for name, listed in sections.items()
    }
    return {label: " ".join(parts).strip()[: limits.TEXT] for label, parts in fields.items()}, features


def _scores(text: str) -> Figures:
    """The six scores: each beside its name, perhaps with its save, or else all six after the names."""
    text, found = text.lower(), {}
    if re.search(r"str(?:ength)?:? [0-9]", text):
        for short, long in ABILITIES.items():
            score = rf"\b{short}[a-z]*:? ([0-9]{{1,2}})(?: ?\(?{_SIGNED}\)?)?(?: {_SIGNED})?"
            if match := re.search(score, text):
                found[long] = int(match[1])
                found |= {f"{short}_save": _signed(match[3])} if match[3] else {}
    else:
        numbers = re.findall(r"(?<![0-9+(-])(?<![+-] )[0-9]{1,2}\b", text)
        order = list(dict.fromkeys(re.findall(rf"\b({'|'.join(ABILITIES)})", text)))
        order = order if len(order) == len(ABILITIES) else list(ABILITIES)
        found = {ABILITIES[short]: int(number) for short, number in zip(order, numbers, strict=False)}
        if len(saves := re.findall(_SIGNED, text.rpartition("save")[2])) == len(ABILITIES) and "save" in text:
            found |= {f"{short}_save": _signed(save) for short, save in zip(order, saves, strict=True)}
    if missing := [long.title() for long in ABILITIES.values() if long not in found]:
        raise Refusal(f"it gives no score for {short_list(missing)}; copy the whole stat block")
    return found


def _size_and_type(text: str, notices: Notices) -> Figures:
    """From a line such as `Small or Medium humanoid (elf), neutral`."""
    size = labels.size_in(text)
    if not (size and text.lower().startswith(size)):
        notices.assumed.append(f"{size or 'medium'} size" + (f", from {quoted(text)}" if text else ""))
    first, _, rest = text[: limits.NAME].partition(" ")
    kind = re.sub(rf"(?i)^(?:(?:or |to )?(?:{'|'.join(labels.SIZES)}|smaller|larger),? )+", "", rest)
    kind = text if not size and first.lower().strip(",") in CREATURE_TYPES else kind
    return {"size": size or "medium", "type": figures.creature_type_in(kind.partition(",")[0])}


def read_creature(block: Block, notices: Notices) -> CreatureSheet:
    fields, features = _parts(block)
    fields["size"] = block.size or f"{fields.get('size', '')} {fields.get('type', '')}".strip()
    if block.doubtful:
        notices.assumed.append(
            f"that {short_list(block.doubtful)} is its own, and no trap or the like after it"
        )
    # Only a frame shows that an attack under no heading is the creature's own.
    if block.framed and "actions" not in features:
        unheaded = features.get("", [])
        features["actions"] = [
            (name, text) for name, text in unheaded if labels.is_attack(text) or "multiattack" in name.lower()
        ]
        features[""] = [feature for feature in unheaded if feature not in features["actions"][: 4 * ATTACKS]]
    return sheet_from_text(block.name, _scores(fields.get("scores", "")), fields, features, notices)


def _bonus_in(fields: Mapping[str, str], host: str, label: str, pattern: str) -> int | None:
    """A bonus that stands on the line of another figure, its `host`, or else under its own label."""
    match = re.search(pattern, f"{fields.get(host)} {label} {fields.get(label)}".lower())
    return _signed(match[1]) if match else None


def sheet_from_text(
    name: str, scores: Figures, fields: Mapping[str, str], features: Features, notices: Notices
) -> CreatureSheet:
    """A sheet from the text under each of a block's labels, and from its features."""
    traits = scores | _size_and_type(fields.get("size", ""), notices)
    for label in ("saves", "skills"):
        traits |= stat_lines.read_bonuses(fields.get(label, ""), notices)
    initiative = _bonus_in(fields, "ac", "initiative", f"initiative:? {_SIGNED}")
    proficiency = _bonus_in(fields, "cr", "pb", r"(?:pb|proficiency bonus):? \+([0-9]{1,2})")
    if proficiency is None:
        proficiency = figures.proficiency(stat_lines.challenge(fields.get("cr", "")))
    traits |= {
        "ac": labels.first_number(fields.get("ac", ""), "armour class", notices),
        "max_hp": labels.first_number(fields.get("hp", ""), "hit points", notices),
        "classes": [],
        "initiative": initiative,
        "proficiency": proficiency,
    }
    if fields.get("speed"):
        traits |= stat_lines.speeds(fields["speed"], notices)
    else:
        notices.assumed.append("the usual speed, as it states none")
    notices.ignored += ["its damage threshold"] if fields.get("threshold") else []
    resist, immune, vulnerable = (
        stat_lines.unconditional_defences([fields.get(key, "")], notices)
        for key in ("resist", "immune", "vulnerable")
    )
    traits |= figures.defences(resist, immune, immune, vulnerable)
    whole = " ".join(" ".join(part) for listed in features.values() for part in listed)
    traits |= figures.spellcasting_in(whole)
    traits |= read_actions(features.pop("actions", []), notices)
    others = [feature for listed in features.values() for feature in listed]
    if names := [title for title, _ in others if title]:
        notices.ignored.append(f"other features: {short_list(names)}")
    return figures.creature_sheet(name, traits, notices, (text for _, text in others))
