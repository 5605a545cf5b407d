"""Ports, which are named places between the systems, and towns, which are on a world."""

from typing import Annotated, Any

from msgspec.structs import asdict, replace

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.chart.body import BothWays, LeadsTo, NewName, PlaceFlags, set_place
from voidsail.commands.request import Arg
from voidsail.commands.world.faction import FactionFlag
from voidsail.errors import Refusal
from voidsail.events.chart import BodyAdded, ChartRemoved
from voidsail.model.base import replace_by_name
from voidsail.model.chart.system import Body, System, Town
from voidsail.model.chart.system_values import check_system, new_body, read_values
from voidsail.play import charts
from voidsail.text.names import clean_name, find, unused_name
from voidsail.world.world import World

PortName = Annotated[str, Arg("The port.", positional=True, kind="body")]


def ports_and_towns(world: World) -> list[Body]:
    return [world.atlas.bodies[key] for key in (*world.state.ports, *world.state.towns)]


class PortAdd(PlaceFlags, Command, frozen=True):
    """Add a port in the Astral Sea, such as a dominion or an outpost, or a town on a world."""

    words = "port add"
    example = 'port add "Last Lamp" --kind outpost'

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    on: Annotated[
        str | None, Arg("Make it a town on this world, sharing the world's air and market.", kind="body")
    ] = None

    def _add_town(self, world: World, ground: Body) -> None:
        if ground.id in world.state.ports or ground.id in world.state.towns:
            raise Refusal(f"{ground.name} is not a world; name a planet or a moon")
        charts.save_town(world, town := Town(world.new_id(), clean_name(self.name), ground.id))
        facts = {key: value for key, value in self.facts().items() if key not in ("name", "kind")}
        charts.save_body(world, replace_by_name(world.atlas.bodies[town.id], read_values(facts, world.rules)))
        world.note(town, BodyAdded(place=ground.name))

    def run(self, world: World) -> None:
        if self.on is not None:
            self._add_town(world, finding.body_named(world, self.on))
            return
        ports = world.state.ports
        limits.within(len(ports) + 1, 0, limits.BODIES, "the number of ports")
        unused_name(self.name, ports.values(), "port")
        values = read_values(self.facts(), world.rules)
        port = replace(new_body(values, "port", world.rules), id=world.new_id())
        check_system(System("", (port,)))
        world.update(ports=ports | {port.id: port})
        realm = "the Flow" if world.rules.travel.flow else "the Astral Sea"
        world.note(port, BodyAdded(place=realm), "travel.sea")


class PortSet(PlaceFlags, Command, frozen=True):
    """Change a port or a town."""

    words = "port set"
    example = 'port set "Last Lamp" --description "A lighthouse on a dead god\'s thumb."'
    edits = "port"

    port: PortName
    name: NewName = None
    leads_to: LeadsTo = None
    both_ways: BothWays = False
    faction: FactionFlag = None

    @classmethod
    def present_values(cls, world: World, names: list[str]) -> dict[str, Any]:
        return asdict(find(names[0], ports_and_towns(world), "port"))

    def run(self, world: World) -> None:
        port = find(self.port, ports_and_towns(world), "port")
        set_place(self, world, port, self.leads_to, self.both_ways, self.faction)


class PortRemove(Command, frozen=True):
    """Remove a port or a town, unless someone is there or on the way."""

    words = "port remove"
    example = 'port remove "Last Lamp"'

    port: PortName

    def run(self, world: World) -> None:
        port = find(self.port, ports_and_towns(world), "port", whole=True)
        charts.remove_body(world, port)
        world.note(port, ChartRemoved())
