"""One cell of a roster, as people type it."""

import re
import unicodedata
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import get_args

from voidsail import limits
from voidsail.errors import Refusal, likely_misspelling, quoted
from voidsail.exchange.roster.columns import RANGES
from voidsail.model.traits import (
    ABILITIES,
    CONDITIONS,
    DAMAGE_TYPES,
    UNLIVING,
    ClassLevel,
    Gear,
    Size,
    Station,
    parse_classes,
    parse_gear,
    parse_size,
    parse_station,
)
from voidsail.text.names import choose, fold, slug
from voidsail.text.numbers import parse_whole, refuse_ambiguous

PHYSICAL = ("bludgeoning", "piercing", "slashing")

# A spreadsheet set to another separator starts a new cell after a semicolon, tab or line break.
_CELL_START = r"(?:^|(?<=[;\t\n]))"
_FORMULA = "(?=[ '\"]*[-=+@\uff0d\uff1d\uff0b\uff20])"
_YES = {"yes", "y", "true", "t", "1", "x", "pc", "player", "✓", "✔", "✅", "☑"}
_NO = {"no", "n", "false", "f", "0", "npc", "none", "☐"}
_QUALIFIED = re.compile(r"\b(from|while|when|against|except|only|if|in|during|rage|raging|non-?magical)\b")
_NUMBER = re.compile(r"(?P<number>[^(/]*?) ?(?:ft\.?|feet|hp|')? ?(?:\([^()]*\))?")
_SPELLINGS = {"paralysed": "paralyzed", "exhausted": "exhaustion", "charm": "charmed", "fear": "frightened"}
_NO_EFFECT = ("disease", "diseases", "sleep", "magical-sleep", "magic-sleep", "aging", "ageing")
_SHORT = {"wiz": "wizard", "sorc": "sorcerer", "lock": "warlock", "clr": "cleric", "pal": "paladin"}
_SHORT |= {"barb": "barbarian", "ftr": "fighter", "rog": "rogue", "rgr": "ranger"}
_ASIDE = r"\([^()]*\)"
_JOBS: dict[str, Station] = {"spelljammer": "pilot", "1st-mate": "first-mate"}

# A long roster says the same few things in row after row.
_remembered = lru_cache(maxsize=1024)


