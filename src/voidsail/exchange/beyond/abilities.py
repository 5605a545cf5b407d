"""A D&D Beyond character's weapons and spells. `given` is the modifiers in force, from all sources."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial

from voidsail import limits
from voidsail.exchange import abilities
from voidsail.exchange.abilities import Gathered, LeftOut, Part, Rank, Spell
from voidsail.exchange.beyond.modifiers import Modifiers
from voidsail.exchange.contents import DEPTH, Notices
from voidsail.exchange.tree import Node
from voidsail.model.abilities import TOUCH, Ability
from voidsail.model.traits import ABILITIES

_STR, _DEX, _INT, _CHA = 1, 2, 4, 6
_SAVES = dict(enumerate(ABILITIES, 1))
_RANGED = 2  # among `attackType`
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
# The kinds of edit to a weapon or a spell in `characterValues`.
_NAME, _DAMAGE_BONUS, _HIT_BONUS, _HIT_OVERRIDE, _DC_BONUS, _DC_OVERRIDE = 8, 10, 12, 13, 14, 15
_OFF_HAND, _PACT_WEAPON, _HEX_WEAPON = 18, 28, 29
_HELPS = {"hit-points": abilities.HEALING, "temporary-hit-points": abilities.TEMPORARY}
# A spell with this many parts of the same dice deals only one of them, in a type that the caster chooses.
_CHOICE = 4


def features(character: Node) -> dict[str, Node]:
    """The class features that the character's levels have reached, and the options chosen, by name."""
    found = {option["definition.name"].word: option for option in character["options.class"].each()}
    for part in character["classes"].each():
        for feature in part["classFeatures"].each():
            if feature["definition.requiredLevel"].number() <= part["level"].number(1):
                found[feature["definition.name"].word] = feature
    return found


def _dice(node: Node) -> str:
    """The dice of a damage modifier or of a step in its growth, or else its fixed figure."""
    die = node["die"] or node["dice"]
    return (die["diceString"] or die["fixedValue"] or node["value"]).text


def read_abilities(character: Node, given: Modifiers, notices: Notices) -> Gathered:
    reader = _Reader(character, given, notices)
    gathered = reader.gathered
    inventory = character["inventory"].each()
    weapons = [item for item in inventory if item["definition.filterType"].word == "weapon"]
    spells = list(_spells(character, given))
    limits.within(len(weapons) + len(spells), 0, abilities.MOST_ITEMS, "the number of weapons and spells")
    for item in weapons:
        rank = Rank.AT_HAND if item["equipped"].value else Rank.CARRIED
        gathered.take(reader.name(item), rank, partial(reader.weapon, item))
    for spell, caster in spells:
        ready = any(spell[key].value for key in ("prepared", "alwaysPrepared")) or not (
            caster["definition.spellPrepareType"] and spell["usesSpellSlot"].value
        )
        rank = Rank.PREPARED if ready else Rank.UNPREPARED
        rank = Rank.AT_HAND if spell["definition.level"].text == "0" else rank
        gathered.take(reader.name(spell), rank, partial(reader.spell, spell, caster))
    actions = [action for group in character["actions"].each() for action in group.each()]
    for action in actions:
        if action["name"].word == "unarmed-strike" and action["isMartialArts"].value and reader.martial_die:
            gathered.take(action["name"].text, Rank.AT_HAND, partial(reader.unarmed, action))
        elif action["dice"] or action["attackTypeRange"]:
            gathered.leave_out(action["name"].text, abilities.FEATURE)
    for action in character["customActions"].each():
        gathered.leave_out(action["name"].text, abilities.FEATURE)
    for item in inventory:
        if item["definition.weaponBehaviors"]:
            gathered.leave_out(reader.name(item), abilities.FEATURE)
    return gathered


def _spells(character: Node, given: Modifiers) -> Iterator[tuple[Node, Node]]:
    """Each spell, with the class that casts it, if one does. An item's spells count while it is in use."""
    classes = {part["id"].text: part for part in character["classes"].each()}
    for listed in character["classSpells"].each():
        caster = classes.get(listed["characterClassId"].text, Node(None))
        yield from ((spell, caster) for spell in listed["spells"].each())
    for spell in character["spells.class"].each():
        yield spell, given.features.get(spell["componentId"].text, Node(None))
    for source in ("race", "background", "feat", "item"):
        for spell in character["spells"][source].each():
            if source != "item" or spell["componentId"].text in given.items:
                yield spell, Node(None)


def _casting(caster: Node) -> int:
    key = "spellCastingAbilityId"
    return (caster["definition"][key] or caster["subclassDefinition"][key]).number()


