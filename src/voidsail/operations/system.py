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
from voidsail.rules.generator.steps import FixedSteps
from voidsail.text.message import message
from voidsail.text.names import clean_name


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
        from voidsail.exchange.system_toml import read_system

        system = read_system(self.file, state.rulebook.rules)
        return ChartSystem(system if self.name is None else replace(system, name=clean_name(self.name)))
