"""The lines of a stat block, which several formats keep as text."""

import re
from collections.abc import Iterable
from typing import Any

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import Notices
from voidsail.exchange.roster import cells
from voidsail.model.traits import ABILITIES, CONDITIONS, DAMAGE_TYPES, SKILLS, skill_field
from voidsail.text.names import slug
from voidsail.text.numbers import refuse_ambiguous

_BONUSES = {name: f"{short}_save" for short, long in ABILITIES.items() for name in (short, long)}
_BONUSES |= {skill: skill_field(skill) for skill in SKILLS}
WAYS = {"": "speed", "walk": "speed", "fly": "fly", "swim": "swim"}
_SPEED = re.compile(
    r"(?:(?P<way>[a-z]+?)(?:m?ing)?(?: speed)?:? ?)?(?P<number>[0-9]{1,4}(?:\.[0-9])?)(?![0-9.]* ?(?:mph|mi))"
    r" ?(?P<unit>ft|feet|(?:m|м|m[eè]t(?:er|re|ro|ri)s?)\b|')?\.? *"
    r"(?:\(?(?P<way_after>walk|fly|swim|climb|burrow)(?:m?ing)?\)?(?! ?[0-9a-z]) *)?(?P<remark>.*)"
)
_SOMETIMES = re.compile(
    r"\b(?:only|while|when|whenever|if|unless|until|during|after|forms?|requires?|with|using|via|rag(?:e|ing)"
    r"|mounted|in|at night|once|per day|for [0-9a-z]+ (?:round|minute|hour)s?)\b|/day"
)


_PRINTED = str.maketrans(
    {"−": "-", "–": "-", "’": "'", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"}
)


def strip_typesetting(text: str) -> str:
    """The text without ligatures and printer's marks. A soft hyphen at the end of a line is a real one."""
    return " ".join(re.sub("\xad(?=\\w)", "", text).replace("\xad", "-").translate(_PRINTED).split())


def listed_bonuses(text: str) -> tuple[dict[str, Any], list[str]]:
    """The traits that `Con +7, Perception +4` states, and the parts that state none."""
    found, others = {}, []
    for part in filter(str.strip, re.split("[,;]", strip_typesetting(text))):
        match = re.fullmatch(r"([^0-9+]+?):? ?([+-]) ?([0-9]{1,2})", part.strip()[: limits.NAME])
        if match and (field := _BONUSES.get(slug(match[1]))):
            found[field] = int(match[2] + match[3])
        elif any(map(str.isalnum, part)):
            others.append(part.strip())
    return found, others


def read_bonuses(text: str, notices: Notices) -> dict[str, Any]:
    """The `listed_bonuses`, with a notice for each part that states none."""
    found, others = listed_bonuses(text)
    notices.ignored += [f"the bonus {quoted(other)}" for other in others]
    return found


def holds_sometimes(remark: str) -> bool:
    """Whether the words after a speed limit it. A remark in brackets does so only if it says so."""
    if not re.fullmatch(r"(?:\([^()]*\)?[ .]*)*", remark):
        return True
    # `(40 ft. in wolf form)` gives another speed, and says nothing of the one before it.
    return any(
        _SOMETIMES.search(clause) and not re.search(r"[0-9] ?(?:ft|feet|m\b)|hover (?:only|wh|if)", clause)
        for clause in re.split("[;()]", remark.lower())
    )


def speeds(text: str, notices: Notices) -> dict[str, Any]:
    """Read `10 ft., fly 70 ft. (hover)`. A speed that applies only sometimes is left out, with a notice."""
    found: dict[str, int] = {}
    text = re.sub(r"\(hover\)", "", strip_typesetting(text[: 3 * limits.NAME]).lower())
    refuse_ambiguous(text)
    text = re.sub(r"(?<=[0-9]),(?=[0-9] ?m)", ".", re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text))
    for part in map(str.strip, re.findall(r"(?:[^,;(]|\([^)]*\)?)+", text)):
        if not (match := _SPEED.fullmatch(part)):
            notices.ignored += [f"the speed {quoted(part)}"] if any(map(str.isalnum, part)) else []
            continue
        way, remark = match["way"] or match["way_after"] or "", match["remark"]
        way = "swim" if way == "swi" else way  # `_SPEED` reads `swiming` as `swi` and `ming`
        first_walk = WAYS.get(way) == "speed" and "speed" not in found
        if way in WAYS and (first_walk or not holds_sometimes(remark)):
            metric = (match["unit"] or "").startswith(("m", "м"))
            found.setdefault(WAYS[way], round(float(match["number"]) * (10 / 3 if metric else 1)))
            notices.ignored += [f"the remark {quoted(remark)} on a speed"] if remark else []
        elif way not in ("climb", "burrow"):
            notices.ignored.append(f"the speed {quoted(part)}")
    return {"speed": 0, "fly": 0, "swim": 0} | found


def unconditional_defences(texts: Iterable[str], notices: Notices) -> list[str]:
    """The damage types and conditions in lists such as `cold; piercing from nonmagical attacks`."""
    found = []
    for clause in (clause for text in texts for clause in text.split(";") if any(map(str.isalnum, clause))):
        sometimes = rf"(?i)\b(?:{'|'.join(CONDITIONS)}) \([^()]{{1,99}}\)"
        notices.ignored += [f"the defence {quoted(text)}" for text in re.findall(sometimes, clause)]
        clause = re.sub(sometimes, "", clause)
        try:
            words, spare = cells.defences(clause[: 3 * limits.NAME], conditions=True)
        except Refusal:
            words = [word for word in map(slug, cells.items(clause)) if word in DAMAGE_TYPES + CONDITIONS]
            # Words after the last kind of weapon damage limit all three, in whatever language.
            if re.search(rf"(?i)\b(?:{'|'.join(cells.PHYSICAL)}) (?!and\b|damage\b)\w", clause):
                words = [word for word in words if word not in cells.PHYSICAL]
            spare = [item for item in cells.items(clause) if slug(item) not in words]
        found += words
        notices.ignored += [f"the defence {quoted(text.strip())}" for text in spare]
    return found


def challenge(text: str) -> int:
    """A challenge rating as a whole number. A fraction counts as 0."""
    match = re.match(r"([0-9]{1,2})(?![0-9]| ?/)", text.strip())
    return int(match[1]) if match else 0
