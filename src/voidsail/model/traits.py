"""What a creature is, apart from what has happened to it."""

import re
from typing import Literal, get_args

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.model.base import Frozen
from voidsail.text.names import choose, fold, printable

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Gear = Literal["coat", "charm", "suit", "tether"]
CrewQuality = Literal["green", "trained", "crack"]
Station = Literal[
    "pilot", "gunner", "engineer", "first-mate", "magic-officer", "cook", "forgemaster", "captain"
]

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
# Each skill with its ability.
SKILLS = {
    "acrobatics": "dex",
    "animal-handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight-of-hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}
TRAINABLE_SKILLS = (*SKILLS, "mechanics")
# All that a sheet has a tick for. An ability stands for its save.
TICKS = (*ABILITIES, *TRAINABLE_SKILLS)
CHECKS = (*SKILLS, "mechanics", "piloting", *ABILITIES.values())
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "sickened", "stunned", "unconscious"),
)
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
# Creatures of these types neither eat nor breathe unless told to.
UNLIVING = ("construct", "undead")
SCORES = (1, 50)
BONUSES = (-50, 50)
HIT_POINTS = (1, 100_000)
LEVELS = (1, 100)
ATTACKS = 30
# The traits that are sets of words.
LISTS = ("resist", "immune", "vulnerable", "condition_immune", "gear")


class ClassLevel(Frozen, frozen=True):
    name: str
    level: int
    subclass: str = ""


class Attack(Frozen, frozen=True):
    """`count` is how often the multiattack makes this attack, if at all. A hit deals `extra` too."""

    name: str
    bonus: int
    damage: str
    type: str = ""
    count: int = 0
    extra: str = ""
    extra_type: str = ""


class Breath(Frozen, frozen=True):
    """A breath weapon, halved by a `save`. It recharges on a d6 of `recharge` or more, or never if 0."""

    name: str
    save: str
    dc: int
    damage: str
    type: str = ""
    recharge: int = 0


class Traits(Frozen, frozen=True):
    """A bonus that is None is worked out from the scores, the ticks and the level."""

    max_hp: int = 10
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10
    con_save: int | None = None
    dex_save: int | None = None
    str_save: int | None = None
    int_save: int | None = None
    wis_save: int | None = None
    cha_save: int | None = None
    save_bonus: int = 0
    ac: int = 10
    size: Size = "medium"
    type: str = "humanoid"
    classes: tuple[ClassLevel, ...] = ()
    caster_level: int | None = None
    spellcaster: bool = False
    breathes: bool = True
    eats: bool = True
    acclimatised: bool = False
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    condition_immune: tuple[str, ...] = ()
    gear: tuple[Gear, ...] = ()
    speed: int = 30
    fly: int = 0
    swim: int = 0
    initiative: int | None = None
    proficiency: int | None = None
    ship_proficient: bool = False
    spell_attack: int | None = None
    survival: int | None = None
    medicine: int | None = None
    mechanics: int | None = None
    quality: CrewQuality | None = None
    acrobatics: int | None = None
    animal_handling: int | None = None
    arcana: int | None = None
    athletics: int | None = None
    deception: int | None = None
    history: int | None = None
    insight: int | None = None
    intimidation: int | None = None
    investigation: int | None = None
    nature: int | None = None
    perception: int | None = None
    performance: int | None = None
    persuasion: int | None = None
    religion: int | None = None
    sleight_of_hand: int | None = None
    stealth: int | None = None
    vulnerable: tuple[str, ...] = ()
    attacks: tuple[Attack, ...] = ()
    breath_weapon: Breath | None = None
    feeds: int = 0  # how many creatures it can feed a day, with no rations
    evasion: bool | None = None
    trained: tuple[str, ...] = ()  # some of the `TICKS`
    expert: tuple[str, ...] = ()  # skills that have two ticks
    check_bonus: int = 0  # to every ability check whose bonus is not stated

    @property
    def level(self) -> int:
        return sum(part.level for part in self.classes)

    @property
    def proficiency_bonus(self) -> int:
        return (max(1, self.level) + 7) // 4 if self.proficiency is None else self.proficiency

    def save(self, ability: str) -> int:
        """The bonus to a save, given the ability's first three letters."""
        return self._figure(ability, ability) + self.save_bonus

    def bonus(self, check: str) -> int:
        """The bonus to one of the `CHECKS`. Piloting is Dexterity, plus proficiency with ships."""
        if check == "piloting":
            proficient = self.ship_proficient or self.quality in ("trained", "crack")
            return self.bonus("dexterity") + self.proficiency_bonus * proficient
        if check in ABILITIES.values():
            return modifier(getattr(self, check)) + self.check_bonus
        return self._figure(check, ability_for(check), self.check_bonus)

    def stated(self, name: str) -> int | None:
        """The bonus that was typed or imported for one of the `TICKS`, if any."""
        bonus: int | None = getattr(self, f"{name}_save" if name in ABILITIES else skill_field(name))
        return bonus

    def ticks(self, name: str) -> int:
        """How many times the proficiency bonus counts for a save or a skill."""
        return 2 if name in self.expert else int(name in self.trained)

    def _figure(self, name: str, ability: str, extra: int = 0) -> int:
        """The stated bonus to a save or skill, or else its ability's modifier, proficiency and `extra`."""
        if (stated := self.stated(name)) is not None:
            return stated
        bonus = modifier(getattr(self, ABILITIES[ability])) + extra
        return bonus + ticks * self.proficiency_bonus if (ticks := self.ticks(name)) else bonus


