"""Crossing the Astral Sea by thought."""

from collections.abc import Sequence

from voidsail.dice.requests import Attention
from voidsail.events.voyage import Arrived, RulerKnows
from voidsail.model.chart.system import Body
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.world.world import World

RULE = "travel.thought"


def seconds_for(world: World, group: Sequence[Creature], usual: int) -> int:
    """How long a flight takes that would take `usual` seconds, at the pace of the least intelligent."""
    slowest = min(flier.present_traits.intelligence for flier in group)
    return -(-usual * world.rules.travel.thought.usual // slowest)


def announce(world: World, visitor: Ship | Creature, port: Body) -> None:
    if port.id in world.state.ports and set(port.kind.split()) & set(world.rules.travel.thought.ruled_kinds):
        world.note(visitor, RulerKnows(port.name), "travel.sea")


def due(creature: Creature) -> int | None:
    return creature.flight.arrives_at if creature.flight else None


def tick(world: World, creature: Creature) -> None:
    """End a flight. If its goal has left the Astral Sea, the flier is back where it began."""
    if creature.flight is None or creature.flight.arrives_at != world.now:
        return
    places: dict[int, Ship | Body] = {**world.state.ports, **world.ships}
    at_sea = {key: place for key, place in places.items() if isinstance(place, Body) or place.beyond}
    there = at_sea.get(creature.flight.to) or places.get(creature.flight.origin) or world.party_ship
    if isinstance(there, Ship):
        world.amend(creature, flight=None, where="aboard", ship=there.id)
    elif there:
        world.amend(creature, flight=None, where="ashore", body=there.id)
    else:
        world.amend(creature, flight=None)
    if there:
        world.roller(creature, there.id).note(Arrived(place=there.name), RULE, Attention.NOTABLE)
    if isinstance(there, Body):
        announce(world, creature, there)
