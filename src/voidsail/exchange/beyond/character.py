"""Characters from D&D Beyond, whose files hold the parts of each figure but never its total."""

import re

from voidsail import limits
from voidsail.exchange import figures
from voidsail.exchange.beyond.abilities import features, read_abilities
from voidsail.exchange.beyond.modifiers import Modifiers
from voidsail.exchange.contents import Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.tree import Node
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import ABILITIES, LEVELS, SKILLS, modifier, skill_field
from voidsail.text.names import short_list

_BY_ID = dict(enumerate(ABILITIES.values(), 1))
_IDS = {ability: number for number, ability in _BY_ID.items()}
_SIZES = {2: "tiny", 3: "small", 4: "medium", 5: "large", 6: "huge", 7: "gargantuan"}
_TYPES = {4: "construct", 16: "undead"}
_WAYS = {"speed": (1, "walk", "walking"), "fly": (4, "fly", "flying"), "swim": (5, "swim", "swimming")}
_HIGHEST_SCORE = 20
_FIXED_HIT_POINTS = 1
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = range(1, 5)
# The kinds of edit in `characterValues`, and the share of the proficiency bonus for each level of it.
_AC_OVERRIDE, _AC_BONUSES = 1, (2, 3)
_SAVE_OVERRIDE, _SAVE_BONUSES, _SAVE_TRAINING = 38, (39, 40), 41
_SKILL_OVERRIDE, _SKILL_BONUSES, _SKILL_TRAINING, _SKILL_ABILITY = 23, (24, 25), 26, 27
_SKILL_IDS = dict(zip(SKILLS, (3, 11, 6, 2, 16, 7, 12, 17, 8, 13, 9, 14, 18, 19, 10, 4, 5, 15), strict=True))
# Every other kind of edit is read, or is to an item, a spell, a sense or a tool.
_STRANGE_EDITS = {0, 4, *range(42, 50)}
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
    usual = figures.proficiency(sum(part["level"] for part in classes))
    given = Modifiers(character, usual, notices)
    proficiency = given.proficiency = usual + given.bonus("proficiency-bonus")
    traits: Figures = {ability: _score(character, given, ability) for ability in _IDS}
    mods = {ability: modifier(score) for ability, score in traits.items()}
    given.mods = {_IDS[ability]: mod for ability, mod in mods.items()}
    traits["save_bonus"] = given.bonus("saving-throws")
    traits["check_bonus"] = given.bonus("ability-checks")
    for short, long in ABILITIES.items():
        traits[f"{short}_save"] = _save(character, given, long, traits["save_bonus"])
    traits |= {skill_field(skill): _skill(character, given, skill) for skill in SKILLS}
    traits |= {
        "max_hp": _hit_points(character, given, mods["constitution"]),
        "ac": _armour_class(character, given, mods),
        "size": _size(character, given, notices),
        "type": _TYPES.get(character["race.creatureTypeId"].number(), ""),
        "classes": classes,
        "initiative": _check(given, "dexterity", ("initiative",), None),
        "proficiency": None if proficiency == usual else proficiency,
        "evasion": "evasion" in features(character) or None,
    }
    traits |= _speeds(character, given)
    immune = given.kinds("immunity")
    traits |= figures.defences(given.kinds("resistance"), immune, immune, given.kinds("vulnerability"))
    casting = {part["definition.spellCastingAbilityId"].number() for part in character["classes"].each()}
    if casters := [mods[ability] for ability, number in _IDS.items() if number in casting]:
        traits["spell_attack"] = max(casters) + proficiency + given.bonus("spell-attacks")
    if character["removedHitPoints"].number() or character["conditions"]:
        notices.ignored.append("its present wounds and conditions")
    if character["customDefenseAdjustments"]:
        notices.ignored.append("defences added by hand")
    gathered = read_abilities(character, given, notices)
    notices.ignored.append("other features")
    edited = {edit["typeId"].number() for edit in character["characterValues"].each()}
    if strange := sorted(edited & _STRANGE_EDITS):
        notices.ignored.append(f"edits by hand of the kinds {short_list(map(str, strange))}")
    given.report_unread()
    texts = (trait["definition.description"].text for trait in character["race.racialTraits"].each())
    sheet = figures.creature_sheet(character["name"].text, traits, notices, texts, True, character["id"].text)
    return gathered.added_to(sheet)


def _speeds(character: Node, given: Modifiers) -> Figures:
    """The walking, flying and swimming speeds. An innate speed with no value equals the walking speed."""
    by_hand = {
        custom["movementId"].number(): custom["distance"] for custom in character["customSpeeds"].each()
    }
    bonus = given.bonus("speed") + given.bonus("unarmored-movement") * (not _armour(character))
    speeds: Figures = {}
    for trait, (number, way, going) in _WAYS.items():
        innate = [
            setting["value"]
            for name in (f"innate-speed-{going}", f"speed-{going}")
            for setting in given.of("set", name)
        ]
        racial = character["race.weightSpeeds.normal"][way].number(30 if way == "walk" else 0)
        speed = max([racial, *(value.number() for value in innate)])
        speed = speed and speed + bonus + given.bonus(f"speed-{going}")
        if not all(innate):
            speed = max(speed, speeds.get("speed", 0))
        speeds[trait] = by_hand.get(number, Node(None)).number(max(0, speed))
    return speeds


