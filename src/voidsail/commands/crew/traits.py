"""The flags that describe a creature."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, get_args

from msgspec import convert, to_builtins

from voidsail import limits
from voidsail.commands.request import Arg, Request
from voidsail.errors import Refusal, likely_misspelling, quoted
from voidsail.model import traits
from voidsail.model.attacks import parse_attacks, parse_breath
from voidsail.model.creature import Life
from voidsail.model.traits import CONDITIONS, DAMAGE_TYPES, UNLIVING, CrewQuality, Gear, Size, Traits
from voidsail.text.message import message
from voidsail.text.names import choose, clean_name, fold, slug
from voidsail.text.numbers import parse_whole


def _score_arg(name: str) -> Arg:
    return Arg(f"{name} score.", name=name[:3].lower(), range=traits.SCORES)


def _bonus_arg(what: str) -> Arg:
    return Arg(f"{what}, if not what its scores give.", range=traits.BONUSES)


def _speed_arg(what: str) -> Arg:
    return Arg(f"{what} speed in feet.", range=(0, 10_000))


def _listed(values: tuple[str, ...]) -> list[str]:
    """The items of a flag that may be repeated or hold a list with commas. `none` gives no items."""
    return [part for value in values for part in value.split(",") if slug(part) not in ("", "none")]


def _read_bonuses(values: tuple[str, ...], example: str) -> Iterator[tuple[str, int | None]]:
    """Each name and bonus in texts such as `wis=+5`. `wis=none` gives None, to follow the score again."""
    for text in _listed(values):
        match = re.fullmatch(
            r"\s*([^=:]+?)(?:\s*[=:]\s*|\s+|(?=[+-][0-9]))([+\-−]?[0-9]+|none)\s*",
            text[: limits.NAME].lower(),
        )
        if not match:
            raise Refusal(f"cannot read {quoted(text)}; write it like {example}")
        bonus = None if match[2] == "none" else parse_whole(match[2])
        limits.within(bonus or 0, *traits.BONUSES, "a bonus")
        yield match[1], bonus


def _unless_misspelt(text: str, known: tuple[str, ...], what: str) -> str:
    """The word as typed. The game master may invent one, but a likely typo for a known word is refused."""
    word = fold(clean_name(text))
    if meant := likely_misspelling(word, known):
        raise Refusal(f"no {what} {quoted(text)}; did you mean {meant}?")
    return word


def condition_name(text: str) -> str:
    name = fold(text)
    if name.partition(" ")[0] in ("exhaustion", "exhausted"):
        raise Refusal(
            message("exhaustion is counted in levels; set them[[, as in: crew set NAME --exhaustion 1]]")
        )
    if name == "none":
        raise Refusal(message("none is no condition; to give none, leave out --condition"))
    if "," in name and all(part.strip() in CONDITIONS for part in name.split(",")):
        raise Refusal(f"{quoted(text)} is a list; name one condition at a time")
    if name in get_args(Life) and name not in CONDITIONS:
        raise Refusal(
            message(
                "{} is a state, not a condition; choose it as the state[[, with: crew set NAME --state {}]]",
                name,
                name,
            )
        )
    return "paralyzed" if name == "paralysed" else _unless_misspelt(text, CONDITIONS, "condition")


class TraitFlags(Request, frozen=True, kw_only=True):
    hp: Annotated[int | None, Arg("Maximum hit points.", range=traits.HIT_POINTS)] = None
    strength: Annotated[int | None, _score_arg("Strength")] = None
    dexterity: Annotated[int | None, _score_arg("Dexterity")] = None
    constitution: Annotated[int | None, _score_arg("Constitution")] = None
    intelligence: Annotated[int | None, _score_arg("Intelligence")] = None
    wisdom: Annotated[int | None, _score_arg("Wisdom")] = None
    charisma: Annotated[int | None, _score_arg("Charisma")] = None
    con_save: Annotated[int | None, _bonus_arg("Constitution save bonus")] = None
    dex_save: Annotated[int | None, _bonus_arg("Dexterity save bonus")] = None
    save: Annotated[
        tuple[str, ...], Arg("A save's bonus, as in wis=+5; wis=none follows the score again.")
    ] = ()
    skill: Annotated[tuple[str, ...], Arg("A skill's bonus, as in perception=+4.")] = ()
    save_bonus: Annotated[int | None, Arg("A bonus to every save.", range=traits.BONUSES)] = None
    check_bonus: Annotated[
        int | None, Arg("A bonus to checks and initiative, unless theirs is stated.", range=traits.BONUSES)
    ] = None
    ac: Annotated[int | None, Arg("Armour class.", range=(0, 100))] = None
    size: Annotated[Size | None, Arg("Its size.", read=traits.parse_size)] = None
    type: Annotated[str | None, Arg("Its creature type. Constructs and undead neither eat nor breathe.")] = (
        None
    )
    construct: Annotated[bool | None, Arg("It is a construct.")] = None
    classes: Annotated[str | None, Arg('Class levels, as in "bard 5 / barbarian 3".')] = None
    caster_level: Annotated[
        int | None, Arg("Its caster level at a helm, if not its classes'.", range=(0, 100))
    ] = None
    spellcaster: Annotated[bool | None, Arg("It casts spells, whatever its classes.")] = None
    breath: Annotated[bool | None, Arg("Whether it needs air.")] = None
    food: Annotated[bool | None, Arg("Whether it needs food.")] = None
    feeds: Annotated[
        int | None, Arg("How many it feeds each day without rations, as by a spell.", range=(0, 10_000))
    ] = None
    evasion: Annotated[
        bool | None, Arg("It has Evasion. A rogue or a monk of level 7 has it unless told otherwise.")
    ] = None
    acclimatised: Annotated[bool | None, Arg("It is used to high gravity.")] = None
    resist: Annotated[tuple[str, ...], Arg("A damage type that it resists, or none.")] = ()
    immune: Annotated[tuple[str, ...], Arg("A damage type or condition that it is immune to, or none.")] = ()
    vulnerable: Annotated[tuple[str, ...], Arg("A damage type that it takes double of, or none.")] = ()
    attack: Annotated[
        tuple[str, ...],
        Arg('An attack, as in "Bite +8 3d8+5 piercing"; add x2 for twice in its multiattack.'),
    ] = ()
    breath_weapon: Annotated[str | None, Arg('As in "Frost Breath Con 15 8d8 cold recharge 5", or none.')] = (
        None
    )
    gear: Annotated[tuple[str, ...], Arg("What it wears.", choices=(*get_args(Gear), "none"))] = ()
    speed: Annotated[int | None, _speed_arg("Walking")] = None
    fly: Annotated[int | None, _speed_arg("Flying")] = None
    swim: Annotated[int | None, _speed_arg("Swimming")] = None
    initiative: Annotated[int | None, _bonus_arg("Initiative bonus")] = None
    proficiency: Annotated[
        int | None, Arg("Proficiency bonus, if not its level's.", range=(0, 50), bonus=True)
    ] = None
    ship_proficient: Annotated[bool | None, Arg("It is proficient with ships.")] = None
    spell_attack: Annotated[int | None, Arg("Spell attack bonus, for ramming.", range=traits.BONUSES)] = None
    survival: Annotated[int | None, _bonus_arg("Survival bonus")] = None
    medicine: Annotated[int | None, _bonus_arg("Medicine bonus")] = None
    mechanics: Annotated[int | None, _bonus_arg("Mechanics bonus")] = None
    quality: Annotated[CrewQuality | None, Arg("Its quality as crew.")] = None

    def trait_changes(self) -> dict[str, Any]:
        """The flags that were given, as fields of `Traits` in plain JSON values."""
        renamed = {"hp": "max_hp", "breath": "breathes", "food": "eats"}
        given = self.given(*TraitFlags.__struct_fields__)
        changes = {renamed.get(name, name): value for name, value in given.items()}
        if changes.pop("construct", None) is not None:
            if self.type and (self.type.lower() == "construct") != self.construct:
                raise Refusal(message("--type and --construct disagree; give one of them"))
            changes["type"] = "construct" if self.construct else self.type or "humanoid"
        if "type" in changes:
            changes["type"] = _unless_misspelt(changes["type"], traits.CREATURE_TYPES, "creature type")
            changes = dict.fromkeys(("breathes", "eats"), changes["type"] not in UNLIVING) | changes
        if self.classes is not None:
            classes = traits.parse_classes(self.classes) if _listed((self.classes,)) else ()
            changes["classes"] = to_builtins(classes)
        for key in changes.keys() & {"resist", "vulnerable"}:
            kinds = {choose(kind, DAMAGE_TYPES, "damage type") for kind in _listed(changes[key])}
            changes[key] = sorted(kinds)
        for ability, bonus in _read_bonuses(changes.pop("save", ()), "wis=+5"):
            changes[f"{traits.parse_ability(ability)}_save"] = bonus
        for skill, bonus in _read_bonuses(changes.pop("skill", ()), "perception=+4"):
            changes[traits.skill_field(choose(skill, (*traits.SKILLS, "mechanics"), "skill"))] = bonus
        if changes.pop("attack", None):
            changes["attacks"] = to_builtins(parse_attacks(self.attack))
        if self.breath_weapon is not None:
            changes["breath_weapon"] = to_builtins(parse_breath(self.breath_weapon))
        if self.immune:
            known = DAMAGE_TYPES + CONDITIONS
            both = {choose(name, known, "damage type or condition") for name in _listed(self.immune)}
            changes["immune"] = sorted(both.intersection(DAMAGE_TYPES))
            changes["condition_immune"] = sorted(both.intersection(CONDITIONS))
        if self.gear:
            changes["gear"] = sorted({traits.parse_gear(name) for name in _listed(self.gear)})
        return changes


def changed_traits(base: Traits, changes: dict[str, Any]) -> Traits:
    return convert(to_builtins(base) | changes, Traits)
