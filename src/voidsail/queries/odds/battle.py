"""The odds of a battle."""

import os
from typing import Annotated

from msgspec import to_builtins

from voidsail.battle import gathering
from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, RulesQuery, Seed
from voidsail.commands.request import Arg
from voidsail.dice.generator import new_secret
from voidsail.model.state import State
from voidsail.world.world import World

_SIDE = "A ship, a hull or a monster; several, with commas, for a fleet."


class BattleOdds(RulesQuery, frozen=True):
    """The chance that A beats B, from many battles that the automatic captain plays for both.

    A ship of the campaign fights as it is now. A hull has a full trained crew, and a 5th-level wizard at its
    helm. A side that flees or surrenders loses.
    """

    words = "odds battle"
    example = "odds battle galleon squid --runs 1000"

    a: Annotated[str, Arg(_SIDE, positional=True, kind="ship")]
    b: Annotated[str, Arg(_SIDE, positional=True, kind="ship")]
    runs: Annotated[int, Arg("How many battles; 1,000 if left out.", range=(1, 100_000))] = 1_000
    seed: Seed = None
    cores: Annotated[int | None, Arg("The most cores to use; all if left out.", range=(1, 1_000))] = None

    def answer(self, context: Context) -> Answer:
        # Every `odds` command loads this module, and only this one needs the battle's.
        from voidsail.commands.battle import sides
        from voidsail.odds.sampled.battle import battle_odds, lined_up
        from voidsail.views.odds.battle import odds_page

        empty = World(State(self.rulebook(context), new_secret(0)))
        world = context.world if context.locate() else empty
        if world is not empty and (self.rules or self.use or self.house):
            world.update(rulebook=self.mixed_rulebook(world.state))
        ours, theirs = sides.split_names(world, self.a), sides.split_names(world, self.b)
        chosen = sides.identify(world, [*ours, *theirs])
        kinds = (*empty.rules.hulls, *empty.rules.monsters)
        if all(isinstance(entrant, str) and entrant in kinds for entrant in chosen):
            world = empty  # only hulls and kinds of monster are named, so the campaign plays no part
        ships = [ship.id for ship in gathering.gather(world, chosen)]
        seed = int.from_bytes(os.urandom(3)) if self.seed is None else self.seed
        state = lined_up(world, ships[: len(ours)], ships[len(ours) :])
        odds = battle_odds(state, self.runs, seed, cores=self.cores, progress=context.options.progress)
        return Answer(to_builtins(odds), lambda: odds_page(odds))
