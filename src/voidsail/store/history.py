"""The tree of commands in a campaign file: recording them, and moving about.

The head is the step where the campaign stands. Each command, undo, redo or `set_checkpoint` takes the next
revision. A command adds a row to `steps`; the others add one to `moves`, with the head that they end on.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from itertools import count as counting
from typing import Any

import msgspec

from voidsail.errors import Refusal, unknown_name
from voidsail.model.event import Event
from voidsail.model.state import State
from voidsail.store import log
from voidsail.store.delta import Tree, diff_json, in_order, patch
from voidsail.store.state import decode_state, read_state, write_state
from voidsail.text.message import message, on_page
from voidsail.text.names import clean_text, fold
from voidsail.text.numbers import plural

ROOT = 0
_MOST_STEPS_BACK = 200
_LISTED = 50  # undone branches


class Step(msgspec.Struct, frozen=True):
    """One command. It `continues` its parent if it answers a roll, and the two are undone as one."""

    revision: int
    parent: int | None
    redo: int | None  # the child that a redo leads to
    live: bool  # not undone
    continues: bool
    seconds: int  # the game's clock after it
    command: dict[str, Any]

    @property
    def typed(self) -> str:
        return str(self.command.get("typed", self.command["words"]))


_STEP = "SELECT revision, parent, redo, live, continues, seconds, command FROM steps"


def _step(row: tuple[Any, ...] | None) -> Step:
    if row is None:
        raise sqlite3.DatabaseError("a step of its history is missing")
    return Step(row[0], row[1], row[2], bool(row[3]), bool(row[4]), row[5], msgspec.json.decode(row[6]))


def step(db: sqlite3.Connection, revision: int) -> Step:
    return _step(db.execute(f"{_STEP} WHERE revision = ?", (revision,)).fetchone())


def steps(db: sqlite3.Connection, last: int) -> list[Step]:
    return [_step(row) for row in db.execute(f"{_STEP} ORDER BY revision DESC LIMIT ?", (last,))][::-1]


def undone_branches(db: sqlite3.Connection) -> list[Step]:
    """The last step of each branch that has been undone, the latest first."""
    query = f"{_STEP} WHERE NOT live AND redo IS NULL ORDER BY revision DESC LIMIT {_LISTED}"
    return list(map(_step, db.execute(query)))


def delta_of(db: sqlite3.Connection, revision: int) -> Tree:
    packed = db.execute("SELECT delta FROM steps WHERE revision = ?", (revision,)).fetchone()[0]
    return msgspec.json.decode(zlib.decompress(packed), type=Tree)


def _insert(db: sqlite3.Connection, new: Step, delta: Tree, events: Iterable[Event], state: bytes) -> None:
    """Store a step with its events. The step becomes the head, which is where the campaign now stands."""
    packed = zlib.compress(msgspec.json.encode(delta))
    command = msgspec.json.encode(new.command).decode()
    row = (new.revision, new.parent, new.redo, new.live, new.continues, new.seconds, command, packed)
    db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    log.append(db, ((new.revision, event) for event in events))
    write_state(db, revision=new.revision, head=new.revision, state=state)


def begin(db: sqlite3.Connection, state: State) -> None:
    root = Step(ROOT, None, None, True, False, state.seconds, {"words": "new"})
    _insert(db, root, {}, (), msgspec.json.encode(state))


def record(
    db: sqlite3.Connection, command: dict[str, Any], state: State, events: Iterable[Event], *, continues: bool
) -> int:
    """Store a command and the state after it, and return the new revision."""
    revision, head, before = read_state(db)
    after = msgspec.json.encode(state)
    delta = diff_json(before, after)
    _insert(db, Step(revision + 1, head, None, True, continues, state.seconds, command), delta, events, after)
    db.execute("UPDATE steps SET redo = NULL WHERE revision = ?", (head,))
    return revision + 1


def _too_far(possible: int, verb: str) -> Refusal:
    count = on_page(plural(possible, "command"), plural(possible, "change"))
    return Refusal(message("only {} can be {}ne", count, verb) if possible else f"there is nothing to {verb}")


def undo_target(db: sqlite3.Connection, head: int, count: int) -> int:
    """The step that undoing this many commands leads to."""
    for undone in range(count):
        here = step(db, head)
        while here.continues and here.parent is not None:
            here = step(db, here.parent)
        if here.parent is None:
            raise _too_far(undone, "undo")
        head = here.parent
    return head


def redo_target(db: sqlite3.Connection, head: int, count: int) -> int:
    """The step that redoing this many commands leads to."""
    for redone in range(count):
        following = step(db, head).redo
        if following is None:
            raise _too_far(redone, "redo")
        head = following
        while (following := step(db, head).redo) is not None and step(db, following).continues:
            head = following
    return head


def checkpoints(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT name, head FROM checkpoints ORDER BY rowid").fetchall())


def step_named(db: sqlite3.Connection, text: str) -> int:
    """The step that a checkpoint or a revision stands for."""
    heads = checkpoints(db)
    for alike in (str.casefold, fold):
        if len(same := [name for name in heads if alike(name) == alike(clean_text(text))]) == 1:
            return heads[same[0]]
    if text.isascii() and text.isdecimal() and len(text) < 18:  # so that it fits SQLite's integers
        query = (
            "SELECT head FROM moves WHERE revision = ?1 UNION SELECT revision FROM steps WHERE revision = ?1"
        )
        if row := db.execute(query, (int(text),)).fetchone():
            return int(row[0])
        raise Refusal(message("there is no revision {}; `history` lists them", text))
    # Whole words come first, so that night-1 is not taken for night-10.
    matching = [head for name, head in heads.items() if f" {fold(text)} " in f" {fold(name)} "]
    matching = matching or [head for name, head in heads.items() if f" {fold(text)}" in f" {fold(name)}"]
    if len(matching) != 1:
        raise unknown_name("checkpoint", text, heads)
    return matching[0]


def move(db: sqlite3.Connection, target: int) -> tuple[list[Step], list[Step]]:
    """Make another step the head, on whichever branch. Returns the steps undone and those done again."""
    revision, head, data = read_state(db)
    undone, redone, fork = [], [], step(db, target)
    while not fork.live:
        redone.append(fork)
        fork = step(db, fork.parent or ROOT)
    while head != fork.revision:
        undone.append(step(db, head))
        head = undone[-1].parent or ROOT
    redone.reverse()
    tree = msgspec.json.decode(data)
    for side, path in (("was", undone), ("now", redone)):
        for passed in path:
            try:
                patch(tree, delta_of(db, passed.revision), side)
            except (KeyError, TypeError, AttributeError):
                raise sqlite3.DatabaseError("its history does not fit its state") from None
            db.execute("UPDATE steps SET live = ? WHERE revision = ?", (side == "now", passed.revision))
            db.execute("UPDATE steps SET redo = ? WHERE revision = ?", (passed.revision, passed.parent))
    db.execute("INSERT INTO moves VALUES (?, ?)", (revision + 1, target))
    write_state(db, revision + 1, target, msgspec.json.encode(in_order(tree)))
    return undone, redone


def state_at(db: sqlite3.Connection, revision: int) -> State | None:
    """The state as it was at a revision, unless that has been undone or is long past."""
    _, head, data = read_state(db)
    moved = db.execute("SELECT head FROM moves WHERE revision = ?", (revision,)).fetchone()
    target, tree = moved[0] if moved else revision, msgspec.json.decode(data)
    for _ in range(_MOST_STEPS_BACK):
        if head <= target:
            break
        patch(tree, delta_of(db, head), "was")
        head = step(db, head).parent or ROOT
    return decode_state(msgspec.json.encode(in_order(tree))) if head == target else None


def set_checkpoint(db: sqlite3.Connection, name: str) -> bool:
    """Name the present step. Returns whether the name was in use, and so has moved here."""
    revision, head, data = read_state(db)
    same = [(old,) for old in checkpoints(db) if old.casefold() == name.casefold()]
    db.executemany("DELETE FROM checkpoints WHERE name = ?", same)
    db.execute("INSERT INTO checkpoints VALUES (?, ?)", (name, head))
    db.execute("INSERT INTO moves VALUES (?, ?)", (revision + 1, head))
    write_state(db, revision + 1, head, data)
    return bool(same)


def set_new_checkpoint(db: sqlite3.Connection, name: str) -> str:
    """Name the step that has just been recorded, by a name that takes no other's place."""
    taken = {old.casefold() for old in checkpoints(db)}
    names = (name if number == 1 else f"{name} ({number})" for number in counting(1))
    free = next(numbered for numbered in names if numbered.casefold() not in taken)
    db.execute("INSERT INTO checkpoints VALUES (?, ?)", (free, read_state(db)[1]))
    return free


def moved_since(db: sqlite3.Connection, revision: int) -> bool:
    """Whether anything has been undone, redone or named by `set_checkpoint` after this revision."""
    return db.execute("SELECT 1 FROM moves WHERE revision > ?", (revision,)).fetchone() is not None


def given_since(db: sqlite3.Connection, revision: int) -> Iterator[dict[str, Any]]:
    """The commands after this revision that are not undone, the latest first."""
    query = "SELECT command FROM steps WHERE revision > ? AND live ORDER BY revision DESC"
    return (msgspec.json.decode(command) for (command,) in db.execute(query, (revision,)))
