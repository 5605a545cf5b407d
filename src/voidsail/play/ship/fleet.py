"""Bringing ships into the campaign, and into play."""

from typing import Any

from msgspec.structs import replace

from voidsail import limits
from voidsail.events.helm import HelmOverruled
from voidsail.events.ship import Revealed, ShipAdded
from voidsail.events.voyage import CourseDropped
from voidsail.model.ship import Allegiance, Ship
from voidsail.model.values.rulebook import Rules
from voidsail.play.crew import duties, roster
from voidsail.play.ledger import purses
from voidsail.play.ship import crewing, envelopes
from voidsail.play.voyage import convoys, voyages
from voidsail.rules.ship import hull
from voidsail.text.names import choose, unused_name
from voidsail.world import party, places
from voidsail.world.world import World


def hull_named(rules: Rules, text: str) -> str:
    return choose(text, rules.hulls, "hull", {name.replace("-", ""): name for name in rules.hulls})


def new_ship(world: World, name: str, hull_name: str, overrides: dict[str, Any] | None = None) -> Ship:
    """A new ship in open space. The caller may change it, and then calls `add_ship`."""
    limits.within(len(world.ships) + 1, 0, limits.SHIPS, "the number of ships in a campaign")
    ours, figures = world.party_ship, world.rules.hulls[hull_name]
    ship = Ship(
        world.new_id(),
        unused_name(name, world.ships.values(), "ship"),
        hull_name,
        figures,
        figures.hp,
        system=ours.system if ours and ours.system else next(iter(world.state.systems), None),
        position=(0.0, float(world.rules.travel.orbit.open_space)),
    )
    ship = hull.overridden(ship, world.rules, overrides or {})
    return replace(ship, weapons=hull.armament(ship.hull, world.rules))


def required_helm(world: World, ship: Ship) -> str | None:
    """The only kind of helm that the ship's hull takes, or None if it takes any."""
    listed = world.rules.hulls.get(ship.hull_name)
    return listed.helm if listed and listed.helm not in world.rules.helm.built.swappable else None


def note_helm(world: World, ship: Ship) -> None:
    if (kind := required_helm(world, ship)) and kind != ship.helm.kind:
        world.note(ship, HelmOverruled(kind, ship.helm.kind), "helm.built")


def add_ship(world: World, ship: Ship) -> Ship:
    """Put a new ship into the campaign. The first that is not offstage is the party's."""
    world.put(ship)
    ship = replace(ship, air=envelopes.settled_air(world, ship))
    world.put(ship)
    if world.state.party is None and not ship.offstage:
        world.update(party=ship.id)
    note_helm(world, ship)
    if body := places.local_world(world, ship):
        world.roller(ship, body.id).note(ShipAdded(ship.hull_name, "at", body.name, ship.offstage))
    else:
        world.note(ship, ShipAdded(ship.hull_name, "in", "open space", ship.offstage))
    return ship


def reveal(world: World, ship: Ship, near: Ship | None = None) -> Ship:
    """Bring an offstage ship into view, beside `near` or the ship that it was staged for."""
    world.put(ship)
    crewing.recall_captain(world, ship)
    is_staged = ship.near is not None
    ship, near = world.ships[ship.id], near or world.ships.get(ship.near or 0)
    ship = replace(places.alongside(world, ship, near) if near else ship, offstage=False, near=None)
    world.put(ship)
    if world.state.party is None and not is_staged:
        world.update(party=ship.id)
    world.note(ship, Revealed())
    world.tell_players()
    voyages.slow_others(world, ship)
    for ours in world.onstage():
        if world.of_party(ours) and not world.of_party(ship) and places.beside(world, ours, ship):
            duties.lookout_sighting(world, ours, ship)
    return world.ships[ship.id]


def add_to_fleet(world: World, ship: Ship, owner: Ship, *, prize: bool = False) -> None:
    """Add a ship to the owner's fleet. Unless it has a purse of its own, it shares the owner's."""
    world.amend(ship, allegiance=Allegiance(party.fleet_of(owner), prize))
    if world.ships[ship.id].purse is None:
        purses.share_purse(world, ship, owner)


def remove_from_fleet(world: World, ship: Ship) -> None:
    """Make a ship a stranger to its fleet. A purse that they shared stays with the others."""
    purses.pass_on_purse(world, ship)
    if world.ships[ship.id].banker:
        purses.share_purse(world, ship, None)
    world.amend(ship, allegiance=Allegiance(world.new_id()), captor=None)


def remove_ship(world: World, ship: Ship) -> None:
    """Take a ship out of the campaign, with all who still belong to it."""
    for creature in world.crew(ship):
        roster.dismiss(world, creature)
    ship = world.ships[ship.id]
    for other in list(world.ships.values()):
        if other.course and any(leg.goal.id == ship.id for leg in other.course.legs):
            voyages.abandon(world, other)
            world.note(other, CourseDropped(), "travel.route")
    convoys.disband(world, ship)
    envelopes.part(world, ship)
    purses.pass_on_purse(world, ship)
    # Players see all of the party's ship, so a stranger's must never become it.
    heirs = [other.id for other in world.onstage() if other.id != ship.id and world.of_party(other)]
    world.remove(ship)
    if world.state.scene and world.state.scene.ship == ship.id:
        world.update(scene=None)
    if world.state.party == ship.id:
        world.update(party=heirs[0] if heirs else None)
