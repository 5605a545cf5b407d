"""The rule sets side by side."""

from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context
from voidsail.campaign.requests.odds_creature import CreatureOdds, interval, lasting, spacing
from voidsail.clock import creatures
from voidsail.commands import finding
from voidsail.errors import Refusal
from voidsail.model.rules.book import Rulebook
from voidsail.model.units import MINUTE, ROUND
from voidsail.odds import survival
from voidsail.odds.scene import Scene
from voidsail.rulesets import files, mixing
from voidsail.views import odds as views


class Compare(CreatureOdds, frozen=True):
    """How long a creature lasts in open space under each rule set.

    House rules count in each set that has the rule which they change.
    """

    words = "compare"
    example = "compare --hp 30 --con 14 --for 10m --svg harshness.svg"

    seconds: Annotated[int, lasting("10m")] = 10 * MINUTE
    every: Annotated[int | None, spacing("6s")] = None

    def answer(self, context: Context) -> Answer:
        every, base = interval(self.seconds, self.every, ROUND), self._base(context)
        books = {preset: mixing.rulebook(preset, self.use, base=base) for preset in files.presets()}
        scenes = {preset: self._afresh(context, book) for preset, book in books.items()}
        subject = views.compared(next(iter(scenes.values())), self.use, bool(base.house))
        curves = {preset: survival.exposure(scene, self.seconds) for preset, scene in scenes.items()}
        return self.answered(context, views.comparison(subject, curves, every))

    def _base(self, context: Context) -> Rulebook:
        """A house rule file need fit only one of the sets."""
        for preset in files.presets() if self.house and not self.rules else ():
            with suppress(Refusal):
                return replace(self, rules=preset).rulebook(context)
        return self.rulebook(context)

    def _afresh(self, context: Context, rulebook: Rulebook) -> Scene:
        """Clocks that one set started mean nothing in another, so the creature first has a breath of air."""
        if self.name is None:
            return self.scene(context, rulebook)
        creature = finding.creature(context.world, self.name)
        scene = Scene.bare(rulebook, creature, context.state.seconds)
        creatures.settle(scene.world)
        return self.altered(scene)
