"""From a role, an id or a name in a story to the thing in the campaign that it means."""

import re
from collections.abc import Mapping

from voidsail.errors import Refusal, likely_misspelling
from voidsail.model.story.memory import Roles
from voidsail.play.crew import monsters
from voidsail.text.ids import read_ids, write_id
from voidsail.text.names import find, fold
from voidsail.world.world import Thing, World

# Each kind of thing that an effect can name, and what a refusal calls it.
KINDS = {
    "faction": "faction",
    "plan": "plan",
    "place": "place",
    "someone": "person or faction",
    "person": "person",
    "ship": "ship",
    "monster": "monster",
    "being": "person or ship",
    "target": "ship or monster",
    "role": "person, ship, place or faction",
}
_PARTS = {
    "someone": ("faction", "person"),
    "being": ("person", "ship"),
    "target": ("ship", "monster"),
    "role": ("person", "ship", "place", "faction"),
}
_ROLE = r"\{([^{}]{1,100})\}"


def things(world: World, kind: str) -> Mapping[int, Thing]:
    """Everything of one of the `KINDS`, by id."""
    if kind in _PARTS:
        return {key: thing for part in _PARTS[kind] for key, thing in things(world, part).items()}
    if kind == "monster":
        return {monster.id: monster for monster in monsters.roaming(world)}
    tables: dict[str, Mapping[int, Thing]] = {
        "faction": world.state.factions,
        "plan": world.state.plans,
        "place": world.atlas.bodies,
        "person": world.creatures,
        "ship": world.ships,
    }
    return tables[kind]


def with_id(world: World, key: int | None) -> Thing | None:
    """The person, ship, place, faction or plan with this id, unless it has been removed."""
    if key is None:
        return None
    found = world.creatures.get(key) or world.ships.get(key) or world.atlas.bodies.get(key)
    return found or world.state.factions.get(key) or world.state.plans.get(key)


def role_called(text: str, roles: Roles) -> str | None:
    """The role that `port` or `{port}` stands for, if there is one."""
    wanted = fold(text.removeprefix("{").removesuffix("}"))
    return next((role for role in roles if fold(role) == wanted), None)


def exactly(world: World, kind: str, text: str, roles: Roles) -> Thing | None:
    """The thing of this kind that a role, an id or a whole name means, if there is one.

    A person or faction that a scene has made keeps answering to that name, whatever it is called now.
    """
    if role := role_called(text, roles):
        text = write_id(roles[role].id) if roles[role].id else roles[role].name
    pool, ids, wanted = things(world, kind), read_ids(text), fold(text)
    if ids:  # ranges of ids; only a single id counts
        return pool.get(ids[0].start) if text == write_id(ids[0].start) else None
    if wanted in world.state.named and kind in ("person", "someone", "being", "role"):
        return pool.get(world.state.named[wanted])
    if kind == "faction" and (faction := pool.get(world.state.named.get(wanted, 0))):
        return faction
    same = [thing for thing in pool.values() if fold(thing.name) == wanted]
    # Two systems can each have a place of this name. The party's own system wins.
    here = world.party_ship.system if world.party_ship else None
    local = [thing for thing in same if (system := world.atlas.system.get(thing.id)) and system.id == here]
    return next(iter(local if kind == "place" and local else same), None)


def named(world: World, kind: str, text: str, roles: Roles) -> Thing:
    """The thing of this kind that a role, an id or a name means. Refuses if there is none."""
    if thing := exactly(world, kind, text, roles):
        return thing
    if role := role_called(text, roles):
        raise Refusal(f"the role {role} is {roles[role].name}, which is no {KINDS[kind]} of this campaign")
    return find(text, things(world, kind).values(), KINDS[kind])


def name_of(world: World, text: str, roles: Roles) -> str:
    """What a role, an id or a name is called now, or was last called."""
    role, ids = role_called(text, roles), read_ids(text)
    if thing := with_id(world, roles[role].id if role else ids[0].start if ids else None):
        return thing.name
    return roles[role].name if role else "something that has been removed" if ids else text


def refuse_misspelt_roles(written: object, roles: Roles, place: str = "") -> None:
    """Refuse braces that nearly hold a role, anywhere in a table, since they would be read out as typed."""
    if isinstance(written, dict):
        for key, value in written.items():
            refuse_misspelt_roles(value, roles, f"{place}: {key}" if place else key)
    elif isinstance(written, list | tuple):
        for number, value in enumerate(written, 1):
            refuse_misspelt_roles(value, roles, f"{place} {number}")
    elif isinstance(written, str):
        for word in (word for word in re.findall(_ROLE, written) if not role_called(word, roles)):
            jumbled = (role for role in roles if sorted(fold(role)) == sorted(fold(word)))
            if meant := next(jumbled, None) or likely_misspelling(fold(word), map(fold, roles)):
                raise Refusal(f"{place}: no role {{{word}}}; did you mean {{{meant}}}?")


def fill(world: World, text: str, roles: Roles) -> str:
    """The text with each role, such as `{port}`, replaced by its name. Other braces are left alone."""

    def name_for(match: re.Match[str]) -> str:
        return name_of(world, match[1], roles) if role_called(match[1], roles) else match[0]

    return re.sub(_ROLE, name_for, text) if roles else text
