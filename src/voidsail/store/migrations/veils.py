"""Format 1 worked the players' log out from the present. This settles it as things stood at each event."""

import sqlite3
import zlib
from collections import defaultdict

import msgspec

from voidsail.store.delta import Tree, diff
from voidsail.store.migrations.rewriting import states
from voidsail.store.state import read_state, write_state

# The name of each place and ship by its id, and whether players knew of it.
Names = dict[int, tuple[str, bool]]


def _names(tree: Tree) -> Names:
    found: Names = {}

    def add(body: Tree, known: bool) -> None:
        known = known and not body.get("hidden")
        found[body["id"]] = body["name"], known
        for moon in body.get("moons", ()):
            add(moon, known and "moons" not in body.get("hidden_facts", ()))

    for system in sorted(tree.get("systems", {}).values(), key=lambda system: system["id"]):
        known = not system.get("hidden") and found.get(system.get("within"), ("", True))[1]
        found[system["id"]] = system["name"], known
        for body in filter(None, (system.get("primary"), *system.get("bodies", ()))):
            add(body, known)
    for port in tree.get("ports", {}).values():
        add(port, True)
    ships = tree.get("ships", {}).values()
    return found | {ship["id"]: (ship["name"], not ship.get("offstage")) for ship in ships}


def _veil(event: Tree, names: Names, revealed: Tree, tree: Tree) -> Tree:
    """The fields that keep an event's secrets from players.

    `veils` hides the name of a place or ship unknown to them, until it is next revealed. It holds the id, and
    how often that had been revealed. `withheld` hides the length and end of a course by way of such a place.
    """
    about, gained = event.get("about", ()), Tree()
    fact = next((fact for fact in ("place", "other") if fact in event.get("facts", ())), None)
    if fact and len(about) > 1 and not names.get(about[1], ("", True))[1]:
        gained["veils"] = {fact: [about[1], len(revealed.get(str(about[1]), ()))]}
    if event["kind"] == "set-course":
        legs = tree["ships"].get(str(about[0]), {}).get("course", {}).get("legs", ())
        if gained or not all(names.get(leg["goal"]["id"], ("", True))[1] for leg in legs):
            gained["withheld"] = ["seconds", "at"]
    return gained


def settle(db: sqlite3.Connection) -> None:
    """Veil the players' events, and store as `revealed` the name that each thing had at each reveal."""
    party_events = defaultdict(list)
    for row, revision, text in db.execute("SELECT id, revision, event FROM events WHERE party"):
        party_events[revision].append((row, msgspec.json.decode(text)))
    after: dict[int | None, tuple[Names, Tree]] = {}
    veiled, deltas = [], []
    for revision, parent, tree, delta in states(db):
        before, revealed = after.get(parent, ({}, {}))
        names = before if before and delta.keys().isdisjoint(("systems", "ports", "ships")) else _names(tree)
        if names == before:
            names = before
        elif new := {
            str(thing): [*revealed.get(str(thing), ()), name]
            for thing, (name, known) in names.items()
            if known and not before.get(thing, ("", True))[1]
        }:
            change = diff({"revealed": revealed} if revealed else {}, {"revealed": revealed | new})
            deltas.append((zlib.compress(msgspec.json.encode(delta | change)), revision))
            revealed = revealed | new
        after[revision] = names, revealed
        for row, event in party_events[revision]:
            if gained := _veil(event, names, revealed, tree):
                veiled.append((msgspec.json.encode(event | gained).decode(), row))
    db.executemany("UPDATE steps SET delta = ? WHERE revision = ?", deltas)
    db.executemany("UPDATE events SET event = ? WHERE id = ?", veiled)
    revision, head, data = read_state(db)
    if revealed := after[head][1]:
        present = msgspec.json.decode(data) | {"revealed": revealed}
        write_state(db, revision, head, msgspec.json.encode(present))
