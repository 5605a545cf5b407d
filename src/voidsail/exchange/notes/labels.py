"""What a line of a stat block is: a labelled figure, a section's heading, a size, or an attack."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import get_args

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import Notices
from voidsail.exchange.notes.markdown import Line
from voidsail.exchange.stat_lines import strip_typesetting
from voidsail.model.traits import ABILITIES, CREATURE_TYPES, Size
from voidsail.text.names import fold
from voidsail.text.numbers import parse_whole, refuse_ambiguous

SIZES: tuple[Size, ...] = get_args(Size)
_ABILITY = "|".join(f"{long}|{short}" for short, long in ABILITIES.items())
# Figures that may share a line, as in two columns.
_FIGURES = {
    "ac": "armou?r class|ac",
    "hp": "(?:max )?(?:hit ?points|hp)",
    "speed": "speed",
    "threshold": "(?:damage )?threshold",
    "capacity": "creature capacity|complement",
    "cargo": "cargo(?: capacity)?",
    "crew": "crew",
    "passengers": "passengers",
    "keel": "keel(?: ?(?:/|and) ?beam)?",
    "beam": "beam",
    "cost": "cost",
}
_WORDS = {
    "initiative": "initiative",
    "saves": "saving throws|saves",
    "skills": "skills",
    "vulnerable": "(?:damage )?vulnerabilit(?:ies|y)",
    "resist": "(?:damage )?resistances?",
    "immune": "(?:damage |condition )?immunit(?:ies|y)",
    "cr": "challenge(?: rating)?|cr",
    "pb": "proficiency bonus",
    "size": "size",
    "type": "(?:creature )?type",
    "other": "senses|languages|gear|habitat|treasure|alignment|source|travel pace",
}
SHIP_LABELS = frozenset(("capacity", "cargo", "crew", "keel"))


def _any_of(labels: dict[str, str]) -> str:
    return "|".join(rf"(?P<{key}>{words})\b" for key, words in labels.items())


_SCORES = (
    r"(?P<scores>(?=(?:(?:ability|stat|score|mod|modifier|save)\b ?){1,12}$"
    rf"|(?:ability |stat )?(?:{_ABILITY}):?(?: [0-9]| (?:{_ABILITY})\b|$)))"
)
_LABEL = re.compile(f"{_any_of(_FIGURES | _WORDS)}|{_SCORES}", re.IGNORECASE)
_NEXT_FIGURE = re.compile(rf"\([^()]*\)|\b(?:{_any_of(_FIGURES)})(?=:| [0-9])", re.IGNORECASE)
_SECTION = re.compile(
    r"(traits|(?:bonus |legendary |lair |mythic |villain )?actions?|reactions?|attacks)"
    r"(?: \(.{1,40}\))?[:.]?",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"(?:(?:5e|combat|core|ship|game) )?(?:stat ?blocks?|stats|statistics|abilities|ability scores|attributes"
    r"|defen[cs]es?|combat|description|overview):?",
    re.IGNORECASE,
)
_KINDS = re.compile(rf"\b(?:{'|'.join(CREATURE_TYPES)}|vehicle|ship|swarm)s?\b", re.IGNORECASE)
_ATTACK = re.compile(r"[+-] ?[0-9]{1,2} to hit\b(?! with)|attack roll:? [+-] ?[0-9]", re.IGNORECASE)
_WORD = r"(?:[^\W\da-z][\w'’/-]*|\+[0-9])"
_FEATURE = re.compile(
    rf"({_WORD}(?:,? (?:{_WORD}|of|the|and|a|to|in|with|from)){{0,5}}"
    rf"(?: ?\([^()]{{1,80}}\))?)([.:])(?: (.*))?"
)
_NOT_A_NAME = re.compile(
    r"(hit|miss|failure|success|trigger|response)\b|.*\b(attack|roll|throw|failure)$", re.IGNORECASE
)
_PART_OF_ACTION = re.compile(
    r"(?i)(?:hit|miss|hit or miss|failure|success|failure or success|trigger|response)$"
    r"|(?:melee|ranged)\b.* (?:weapon attack|spell attack|roll)$|.* saving throw$|dc [0-9]"
)
TRAP = re.compile(
    r"(?i)\b(?:traps?|(?<!target is )(?<!creature is )trapped(?! creature)"
    r"|hazards?|tripwire|pressure plate)\b"
)


def figure_lines(line: Line) -> Iterator[Line]:
    """The line in plain type. If it holds several figures, as `AC 13, HP 22` does, a line for each."""
    # Homebrewery writes a minus sign as two hyphens.
    text = strip_typesetting(re.sub(r"--(?=[0-9])", "-", line.text.replace("|", " ")))
    line = replace(line, text=re.sub(r"^[-•] ?(?=[^\W\d])", "", text), bold=strip_typesetting(line.bold))
    key, start = label(line), 0
    for found in _NEXT_FIGURE.finditer(line.text) if key in _FIGURES else ():
        if found.lastgroup not in (None, key) and any(map(str.isdigit, line.text[start : found.start()])):
            yield replace(line, text=line.text[start : found.start()].rstrip(" ,;·•/"), bold="")
            key, start = found.lastgroup, found.start()
    yield replace(line, text=line.text[start:], bold="") if start else line


def label(line: Line) -> str | None:
    """The figure that a line gives. `Speed Burst.` is the name of a feature, and gives none."""
    if not (match := _LABEL.match(line.text)):
        return None
    bold_goes_on = re.match(r" [^\W\d]", line.bold[match.end() :]) and line.bold != line.text
    names_feature = re.match(r"(?: [A-Z][a-z]+){1,3}\. \w", line.text[match.end() :])
    return None if match.lastgroup != "scores" and (bold_goes_on or names_feature) else match.lastgroup


def value(line: Line) -> str:
    """What follows a line's label."""
    match = _LABEL.match(line.text)
    return line.text[match.end() if match else 0 :].lstrip(":.= ")


