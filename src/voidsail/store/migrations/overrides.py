"""Format 1 kept only a copy of each ship's figures. Whatever differs from the rules becomes an override."""

import sqlite3

from voidsail.store.delta import Tree
from voidsail.store.migrations.rewriting import rewrite_states

# Format 1 left these out of a hull. Any other figure that is left out is null.
_USUAL = {"min_crew": 1, "ac": 15, "threshold": 0, "medium_mounts": 0, "large_mounts": 0}
_USUAL_WORDS = {"helm": "minor", "burns": True, "lower_decks": False}


def _mark_overrides(tree: Tree) -> None:
    rules = tree["rulebook"]["rules"]
    for ship in tree.get("ships", {}).values():
        own = _USUAL | _USUAL_WORDS | ship["hull"]
        by_rules = _USUAL | _USUAL_WORDS | rules["hulls"].get(ship["hull_name"], own)
        if overrides := {key: own.get(key) for key in own | by_rules if own.get(key) != by_rules.get(key)}:
            ship["overrides"] = overrides
        for mounted in ship.get("weapons", ()):
            key_if_imported = f"{ship['hull_name']}-{mounted['name']}"
            if rules["weapons"].get(key_if_imported) == mounted["weapon"]:
                mounted["listed_as"] = key_if_imported


def record(db: sqlite3.Connection) -> None:
    rewrite_states(db, ("ships",), _mark_overrides, reading=("rulebook",))
