"""Characters from D&D Beyond, whose files hold the parts of each figure but never its total."""

import re

from voidsail import limits
from voidsail.exchange import figures
from voidsail.exchange.beyond.modifiers import Modifiers
from voidsail.exchange.contents import Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.tree import Node
from voidsail.model.sheets import CreatureSheet
from voidsail.model.traits import ABILITIES, LEVELS, modifier

_IDS = {ability: number for number, ability in enumerate(ABILITIES.values(), 1)}
_SIZES = {2: "tiny", 3: "small", 4: "medium", 5: "large", 6: "huge", 7: "gargantuan"}
_TYPES = {4: "construct", 16: "undead"}
_WAYS = {"speed": (1, "walk", "walking"), "fly": (4, "fly", "flying"), "swim": (5, "swim", "swimming")}
_HIGHEST_SCORE = 20
_FIXED_HIT_POINTS = 1
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = range(1, 5)
# The kinds of edit in `characterValues`, and the share of the proficiency bonus for each level of it.
_AC_OVERRIDE, _AC_BONUSES = 1, (2, 3)
_SAVE_OVERRIDE, _SAVE_BONUSES, _SAVE_TRAINING = 38, (39, 40), 41
_TRAINING = {1: 0, 2: 0.5, 3: 1, 4: 2}


def find_character(document: Node) -> Node | None:
    for node in (document, document["data"], document["character"], document["data.character"]):
        if isinstance(node.value, dict) and {"baseHitPoints", "stats", "classes"} <= node.value.keys():
            return node
    return None


def read_character(character: Node, notices: Notices) -> CreatureSheet:
    limits.within(len(character["classes"].each()), 0, LEVELS[1], "the number of classes")
    classes = [
        figures.class_level(
            part["definition.name"].text, part["level"].number(1), part["subclassDefinition.name"].text
        )
        for part in character["classes"].each()
    ]
    given = Modifiers(character, notices)
    proficiency = figures.proficiency(sum(part["level"] for part in classes))
    traits: Figures = {ability: _score(character, given, ability) for ability in _IDS}
    mods = {ability: modifier(score) for ability, score in traits.items()}

    def skill(name: str) -> int:
        training = 2 if given.of("expertise", name) else bool(given.of("proficiency", name))
        return mods["wisdom"] + training * proficiency + given.bonus(name, "ability-checks")

    traits |= {
        "max_hp": _hit_points(character, given, mods["constitution"]),
        "con_save": _save(character, given, "constitution", mods, proficiency),
        "dex_save": _save(character, given, "dexterity", mods, proficiency),
        "ac": _armour_class(character, given, mods),
        "size": _size(character, given, notices),
        "type": _TYPES.get(character["race.creatureTypeId"].number(), ""),
        "classes": classes,
        "initiative": mods["dexterity"] + given.bonus("initiative"),
        "survival": skill("survival"),
        "medicine": skill("medicine"),
    }
    traits |= _speeds(character, given)
    traits |= figures.defences(given.kinds("resistance"), given.kinds("immunity"), given.kinds("immunity"))
    casting = {part["definition.spellCastingAbilityId"].number() for part in character["classes"].each()}
    if casters := [mods[ability] for ability, number in _IDS.items() if number in casting]:
        traits["spell_attack"] = max(casters) + proficiency + given.bonus("spell-attacks")
    if character["removedHitPoints"].number() or character["conditions"]:
        notices.ignored.append("its present wounds and conditions")
    if character["customDefenseAdjustments"]:
        notices.ignored.append("defences added by hand")
    notices.ignored.append("attacks, spells and features")
    features = (trait["definition.description"] for trait in character["race.racialTraits"].each())
    return figures.creature_sheet(character["name"].text, traits, True, notices, features)


def _speeds(character: Node, given: Modifiers) -> Figures:
    """An innate speed with no value is as fast as it walks."""
    by_hand = {one["movementId"].number(): one["distance"] for one in character["customSpeeds"].each()}
    bonus = given.bonus("speed") + (0 if _armour(character) else given.bonus("unarmored-movement"))
    speeds: Figures = {}
    for trait, (number, way, going) in _WAYS.items():
        innate = [one["value"] for one in given.of("set", f"innate-speed-{going}")]
        racial = character["race.weightSpeeds.normal"][way].number(30 if way == "walk" else 0)
        speed = max([racial, *(value.number() for value in innate)])
        speed = speed and speed + bonus + given.bonus(f"speed-{going}")
        if not all(innate):
            speed = max(speed, speeds.get("speed", 0))
        speeds[trait] = by_hand.get(number, Node(None)).number(max(0, speed))
    return speeds


