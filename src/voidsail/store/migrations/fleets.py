"""Format 2 told whose a ship was from the `banker` whose purse it shared, or the captor that led it.

It kept a captor by name, where format 3 keeps the id.
"""

import sqlite3

from voidsail.store.delta import Tree
from voidsail.store.migrations.rewriting import rewrite_states


def _owner(ship: Tree) -> int | None:
    return ship.get("banker") or (ship.get("leader") if ship.get("captor") else None)


def _set_fleets_and_captors(tree: Tree) -> None:
    ships = {ship["id"]: ship for ship in tree.get("ships", {}).values()}
    creatures = tree.get("creatures", {}).values()
    party_ships = {tree.get("party")} | {creature.get("ship") for creature in creatures if creature.get("pc")}
    for key, ship in ships.items():
        if (owner := _owner(ship)) is None:
            continue
        if key in party_ships and ship.get("captor") and ship.get("leader") not in (None, *party_ships):
            # A stranger is leading the party away, and its purse is no business of theirs.
            ship.pop("banker", None)
            continue
        ship["allegiance"] = {"fleet": _owner(ships[owner]) or owner}
        if ship.get("captor"):
            ship["allegiance"]["prize"] = True
    captives = [ship for ship in ships.values() if ship.get("captor")]
    things = (*creatures, *ships.values()) if captives else ()
    ids = {thing["name"]: thing["id"] for thing in things}
    for ship in captives:
        # A captor that was renamed is the ship that leads it. The id 0 stands for one that is gone.
        ship["captor"] = ids.get(ship["captor"]) or ship.get("leader") or 0


def record(db: sqlite3.Connection) -> None:
    rewrite_states(db, ("ships",), _set_fleets_and_captors, reading=("party", "creatures"))