def _score(character: Node, given: Modifiers, ability: str) -> int:
    """An ability score: the player's override; else the sum of its parts, or a higher one that is set."""

    def stated(key: str, default: int = 0) -> int:
        stats = (stat for stat in character[key].each() if stat["id"].number() == _IDS[ability])
        return next((stat["value"].number(default) for stat in stats), default)

    highest = _HIGHEST_SCORE
    for bonus in given.of("bonus", "ability-score-maximum"):
        highest += bonus["value"].number() if bonus["statId"].number() == _IDS[ability] else 0
    for bonus in given.of("bonus", f"{ability}-score"):
        if noted := re.search(r"maximum (?:of|is now) ([0-9]{2})", bonus["restriction"].text.lower()):
            highest = max(highest, int(noted[1]))
    score = min(highest, stated("stats", 10) + given.bonus(f"{ability}-score")) + stated("bonusStats")
    fixed = [setting["value"].number() for setting in given.of("set", f"{ability}-score")]
    return stated("overrideStats") or max([1, score, *fixed])


def _hit_points(character: Node, given: Modifiers, constitution: int) -> int:
    if override := character["overrideHitPoints"].number():
        given.bonus("hit-points", "hit-points-per-level")  # read only so that no notice calls them unread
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
        source = given.classes.get(bonus)
        total += bonus["value"].number() * (source["level"].number(1) if source else level)
    # An item's bonus to hit points is how much it heals, so it is left out.
    total += sum(
        given.value(bonus)
        for bonus in given.of("bonus", "hit-points")
        if given.sources[bonus] != "item" and not bonus["dice"]
    )
    return total + constitution * level + character["bonusHitPoints"].number()


def _edits(character: Node, about: int | None = None) -> dict[int, int]:
    """The figures that the player typed over the site's own, by kind: all, or those `about` one id."""
    return {
        edit["typeId"].number(): edit["value"].number()
        for edit in character["characterValues"].each()
        if edit["value"].numeric and (about is None or edit["valueId"].text == str(about))
    }


def _save(character: Node, given: Modifiers, ability: str, to_all: int) -> int:
    """A save's bonus, without the bonus `to_all` saves. A figure that the player typed includes that."""
    edits = _edits(character, _IDS[ability])
    trained = given.of("proficiency", f"{ability}-saving-throws") + given.of("proficiency", "saving-throws")
    training = _TRAINING.get(edits.get(_SAVE_TRAINING, 0), bool(trained))
    total = given.mods[_IDS[ability]] + int(training * given.proficiency)
    total += given.bonus(f"{ability}-saving-throws") + sum(edits.get(kind, 0) for kind in _SAVE_BONUSES)
    return edits.get(_SAVE_OVERRIDE, total + to_all) - to_all


def _check(given: Modifiers, ability: str, subjects: tuple[str, ...], training: float | None) -> int:
    """A check's bonus. `training` is the player's own multiple of proficiency; if None, the best counts."""
    # The site gives a half proficiency in initiative its own modifier, where the rules allow it.
    general = ("ability-checks", f"{ability}-ability-checks")
    whole = given.proficiency
    shares = {
        "expertise": 2 * whole,
        "twice-proficiency": 2 * whole,
        "proficiency": whole,
        "half-proficiency-round-up": -(-whole // 2),
        "half-proficiency": whole // 2,
    }
    abouts = subjects if subjects == ("initiative",) else subjects + general
    best = max([0, *(share for kind, share in shares.items() for about in abouts if given.of(kind, about))])
    share = best if training is None else int(training * whole)
    return given.mods[_IDS[ability]] + share + given.bonus(*subjects, *general)


def _skill(character: Node, given: Modifiers, skill: str) -> int:
    edits = _edits(character, _SKILL_IDS[skill])
    ability = _BY_ID.get(edits.get(_SKILL_ABILITY, 0), ABILITIES[SKILLS[skill]])
    total = _check(given, ability, (skill,), _TRAINING.get(edits.get(_SKILL_TRAINING, 0)))
    return edits.get(_SKILL_OVERRIDE, total + sum(edits.get(kind, 0) for kind in _SKILL_BONUSES))


def _size(character: Node, given: Modifiers, notices: Notices) -> str:
    race = character["race"]
    for word in (*given.kinds("size"), _SIZES.get(race["sizeId"].number(), ""), race["size"].word):
        if word in _SIZES.values():
            return word
    notices.assumed.append("medium size")
    return "medium"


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
    caps = given.of("set", "ac-max-dex-modifier")
    raised_caps = [cap for cap in caps if given.sources[cap] == "item"]
    raised_caps += given.of("set", "ac-max-dex-armored-modifier")
    dex_bonus = {
        _LIGHT: dexterity,
        _MEDIUM: min(dexterity, max([2, *(cap["value"].number() for cap in raised_caps)])),
        _HEAVY: 0,
    }
    armoured, unarmoured = given.bonus("armored-armor-class"), given.bonus("unarmored-armor-class")
    suits = [worn[kind] + dex_bonus[kind] + armoured for kind in dex_bonus if kind in worn]
    bare_dex = min([dexterity, *(cap["value"].number() for cap in caps if given.sources[cap] != "item")])
    bare_dex = 0 if given.of("ignore", "unarmored-dex-ac-bonus") else bare_dex
    bases = [least["value"].number() for least in given.of("set", "minimum-base-armor")]
    for defence in given.of("set", "unarmored-armor-class"):
        monk_with_shield = defence["statId"].number() == _IDS["wisdom"] and _SHIELD in worn
        # Natural armour counts even under armour that is worse; a class's defence needs none worn.
        if not monk_with_shield and (not suits or given.sources[defence] in ("race", "feat")):
            bases.append(10 + bare_dex + max(0, given.value(defence)))
    total = max(suits + bases) if suits else max([10 + bare_dex, *bases]) + unarmoured
    total += worn.get(_SHIELD, 0) + given.bonus("armor-class")
    return edits.get(_AC_OVERRIDE, total + sum(edits.get(kind, 0) for kind in _AC_BONUSES))