def _score(character: Node, given: Modifiers, ability: str) -> int:
    def stated(key: str, default: int = 0) -> int:
        stats = (stat for stat in character[key].each() if stat["id"].number() == _IDS[ability])
        return next((stat["value"].number(default) for stat in stats), default)

    raised = (
        one for one in given.of("bonus", "ability-score-maximum") if one["statId"].number() == _IDS[ability]
    )
    highest = _HIGHEST_SCORE + sum(one["value"].number() for one in raised)
    for one in given.of("bonus", f"{ability}-score"):
        if noted := re.search(r"maximum (?:of|is now) ([0-9]{2})", one["restriction"].text.lower()):
            highest = max(highest, int(noted[1]))
    score = min(highest, stated("stats", 10) + given.bonus(f"{ability}-score")) + stated("bonusStats")
    fixed = [one["value"].number() for one in given.of("set", f"{ability}-score")]
    return stated("overrideStats") or max([1, score, *fixed])


def _hit_points(character: Node, given: Modifiers, constitution: int) -> int:
    if override := character["overrideHitPoints"].number():
        return override
    classes = character["classes"].each()
    level = sum(part["level"].number(1) for part in classes)
    total = character["baseHitPoints"].number()
    if character["preferences.hitPointType"].number() == _FIXED_HIT_POINTS:
        total = 0
        for part in classes:
            die = part["definition.hitDice"].number()
            total += (die // 2 + 1) * part["level"].number(1)
            total += die - (die // 2 + 1) if part["isStartingClass"].value else 0
    if not total:
        return 0
    for bonus in given.of("bonus", "hit-points-per-level"):
        source = given.class_of(bonus)
        total += bonus["value"].number() * (source["level"].number(1) if source else level)
    return total + constitution * level + character["bonusHitPoints"].number()


def _edits(character: Node, about: int | None = None) -> dict[int, int]:
    """The figures that the player typed over the site's own."""
    return {
        edit["typeId"].number(): edit["value"].number()
        for edit in character["characterValues"].each()
        if edit["value"].numeric and (about is None or edit["valueId"].text == str(about))
    }


def _save(character: Node, given: Modifiers, ability: str, mods: dict[str, int], proficiency: int) -> int:
    edits = _edits(character, _IDS[ability])
    trained = bool(
        given.of("proficiency", f"{ability}-saving-throws") or given.of("proficiency", "saving-throws")
    )
    total = mods[ability] + int(_TRAINING.get(edits.get(_SAVE_TRAINING, 0), trained) * proficiency)
    total += given.bonus("saving-throws", f"{ability}-saving-throws")
    return edits.get(_SAVE_OVERRIDE, total + sum(edits.get(kind, 0) for kind in _SAVE_BONUSES))


def _size(character: Node, given: Modifiers, notices: Notices) -> str:
    stated = [
        *given.kinds("size"),
        _SIZES.get(character["race.sizeId"].number()),
        character["race.size"].word,
    ]
    size = next((word for word in stated if word in _SIZES.values()), None)
    if not size:
        notices.assumed.append("medium size")
    return size or "medium"


def _armour(character: Node) -> dict[int, int]:
    """The armour class of what is worn, by its kind."""
    worn = (item["definition"] for item in character["inventory"].each() if item["equipped"].value)
    return {
        item["armorTypeId"].number(): item["armorClass"].number()
        for item in worn
        if item["armorClass"].number()
    }


def _armour_class(character: Node, given: Modifiers, mods: dict[str, int]) -> int:
    worn, edits, dexterity = _armour(character), _edits(character), mods["dexterity"]
    agility = {_LIGHT: dexterity, _MEDIUM: min(2, dexterity), _HEAVY: 0}
    if suits := [worn[kind] + agility[kind] for kind in agility if kind in worn]:
        total = max(suits) + given.bonus("armored-armor-class")
    else:
        by_id = {_IDS[ability]: value for ability, value in mods.items()}
        natural = given.of("set", "unarmored-armor-class")
        extra = max(
            (one["value"].number() + by_id.get(one["statId"].number(), 0) for one in natural), default=0
        )
        dexterity = 0 if given.of("ignore", "unarmored-dex-ac-bonus") else dexterity
        total = 10 + dexterity + max(0, extra) + given.bonus("unarmored-armor-class")
    total += worn.get(_SHIELD, 0) + given.bonus("armor-class")
    return edits.get(_AC_OVERRIDE, total + sum(edits.get(kind, 0) for kind in _AC_BONUSES))