def modifier(score: int) -> int:
    return (score - 10) // 2


def ability_for(name: str) -> str:
    """The ability behind a save or a skill. Mechanics, the one that `SKILLS` lacks, takes Intelligence."""
    return name if name in ABILITIES else SKILLS.get(name, "int")


def skill_field(skill: str) -> str:
    return skill.replace("-", "_")


def parse_ability(text: str) -> str:
    """The ability's first three letters, from its long or short name."""
    return choose(text, ABILITIES, "ability", {long: short for short, long in ABILITIES.items()})


def parse_tick(text: str) -> str:
    """One of the `TICKS`, from a skill, or from a save as in `wis`, `Wisdom` or `Wis save`."""
    saves = {
        name + ending: short
        for short, long in ABILITIES.items()
        for name in (short, long)
        for ending in ("", "-save")
    }
    return choose(text, TICKS, "save or skill", saves)


def parse_size(text: str) -> Size:
    sizes: tuple[Size, ...] = get_args(Size)
    return choose(text, sizes, "size", {size[0]: size for size in sizes} | {"med": "medium"})


def parse_gear(text: str) -> Gear:
    synonyms: dict[str, Gear] = {"fur-coat": "coat", "spacer-cloak": "coat", "air-charm": "charm"}
    synonyms |= {"sealed-suit": "suit", "space-suit": "suit", "spacesuit": "suit", "lifeline": "tether"}
    return choose(text, get_args(Gear), "gear", synonyms)


def parse_station(text: str) -> Station:
    synonyms: dict[str, Station] = {"helm": "pilot", "helmsman": "pilot", "mate": "first-mate"}
    return choose(text, get_args(Station), "station", synonyms)


_CLASS = r"(?:(?P<before>[0-9]+) )?(?P<name>[^\W\d_]+(?:[-' ][^\W\d_]+)*)\.?(?: (?P<after>[0-9]+))?"


def parse_classes(text: str) -> tuple[ClassLevel, ...]:
    """From `bard 5 / barbarian 3`, `Rogue 7 (Arcane Trickster)` or `5th-level wizard`."""
    if len(text) > 3 * limits.NAME:
        raise Refusal(f"{quoted(text)} is too long for classes; the limit is {3 * limits.NAME} characters")
    # Drop ordinals' endings, part digits from letters, drop "level", and take a level out of its brackets.
    plain = re.sub(r"(?<=[0-9])(st|nd|rd|th)\b|:", " ", printable(fold(text)).rstrip("."))
    plain = re.sub(r"(?<=[^\W\d])(?=[0-9])|(?<=[0-9])(?=[^\W\d])", " ", plain)
    plain = " ".join(re.sub(r"-?\b(level|lvl|lv)\b\.?", " ", plain).split())
    plain = re.sub(r"\( ?([0-9]+) ?\)", r" \1", plain)
    # `bard 5 barbarian 3` has no separator.
    plain = re.sub(r"(?<=[a-z] )([0-9]+) (?=[a-z][a-z ]* [0-9])", r"\1/", plain)
    found: dict[str, ClassLevel] = {}
    for part in filter(str.strip, re.split(r"(?:[/,;+&|]|\band\b)(?![^()]*\))", plain)):
        subclass = re.search(r"\(([^()]*)\)", part)
        match = re.fullmatch(_CLASS, " ".join(re.sub(r"\([^()]*\)", " ", part).split()))
        if not match or bool(match["before"]) == bool(match["after"]):
            raise Refusal(f"cannot read the classes {quoted(text)}; write them like 'bard 5 / barbarian 3'")
        name, level = match["name"], int(match["before"] or match["after"])
        level += found[name].level if name in found else 0
        limits.within(level, *LEVELS, "a class level")
        found[name] = ClassLevel(name, level, subclass[1].strip() if subclass else "")
    return tuple(found.values())


def write_classes(classes: tuple[ClassLevel, ...]) -> str:
    parts = (f"{own.name} {own.level}" + (f" ({own.subclass})" if own.subclass else "") for own in classes)
    return " / ".join(parts)
