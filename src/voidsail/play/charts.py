"""Changes to the systems and ports of a campaign, with the checks that keep its ships somewhere."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.model.base import replace_by_name
from voidsail.model.chart.system import TOWN_FACTS, Body, System, Town, fact_word
from voidsail.model.chart.system_values import check_system
from voidsail.text.changes import say_changes
from voidsail.text.distances import say_miles
from voidsail.text.message import message
from voidsail.text.names import Label, fold, unused_name
from voidsail.world.world import World


def _put(world: World, system: System) -> System:
    """Add or replace a system, giving ids to all that is new. A nested system is charted on its own."""
    limits.within(len(list(system.places())), 0, limits.BODIES, "the number of bodies in a system")
    others = (other for other in world.state.systems.values() if other.id != system.id)
    if any(fold(other.name) == fold(system.name) for other in others):
        raise Refusal(f"there is already a system called {system.name}; give this one another name")
    nested: list[System] = []

    def numbered(body: Body) -> Body:
        body = replace(body, id=body.id or world.new_id(), moons=tuple(map(numbered, body.moons)))
        if body.inner:
            nested.append(replace(body.inner, within=body.id))
        return replace(body, inner=None)

    system = replace(
        system,
        id=system.id or world.new_id(),
        primary=system.primary and numbered(system.primary),
        bodies=tuple(map(numbered, system.bodies)),
    )
    world.update(systems=world.state.systems | {system.id: system})
    for ship in world.ships.values():
        if ship.system is None and not ship.beyond:
            world.put(replace(ship, system=system.id))
    for inner in nested:
        _put(world, inner)
    return system


def say_facts(facts: Mapping[str, Any]) -> str:
    """`orbit 150 million miles, air no`, for the log."""
    said: dict[str, Any] = {
        fact_word(key): "none" if value in ("", None, ("",)) else value for key, value in facts.items()
    }
    if "orbit" in said:
        said["orbit"] = say_miles(facts["orbit"])
    if "moons" in said:
        said["moons"] = [moon.name for moon in facts["moons"]]
    return say_changes(said) or "no change"


def save_system(world: World, system: System) -> System:
    check_system(system)
    towns = [world.state.towns[key] for key in world.atlas.ground if world.atlas.system[key].id == system.id]
    for body, _ in system.places() if towns else ():
        before = world.atlas.bodies.get(body.id)
        if before is None or before.name != body.name:
            unused_name(body.name, towns, "town")
    return _put(world, system)


def add_system(world: World, system: System) -> System:
    """Add a system from a file. Its towns are added first, since a portal may lead to one."""
    added = save_system(world, system)
    for body in [body for body in world.atlas.bodies.values() if body.towns]:
        save_body(world, replace(world.atlas.bodies[body.id], towns=()))
        for town in body.towns:
            save_town(world, replace(town, id=world.new_id(), on=body.id))
    for body in [body for body in world.atlas.bodies.values() if body.leads_to_name]:
        if body.id not in world.state.towns and (end := _end_of(world, body)):
            save_body(world, replace(world.atlas.bodies[body.id], leads_to=end, leads_to_name=""))
    return world.state.systems[added.id]


def _end_of(world: World, portal: Body) -> int | None:
    """The place that a portal's file names: in its own system, or as SYSTEM/PLACE once that is charted."""
    atlas = world.atlas
    ends = {fold(f"{system.name}/{atlas.bodies[key].name}"): key for key, system in atlas.system.items()}
    ends |= {fold(place.name): place.id for place in atlas.places_in(atlas.system[portal.id].id)}
    return ends.get(fold(portal.leads_to_name))


