"""Bringing ships into the campaign, and into play."""

from typing import Any

from msgspec.structs import replace

from voidsail import limits
from voidsail.events.ship import Revealed, ShipAdded
from voidsail.events.voyage import CourseDropped
from voidsail.model.ship import Ship
from voidsail.model.values.book import Rules
from voidsail.play.ledger import purses
from voidsail.play.ship import envelopes
from voidsail.play.voyage import voyages
from voidsail.rules.ship import hull
from voidsail.text.names import choose, unused
from voidsail.world import places
from voidsail.world.world import World


def hull_named(rules: Rules, text: str) -> str:
    return choose(text, rules.hulls, "hull", {name.replace("-", ""): name for name in rules.hulls})


def launch(world: World, name: str, hull_name: str, overrides: dict[str, Any] | None = None) -> Ship:
    """A new ship in open space. The caller may change it, and then calls `berth`."""
    limits.within(len(world.ships) + 1, 0, limits.SHIPS, "the number of ships in a campaign")
    party, figures = world.party_ship, world.rules.hulls[hull_name]
    ship = Ship(
        world.new_id(),
        unused(name, world.ships.values(), "ship"),
        hull_name,
        figures,
        figures.hp,
        system=party.system if party and party.system else next(iter(world.state.systems), None),
        position=(0.0, float(world.rules.travel.orbit.open_space)),
    )
    ship = hull.refigured(ship, world.rules, **overrides or {})
    return replace(ship, weapons=hull.armament(ship.hull, world.rules))


def berth(world: World, ship: Ship) -> Ship:
    """Put a new ship into the campaign. The first that is not offstage is the party's."""
    world.put(ship)
    ship = replace(ship, air=envelopes.settled(world, ship))
    world.put(ship)
    if world.state.party is None and not ship.offstage:
        world.update(party=ship.id)
    body = places.sky(world, ship)
    roll = world.roller(ship, *([body.id] if body else []))
    roll.note(
        ShipAdded(
            hull=ship.hull_name,
            offstage=ship.offstage,
            where="at" if body else "in",
            place=body.name if body else "open space",
        )
    )
    return ship


def reveal(world: World, ship: Ship, near: Ship | None = None) -> Ship:
    near = near or world.ships.get(ship.near or 0)
    ship = replace(places.alongside(world, ship, near) if near else ship, offstage=False, near=None)
    world.put(ship)
    if world.state.party is None:
        world.update(party=ship.id)
    world.note(ship, Revealed())
    voyages.slow_others(world, ship)
    return world.ships[ship.id]


def strike_off(world: World, ship: Ship) -> None:
    """Take a ship that has no crew left out of the campaign."""
    for other in list(world.ships.values()):
        if other.course and any(leg.goal.id == ship.id for leg in other.course.legs):
            voyages.abandon(world, other)
            world.note(other, CourseDropped(), "travel.route")
    envelopes.part(world, ship)
    purses.hand_over(world, ship)
    world.remove(ship)
    if world.state.party == ship.id:
        world.update(party=next((other.id for other in world.onstage()), None))
