"""The effect that starts a melee."""

from collections.abc import Sequence
from typing import Self, final

from voidsail.model.creature import Creature
from voidsail.model.traits import CrewQuality
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects.base import Effect, Field, NoEffect, Occasion
from voidsail.rules.combat.crews import QUALITIES
from voidsail.rulesets.tables import a_name, text, whole
from voidsail.text.names import choose, key_as_words, slug
from voidsail.world.world import World


@final
class Melee(Effect, frozen=True, tag="melee"):
    """Boarders come aboard and a melee starts, once the other effects are done. Their `name` is a kind of
    monster, or else a name for sailors of some `quality`.
    """

    last = True

    name: str
    count: int = 1
    quality: CrewQuality | None = None

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [
            Field("Who boards", "Pirate", "name"),
            Field("How many", "6", "count"),
            Field("If sailors, how good", "", "quality", QUALITIES),
        ]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        return cls(
            keys.need("name", a_name),
            keys.get("count", whole(1, 1_000), 1),
            keys.get("quality", lambda quality: choose(text(quality), QUALITIES, "quality"), None),
        )

    def _defenders(self, world: World, occasion: Occasion) -> list[Creature]:
        """Those of the party who would meet the boarders. With none standing and no melee on, NoEffect."""
        # Few cards have a melee, and the others need none of its rules.
        from voidsail.battle.melee import entering
        from voidsail.battle.melee.fray import is_standing

        crew = entering.party_on_the_spot(world, [], world.ships[occasion.ship])
        if not (world.state.melee or any(map(is_standing, crew))):
            raise NoEffect("nobody is there to fight the boarders")
        return crew

    def words(self, world: World, occasion: Occasion) -> str:
        self._defenders(world, occasion)
        who = key_as_words(slug(self.name))
        if slug(self.name) not in world.rules.monsters:
            who = f"{self.name}, a {self.quality or world.rules.melee.sides.boarders} hand"
        return f"a melee with {who}" + (f" (×{self.count})" if self.count > 1 else "")

    def do(self, world: World, occasion: Occasion) -> None:
        """Leave the melee at its first turn, with no blow struck. One under way gains the boarders."""
        from voidsail.battle.melee import entering, turns
        from voidsail.battle.melee.fray import Fray

        crew = self._defenders(world, occasion)
        boarders = entering.make_boarders(world, self.name, self.count, self.quality)
        if world.state.melee:
            fray = Fray(world, world.state.melee)
            entering.join(fray, boarders, entering.usual_side(fray, boarders), boarders)
            return
        fray = entering.begin(world, entering.two_sides(world, crew, boarders), boarders)
        while fray.acting is None:
            turns.step(fray)
        if fray.melee.owes_save:
            turns.roll_death_save(fray)
        fray.save()

    def rehearse(self, world: World, occasion: Occasion) -> None:
        pass
