"""The columns of a roster, and the headings that people give them."""

from voidsail import limits
from voidsail.model.traits import ABILITIES, BONUSES, HIT_POINTS, LEVELS, SCORES, SKILLS, skill_field
from voidsail.text.names import key_as_words, slug

_NOT_ITS_NAME = {
    "player",
    "players",
    "ship",
    "vessel",
    "class",
    "file",
    "item",
    "weapon",
    "spell",
    "user",
    "real",
}


def _save_headings(short: str) -> str:
    return "{0} Save, {1} Save, {0} Saving Throw, {1} Saving Throw, Save {0}, {0} Save Bonus".format(
        short.title(), ABILITIES[short]
    )


# In the order of an exported roster, which uses each first heading. Of two for one field, the earlier wins.
HEADINGS = {
    "name": "Name, Character Name, Character, Char Name, Full Name, Crew Name, Crew Member, Crewman, "
    "Creature Name, Creature, NPC Name, PC Name, Monster, Member, Names, Who",
    "classes": "Class, Classes, Class Level, Class Levels, Class and Level, Classes and Levels, Class Lvl",
    "max_hp": "Max HP, HP Max, Maximum HP, Max Hit Points, Maximum Hit Points, Hit Points Max, "
    "Hit Point Maximum, Total HP, HP Current Max, Current Max HP, HP, Hit Points, Health",
    **{long: f"{short.upper()}, {long}, {short} score, {long} score" for short, long in ABILITIES.items()},
    **{f"{short}_save": _save_headings(short) for short in ("con", "dex")},
    "size": "Size, Creature Size",
    "type": "Type, Creature Type",
    "resist": "Resistances, Resistance, Resist, Resists, Resistant, Damage Resistances, Damage Resistance",
    "immune": "Immunities, Immunity, Immune, Damage Immunities, Damage Immunity",
    "condition_immune": "Condition Immunities, Condition Immunity, Condition Immune",
    "gear": "Gear, Equipment, Items, Kit",
    "station": "Station, Post, Role, Position, Job, Duty",
    "pc": "PC, Player Character, Is PC, PC NPC",
    "hidden": "Hidden, Stowaway",
    "ship": "Ship, Vessel, Aboard",
    "cabin": "Cabin",
    "ac": "AC, Armor Class, Armour Class",
    "save_bonus": "Save Bonus",
    "caster_level": "Caster Level",
    "spellcaster": "Spellcaster, Caster",
    "breathes": "Breathes, Breathe, Breathing, Needs Air",
    "eats": "Eats, Eat, Needs Food",
    "acclimatised": "Acclimatised, Acclimatized, Acclimated",
    "speed": "Speed, Walk, Walking Speed, Walk Speed",
    "fly": "Fly, Fly Speed, Flying Speed",
    "swim": "Swim, Swim Speed, Swimming Speed",
    "initiative": (
        "Initiative Bonus, Init Bonus, Initiative Modifier, Initiative Mod, Init Mod, Initiative, Init"
    ),
    "proficiency": "Proficiency, Proficiency Bonus, Prof Bonus, Prof, PB",
    "ship_proficient": "Ship Proficient, Ship Proficiency",
    "spell_attack": "Spell Attack, Spell Attack Bonus",
    "survival": "Survival",
    "medicine": "Medicine",
    "mechanics": "Mechanics",
    "quality": "Quality, Crew Quality",
    "current_hp": "Current HP, HP Current, Current Hit Points, Cur HP, Curr HP, HP Now",
    "exhaustion": "Exhaustion, Exhaustion Level",
    "dead": "Dead",
    "notes": "Notes, Note, Comments, Comment",
    **{f"{short}_save": _save_headings(short) for short in ("str", "int", "wis", "cha")},
    **{skill_field(skill): f"{key_as_words(skill).title()}, {skill} bonus" for skill in SKILLS},
    "vulnerable": "Vulnerabilities, Vulnerability, Vulnerable, Damage Vulnerabilities",
    "attacks": "Attacks",
    "breath_weapon": "Breath Weapon",
    "feeds": "Feeds",
    "offstage": "Offstage",
    "role": "Aboard As",
    "wage": "Monthly Wage",
    "evasion": "Evasion",
    "trained": "Trained In",
    "expert": "Expert In",
    "check_bonus": "Check Bonus, Ability Check Bonus",
}
# Read, but never written: an export has a row for each creature, and levels beside their classes.
_ONLY_READ = {
    "count": "Count, Quantity, Qty, How Many, Headcount",
    "level": "Level, Levels, Lvl, Lv, Character Level, Total Level",
    "subclass": "Subclass, Archetype",
    "saves": "Saving Throws, Saves",
    "skills": "Skills",
}

RANGES = {
    **dict.fromkeys(ABILITIES.values(), SCORES),
    **dict.fromkeys(("save_bonus", "check_bonus", "initiative", "spell_attack", "mechanics"), BONUSES),
    **dict.fromkeys((*(f"{short}_save" for short in ABILITIES), *map(skill_field, SKILLS)), BONUSES),
    **dict.fromkeys(("speed", "fly", "swim"), (0, 10_000)),
    "max_hp": HIT_POINTS,
    "current_hp": (0, HIT_POINTS[1]),
    "ac": (0, 100),
    "feeds": (0, 10_000),
    "caster_level": (0, LEVELS[1]),
    "exhaustion": (0, 20),
    "proficiency": (0, BONUSES[1]),
    "count": (0, limits.CREATURES),
}


def _heading_key(heading: str) -> str:
    return slug(heading).replace("-", "")


def first_heading(field: str) -> str:
    """The heading that an export gives a field. For initiative, that is not the first in the list."""
    return "Initiative" if field == "initiative" else HEADINGS[field].partition(",")[0]


_KNOWN = {
    _heading_key(heading): (name, rank)
    for name, headings in (HEADINGS | _ONLY_READ).items()
    for rank, heading in enumerate(headings.split(", "))
}


def recognise(heading: str) -> tuple[str, int] | None:
    """The field that a heading names, and how far down that field's list of headings it is."""
    if not heading or len(heading) > limits.NAME:
        return None
    if known := _KNOWN.get(_heading_key(heading)):
        return known
    *whose, last = slug(heading).split("-")
    if last == "name" and whose and not set(whose) & _NOT_ITS_NAME:
        return "name", len(_KNOWN)
    # `Speed (ft)` and `Hit Points (HP)` are known; `HP (temp)` is something else.
    bare, _, aside = heading.partition("(")
    known = _KNOWN.get(_heading_key(bare))
    same = known and _KNOWN.get(_heading_key(aside), ("", 0))[0] == known[0]
    return known if same or _heading_key(aside) in ("s", "es", "ft", "feet", "yn", "yesno") else None
