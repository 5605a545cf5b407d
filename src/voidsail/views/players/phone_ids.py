"""The ids that a phone uses.

A campaign numbers all its things in one sequence, so the gaps between real ids would count its secrets.
A phone's ids instead count only what that player can give an order about, and hold for one revision.
"""

from typing import Any

from msgspec.structs import asdict

from voidsail.battle.abilities.sight import things_in_sight
from voidsail.model.creature import Creature
from voidsail.rules.creature.abilities import abilities_of
from voidsail.rules.voyage.known import charted, known_ports
from voidsail.text.ids import Mention, write_id
from voidsail.views.documents import Document
from voidsail.world.world import World

# The number of the player's own character.
OWN = 1


def destinations(world: World) -> list[Mention]:
    """The places that players know of, starting with those of the system that they are in.

    A place that shares its name with an earlier one is called `System/Name`.
    """
    here = world.party_ship.system if world.party_ship else None
    systems = sorted(charted(world.state).values(), key=lambda system: system.id != here)
    places = [body for system in systems for body, _ in system.places()] + known_ports(world.state)
    places += [world.atlas.bodies[key] for key in world.state.towns if world.knows(key)]
    found: dict[str, Mention] = {}
    for place in places:
        system = world.atlas.system.get(place.id)
        name = f"{system.name}/{place.name}" if system and place.name in found else place.name
        found.setdefault(name, Mention(name, place.id))
    return list(found.values())


def numbers_for(world: World, player: Creature) -> dict[int, int]:
    """The number that this player's phone has for each real id."""
    ship, battle = world.ship_of(player), world.state.battle
    places = sorted(place.id for place in destinations(world))
    fighters = sorted(fighter.ship for fighter in battle.fighters) if battle else []
    in_sight = fighters if ship and ship.id in fighters else []
    adrift = [creature.id for creature in world.crew(ship) if creature.drift] if ship else []
    known = [player.id, *places, *filter(world.knows, [*in_sight, *adrift])]
    dying = (creature for creature in world.creatures.values() if creature.vitals.state == "dying")
    known += [creature.id for creature in dying if world.of_party(creature)]
    if abilities_of(player, world.rules):
        known += [thing.id for thing in things_in_sight(world, player)]
    return {real: number for number, real in enumerate(dict.fromkeys(known), OWN)}


def real_ids_for(world: World, player: int) -> dict[str, int]:
    """The real id behind each id that this player's phone can send."""
    numbers = numbers_for(world, world.creatures[player]) if player in world.creatures else {}
    return {write_id(number): real for real, number in numbers.items()}


def renumbered(value: Any, numbers: dict[int, int]) -> Any:
    """A document, or any part of one, with the phone's number in place of each real id that it mentions."""
    if isinstance(value, Document):
        return type(value)(**renumbered(asdict(value), numbers))
    if isinstance(value, dict):
        return {key: renumbered(item, numbers) for key, item in value.items()}
    if isinstance(value, list):
        return [renumbered(item, numbers) for item in value]
    return Mention(value, numbers.get(value.id, 0)) if isinstance(value, Mention) else value
