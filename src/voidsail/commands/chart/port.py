"""Ports: named places between the systems."""

from typing import Annotated

from msgspec.structs import replace

from voidsail import limits
from voidsail.commands.base import Command
from voidsail.commands.chart.body import BothWays, LeadsTo, NewName, PlaceFlags, set_place
from voidsail.commands.request import Arg
from voidsail.events.chart import BodyAdded, ChartRemoved
from voidsail.model.system import System
from voidsail.model.system_values import check_system, new_body, read_values
from voidsail.play import charts
from voidsail.text.names import find, unused
from voidsail.world.world import World

PortName = Annotated[str, Arg("The port.", positional=True, kind="body")]


class PortAdd(PlaceFlags, Command, frozen=True):
    """Add a port in the Astral Sea, such as a dominion, a dead god, a colour pool or an outpost."""

    words = "port add"
    example = 'port add "Last Lamp" --kind outpost'

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]

    def run(self, world: World) -> None:
        ports = world.state.ports
        limits.within(len(ports) + 1, 0, limits.BODIES, "the number of ports")
        unused(self.name, ports.values(), "port")
        port = replace(
            new_body(read_values(self.given(), world.rules), "port", world.rules), id=world.new_id()
        )
        check_system(System("", (port,)))
        world.update(ports=ports | {port.id: port})
        world.note(
            port, BodyAdded(place="the Flow" if world.rules.travel.flow else "the Astral Sea"), "travel.sea"
        )


class PortSet(PlaceFlags, Command, frozen=True):
    """Change a port."""

    words = "port set"
    example = 'port set "Last Lamp" --description "A lighthouse on a dead god\'s thumb."'

    port: PortName
    name: NewName = None
    leads_to: LeadsTo = None
    both_ways: BothWays = False

    def run(self, world: World) -> None:
        set_place(
            self, world, find(self.port, world.state.ports.values(), "port"), self.leads_to, self.both_ways
        )


class PortRemove(Command, frozen=True):
    """Remove a port. It is refused if anyone is there or on the way."""

    words = "port remove"
    example = 'port remove "Last Lamp"'

    port: PortName

    def run(self, world: World) -> None:
        port = find(self.port, world.state.ports.values(), "port", whole=True)
        charts.remove_body(world, port)
        world.note(port, ChartRemoved())