def section(line: Line) -> str | None:
    """The section that a line heads, such as `actions`."""
    if not (match := _SECTION.fullmatch(line.text)) or line.text.islower():
        return None
    return "actions" if match[1].lower() in ("action", "attacks") else match[1].lower()


def is_signpost(line: Line) -> bool:
    """Whether a line heads a part of a block, and so is never the block's name."""
    return bool(_NO_NAME.fullmatch(line.text) or section(line))


def is_attack(text: str) -> bool:
    return bool(_ATTACK.search(text))


def opens_with_attack(text: str) -> bool:
    """Whether a text is an attack with at most a short name, and not a sentence that tells of one."""
    if not (hit := _ATTACK.search(text)):
        return False
    lead = re.sub(r"(?i)\([^()]*\)|\b(?:melee|ranged|or|weapon|spell|attack)\b", "", text[: hit.start()])
    return len(re.findall(r"\w+", lead)) < 4


def is_part_of_action(text: str) -> bool:
    return bool(_PART_OF_ACTION.match(text[: limits.NAME].partition(":")[0]))


def is_title(line: Line) -> bool:
    """Whether a line is a heading, or looks like one: `Area 3: The Hold`, `B3. Galley`."""
    if line.rank:
        return True
    text = re.sub(r"^(?:\w+ )?[A-Z]?[0-9]{1,3}[a-z]?[.:] ", "", line.text[: limits.NAME])
    is_sentence = re.search(r"[.,;+]|\([^)]*$", text) or _FEATURE.match(text)
    if is_sentence or len(text) > 60 or not text[:1].isupper():
        return False
    is_short = line.fresh and len(text.split()) < 5
    return is_short or not re.search(r"\b[a-z]{4}|[0-9]$| (?:[a-z]+|DC)$", text.rstrip(" 0123456789"))


def feature(line: Line, after_sentence: bool) -> list[str] | None:
    """The name and first words of a feature that starts here. Only a bold attack can start mid-sentence."""
    name = re.split(r"[.:](?![^()]*\))", line.bold[: limits.NAME])[0].strip()
    if re.match(_WORD, name) and not _PART_OF_ACTION.match(name):
        # A limit such as `(Recharge 5-6)` may stand outside the bold.
        limit = re.match(r" ?\([^()]{1,80}\)", rest := line.text[len(name) :])
        if after_sentence or is_attack(rest):
            return [name + limit[0] if limit else name, rest[limit.end() if limit else 0 :].lstrip(".: ")]
    match = _FEATURE.fullmatch(line.text)
    if not match or (_NOT_A_NAME.match(match[1]) and (match[2] == ":" or not match[3])):
        return None
    return [match[1], match[3] or ""] if after_sentence else None


def size_in(text: str) -> Size | None:
    """The size that a text starts with, even if it is misspelt."""
    word = "".join(re.findall(r"^[^\W\d]{4,12}\b", fold(text[: limits.NAME])))
    meant = get_close_matches(word, SIZES, n=1, cutoff=0.8)
    return next((size for size in SIZES if size in meant), None)


def is_size_line(line: Line) -> bool:
    """Whether a line is like `Medium beast, unaligned`, and not like the name `Large Crab`."""
    text = line.text
    if len(text) > limits.NAME or text.endswith((".", ":")) or not (kind := _KINDS.search(text)):
        return False
    if "," in text:
        return 0 < kind.start() < 30 and len(text.split()) < 12 and (kind[0].islower() or bool(size_in(text)))
    return bool(size_in(text)) or (kind[0].islower() and len(text.split()) == 2 and text[0].isupper())


def first_number(text: str, what: str, notices: Notices) -> int:
    """The figure that a text starts with. If more figures follow, a notice says which was taken."""
    refuse_ambiguous(text)
    # The dice may stand before their average, as in `6d8 + 6 (33)`.
    text = re.sub(r"^[0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,4})? \(?([0-9]{1,6})\)?$", r"\1", text)
    # Of `12/33`, the first is what a wounded creature has left.
    text = re.sub(r"^[0-9]{1,6} ?/ ?(?=[0-9])", "", text) if what == "hit points" else text
    if not (match := re.match(r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,6})(?![0-9]|d[0-9])", text)):
        raise Refusal(f"it gives no number for its {what}; copy the whole stat block, or correct it")
    rest = re.sub(r"\([0-9d +-]*\)|initiative.*|threshold:? [0-9]+", "", text[match.end() :].lower())
    if rest.lstrip().startswith("+") or any(map(str.isdigit, rest)):
        notices.assumed.append(f"{what} of {match[0]}, from {quoted(text)}")
    return parse_whole(match[0])
