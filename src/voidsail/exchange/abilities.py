"""A character's weapons and spells as abilities: the rulings that Foundry and D&D Beyond share."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum

from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import Notices
from voidsail.model.abilities import TARGETS, TOUCH, Ability
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import BONUSES, DAMAGE_TYPES
from voidsail.text.names import clean_name, fold, printable, slug

# Dice, and a damage type, `HEALING`, `TEMPORARY`, or "" for a type that is chosen on each use.
Part = tuple[str, str]
HEALING, TEMPORARY = "healing", "temphp"
NO_EFFECT = "no damage or healing is stated"
SOMETIMES = "the damage is dealt only sometimes"
FEATURE = "neither a weapon nor a spell"
MOST_ITEMS = 2_000

# An area holds one target for each so many feet of its size.
_FEET_A_TARGET = {"cone": 10, "line": 30, "wall": 30} | dict.fromkeys(
    ("sphere", "cylinder", "circle", "radius", "emanation", "cube", "square"), 5
)
# Both formats give one dart, ray or beam of these spells, and leave the number to the text.
_DARTS, _RAYS, _BEAMS = "magic-missile", "scorching-ray", "eldritch-blast"
_SHOTS = 3
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Rank(IntEnum):
    """Which abilities come first, when a creature has no room for all."""

    AT_HAND = 0
    PREPARED = 1
    CARRIED = 2
    UNPREPARED = 3


class LeftOut(Refusal):
    """Why a weapon or a spell is no ability."""


@dataclass
class Spell:
    """A spell as its file states it, with the name that its player gave it, and its `title` in the books.

    `reach` is 0 for the caster, and `half` is None if only the text tells.
    """

    name: str
    title: str
    level: int
    parts: list[Part]
    reach: int
    shape: str
    size: int
    concentration: bool
    text: str
    count: int = 0  # of targets, or 0 if not stated
    attack: int | None = None
    melee: bool = False
    save: str | None = None
    dc: int | None = None
    half: bool | None = None
    limited: bool = False  # to so many uses between rests


def name_key(name: str) -> str:
    return slug(name[: limits.NAME].partition("(")[0])


def fires_darts(name: str) -> bool:
    return name_key(name) == _DARTS


def fires_beams(name: str) -> bool:
    """Whether the cantrip grows by its number of attacks, and not by its dice."""
    return name_key(name) == _BEAMS


def cantrip_steps(level: int) -> int:
    """How often a cantrip has grown: at levels 5, 11 and 17."""
    return min(3, (level + 1) // 6)


def added_up(*formulas: str) -> str:
    """The sum of some dice and numbers, as in `3d8+2`, or "" if that is nothing."""
    counts, bonus = Counter[int](), 0
    for formula in filter(None, formulas):
        dice = parse_dice(formula)
        if dice.divide > 1 or any(term.keep for term in dice.terms):
            raise Refusal(f"{quoted(formula)} is not a plain sum of dice")
        for term in dice.terms:
            counts[term.sides] += term.sign * term.count
        bonus += dice.bonus
    total = "".join(f"{count:+}d{sides}" for sides, count in counts.items() if count)
    total = (total + (f"{bonus:+}" if bonus else "")).removeprefix("+")
    parse_dice(total or "0")
    return total


class Gathered:
    """The abilities of one character, and the names of all that is left out, by the reason."""

    def __init__(self, level: int, notices: Notices) -> None:
        self.level, self.notices = level, notices
        self._found: list[tuple[Rank, Ability]] = []
        self._left_out: dict[str, list[str]] = {}
        self._remarks: dict[str, list[str]] = {}  # names, by the notice whose `{}` they fill

    def leave_out(self, name: str, why: str) -> None:
        self._left_out.setdefault(why, []).append(_tidy(name))

    def leave_part(self, name: str, what: str) -> None:
        self.leave_out(name, f"only {what}")

    def take(self, name: str, rank: Rank, read: Callable[[], Ability]) -> None:
        """Read one weapon or spell. An odd one is left out, so that it cannot spoil the whole character."""
        try:
            ability = read()
            clean_name(ability.name)
            limits.within(ability.attack or 0, *BONUSES, "an attack bonus")
            limits.within(ability.dc or 0, 0, 100, "a DC")
            limits.within(ability.reach, 0, 100_000, "a reach")
        except LeftOut as reason:
            self.leave_out(name, str(reason))
        except Refusal:
            self.leave_out(name, "the figures cannot be read")
        else:
            self._found.append((rank, ability))

    def weapon(self, name: str, reach: int, bonus: int, parts: Iterable[Part], attacks: int) -> Ability:
        blow = Ability(_tidy(name), max(reach, TOUCH), _within_targets(attacks), bonus, at_will=True)
        return self._with_damage(blow, parts)

    def spell(self, spell: Spell) -> Ability:
        """The spell as an ability that harms, or else heals. Raises `LeftOut` if it does neither for sure."""
        area = _FEET_A_TARGET.get(spell.shape) if spell.size > 0 else None
        ability = Ability(
            _tidy(spell.name),
            spell.reach or (spell.size if area else TOUCH),
            _within_targets(self._targets(spell, area)),
            at_will=spell.level == 0 and not spell.limited,
            concentration=spell.concentration,
        )
        harm = [part for part in spell.parts if part[1] not in (HEALING, TEMPORARY)]
        if not harm:
            heal, temp_hp = (
                added_up(*(dice for dice, kind in spell.parts if kind == wanted)) or None
                for wanted in (HEALING, TEMPORARY)
            )
            if not (heal or temp_hp):
                raise LeftOut(NO_EFFECT)
            return replace(ability, heal=heal, temp_hp=temp_hp)
        if len(harm) < len(spell.parts):
            self.leave_part(spell.name, "the healing")
        if fires_darts(spell.title):
            self.notices.assumed.append(f"that all darts of {ability.name} strike one target")
            return self._with_damage(replace(ability, targets=1), harm[:1] * _SHOTS)
        # Any other spell with no attack or save, or no range, adds to a weapon's hit or punishes a later act.
        if (spell.attack is None and not spell.save) or not (spell.reach or area or spell.melee):
            raise LeftOut(SOMETIMES)
        if spell.attack is not None:
            return self._with_damage(replace(ability, attack=spell.attack), harm)
        return self._with_damage(replace(ability, save=spell.save, dc=spell.dc, half=self._half(spell)), harm)

    def _targets(self, spell: Spell, feet_a_target: int | None) -> int:
        if fires_beams(spell.title):
            return 1 + cantrip_steps(self.level)
        if name_key(spell.title) == _RAYS:
            return _SHOTS
        if spell.count:
            return spell.count
        if said := re.search(rf"up to ({'|'.join(_COUNTS)}) (?:willing )?creatures", spell.text.lower()):
            return 2 + _COUNTS.index(said[1])
        return math.ceil(spell.size / feet_a_target) if feet_a_target and spell.attack is None else 1

    def _half(self, spell: Spell) -> bool:
        if spell.half is not None:
            return spell.half
        if re.search(r"half (as much|the|that|damage)", spell.text.lower()):
            return True
        # A text that never speaks of damage is blank, or in another language.
        if spell.level and "damage" not in spell.text.lower():
            self._remarks.setdefault("half damage on a save against {}", []).append(_tidy(spell.name))
            return True
        return False

    def _with_damage(self, ability: Ability, parts: Iterable[Part]) -> Ability:
        """The ability with its dice summed by damage type. An ability has room for only two types."""
        by_type: dict[str, str] = {}
        for dice, kind in parts:
            if kind not in (HEALING, TEMPORARY):
                known = kind if kind in DAMAGE_TYPES else ""
                by_type[known] = added_up(by_type.get(known, ""), dice)
        dealt = [(dice, kind or None) for kind, dice in by_type.items() if dice]
        if not dealt:
            raise LeftOut(NO_EFFECT)
        if len(dealt) > 2:
            self.leave_part(ability.name, "the damage after the second type")
        if not dealt[0][1]:
            self._remarks.setdefault("damage of no one type for {}", []).append(ability.name)
        ability = replace(ability, damage=dealt[0][0], type=dealt[0][1])
        return replace(ability, extra=dealt[1][0], extra_type=dealt[1][1]) if dealt[1:] else ability

    def added_to(self, sheet: CreatureSheet) -> CreatureSheet:
        """The sheet with its abilities, the most wanted first. Namesakes that differ are numbered."""
        abilities: dict[str, Ability] = {}
        namesakes = Counter[str]()
        for ability in dict.fromkeys(ability for _, ability in sorted(self._found, key=lambda pair: pair[0])):
            name = ability.name
            while fold(name) in abilities:
                namesakes[fold(ability.name)] += 1
                name = f"{ability.name} ({namesakes[fold(ability.name)] + 1})"
            abilities[fold(name)] = replace(ability, name=name, imported=True)
        self.notices.assumed += [
            remark.format(", ".join(dict.fromkeys(names))) for remark, names in self._remarks.items()
        ]
        left_out = {why: tuple(dict.fromkeys(names)) for why, names in self._left_out.items()}
        return replace(sheet, abilities=tuple(abilities.values()), left_out=left_out)


def _tidy(name: str) -> str:
    """A name that fits, with room for a number after it."""
    return " ".join(printable(" ".join(name.split())[: limits.NAME - 10]).split()) or "Unnamed"


def _within_targets(count: int) -> int:
    return max(TARGETS[0], min(count, TARGETS[1]))
