"""Before format 3 no scene followed the party's level, so such a campaign stays at tier 1."""

import sqlite3

from voidsail.store.delta import Tree
from voidsail.store.migrations.rewriting import rewrite_states


def fix_at_first(db: sqlite3.Connection) -> None:
    def convert(tree: Tree) -> None:
        tree["rulebook"]["rules"]["travel"]["scene"] = {"tier": 1}

    rewrite_states(db, ("rulebook",), convert)
