"""Importing a character's abilities, and telling what came and what did not."""

from voidsail.dice.requests import Attention
from voidsail.events.base import EventKind
from voidsail.events.imports import ImportAbilitiesKept, ImportAbility, ImportLeftOut
from voidsail.model.abilities import MOST_ABILITIES
from voidsail.model.creature import Creature
from voidsail.model.files.sheets import CreatureSheet
from voidsail.play.crew.imported_abilities import merge_abilities
from voidsail.text.names import short_list
from voidsail.world.world import World

_MOST_NAMED = 200


class AbilityImport:
    """The abilities of one sheet. `brought` names those that its creature has had from a file."""

    def __init__(self, world: World, sheet: CreatureSheet, brought: tuple[str, ...]) -> None:
        self.world, self.sheet, self.brought = world, sheet, brought
        self.news: list[EventKind] = []

    def give(self, key: int, *, afresh: bool) -> bool:
        """Give the creature with id `key` the abilities; True if it changed. `afresh` undoes forgetting."""
        if self.sheet.abilities is None:
            return False
        creature = self.world.creatures[key]
        merged = merge_abilities(creature.abilities, self.sheet.abilities, () if afresh else self.brought)
        self.world.amend(creature, abilities=merged.abilities)
        self.brought = merged.brought
        gained = (ability for ability in merged.abilities if ability not in creature.abilities)
        self.news += [ImportAbility(ability.name, ability.summary) for ability in gained]
        self.news += [ImportAbilitiesKept(", ".join(merged.edited))] if merged.edited else []
        left_out = {
            "no longer in the file": merged.dropped,
            "forgotten here; pick the character by name to bring them back": merged.forgotten,
            f"a creature remembers up to {MOST_ABILITIES} abilities; forget some, and import again": (
                merged.crowded_out
            ),
            **self.sheet.left_out,
        }
        self.news += [
            ImportLeftOut(why, short_list(names, _MOST_NAMED)) for why, names in left_out.items() if names
        ]
        return merged.abilities != creature.abilities

    def report(self, creature: Creature, attention: Attention) -> None:
        for kind in self.news:
            self.world.note(creature, kind, "", attention)
