"""Dice, outside any campaign."""

import re
from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, RulesQuery, Seed
from voidsail.commands.request import Arg
from voidsail.dice.generator import Generator, new_secret
from voidsail.dice.requests import Throw
from voidsail.dice.table import DiceSource, TableRoller
from voidsail.model.attacks import parse_damage
from voidsail.views.page import Span, Text


class Roll(RulesQuery, frozen=True):
    """Roll dice, such as 2d6+3, 4d6kh3, d% or d20 adv. A campaign's own dice are not touched."""

    words = "roll"
    example = "roll 2d6+3"
    takes_dice = True

    dice: Annotated[tuple[str, ...], Arg("The dice.", positional=True, name="expr")]
    seed: Seed = None

    def answer(self, context: Context) -> Answer:
        source = DiceSource(Generator(new_secret(self.seed)), context.options.dice)
        expression = " ".join(self.dice)
        # What is counted, as in 2d4 hours, is no part of the dice.
        dice = re.sub(r"(?i)(?<=[0-9)]) (?!adv|dis|with|drop|keep)[a-z]{2,}(?: [a-z]+)*\.?$", "", expression)
        total = TableRoller(source).total(Throw("", "roll", parse_damage(dice)[0]))
        source.refuse_leftovers()
        faces = [face for rolled in source.rolled for face in rolled.faces]
        shown = Span(f"  ({expression}: {', '.join(map(str, faces))})" if faces else "", "dim")
        return Answer({"total": total, "faces": faces}, lambda: [Text([Span(str(total), "strong"), shown])])
