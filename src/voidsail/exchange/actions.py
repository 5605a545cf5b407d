"""A monster's attacks, multiattack and breath, from the words of its actions."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal
from voidsail.exchange.contents import Notices
from voidsail.exchange.stat_lines import strip_typesetting
from voidsail.model.attacks import parse_damage
from voidsail.model.traits import ABILITIES, ATTACKS, BONUSES, DAMAGE_TYPES, Attack, Breath, parse_ability
from voidsail.rules.combat.crews import mean_damage
from voidsail.text.names import clean_name, short_list, slug

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {word: count for count, word in enumerate(_WORDS, 1)}
NUMBERS |= {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
NUMBERS |= {str(count): count for count in range(1, 11)}
_NUMBER = rf"\b({'|'.join(NUMBERS)})\b"
_HIT = r"([+-] ?[0-9]{1,2}) to hit|attack roll:? ([+-] ?[0-9]{1,2})"
_DICE = r"\(([0-9]{1,3}d[0-9d +-]{1,30})\)|([0-9]{1,3}(?:d[0-9]+(?: ?[+-] ?[0-9]+)?)?)"
_DAMAGE = rf"(?:{_DICE}) (?:magical )?({'|'.join(DAMAGE_TYPES)})\b"
_CONDITION = re.compile(r"(?: damage)? (?:if|when|while|against|unless|on a critical)\b")
_CLAUSE = r"(?:(?!saving throw|must )(?:[^.]|(?<=ft)\.)){0,120}"
_INSTEAD = re.compile(rf"{_CLAUSE}\bor [0-9]* ?")
# The words that lead to extra damage: after damage that is `sure`, or after an `or` that is dealt `instead`.
_ADDED = {
    "sure": re.compile(r"(?: or [a-z]+)?(?: damage)?(?: \([^()]*\))?,? (?:plus|and|\+) [0-9]* ?"),
    "instead": re.compile(rf"{_CLAUSE}\bplus [0-9]* ?"),
}
# An attack in any language: a bonus after its kind, and then an average with its dice.
_FIGURES_ONLY = re.compile(
    r"(?:^|: ?)([+-][0-9]{1,2})\b.{0,200}?[0-9] ?\(([0-9]{1,3}[dwкk][0-9dw +-]{1,20})\)"
)
_WITH = r"(?:(?:melee |ranged )?attacks? )?(?:(?:with|to|using) (?:its |his |her |their |a |the )?)?"
_LIMITED = r"\(recharge|/day"
_ABILITY = rf"\b({'|'.join([*ABILITIES.values(), *ABILITIES])})\b"


def _title(name: str) -> str:
    """An action's name, without its part in brackets or any marks that a roster's cell could not hold."""
    return clean_name(re.sub(r"[;:]", " ", name[: limits.NAME].partition("(")[0]).strip() or "Attack")


def to_hit(text: str) -> tuple[int, str] | None:
    """The bonus of the attack in a text in lower case, and the words that give its damage."""
    if not (hit := re.search(_HIT, text)):
        return None
    rest = text[hit.end() :]
    return int((hit[1] or hit[2]).replace(" ", "")), rest.partition("hit:")[2] or rest


def _damage(text: str) -> Iterator[tuple[str, bool, tuple[str, str]]]:
    """Each part of the damage: the words before it, whether a condition follows it, and its dice and type."""
    at = 0
    for part in re.finditer(_DAMAGE, text):
        depends = _CONDITION.match(text, part.end())
        with suppress(Refusal):
            yield text[at : part.start()], bool(depends), parse_damage(f"{part[1] or part[2]} {part[3]}")
        at = part.end()


def certain_damage(name: str, text: str, notices: Notices) -> list[tuple[str, str]]:
    """The damage that is always dealt. In `A, or B if it charged, plus C`, that is A and C."""
    parts = list(_damage(text))
    sure, previous = [damage for _, _, damage in parts[:1]], "sure"
    for before, depends, damage in parts[1:]:
        if previous != "sometimes" and _INSTEAD.fullmatch(before):
            # Extra damage before the `or` is stated again after it.
            previous = "instead" if len(sure) == 1 else "sometimes"
        elif not depends and previous in _ADDED and _ADDED[previous].fullmatch(before):
            sure.append(damage)
            previous = "sure"
        else:
            previous = "sometimes"
    if len(sure) < len(parts):
        notices.ignored.append(f"damage that {_title(name)} deals only sometimes")
    return sure


def attack(name: str, bonus: int, parts: Sequence[tuple[str, str]], notices: Notices) -> Attack | None:
    """An attack, or None if it deals no damage. `parts` are the dice and type of all that a hit deals."""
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


def _breath(name: str, text: str, heading: str, notices: Notices) -> Breath | None:
    """A breath weapon, if the text describes one. Where there are several, `heading` has the recharge."""
    save = re.search(
        rf"dc ([0-9]{{1,2}}) {_ABILITY}|{_ABILITY} sav(?:e|ing throw)[:,]? dc ([0-9]{{1,2}})", text
    )
    if not (save and (damage := certain_damage(name, text, notices))):
        return None
    if len(damage) > 1:
        notices.ignored.append(f"the damage of {_title(name)} after its first")
    if not (again := re.search(r"recharge ([1-6])", f"{name} {heading}".lower())):
        notices.assumed.append(f"that {_title(name)} is used once in a battle")
    return breath(name, save[2] or save[3], int(save[1] or save[4]), damage[0], int(again[1]) if again else 0)


def _first_way(sentence: str) -> str:
    """Of the options in `two claws, or one bite`, the first that gives a number of attacks."""
    number = rf"(?:{'|'.join(NUMBERS)})\b"
    verb = r"(?:(?:it|he|she|they|the \w+) )?(?:can |may |instead )*(?:makes?|uses?|casts?|attacks?)\b"
    ways = re.split(
        rf"[,;]? \(?or,? (?=(?:it |he |she )?{number}|{verb}|if\b)|\b(?:replace|alternatively|otherwise)\b",
        sentence,
    )
    way = next((way for way in ways if re.search(rf"\b{number}", way)), ways[0])
    # In `two bites, two claws, or one of each`, commas separate options. With a total or `and`, they do not.
    listed = re.split(rf"[,;] (?={number})", way)
    is_joined = " and " in listed[-1] or re.search(rf"{number} attacks[:,] {number}", way)
    return way if is_joined or way == ways[-1] else listed[0]


def with_multiattack(
    attacks: list[Attack], text: str, notices: Notices, texts: Mapping[str, str] | None = None
) -> list[Attack]:
    """The attacks, each with how often the multiattack makes it. Of several options, the first is taken.

    `texts` holds each attack's own description, by its name.
    """
    dice = r"\b[1-9]d[1-9][0-9]?(?: ?\+ ?[0-9])?\b"
    text = strip_typesetting(text).lower()
    text, rolled = re.subn(dice, lambda found: str(int(parse_dice(found[0]).mean)), text)
    sentences = [part for part in text.split(". ") if "attack" in part]
    if not (sentences and attacks):
        return attacks
    first = _first_way(sentences[0][: 5 * limits.NAME])
    counts, only_one = {}, re.search(r"(?:only|no more than) one of which can be (.*)", first)
    for known in attacks:
        name = re.escape(known.name.lower().removesuffix("s")) + r"(?:e?[sn])?\b"
        named = f"{_NUMBER} {_WITH}{name}"
        if match := re.search(named, first[: only_one.start()] if only_one else first):
            counts[known.name] = NUMBERS[match[1]]
    total = re.search(rf"{_NUMBER} (?:[a-z]+ ){{0,2}}attacks\b|attacks (twice|thrice)", first)
    in_all = NUMBERS[total[1] or total[2]] if total else 0
    if not counts and total:  # as in `makes two melee attacks`, which names none
        limited = [blow for blow in attacks if only_one and blow.name.lower() in only_one[1]]
        free = [blow for blow in attacks if blow not in limited] or attacks
        kind = next((kind for kind in ("melee", "ranged") if kind in total[0]), "")
        starts = [(blow, (texts or {}).get(blow.name, "")[:60]) for blow in free]
        usual = [blow for blow, start in starts if kind in start and not re.search(_LIMITED, start)]
        choices = [blow for blow in free if blow.name.lower() in first] or usual or free
        best = max(choices, key=mean_damage)
        counts = {blow.name: 1 for blow in limited[:1] if mean_damage(blow) > mean_damage(best)}
        counts[best.name] = in_all - len(counts)
        if len(choices) > 1:
            notices.assumed.append(f"that its multiattack is all of its best attack, {best.name}")
    is_partly_read = first != sentences[0] or len(sentences) > 1 or in_all > sum(counts.values())
    if not counts:
        notices.ignored.append("a multiattack that names no number of attacks")
    elif rolled or only_one or is_partly_read:
        made = ", ".join(f"{count} {name}" for name, count in counts.items())
        notices.assumed.append(f"a multiattack of {made}")
    return [replace(blow, count=counts.pop(blow.name, 0)) for blow in attacks]


def as_traits(made: list[Attack], breaths: Iterable[Breath | None], notices: Notices) -> dict[str, Any]:
    """The attacks and the first breath, as fields of `Traits`."""
    breathed = list(filter(None, breaths))
    limits.within(len(made), 0, ATTACKS, "the number of attacks")
    notices.ignored += [f"a second breath, {other.name}" for other in breathed[1:]]
    return {"attacks": to_builtins(made), "breath_weapon": to_builtins(breathed[0]) if breathed else None}


def read_actions(actions: Sequence[tuple[str, str]], notices: Notices) -> dict[str, Any]:
    """The attacks and breath weapon in these actions, each a name and its text, as fields of `Traits`."""
    attacks, breaths, multiattack, others, heading, texts = [], [], "", [], "", {}
    limits.within(len(actions), 0, 4 * ATTACKS, "the number of actions")
    for name, written in actions:
        # A PDF breaks words at the ends of its lines.
        text = re.sub(r"(?<=[a-z])- (?=[a-z])", "", strip_typesetting(written[: limits.TEXT]).lower())
        is_multiattack = slug(name).startswith("multiattack")
        if len(re.findall(_HIT, text)) > (0 if is_multiattack else 1):
            notices.ignored.append(
                f"an attack that runs on within {_title(name)}; start it on its own line, with its name"
            )
        if is_multiattack:
            multiattack = multiattack or text
        elif hit := to_hit(text):
            attacks.append(attack(name, hit[0], certain_damage(name, hit[1], notices), notices))
            texts[_title(name)] = f"{name.lower()} {text}"
            if re.search(_LIMITED, name.lower()):
                notices.ignored.append(f"the limit on how often it uses {_title(name)}")
        elif is_breath(name) and (found := _breath(name, text, heading, notices)):
            breaths.append(found)
        elif " damage" not in text and (bare := _FIGURES_ONLY.search(text)):
            damage = parse_damage(re.sub("[wкk]", "d", bare[2]))
            attacks.append(attack(name, int(bare[1]), [damage], notices))
            notices.ignored.append(
                f"all of {_title(name)} but its bonus and first dice, as its words are not understood"
            )
        else:
            others.append(_title(name))
            heading = name if "breath" in name.lower() else heading
    if others:
        notices.ignored.append(f"other actions: {short_list(others)}")
    counted = with_multiattack(list(filter(None, attacks)), multiattack, notices, texts)
    return as_traits(counted, breaths, notices)
