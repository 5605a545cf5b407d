"""What a Foundry item rolls. From dnd5e 4 that is in its activities, and before then in the item itself."""

import re

from voidsail import limits
from voidsail.exchange.abilities import Part, added_up
from voidsail.exchange.contents import DEPTH
from voidsail.exchange.foundry import formulas
from voidsail.exchange.foundry.actor import Actor
from voidsail.exchange.foundry.effects import attuned, system
from voidsail.exchange.tree import Node

ATTACK_WAYS = ("mwak", "rwak", "msak", "rsak")  # melee or ranged, weapon or spell attack


def has_property(item: Node, name: str) -> bool:
    """Properties were an object of booleans before dnd5e 3, and a spell's were its `components`."""
    data = system(item)
    return name in data["properties"].words or any(
        data[old][name].value is True for old in ("properties", "components")
    )


def activities(item: Node) -> list[Node]:
    return system(item)["activities"].each()[:DEPTH]


def first_activity(item: Node, kind: str) -> Node:
    return next((activity for activity in activities(item) if activity["type"].word == kind), Node(None))


def written(part: Node) -> Part:
    """One part of an item's damage, as its formula and type. A choice of types is no type."""
    if not isinstance(part.value, dict) or part["0"]:
        return part["0"].text, part["1"].word
    kind = "" if part["types.1"] else part["types.0"].word
    if part["custom.enabled"].value:
        return part["custom.formula"].text, kind
    rolls = part["number"].number() and part["denomination"].number()
    dice = f"{part['number'].text}d{part['denomination'].text}" if rolls else "0"
    return f"{dice}+({part['bonus'].text or 0})", kind


class Rolls:
    """The rolls of one activity, or of the whole item if `activity` is empty."""

    def __init__(self, actor: Actor, item: Node, activity: Node) -> None:
        self.actor, self.item, self.activity = actor, item, activity
        self.data = data = system(item)
        self.source = activity or data
        self.is_spell = item["type"].word == "spell"
        self.sort = (data["type.value"] or data["weaponType"]).word  # `simpler` is simple ranged, and so on
        self.way = "" if activity else data["actionType"].word  # one of `ATTACK_WAYS`, if it attacks
        if activity["type"].word == "attack":
            style, kind = activity["attack.type.value"].word, activity["attack.type.classification"].word
            ranged = style == "ranged" or (not style and self.sort in ("simpler", "martialr"))
            self.way = ("r" if ranged else "m") + ("sak" if (kind or item["type"].word) == "spell" else "wak")

    @property
    def casting(self) -> str:
        """The ability that casts the item: its own, that of its class, or the actor's."""
        owner = (self.data["sourceClass"].text or self.data["sourceItem"].text).rpartition(":")[2]
        choices = (
            self.data["ability"].word,
            self.actor.casting.get(owner),
            self.actor.word("attributes.spellcasting"),
            *self.actor.casting.values(),
        )
        return next((short for short in choices if short and short in self.actor.mods), "int")

    @property
    def mod(self) -> int:
        """The ability modifier that the item adds to its attack and damage."""
        mods = self.actor.mods
        stated = (self.source["attack.ability"] or self.data["ability"]).word
        if stated in mods or stated == "none":
            return mods.get(stated, 0)
        if stated == "spellcasting" or self.is_spell or self.way.endswith("sak"):
            return mods[self.casting]
        if has_property(self.item, "fin"):
            return max(mods["str"], mods["dex"])
        # A melee weapon is thrown with Strength.
        thrown = self.sort in ("simplem", "martialm")
        ranged = self.sort in ("simpler", "martialr") or (self.way == "rwak" and not thrown)
        return mods["dex" if ranged else "str"]

    @property
    def _magic(self) -> int:
        return self.actor.plain(self.data["magicalBonus"]) if attuned(self.data) else 0

    @property
    def _proficient(self) -> bool:
        actor, stated = self.actor, self.data["proficient"]
        if stated or self.item["type"].word != "weapon" or actor.document["type"].word != "character":
            return stated.value not in (0, False)
        base = (self.data["type.baseItem"] or self.data["baseItem"]).word
        return (
            self.sort == "natural"
            or (self.sort == "improv" and actor.has("tavernBrawlerFeat"))
            or bool({self.sort[:3], base} & actor.words("traits.weaponProf.value"))  # `sim` or `mar`
        )

    @property
    def to_hit(self) -> int:
        actor = self.actor
        bonus = actor.plain(self.source["attack.bonus"] or self.data["attackBonus"])
        if self.source["attack.flat"].value:
            return bonus
        bonus += actor.proficiency if self._proficient else 0
        return bonus + self.mod + self._magic + actor.bonus(f"bonuses.{self.way}.attack")

    @property
    def save(self) -> str:
        return (self.source["save.ability.0"] or self.source["save.ability"]).word

    @property
    def dc_ability(self) -> str:
        """The ability that sets the DC, if it is not a flat figure."""
        by = (self.source["save.dc.calculation"] or self.source["save.scaling"]).word
        return self.casting if by in ("spell", "spellcasting") or (by == "initial" and self.is_spell) else by

    @property
    def dc(self) -> int:
        actor, save = self.actor, self.source["save"]
        if self.dc_ability not in actor.mods:
            return actor.plain(save["dc.formula"] or save["dc"])
        return 8 + actor.proficiency + actor.mods[self.dc_ability] + actor.bonus("bonuses.spell.dc")

    @property
    def stated_parts(self) -> list[Node]:
        healing = self.activity["healing"]
        return [healing] if healing else self.source["damage.parts"].each()[:DEPTH]

    @property
    def parts(self) -> list[Part]:
        """The formulas of all that a hit deals, with a weapon's own dice first."""
        parts, base = [written(part) for part in self.stated_parts], self.data["damage.base"]
        if self.activity and base and self.activity["damage.includeBase"].value is not False:
            formula, kind = written(base)
            # The sheet adds the modifier to a weapon's own dice, but not to a flat figure.
            rolled = re.search(r"d[0-9]", self.actor.with_dice(formula))
            parts.insert(0, (f"{formula}+@mod" if rolled and "@mod" not in formula else formula, kind))
        return [(f"{formula}+({self._magic})", kind) for formula, kind in parts[:1]] + parts[1:]

    def dice(self, formula: str, mod: int | None = None) -> str:
        """A formula as plain dice, or a refusal. `mod` stands for `@mod`, in place of the item's own."""
        known = {"mod": self.mod if mod is None else mod, "item.level": self.data["level"].number()}
        text = self.actor.with_dice(formula[: 2 * limits.NAME])
        return added_up(formulas.simplified(text, self.actor.known | known))
