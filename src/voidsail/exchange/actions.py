"""A monster's attacks, multiattack and breath, from the words of its actions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal
from voidsail.exchange.contents import Notices
from voidsail.exchange.lines import plain
from voidsail.model.attacks import parse_damage
from voidsail.model.traits import ABILITIES, ATTACKS, BONUSES, DAMAGE_TYPES, Attack, Breath, parse_ability
from voidsail.text.names import clean_name, slug, some

_NUMBERS = {
    word: n
    for n, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
_NUMBERS |= {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3} | {str(n): n for n in range(1, 11)}
_NUMBER = rf"\b({'|'.join(_NUMBERS)})\b"
_HIT = r"([+-] ?[0-9]{1,2}) to hit|attack roll:? ([+-] ?[0-9]{1,2})"
_DICE = r"\(([0-9]{1,3}d[0-9d +-]{1,30})\)|([0-9]{1,3}(?:d[0-9]+(?: ?[+-] ?[0-9]+)?)?)"
_DAMAGE = rf"(?:{_DICE}) ({'|'.join(DAMAGE_TYPES)})\b"
_WITH = r"(?:(?:melee |ranged )?attacks? )?(?:(?:with|to|using) (?:its |his |her |their |a |the )?)?"
_ABILITY = f"({'|'.join(ABILITIES.values())})"


def _title(name: str) -> str:
    """Without its aside, and without what a roster's cell could not hold."""
    return clean_name(re.sub(r"[;+:]", " ", name[: limits.NAME].partition("(")[0]).strip() or "Attack")


def _damage(text: str) -> Iterator[tuple[str, str, str]]:
    """Each part's dice and type, after the words that lead up to it."""
    at = 0
    for part in re.finditer(_DAMAGE, text):
        with suppress(Refusal):
            yield text[at : part.start()], *parse_damage(f"{part[1] or part[2]} {part[3]}")
        at = part.end()


def attack(name: str, bonus: int, parts: Sequence[tuple[str, str]], notices: Notices) -> Attack | None:
    """`parts` are the dice and type of all that a hit deals."""
    if not parts:
        notices.ignored.append(f"the attack {_title(name)}, which deals no plain damage")
        return None
    if len(parts) > 2:
        notices.ignored.append(f"the damage of {_title(name)} after its second")
    limits.within(bonus, *BONUSES, "an attack bonus")
    return Attack(_title(name), bonus, *parts[0], 0, *(parts[1] if parts[1:] else ("", "")))


def breath(name: str, save: str, dc: int, damage: tuple[str, str], recharge: int) -> Breath:
    limits.within(dc, 0, 99, "a breath's DC")
    return Breath(_title(name), parse_ability(save), dc, *damage, recharge if 0 <= recharge <= 6 else 0)


def is_breath(name: str) -> bool:
    return bool(re.search("breath|recharge", name, re.IGNORECASE))


def _breath(name: str, text: str) -> Breath | None:
    save = re.search(rf"dc ([0-9]{{1,2}}) {_ABILITY}|{_ABILITY} saving throw:? dc ([0-9]{{1,2}})", text)
    damage = next(_damage(text), None)
    if not (save and damage):
        return None
    again = re.search(r"recharge ([1-6])", name.lower())
    return breath(
        name, save[2] or save[3], int(save[1] or save[4]), damage[1:], int(again[1]) if again else 0
    )


def with_multiattack(attacks: list[Attack], text: str, notices: Notices) -> list[Attack]:
    """Of several ways to make it, the first is taken."""
    sentences = [part for part in plain(text).lower().split(". ") if "attack" in part]
    if not (sentences and attacks):
        return attacks
    first, *others = re.split(
        rf",? or (?=(?:it |he |she )?(?:makes )?{_NUMBER})", sentences[0][: 5 * limits.NAME]
    )
    counts = {}
    for one in attacks:
        name = re.escape(one.name.lower().removesuffix("s")) + r"(?:s|es)?\b"
        named = f"{_NUMBER} {_WITH}{name}"
        if match := re.search(named, first):
            counts[one.name] = _NUMBERS[match[1]]
    total = re.search(rf"{_NUMBER} (?:[a-z]+ ){{0,2}}attacks\b|attacks (twice|thrice)", first)
    if not counts and total:
        named_there = [one for one in attacks if one.name.lower() in first] or attacks
        best = max(
            named_there, key=lambda one: parse_dice(one.damage).mean + parse_dice(one.extra or "0").mean
        )
        counts[best.name] = _NUMBERS[total[1] or total[2]]
        if len(named_there) > 1:
            notices.assumed.append(f"that its multiattack is all of its best attack, {best.name}")
    if not counts:
        notices.ignored.append("a multiattack that names no number of attacks")
    elif others or sentences[1:] or (total and _NUMBERS[total[1] or total[2]] > sum(counts.values())):
        notices.assumed.append(f"a multiattack of {', '.join(f'{n} {name}' for name, n in counts.items())}")
    return [replace(one, count=counts.pop(one.name, 0)) for one in attacks]


def gathered(
    attacks: Iterable[Attack | None], breaths: Iterable[Breath | None], notices: Notices
) -> dict[str, Any]:
    """As traits."""
    made, breathed = list(filter(None, attacks)), list(filter(None, breaths))
    limits.within(len(made), 0, ATTACKS, "the number of attacks")
    notices.ignored += [f"a second breath, {other.name}" for other in breathed[1:]]
    return {"attacks": to_builtins(made), "breath_weapon": to_builtins(breathed[0]) if breathed else None}


def read_actions(actions: Sequence[tuple[str, str]], notices: Notices) -> dict[str, Any]:
    """The traits that these names and texts state."""
    attacks, breaths, multiattack, others = [], [], "", []
    limits.within(len(actions), 0, 4 * ATTACKS, "the number of actions")
    for name, written in actions:
        text = plain(written[: limits.TEXT]).lower()
        if len(re.findall(_HIT, text)) > (not slug(name).startswith("multiattack")):
            notices.ignored.append(
                f"an attack that runs on within {_title(name)}; start it on its own line, with its name"
            )
        if slug(name).startswith("multiattack"):
            multiattack = multiattack or text
        elif hit := re.search(_HIT, text):
            parts = list(_damage(text[hit.end() :].partition("hit:")[2] or text[hit.end() :]))
            sure = parts[:1] + [
                part for part in parts[1:] if re.fullmatch(r" damage,? (plus|and) [0-9]* ?", part[0])
            ]
            if len(sure) < len(parts):
                notices.ignored.append(f"damage that {_title(name)} deals only sometimes")
            attacks.append(
                attack(name, int((hit[1] or hit[2]).replace(" ", "")), [part[1:] for part in sure], notices)
            )
        elif is_breath(name) and (found := _breath(name, text)):
            breaths.append(found)
        else:
            others.append(_title(name))
    if others:
        notices.ignored.append(f"other actions: {some(others)}")
    return gathered(with_multiattack(list(filter(None, attacks)), multiattack, notices), breaths, notices)
