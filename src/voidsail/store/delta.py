"""What a command changed, in a form that can be run forward or back.

A delta is a JSON object with an entry for each key that changed: `{"in": delta}` for an object that
changed inside, or else `{"was": old, "now": new}`, without the side on which the key is absent.
"""

from typing import Any

from msgspec import Raw, json

Tree = dict[str, Any]


def diff(old: Tree, new: Tree) -> Tree:
    delta: Tree = {}
    for key in old | new:
        if key in old and key in new:
            if old[key] == new[key]:
                continue
            if isinstance(old[key], dict) and isinstance(new[key], dict):
                delta[key] = {"in": diff(old[key], new[key])}
                continue
        delta[key] = {side: tree[key] for side, tree in (("was", old), ("now", new)) if key in tree}
    return delta


def _differing(old: bytes | Raw, new: bytes | Raw, depth: int) -> tuple[Tree, Tree]:
    """Two JSON objects, decoded without the parts that they share, to this many levels further in."""
    was, now = json.decode(old, type=dict[str, Raw]), json.decode(new, type=dict[str, Raw])
    before: Tree = {key: json.decode(part) for key, part in was.items() if key not in now}
    after: Tree = {key: json.decode(part) for key, part in now.items() if key not in was}
    for key, part in was.items():
        if key not in now or part == now[key]:
            continue
        if depth and memoryview(part)[0] == memoryview(now[key])[0] == ord("{"):
            before[key], after[key] = _differing(part, now[key], depth - 1)
        else:
            before[key], after[key] = json.decode(part), json.decode(now[key])
    return before, after


def diff_json(old: bytes, new: bytes) -> Tree:
    """The delta between two states in JSON. Only the parts that differ are decoded, so seldom the rules."""
    # A creature or a ship is quicker to decode whole than to search.
    return diff(*_differing(old, new, depth=1))


def patch(tree: Tree, delta: Tree, side: str) -> None:
    """Turn `tree` into its `was` or its `now` side, in place."""
    for key, change in delta.items():
        if "in" in change:
            patch(tree[key], change["in"], side)
        elif side in change:
            tree[key] = change[side]
        else:
            tree.pop(key, None)


def in_order(state: Tree) -> Tree:
    """A patched state with each table of ships, creatures and so on sorted by id, the order they came in."""
    return {
        key: {thing: table[thing] for thing in sorted(table, key=int)}
        if isinstance(table, dict) and all(map(str.isdecimal, table))
        else table
        for key, table in state.items()
    }
