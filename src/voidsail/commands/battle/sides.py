"""Ships and crews for a battle, from the names that users type."""

from collections.abc import Sequence

from voidsail import limits
from voidsail.errors import Refusal, unknown_name
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew import monsters
from voidsail.play.ship.fleet import hull_named
from voidsail.text.ids import read_ids
from voidsail.text.message import message
from voidsail.text.names import choose, find, fold, slug
from voidsail.world.world import World


def _ship_or_hull(world: World, text: str, chosen: Sequence[Ship | Creature | str]) -> Ship | Creature | str:
    """The ship, monster or hull that `text` names. A ship's whole name wins, then a hull's, then a prefix.

    `new:galleon` is always a new ship of that hull, even if a ship is called Galleon.
    """
    if text.startswith("new:"):
        kinds = (*world.rules.hulls, *world.rules.monsters)
        return choose(text.removeprefix("new:"), kinds, "hull or kind of monster")
    ships = world.ships.values()
    exact = next((ship for ship in ships if fold(ship.name) == fold(text)), None)
    if exact and not exact.wrecked and exact not in chosen:
        return exact
    able_monsters = [beast for beast in monsters.roaming(world) if beast.vitals.hp and beast not in chosen]
    if monster := next((beast for beast in able_monsters if fold(beast.name) == fold(text)), None):
        return monster
    if read_ids(text):
        able: list[Ship | Creature] = [*ships, *able_monsters]
        found = find(text, able, "ship or monster that can fight")
        return _require_fit_to_fight(found, chosen) if isinstance(found, Ship) else found
    try:
        return hull_named(world.rules, text)
    except Refusal:
        if slug(text) in world.rules.monsters:
            return slug(text)
        if not any(fold(text) in fold(ship.name) for ship in ships):
            if any(fold(text) in fold(monster.name) for monster in able_monsters):
                return find(text, able_monsters, "monster")
            names = [ship.name for ship in ships] + [monster.name for monster in able_monsters]
            names += [*world.rules.hulls, *world.rules.monsters]
            raise unknown_name("ship, hull or monster", text, names) from None
    return _require_fit_to_fight(find(text, ships, "ship"), chosen)


def _require_fit_to_fight(ship: Ship, chosen: Sequence[Ship | Creature | str]) -> Ship:
    if ship in chosen:
        raise Refusal(f"{ship.name} is named twice; name each ship once")
    if ship.wrecked:
        raise Refusal(
            message("{} is a wreck, and cannot fight; `ship repair` or `ship lash` comes first", ship.name)
        )
    return ship


def split_names(world: World, text: str) -> list[str]:
    """The names in `Monarch, Heron`, unless that is itself a ship's name."""
    if any(fold(ship.name) == fold(text) for ship in world.ships.values()):
        return [text]
    return [name.strip() for name in text.split(",") if name.strip()] or [text]


def identify(world: World, names: Sequence[str]) -> list[Ship | Creature | str]:
    """The ship or monster, or the name of the hull or kind, that each name stands for."""
    limits.within(len(names), 0, limits.SHIPS, "the number of ships in a battle")
    chosen: list[Ship | Creature | str] = []
    for name in names:
        chosen.append(_ship_or_hull(world, name, chosen))
    return chosen
