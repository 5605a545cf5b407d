"""A campaign and its history as one JSON document, and back again. `backup` adds the pictures."""

import sqlite3
import zlib
from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Any, Literal

import msgspec

from voidsail.errors import Refusal
from voidsail.model.event import Event
from voidsail.model.files.file import File
from voidsail.model.files.image import Image
from voidsail.model.files.secrecy import SECRET_MARK
from voidsail.model.values.rulebook import Rules
from voidsail.store import images, log, schema
from voidsail.store.migrations import migrate
from voidsail.store.state import decode_state, read_state, write_state
from voidsail.text.message import message

LARGEST_BYTES = 200_000_000
Number = Annotated[int, msgspec.Meta(ge=0, le=2**62)]


class _Step(msgspec.Struct):
    revision: Number
    parent: Number | None
    redo: Number | None
    live: bool
    continues: bool
    seconds: Number
    command: msgspec.Raw
    delta: msgspec.Raw


class _Logged(msgspec.Struct):
    revision: Number
    event: Event


class _Header(msgspec.Struct):
    format: Literal["voidsail campaign"]
    version: Annotated[int, msgspec.Meta(ge=1)]
    notice: str = ""


class _Dump(_Header, kw_only=True, omit_defaults=True):
    revision: Number
    head: Number
    state: msgspec.Raw
    steps: list[_Step]
    events: list[_Logged]
    moves: dict[Number, Number]
    checkpoints: dict[str, Number]
    images: tuple[Image, ...] = ()  # only read here, since `backup` writes them


class _Words(msgspec.Struct):
    words: str


def _exported(*row: Any) -> _Step:
    revision, parent, redo, live, continues, seconds, command, packed = row
    delta = msgspec.Raw(zlib.decompress(packed))
    return _Step(revision, parent, redo, bool(live), bool(continues), seconds, msgspec.Raw(command), delta)


def dump(db: sqlite3.Connection) -> bytes:
    revision, head, state = read_state(db)
    steps = [_exported(*row) for row in db.execute("SELECT * FROM steps ORDER BY revision")]
    logged = db.execute("SELECT revision, event FROM events ORDER BY id")
    events = [_Logged(step, msgspec.json.decode(event, type=Event)) for step, event in logged]
    moves = dict(db.execute("SELECT * FROM moves").fetchall())
    marks = dict(db.execute("SELECT * FROM checkpoints ORDER BY rowid").fetchall())
    whole = _Dump(
        "voidsail campaign",
        schema.FORMAT,
        SECRET_MARK,
        revision=revision,
        head=head,
        state=msgspec.Raw(state),
        steps=steps,
        events=events,
        moves=moves,
        checkpoints=marks,
    )
    if len(data := msgspec.json.encode(whole)) >= LARGEST_BYTES:
        raise Refusal(
            "this campaign is too large to restore from JSON (the limit is "
            f"{LARGEST_BYTES // 1_000_000} MB); "
            "back it up by copying its file"
        )
    return data


def _checked_json(raw: msgspec.Raw, shape: Any) -> str:
    msgspec.json.decode(raw, type=shape)
    return msgspec.json.format(bytes(raw), indent=-1).decode()


def restore(db: sqlite3.Connection, file: File, following: Iterable[Image] = ()) -> None:
    """Fill a new campaign file from an export, and from the images `following` it."""
    if file.data.startswith(b"SQLite format"):
        raise Refusal(
            message("{} is a campaign, not an export; copy the file, or use `export FILE.json`", file.name)
        )
    try:
        text = file.text(LARGEST_BYTES)
        if (found := msgspec.json.decode(text, type=_Header).version) > schema.FORMAT:
            raise Refusal(
                f"{file.name} is from a newer voidsail (format {found}); upgrade voidsail to read it"
            )
        whole = msgspec.json.decode(text, type=_Dump)
        _check_tree(whole)
        for step in whole.steps:
            delta = zlib.compress(_checked_json(step.delta, dict[str, dict[str, msgspec.Raw]]).encode())
            place = step.revision, step.parent, step.redo, step.live, step.continues, step.seconds
            row = (*place, _checked_json(step.command, _Words), delta)
            db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        log.append(db, ((logged.revision, logged.event) for logged in whole.events))
        db.executemany("INSERT INTO moves VALUES (?, ?)", whole.moves.items())
        db.executemany("INSERT INTO checkpoints VALUES (?, ?)", whole.checkpoints.items())
        write_state(db, whole.revision, whole.head, _checked_json(whole.state, dict).encode())
        migrate(db, found)
        state = decode_state(read_state(db)[2])
        msgspec.convert(state.rulebook.values, Rules)
        if missing := state.dangling_reference():
            raise ValueError(missing)
        for image in chain(whole.images, following):
            images.put(db, image)
        if {picture.image for picture in state.pictures.values()} - images.sizes(db).keys():
            raise ValueError("a picture is missing or damaged")
    except RecursionError:
        raise Refusal(f"{file.name} is nested too deeply to be a campaign export") from None
    except (ValueError, KeyError, TypeError, msgspec.DecodeError, sqlite3.IntegrityError) as error:
        raise Refusal(
            message(
                "{} is not a whole campaign export ({})[[; make one with: voidsail export FILE.json]]",
                file.name,
                error,
            )
        ) from None


def _check_tree(whole: _Dump) -> None:
    """Raise ValueError unless the steps form a tree whose live ones run from the root to the head."""
    steps = {step.revision: step for step in whole.steps}
    live, here = set(), steps.get(whole.head)
    while here is not None and here.revision not in live:
        live.add(here.revision)
        here = None if here.parent is None else steps.get(here.parent)

    def fits(step: _Step) -> bool:
        parent = step.parent
        follows = step.revision == 0 if parent is None else parent in steps and parent < step.revision
        leads = step.redo is None or (step.redo in steps and steps[step.redo].parent == step.revision)
        return follows and leads and step.live == (step.revision in live)

    named = {*whole.moves.values(), *whole.checkpoints.values()}
    is_tree = 0 in live and all(map(fits, whole.steps)) and named <= steps.keys()
    if not is_tree or whole.revision < max([*steps, *whole.moves]):
        raise ValueError("its history is broken")