def save_body(world: World, body: Body) -> None:
    """Put a body or port in place of the one with its id."""
    if body.id in world.state.ports:
        unused_name(body.name, (port for port in world.state.ports.values() if port.id != body.id), "port")
        world.update(ports=world.state.ports | {body.id: body})
        return
    if town := world.state.towns.get(body.id):
        own = {name: getattr(body, name) for name in TOWN_FACTS}
        if replace_by_name(world.atlas.bodies[body.id], own) != body:  # more than a town's own facts differ
            ground = world.atlas.bodies[town.on]
            raise Refusal(f"{town.name} takes that from its world; change {ground.name} instead")
        save_town(world, replace_by_name(town, own))
        return
    kept = {body.id, *(moon.id for moon in body.moons)}
    _detach_or_refuse(world, {moon.id for moon in world.atlas.bodies[body.id].moons} - kept)
    save_system(world, world.atlas.system[body.id].with_body_replaced(world.atlas.bodies[body.id], body))


def save_town(world: World, town: Town) -> None:
    """Add or replace a town. Its name must be free in its system, and not `edge`, which is a goal too."""
    places: list[Body | Label] = [*world.atlas.places_in(world.atlas.system[town.on].id), Label("edge", 0)]
    unused_name(town.name, (place for place in places if place.id != town.id), "place")
    limits.within(len(towns := world.state.towns | {town.id: town}), 0, limits.BODIES, "the number of towns")
    world.update(towns=towns)


def remove_body(world: World, body: Body) -> None:
    """Remove a body with its moons and any system inside it, or a port."""
    _detach_or_refuse(world, {body.id, *(moon.id for moon in body.moons)})
    if body.id in world.state.ports:
        world.update(ports={key: port for key, port in world.state.ports.items() if key != body.id})
    elif body.id in world.atlas.bodies:
        save_system(world, world.atlas.system[body.id].with_body_replaced(body, None))


def remove_system(world: World, system: System) -> None:
    _detach_or_refuse(world, {system.id, *(body.id for body, _ in system.places())})
    world.update(systems={key: other for key, other in world.state.systems.items() if key != system.id})


def _detach_or_refuse(world: World, ids: Collection[int]) -> None:
    """Before places are removed, drop their towns, inner systems and crossings. Refuses if one is in use."""

    ids = {*ids, *(town.id for town in world.state.towns.values() if town.on in ids)}

    def refuse(who: str, tie: str, place: int | None, remedy: str) -> None:
        if place is not None and place in ids:
            name = (world.atlas.bodies.get(place) or world.state.systems[place]).name
            raise Refusal(message("{} is {} {}, so it cannot be removed; {} first", who, tie, name, remedy))

    for ship in list(world.ships.values()):
        move = message("move the ship (`ship set --at`)")
        refuse(ship.name, "at", ship.place, move)
        refuse(ship.name, "falling to", ship.fall.body if ship.fall else None, move)
        refuse(ship.name, "in", None if ship.beyond else ship.system, move)
        if ship.course:
            refuse(ship.name, "bound for", ship.course.goal.id, "change its course")
            for place in (key for leg in ship.course.legs for key in (leg.goal.id, leg.system, leg.gate)):
                refuse(ship.name, "sailing by way of", place, "let it arrive or change its course")
        if ship.system in ids:
            world.put(replace(ship, system=None))
    for creature in world.creatures.values():
        move = message("move them (`crew move`)")
        refuse(creature.name, "on", creature.body, move)
        refuse(creature.name, "falling to", creature.fall.body if creature.fall else None, move)
    for inner in [system for system in world.state.systems.values() if system.within in ids]:
        remove_system(world, inner)
    if not ids.isdisjoint((*world.state.towns, *world.state.calendars)):
        towns, calendars = world.state.towns.items(), world.state.calendars.items()
        world.update(
            towns={key: town for key, town in towns if key not in ids},
            calendars={key: calendar for key, calendar in calendars if key not in ids},
        )
    kept = (pair for pair in world.state.crossings if ids.isdisjoint(map(int, pair.split("-"))))
    world.update(crossings={pair: world.state.crossings[pair] for pair in kept})
