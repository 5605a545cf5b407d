"""Adding a system to a campaign."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.campaign.query import Prepared, SystemSeed
from voidsail.commands.chart.steps import StepFlags
from voidsail.commands.chart.system import ChartSystem
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.chart.system import System
from voidsail.model.files.file import File
from voidsail.model.state import State
from voidsail.model.values.rulebook import Rulebook
from voidsail.rules.generator.steps import FixedSteps
from voidsail.rulesets import mixing
from voidsail.rulesets.shapes import flatten
from voidsail.rulesets.tables import listed, prefix_refusals
from voidsail.text.durations import DAY
from voidsail.text.message import message
from voidsail.text.names import clean_name, slug


class SystemAdd(StepFlags, Prepared, frozen=True):
    """Add a star system from a TOML file, generate one, or begin an empty one."""

    words = "system add"
    example = "system add examples/lantern.toml"

    file: Annotated[File | None, Arg("A system, in TOML.", positional=True)] = None
    generate: Annotated[bool, Arg("Roll a new system. The options below fix its steps.")] = False
    empty: Annotated[bool, Arg("Begin a system with nothing in it, for `body add` to fill.")] = False
    seed: SystemSeed = None

    def prepare(self, state: State) -> ChartSystem:
        if sum((self.generate, self.empty, self.file is not None)) != 1:
            raise Refusal(
                message(
                    "give either a file, --generate or --empty[[, as in: voidsail system add lantern.toml]]"
                )
            )
        if self.generate:
            return ChartSystem(fixed=self.fixed(), seed=self.seed)
        if self.fixed() != FixedSteps(name=self.name) or self.seed is not None:
            what = (
                "an empty system has nothing to roll" if self.empty else "a file's system is taken as it is"
            )
            raise Refusal(message("{}; only --name goes with it, the rest with --generate", what))
        if self.file is None:
            if self.name is None:
                raise Refusal(message("an empty system needs a name; give it with --name"))
            return ChartSystem(System(clean_name(self.name)))
        return self._from_file(self.file, state)

    def _from_file(self, file: File, state: State) -> ChartSystem:
        from voidsail.exchange.calendars.toml import read_toml
        from voidsail.exchange.system_toml import parse_system, read_chart
        from voidsail.operations.calendar import started

        chart, extras = parse_system(file)
        with prefix_refusals(f"{file.name}: goods"):
            book = _with_goods(state.rulebook, extras.get("goods", {}))
        system = read_chart(chart, file.name, (book or state.rulebook).rules)
        with prefix_refusals(f"{file.name}: calendar"):
            calendar = (
                read_toml({"calendar": extras["calendar"]}, system.name) if "calendar" in extras else None
            )
        return ChartSystem(
            system if self.name is None else replace(system, name=clean_name(self.name)),
            rulebook=book,
            calendar=started(calendar, state.seconds // DAY) if calendar else None,
            residents=tuple(listed(extras.get("resident", []))),
        )


def _with_goods(book: Rulebook, goods: object) -> Rulebook | None:
    """The rulebook with those of the goods that it lacks, if any. One that it has keeps its price."""
    if not isinstance(goods, dict):
        raise Refusal("write each under [goods], as in star-silk = { gp = 750 }")
    new = {slug(name): good for name, good in goods.items() if slug(name) not in book.rules.goods}
    return mixing.rulebook(house=flatten({"goods": new}), base=book) if new else None
