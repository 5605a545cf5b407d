"""Adding, changing and removing star systems."""

from typing import Annotated, Any

from msgspec.structs import asdict

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.chart.steps import campaign_dice
from voidsail.commands.finding import SystemName
from voidsail.commands.request import Arg
from voidsail.commands.setup.rules import SetRules
from voidsail.commands.story.calendar import UseCalendar
from voidsail.events.chart import ChartChanged, ChartRemoved, SystemAdded
from voidsail.model.base import replace_by_name
from voidsail.model.chart.system import System
from voidsail.model.chart.system_values import read_values
from voidsail.model.values.rulebook import Rulebook
from voidsail.play import charts
from voidsail.rules.generator.steps import FixedSteps
from voidsail.text.dates import Calendar
from voidsail.text.ids import write_id
from voidsail.text.names import key_as_words, short_list, slug
from voidsail.world.world import World

MOST_SYSTEMS = 1_000


class ChartSystem(Command, frozen=True):
    """Add a system that was read from a file or, if there is none, generate one.

    The file may bring a `rulebook` with more goods, a `calendar`, and the tables of its `residents`.
    """

    words = "system chart"
    internal = True

    system: System | None = None
    fixed: FixedSteps = FixedSteps()
    seed: int | None = None
    rulebook: Rulebook | None = None
    calendar: Calendar | None = None
    residents: tuple[Any, ...] = ()

    def run(self, world: World) -> None:
        limits.within(len(world.state.systems) + 1, 0, MOST_SYSTEMS, "the number of systems in a campaign")
        if self.rulebook:
            goods = map(key_as_words, self.rulebook.rules.goods.keys() - world.rules.goods.keys())
            SetRules(self.rulebook, f"markets trade in {short_list(sorted(goods))}").run(world)
        system, seed, before = self.system, None, set(world.atlas.bodies)
        if system is None:
            from voidsail.rules.generator.systems import generate

            roll, secret_dice, seed = campaign_dice(world, self.seed)
            system = generate(world.rules, roll, secret_dice, self.fixed)
        system = charts.add_system(world, system)
        names = ", ".join(body.name for body in system.bodies[:20])
        if len(system.bodies) > 20:
            names += ", ..."
        rule = "" if seed is None else "system.kind"
        world.note(system, SystemAdded(bodies=names, seed=None if seed is None else str(seed)), rule)
        if self.calendar:
            UseCalendar(self.calendar, write_id(system.id)).run(world)
        if self.residents:
            from voidsail.commands.chart.residents import settle

            added = [body for body in world.atlas.bodies.values() if body.id not in before]
            settle(world, self.residents, added)


class SystemSet(Command, frozen=True):
    """Change a system's own facts, or hide all of it from the players."""

    words = "system set"
    example = 'system set Lantern --temperature 16 --edge "2,000M"'
    edits = "system"

    system: SystemName = None
    name: Annotated[str | None, Arg("A new name.", kind="name")] = None
    edge: Annotated[str | None, Arg("Miles to its edge; none for twice the outermost orbit.")] = None
    temperature_f: Annotated[
        str | None, Arg("The temperature of its space in °F; none for mild.", name="temperature")
    ] = None
    kind: Annotated[str | None, Arg("Its kind. This moves no planet.")] = None
    description: Annotated[str | None, Arg("What players are told of it.", kind="long")] = None
    notes: Annotated[str | None, Arg("The game master's notes on it.", kind="long")] = None
    hidden: Annotated[bool | None, Arg("Players do not know of it.")] = None

    @classmethod
    def present_values(cls, world: World, names: list[str]) -> dict[str, Any]:
        return asdict(finding.system(world, names[0]))

    def run(self, world: World) -> None:
        system = finding.system(world, self.system)
        self.require_change(given := self.given(*self.__struct_fields__[1:]))  # all but `system`
        unset = {key: None for key in ("edge", "temperature_f") if slug(given.get(key, "")) == "none"}
        values = read_values({key: value for key, value in given.items() if key not in unset}, world.rules)
        charts.save_system(world, replace_by_name(system, values | unset))
        world.note(system, ChartChanged(changes=charts.say_facts(given)))


class SystemRemove(Command, frozen=True):
    """Remove a system, and any system nested in it, unless someone is there or on the way."""

    words = "system remove"
    example = "system remove Lantern"

    system: Annotated[str, Arg("The system.", positional=True, kind="system")]

    def run(self, world: World) -> None:
        system = finding.system(world, self.system, whole=True)
        if system.within is None:
            charts.remove_system(world, system)
        else:
            charts.remove_body(world, world.atlas.bodies[system.within])
        world.note(system, ChartRemoved())
