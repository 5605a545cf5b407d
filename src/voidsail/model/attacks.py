"""Attacks and breaths on one line, as a flag or a roster's cell has them."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import convert

from voidsail import limits
from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal, quoted
from voidsail.model.traits import ATTACKS, DAMAGE_TYPES, Attack, Breath, parse_ability
from voidsail.text.names import choose, clean_name, clean_text, slug

_ATTACK = r"(.+?):? ([+-][0-9]{1,2})(?: to hit)?,? (?![+-])(.+?)(?:,? plus (.+?))?(?:,? [x×]([0-9]{1,2}))?"
_BREATH = r"(.+?):? ([a-z]+) (?:save )?(?:dc ?)?([0-9]{1,2}),? (.+?)(?:,? recharge ([1-6])(?:[-–]6)?)?"


def parse_damage(text: str) -> tuple[str, str]:
    """The dice and the type, if it has one, of `1d8+3 fire` or `7 (2d6) cold damage`."""
    if re.search(r"[a-z]{3} plus [0-9]", text.lower()):
        raise Refusal(f"{quoted(text)} is damage of two types; give each by itself")
    words = re.sub(r"(?i)(?: (?:damage|hit points?|hp))?\.?$", "", " ".join(text.split())).split()
    dice_words = ("adv", "dis", "lowest", "highest")
    typed = len(words) > 1 and words[-1].isalpha() and not words[-1].lower().startswith(dice_words)
    kind = choose(words.pop(), DAMAGE_TYPES, "damage type") if typed else ""
    parse_dice(" ".join(words))  # bad dice are refused here
    dice = "".join(words).lower().replace("−", "-").replace("–", "-")
    return re.sub(r"^[0-9]+\((.*d.*)\)$", r"\1", dice), kind  # `7(2d6)` loses its average


def _matched(pattern: str, text: str, what: str, example: str) -> re.Match[str]:
    line = " ".join(clean_text(text, 3 * limits.NAME).replace("−", "-").split())
    if not (match := re.fullmatch(pattern, line, re.IGNORECASE)):
        raise Refusal(f"cannot read the {what} {quoted(text)}; write it like {example}")
    return match


def parse_attacks(texts: Iterable[str]) -> tuple[Attack, ...]:
    """Each text may hold several attacks, between semicolons. `x2` means twice in the multiattack."""
    lines = [line for text in texts for line in text.split(";") if slug(line) not in ("", "none")]
    limits.within(len(lines), 0, ATTACKS, "the number of attacks")
    found = []
    for line in lines:
        match = _matched(_ATTACK, line, "attack", "Bite +8 3d8+5 piercing x2")
        name, bonus, damage, plus, times = match.groups()
        extra = parse_damage(plus) if plus else ("", "")
        found.append(Attack(clean_name(name), int(bonus), *parse_damage(damage), int(times or 0), *extra))
    return tuple(found)


def _write_attack(attack: Attack) -> str:
    extra = f"plus {attack.extra}" if attack.extra else ""
    times = f"x{attack.count}" if attack.count else ""
    words = attack.name, f"{attack.bonus:+}", attack.damage, attack.type, extra, attack.extra_type, times
    return " ".join(filter(None, words))


def write_attacks(attacks: Iterable[Attack]) -> str:
    return "; ".join(map(_write_attack, attacks))


def parse_breath(text: str) -> Breath | None:
    if slug(text) == "none":
        return None
    match = _matched(_BREATH, text, "breath", "Frost Breath Con 15 8d8 cold recharge 5")
    name, save, dc, damage, recharge = match.groups()
    return Breath(clean_name(name), parse_ability(save), int(dc), *parse_damage(damage), int(recharge or 0))


def write_breath(breath: Breath | None) -> str:
    if breath is None:
        return ""
    again = f" recharge {breath.recharge}" if breath.recharge else ""
    return f"{breath.name} {breath.save.title()} {breath.dc} {breath.damage} {breath.type}".strip() + again


def with_attacks_as_text(changes: dict[str, Any]) -> dict[str, Any]:
    """Changes to traits in plain values, with any attacks and breath as people write them."""
    found = dict(changes)
    if found.get("attacks"):
        found["attacks"] = write_attacks(convert(found["attacks"], list[Attack]))
    if found.get("breath_weapon"):
        found["breath_weapon"] = write_breath(convert(found["breath_weapon"], Breath))
    return found
