"""Gaining a level."""

from typing import Annotated

from msgspec.structs import replace

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal, likely_misspelling, quoted
from voidsail.events.crew import Levelled
from voidsail.model.creature import Creature
from voidsail.model.traits import HIT_POINTS, LEVELS, parse_classes, write_classes
from voidsail.play.crew.roster import with_traits
from voidsail.rules.creature import levels
from voidsail.text.ids import write_id
from voidsail.text.message import message
from voidsail.world.world import World


class GainLevel(Command, frozen=True):
    """Give a character one more level, with its hit points. Trained bonuses rise, and stated ones stay."""

    words = "crew level"
    example = "crew level Ilsa"

    name: Annotated[str, Arg("Who gains the level.", positional=True, kind="creature")]
    in_class: Annotated[
        str | None, Arg("The class of the new level, if it is not their only one.", name="class", kind="name")
    ] = None
    hp: Annotated[
        int | None,
        Arg("All the hit points that the level adds, if not the average.", range=(0, 1_000), bonus=True),
    ] = None

    def run(self, world: World) -> None:
        [creature] = finding.living(world, [write_id(finding.creature(world, self.name).id)])
        name, before = self._class_name(world, creature), creature.traits
        gain = levels.hit_points(before, name, world.rules) if self.hp is None else self.hp
        if gain is None:
            raise Refusal(message("the hit die of the class {} is not known; give --hp", quoted(name)))
        after = replace(before, classes=levels.with_level(before.classes, name), max_hp=before.max_hp + gain)
        limits.within(max(part.level for part in after.classes), *LEVELS, "a class level")
        limits.within(after.max_hp, *HIT_POINTS, "the hit point maximum")
        world.put(with_traits(world, creature, after))
        stay = ", ".join(levels.stated_figures(after))
        world.note(creature, Levelled(write_classes(after.classes), gain, stay), "crew.level")

    def _class_name(self, world: World, creature: Creature) -> str:
        own = [part.name for part in creature.traits.classes]
        if self.in_class is None:
            if len(own) != 1:
                has = " and ".join(own) or "no class"
                raise Refusal(message("{} has {}; say which --class gains the level", creature.name, has))
            return own[0]
        try:
            [named] = parse_classes(f"{self.in_class} 1")
        except (Refusal, ValueError):
            raise Refusal(message("--class takes one class and no level, such as wizard")) from None
        if meant := likely_misspelling(named.name, (*own, *world.rules.crew.level.hit_dice)):
            raise Refusal(f"no class {quoted(self.in_class)}; did you mean {meant}?")
        return named.name
