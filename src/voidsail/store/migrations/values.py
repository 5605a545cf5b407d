"""A campaign keeps its own rule values. Those that a release adds come from the variants that it plays by."""

import sqlite3

import msgspec

from voidsail.rulesets.mixing import completed
from voidsail.store.delta import Tree
from voidsail.store.migrations.rewriting import rewrite_states


def complete(db: sqlite3.Connection) -> None:
    def convert(tree: Tree) -> None:
        tree["rulebook"] = msgspec.json.decode(msgspec.json.encode(completed(tree["rulebook"])))

    rewrite_states(db, ("rulebook",), convert)
