"""In format 1 one roll waited, and answers were a bare list. Each answer now says whose it is."""

import sqlite3

import msgspec

from voidsail.store.delta import Tree
from voidsail.store.migrations.rewriting import rewrite_states, states


def _moment(tree: Tree) -> bytes:
    return msgspec.json.encode([tree.get("seconds"), tree["pending"]], order="sorted")


def _question(pending: Tree) -> Tree:
    return {key: pending[key] for key in ("who", "test", "throw") if key in pending}


def key_answers(db: sqlite3.Connection) -> None:
    """Pair each stored answer with the roll that asked for it, which only the earlier steps tell."""
    # The rolls that a waiting command has asked for so far: by revision, and by `_moment` for `convert`.
    asked: dict[int | None, list[Tree]] = {}
    asked_at: dict[bytes, list[Tree]] = {}
    for revision, parent, tree, delta in states(db):
        if pending := tree.get("pending"):
            is_new = "pending" in delta or "seconds" in delta
            new = [_question(pending) | {"id": f"{revision}.0"}] if is_new else []
            asked[revision] = asked_at[_moment(tree)] = [*asked.get(parent, ()), *new]

    def convert(tree: Tree) -> None:
        if pending := tree.get("pending"):
            *earlier, waiting = asked_at[_moment(tree)]
            answers = pending.get("answers", ())
            answered = [
                roll | {"answer": text} for roll, text in zip(earlier[::-1], answers[::-1], strict=False)
            ]
            command = pending["command"]
            if pending["words"] == "battle act":
                names = {"station": "stations", "fact": "facts", "check": "skill"}
                command = {names.get(key, key): value for key, value in command.items()}
            tree["pending"] = {
                "words": pending["words"],
                "command": command,
                "waiting": [waiting],
                "answered": answered[::-1],
                "faces": pending.get("faces", []),
            }

    rewrite_states(db, ("pending",), convert, reading=("seconds",))