def escape_formula(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return re.sub(_CELL_START + _FORMULA, "'", text)


def unescape_formula(text: str) -> str:
    return re.sub(_CELL_START + "'" + _FORMULA, "", text) if "'" in text else text


def is_blank(text: str) -> bool:
    return not text.strip("-–—:? ") or text.lower() == "n/a"


@_remembered
def is_none(text: str) -> bool:
    return slug(text) == "none"


@_remembered
def number(text: str, field: str) -> int:
    """Read a number from `14`, `14 (+2)`, `30 ft.` or a spreadsheet's `1.4E+01`."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split()).replace("−", "-").replace("–", "-")
    if field in ABILITIES.values():
        both = re.fullmatch(r"([0-9]+) ?[ /] ?[+-][0-9]+|[+-][0-9]+ ?\(([0-9]+)\)", plain)
        plain = (both[1] or both[2]) if both else plain
        if plain.startswith(("+", "-")):
            raise Refusal(f"{quoted(text)} is a modifier; give the score, as in 14 or 14 (+2)")
    if field == "count":
        plain = plain.strip("x× ")
    if field in ("fly", "swim", "exhaustion") and plain in ("no", "none"):
        return 0
    if field == "max_hp" and re.fullmatch(r"[0-9]+ ?\([0-9]+\)", plain):
        raise Refusal(f"{quoted(text)} can be read two ways; write the maximum, or current/maximum")
    match = _NUMBER.fullmatch(plain) if len(plain) <= limits.NAME else None
    digits = re.sub(r"^([+-]) |,00?$", r"\1", match["number"]) if match else ""
    if re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?e[+-]?[0-9]{1,2}", digits):
        digits = f"{Decimal(digits).normalize():f}"
    refuse_ambiguous(digits)
    try:
        value = parse_whole(digits)
    except Refusal:
        raise Refusal(f"{quoted(text)} is not a whole number; correct it or leave it empty") from None
    limits.within(value, *RANGES[field], "it")
    return value


@_remembered
def yes_or_no(text: str) -> bool:
    word = fold(text).rstrip(".\ufe0f")
    if word not in _YES | _NO:
        raise Refusal(f"cannot read {quoted(text)}; write yes or no")
    return word in _YES


def items(text: str) -> list[str]:
    """The parts of a list, however they are separated."""
    parts = (part.strip() for part in re.split(r"[,;/|&+\n]|\band\b", text, flags=re.IGNORECASE))
    return [part for part in parts if slug(part) and not is_none(part)]


@_remembered
def creature_type(text: str) -> str:
    """`Undead (sailor)` and `Medium undead, evil` are `undead`, which the rules know."""
    kind = slug(re.split("[(,]", text)[0])
    kind = re.sub(f"^({'|'.join(get_args(Size))})-|s$", "", kind)
    if meant := likely_misspelling(kind, UNLIVING):
        raise Refusal(f"no creature type {quoted(text)}; did you mean {meant}?")
    return kind if kind in UNLIVING else text.lower()


def defences(text: str, conditions: bool) -> tuple[list[str], list[str]]:
    """The damage types (and conditions) that always apply, and the words that the rules have no use for."""
    choices = DAMAGE_TYPES + (CONDITIONS if conditions else ())
    spellings = _SPELLINGS if conditions else None
    always, spare = [], []
    plain = re.sub(r"\bb/?p/?s\b", ", ".join(PHYSICAL), fold(text))
    for clause in [] if slug(text) == "no" else plain.split(";"):
        if _QUALIFIED.search(clause):
            spare.append(clause.strip())
            parts = [part for part in items(clause) if part in choices and part not in PHYSICAL]
        else:
            parts = items(re.sub(_ASIDE, " ", clause))
            spare += re.findall(_ASIDE, clause)
        for part in parts:
            if slug(part) in _NO_EFFECT or (not conditions and slug(part) in (*CONDITIONS, *_SPELLINGS)):
                spare.append(part)
                continue
            words = [word for word in slug(part).split("-") if word != "damage"]
            always += [choose(word, choices, "damage type", spellings) for word in words]
    return list(dict.fromkeys(always)), spare


@_remembered
def gear(text: str) -> Gear | None:
    """The gear that an item is, or None for what the rules take no notice of, such as a sword."""
    try:
        return parse_gear(_bare(text))
    except Refusal:
        return None


@_remembered
def station(text: str) -> Station | None:
    """The station, or None for another job, such as `Lookout`. A likely typo for a station is refused."""
    word = _bare(text).removeprefix("ship-s-")
    try:
        return _JOBS.get(word) or parse_station(word)
    except Refusal:
        # `Runner` and `Chaplain` are jobs, though near to `gunner` and `captain`.
        for near in get_close_matches(word, get_args(Station), cutoff=0.8):
            if near[0] == word[0] and (len(near) == len(word) or likely_misspelling(word, [near])):
                raise Refusal(f"no station {quoted(text)}; did you mean {near}?") from None
        return None


def _bare(text: str) -> str:
    """`2 tethers (silk)` is `tether`."""
    return re.sub(r"^([0-9]+x?|an?)-|(?<=[a-z]{2})s$", "", slug(re.sub(_ASIDE, " ", text)))


@_remembered
def size(text: str) -> Size:
    return parse_size({"sm": "small", "lg": "large", "grg": "gargantuan"}.get(slug(text), text))


@_remembered
def classes(text: str) -> tuple[ClassLevel, ...]:
    """As `parse_classes`, and also `Wiz 5`, `Wizard - 5`, `Wizard L5` and `Fighter/Wizard 3/2`."""
    plain = re.sub(r"\b[a-z]+(?![a-z])", lambda word: _SHORT.get(word[0], word[0]), fold(text))
    plain = re.sub(r"(?<=[a-z)]) (?:[-–—] |l(?=[0-9]))", " ", plain)
    apart = re.fullmatch(r"([^0-9]+?)[ ,/]+([0-9]+(?: ?/ ?[0-9]+)*)", plain)
    if apart and len(names := apart[1].split("/")) == len(levels := apart[2].split("/")):
        plain = "/".join(f"{name} {level}" for name, level in zip(names, levels, strict=True))
    try:
        return parse_classes(plain)
    except Refusal:
        return parse_classes(text)  # so that a refusal quotes what was typed
