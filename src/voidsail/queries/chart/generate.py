"""Generating a system, with no campaign."""

import os
from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, House, Query, RuleSet, RulesQuery, SystemSeed, Use
from voidsail.commands.chart.steps import SEEDS, StepFlags
from voidsail.commands.request import Arg, output_arg
from voidsail.dice.generator import Generator, new_secret
from voidsail.dice.table import DiceSource, TableRoller
from voidsail.errors import Refusal
from voidsail.exchange.system_toml import write_system
from voidsail.model.chart.system import System
from voidsail.model.values.rulebook import Rules
from voidsail.queries.chart.system import Paper, SvgFile
from voidsail.rules.generator.dice import GivenFirst, SeededDice
from voidsail.rules.generator.reroll import rolled_again
from voidsail.rules.generator.systems import generate
from voidsail.text.message import message
from voidsail.text.names import find
from voidsail.views.chart.gazetteer import gazetteer
from voidsail.views.chart.gazetteer_page import gazetteer_page
from voidsail.views.chart.system_json import system_json
from voidsail.views.page import Heading, Page, Text


class Generate(StepFlags, Query, frozen=True):
    """Roll a star system, and print its gazetteer. Any step can be fixed."""

    words = "generate"
    example = "generate --planets 5 --out sky.toml --svg sky.svg"
    takes_dice = True

    seed: SystemSeed = None
    reroll: Annotated[tuple[str, ...], Arg("Roll this body again; name it twice for another try.")] = ()
    out: Annotated[str | None, output_arg("Save it to this TOML file.", ".toml")] = None
    svg: SvgFile = None
    paper: Paper = False
    rules: RuleSet = None
    use: Use = ()
    house: House = None

    def answer(self, context: Context) -> Answer:
        rules = RulesQuery(rules=self.rules, use=self.use, house=self.house).rulebook(context).rules
        seed = int.from_bytes(os.urandom(8)) % SEEDS if self.seed is None else self.seed
        system = self._roll_system(rules, seed, context.options.dice)
        files = {self.out: write_system(system, secret=True).encode()} if self.out else {}
        if self.svg:
            from voidsail.views.orrery.chart import orrery
            from voidsail.views.svg_file import svg_file

            files[self.svg] = svg_file(orrery(system, rules, paper=self.paper).svg, secret=True)

        def page() -> Page:
            wrote = [Text(f"Wrote {name}.") for name in files]
            return [*gazetteer_page(gazetteer(system, rules)), Heading(f"Seed {seed}"), *wrote]

        data = system_json(system, rules) | {"seed": seed}
        return Answer(data, page, files)

    def _roll_system(self, rules: Rules, seed: int, faces: tuple[int, ...]) -> System:
        source, secret_dice = DiceSource(Generator(new_secret(seed)), faces), SeededDice(seed)
        roll = GivenFirst(TableRoller(source), secret_dice)
        system = generate(rules, roll, secret_dice, self.fixed())
        for name in self.reroll:
            old = find(name, (body for body, _ in system.places()), "body")
            fixed = self.fixed() if old in system.bodies else None
            new = rolled_again(old, system, rules, roll, secret_dice, fixed=fixed)
            system = system.with_body_replaced(old, new)
        if source.faces:
            raise Refusal(
                message("--dice has {} more than this rolls; give one face for each die", len(source.faces))
            )
        return system
