"""Ships and crews for a battle, from the names that users type."""

from collections.abc import Sequence

from voidsail import limits
from voidsail.errors import Refusal, unknown
from voidsail.model.ship import Ship
from voidsail.play.ship.fleet import hull_named
from voidsail.text.message import message
from voidsail.text.names import find, fold
from voidsail.world.world import World


def _ship_or_hull(world: World, text: str, chosen: Sequence[Ship | str]) -> Ship | str:
    """A ship's whole name comes first, then a hull's, and then the start of a ship's."""
    ships = world.ships.values()
    exact = next((ship for ship in ships if fold(ship.name) == fold(text)), None)
    if exact and not exact.wrecked and exact not in chosen:
        return exact
    try:
        return hull_named(world.rules, text)
    except Refusal:
        if not any(fold(text) in fold(ship.name) for ship in ships):
            raise unknown(
                "ship or hull", text, [*(ship.name for ship in ships), *world.rules.hulls]
            ) from None
    ship = find(text, ships, "ship")
    if ship in chosen:
        raise Refusal(f"{ship.name} is named twice; name each ship once")
    if ship.wrecked:
        raise Refusal(
            message("{} is a wreck, and cannot fight; `ship repair` or `ship lash` comes first", ship.name)
        )
    return ship


def listed(world: World, text: str) -> list[str]:
    """The names in `Monarch, Heron`, unless that is itself a ship's name."""
    if any(fold(ship.name) == fold(text) for ship in world.ships.values()):
        return [text]
    return [name.strip() for name in text.split(",") if name.strip()] or [text]


def identify(world: World, names: Sequence[str]) -> list[Ship | str]:
    """The ship, or the name of the hull, that each name stands for."""
    limits.within(len(names), 0, limits.SHIPS, "the number of ships in a battle")
    chosen: list[Ship | str] = []
    for name in names:
        chosen.append(_ship_or_hull(world, name, chosen))
    return chosen
