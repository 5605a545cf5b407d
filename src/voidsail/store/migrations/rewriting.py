"""Rewriting what a file stores, on every branch of its history, so that undo and redo still work."""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

import msgspec

from voidsail.store.delta import Tree, diff, patch
from voidsail.store.history import ROOT, delta_of
from voidsail.store.state import read_state, write_state


def states(db: sqlite3.Connection) -> Iterator[tuple[int, int | None, Tree, Tree]]:
    """Each step's revision, parent, state after it and delta, on every branch, depth first from the root.

    The state is one tree that is changed in place: copy what is to be kept, and change nothing.
    """
    parents = dict(db.execute("SELECT revision, parent FROM steps ORDER BY revision").fetchall())
    children = defaultdict(list)
    for revision, parent in parents.items():
        children[parent].append(revision)
    _, here, data = read_state(db)
    tree = msgspec.json.decode(data)
    waiting = [ROOT]
    while waiting:
        revision = waiting.pop()
        while here != (parents[revision] or ROOT):
            patch(tree, delta_of(db, here), "was")
            here = parents[here]
        delta = delta_of(db, revision)
        patch(tree, delta, "now")
        here = revision
        yield revision, parents[revision], tree, delta
        waiting += children[revision]


def rewrite_states(
    db: sqlite3.Connection,
    keys: Collection[str],
    convert: Callable[[Tree], None],
    reading: Collection[str] = (),
) -> None:
    """Have `convert` change, in place, the state after every step, and store the deltas between the results.

    It is given only the top-level `keys` that it writes and those that it is `reading`. A step that changed
    none of them is left alone. Its result must depend on nothing but the tree that it is given.
    """

    def converted(tree: Tree) -> Tree:
        part: Tree = msgspec.json.decode(msgspec.json.encode({key: tree[key] for key in keys if key in tree}))
        part |= {key: tree[key] for key in reading if key in tree}
        convert(part)
        return {key: value for key, value in part.items() if key not in reading}

    revision, head, data = read_state(db)
    oldest_child = dict(db.execute("SELECT parent, min(revision) FROM steps GROUP BY parent").fetchall())
    after: dict[int, Tree] = {}
    rows = []
    for step, parent, tree, delta in states(db):
        if parent is None:
            after[step] = converted(tree)
            continue
        # A parent's oldest child is visited last, and then its state can be let go.
        before = after[step] = after.pop(parent) if oldest_child[parent] == step else after[parent]
        if not delta.keys().isdisjoint((*keys, *reading)):
            after[step] = converted(tree)
            rest = {key: change for key, change in delta.items() if key not in keys}
            rows.append((zlib.compress(msgspec.json.encode(rest | diff(before, after[step]))), step))
        if step not in oldest_child:
            del after[step]
    db.executemany("UPDATE steps SET delta = ? WHERE revision = ?", rows)
    present = msgspec.json.decode(data)
    rest = {key: value for key, value in present.items() if key not in keys}
    write_state(db, revision, head, msgspec.json.encode(rest | converted(present)))