class _Reader:
    def __init__(self, character: Node, given: Modifiers, notices: Notices) -> None:
        self.given, self.mods = given, given.mods
        classes = character["classes"].each()
        self.gathered = Gathered(sum(part["level"].number(1) for part in classes), notices)
        self.casting = [stat for stat in map(_casting, classes) if stat in self.mods]
        self.martial_die = features(character).get("martial-arts", Node(None))["levelScale.dice"]
        self.attacks = 1 + max([0, *(extra["value"].number() for extra in given.of("set", "extra-attacks"))])
        self.total = cache(given.total)
        self._edits: dict[tuple[str, str], dict[int, Node]] = defaultdict(dict)
        for edit in character["characterValues"].each():
            about = edit["valueId"].text, edit["valueTypeId"].text
            self._edits[about][edit["typeId"].number()] = edit["value"]

    def edit(self, thing: Node, kind: int) -> Node:
        """The player's own change of this kind to a weapon or spell, or an empty node."""
        return self._edits[thing["id"].text, thing["entityTypeId"].text].get(kind, Node(None))

    def name(self, thing: Node) -> str:
        return (self.edit(thing, _NAME) or thing["definition.name"]).text

    def _to_hit(self, thing: Node, usual: int) -> int:
        return self.edit(thing, _HIT_OVERRIDE).number(usual + self.edit(thing, _HIT_BONUS).number())

    def _is_proficient(self, item: Node) -> bool:
        # The weapon `Crossbow, Light` is the subject `crossbow-light`.
        kinds = item["definition.type"].word, _CATEGORIES.get(item["definition.categoryId"].number(), "")
        return self.edit(item, _PACT_WEAPON).value is True or any(
            self.given.of("proficiency", kind) for kind in kinds if kind
        )

    def _weapon_mod(self, item: Node, properties: set[str], *, ranged: bool, monk: bool) -> int:
        stats = [_STR, _DEX] if monk or "finesse" in properties else [_DEX if ranged else _STR]
        bonded = any(self.edit(item, mark).value is True for mark in (_HEX_WEAPON, _PACT_WEAPON))
        if bonded and self.given.of("replace-weapon-ability", "charisma-score"):
            stats.append(_CHA)
        if item["definition.magic"].value and (
            self.given.of("bonus", "magic-item-attack-with-intelligence")
            or self.given.of("replace-weapon-ability", "intelligence-score")
        ):
            stats.append(_INT)
        return max(self.mods[stat] for stat in stats)

    def weapon(self, item: Node) -> Ability:
        weapon, name = item["definition"], self.name(item)
        properties = {found["name"].word for found in weapon["properties"].each()}
        ranged = weapon["attackType"].number() == _RANGED
        style = "ranged" if ranged else "melee"
        monk = bool(self.martial_die and weapon["isMonkWeapon"].value)
        die = weapon["damage"]
        if monk and self.martial_die["diceValue"].number() > die["diceValue"].number():
            die = self.martial_die
        if not (dice := abilities.added_up((die["diceString"] or weapon["fixedDamage"]).text)):
            raise LeftOut(abilities.NO_EFFECT)
        magic_works = item["isAttuned"].value or not weapon["canAttune"].value
        granted = weapon["grantedModifiers"].each()[:DEPTH] if magic_works else []
        magic = sum(
            found["value"].number()
            for found in granted
            if (found["type"].word, found["subType"].word) == ("bonus", "magic") and not found["restriction"]
        )
        mod = self._weapon_mod(item, properties, ranged=ranged, monk=monk)
        to_hit = mod + magic + (self.given.proficiency if self._is_proficient(item) else 0)
        to_hit += self.total("bonus", "weapon-attacks", f"{style}-attacks", f"{style}-weapon-attacks")
        off_hand = self.edit(item, _OFF_HAND).value is True
        if off_hand and not self.given.of("ignore", "offhand-modifier-restrictions"):
            mod = min(mod, 0)
        bonus = mod + magic + self.edit(item, _DAMAGE_BONUS).number()
        bonus += self.total("damage", "weapon-attacks", f"{style}-weapon-attacks")
        if not (ranged or off_hand or "two-handed" in properties):
            bonus += self.total("damage", "one-handed-melee-attacks")
        parts = [(abilities.added_up(dice, str(bonus)), weapon["damageType"].word)]
        for found in granted:
            if found["type"].word == "damage" and found["restriction"]:
                self.gathered.leave_part(name, "the damage that is dealt sometimes")
            elif found["type"].word == "damage":
                parts.append((_dice(found), found["subType"].word))
        reach = max(weapon["range"].number(), 2 * TOUCH if "reach" in properties else TOUCH)
        attacks = 1 if off_hand or "loading" in properties else self.attacks
        return self.gathered.weapon(name, reach, self._to_hit(item, to_hit), parts, attacks)

    def unarmed(self, action: Node) -> Ability:
        mod = max(self.mods[_STR], self.mods[_DEX])
        to_hit = mod + self.given.proficiency + self.total("bonus", "unarmed-attacks", "melee-attacks")
        bonus = mod + self.total("damage", "unarmed-attacks") + self.edit(action, _DAMAGE_BONUS).number()
        parts = [(abilities.added_up(self.martial_die["diceString"].text, str(bonus)), "bludgeoning")]
        to_hit = self._to_hit(action, to_hit)
        return self.gathered.weapon(action["name"].text, TOUCH, to_hit, parts, self.attacks)

    def _part(self, found: Node, spell: Node, mod: int) -> Part:
        """The dice and type of one modifier of a spell. A cantrip's dice grow with the character's level."""
        dice = _dice(found)
        if not spell["level"].number() and not abilities.fires_beams(spell["name"].text):
            steps = found["atHigherLevels.higherLevelDefinitions"].each()
            reached = [
                step for step in steps if step["level"].number() <= self.gathered.level and _dice(step)
            ]
            dice = _dice(max(reached, key=lambda step: step["level"].number())) if reached else dice
        kind = found["subType"].word
        dice = abilities.added_up(dice, str(mod) if found["usePrimaryStat"].value else "")
        return dice, _HELPS.get(kind, kind)

    def _parts(self, spell: Node, name: str, mod: int) -> list[Part]:
        """The dice and type of the damage or healing that a spell always gives. Raises `LeftOut` if none."""
        # A spell that puts so many hit points to sleep states them as a cure would, but is not tagged as one.
        cures = not spell["tags"] or "healing" in spell["tags"].words
        helps = _HELPS.keys() if cures else _HELPS.keys() - {"hit-points"}
        stated = [
            found
            for found in spell["modifiers"].each()[:DEPTH]
            if found["type"].word == "damage"
            or (found["type"].word == "bonus" and found["subType"].word in helps)
        ]
        if not stated:
            raise LeftOut(abilities.NO_EFFECT)
        # On healing and on darts, the restriction is only a note.
        darts = abilities.fires_darts(spell["name"].text)
        sure = [part for part in stated if darts or part["type"].word == "bonus" or not part["restriction"]]
        if not sure or spell["asPartOfWeaponAttack"].value:
            raise LeftOut(abilities.SOMETIMES)
        parts = [self._part(found, spell, mod) for found in sure]
        if Counter(dice for dice, _ in parts)[parts[0][0]] >= _CHOICE:
            return [(parts[0][0], ""), *((dice, "") for dice, kind in parts if kind == "additional")]
        # Left out: a second part of one type, which is dealt later; and what a save after the attack deals.
        first: dict[str, str] = {}
        twofold = spell["requiresAttackRoll"].value and spell["requiresSavingThrow"].value
        for dice, kind in parts[:1] if twofold else parts:
            first.setdefault(kind, dice)
        if len(first) < len(stated):
            self.gathered.leave_part(name, "the rolls after the first")
        return [(dice, kind) for kind, dice in first.items()]

    def _bonus(self, entry: Node, caster: Node, kind: str, mod: int) -> int:
        """What features and edits add to a spell's damage or healing."""
        spell, bonus = entry["definition"], self.edit(entry, _DAMAGE_BONUS).number()
        level = spell["level"].number()
        if kind == abilities.HEALING:
            boost = self.total("bonus", "spell-group-healing")
            return bonus + (boost + level if boost and level else 0)
        if not level and self.given.of("bonus", f"{caster['definition.name'].word}-cantrip-damage"):
            bonus += mod
        if abilities.fires_beams(spell["name"].text):
            bonus += self.total("eldritch-blast", "bonus-damage")
        return bonus

    def spell(self, entry: Node, caster: Node) -> Ability:
        stated, name = entry["definition"], self.name(entry)
        stat = entry["spellCastingAbilityId"].number() or _casting(caster)
        mod = self.mods.get(stat, max((self.mods[own] for own in self.casting), default=0))
        parts, level = self._parts(stated, name, mod), stated["level"].number()
        if entry["castAtLevel"].number(level) > level:
            self.gathered.leave_part(name, "the casting at a higher level")
        dice, kind = parts[0]
        parts[0] = abilities.added_up(dice, str(self._bonus(entry, caster, kind, mod))), kind
        span = entry["range"] or stated["range"]
        reach = {"self": 0, "touch": TOUCH}.get(span["origin"].word, span["rangeValue"].number())
        if abilities.fires_beams(stated["name"].text):
            lengthened = stated["range.rangeValue"].number() + self.total("eldritch-blast", "bonus-range")
            reach = max(reach, lengthened)
        spell = Spell(
            name,
            stated["name"].text,
            level,
            parts,
            reach,
            span["aoeType"].word,
            span["aoeValue"].number(),
            bool(stated["concentration"].value),
            stated["description"].text,
            limited=bool(entry["limitedUse"]),
        )
        base, own = mod + self.given.proficiency, caster["definition.name"].word
        if stated["requiresAttackRoll"].value:
            spell.melee = stated["attackType"].number() != _RANGED
            style = "melee" if spell.melee else "ranged"
            bonus = self.total("bonus", "spell-attacks", f"{own}-spell-attacks", f"{style}-spell-attacks")
            spell.attack = self._to_hit(entry, base + bonus)
        elif stated["requiresSavingThrow"].value:
            dc = 8 + base + self.total("bonus", "spell-save-dc", f"{own}-spell-save-dc")
            dc = entry["overrideSaveDc"].number(dc) + self.edit(entry, _DC_BONUS).number()
            spell.save = _SAVES.get(stated["saveDcAbilityId"].number())
            spell.dc = self.edit(entry, _DC_OVERRIDE).number(dc)
        return self.gathered.spell(spell)
