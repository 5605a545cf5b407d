"""Where a portal leads."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.voyage import PassedPortal
from voidsail.model.chart.system import PORTAL, Body
from voidsail.model.course import Leg
from voidsail.model.ship import Ship
from voidsail.text.message import message
from voidsail.world.world import World


def is_portal(body: Body) -> bool:
    return body.kind == PORTAL or body.leads_to is not None


def exit_of(world: World, portal: Body) -> Body:
    """Where a portal comes out. A portal that leads off the map is its own exit."""
    if not is_portal(portal):
        raise Refusal(message("{} leads nowhere; `body set --leads-to` makes it a portal", portal.name))
    if isinstance(portal.leads_to, int):
        return world.atlas.bodies.get(portal.leads_to, portal)
    if portal.leads_to != "another system":
        return portal
    own = world.atlas.system.get(portal.id)
    # Use the first system that was charted, so that charting more never moves the exit.
    ends = (
        system.bodies[-1]
        for system in world.state.systems.values()
        if system is not own and system.bodies and not system.within
    )
    if (end := next(ends, None)) is None:
        raise Refusal(
            message("{} leads to another system, and none is charted; see `system add`", portal.name)
        )
    return end


def pass_through(world: World, ship: Ship, leg: Leg) -> None:
    """Log a passage, and mark bought cargo as from afar. A ship that leaves the map goes offstage."""
    world.amend(ship, hold=tuple(replace(lot, far=lot.bought is not None) for lot in ship.hold))
    gate, off_map = world.atlas.bodies.get(leg.gate or 0), leg.gate == leg.goal.id
    if gate:
        attention = Attention.NOTABLE if off_map else Attention.PLAIN
        world.roller(ship, gate.id).note(PassedPortal(gate.name, off_map), "travel.portal", attention)
    if off_map:
        world.keep_offstage_frozen()
        world.amend(ship, offstage=True)
