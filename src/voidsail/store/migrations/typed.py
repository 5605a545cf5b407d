"""Format 1 stored each command's fields. The history now shows it as it was typed, so this rebuilds that."""

import sqlite3

import msgspec

from voidsail.store.delta import Tree
from voidsail.text.durations import write_duration

# The fields of format 1 that took no flag, by the first word of their command.
_BARE = {"": "names duration text amount roll setting feet", "crew": "name", "fall": "name", "push": "name"}
_BARE |= {"ship": "ship name other weapon weapons", "helm": "ship pilots challenger", "sail": "ship"}
_BARE |= {"battle": "ships action targets path", "body": "body name", "port": "port name", "rules": "changes"}
_BARE |= {"patch": "name", "puncture": "name", "system": "system"}
_TIMES = ("duration", "seconds", "delay", "every", "stay", "crossing")


def _typed(command: Tree) -> str:
    parts = [command["words"]]
    bare = f"{_BARE['']} {_BARE.get(parts[0].split()[0], '')}".split()
    for key, value in list(command.items())[1:]:  # the first is `words`
        flag = [] if key in bare else [f"--{key.replace('_', '-')}"]
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, bool):
                parts += flag if item else [f"--no-{key.replace('_', '-')}"]
            elif isinstance(item, int) and key in _TIMES:
                parts += [*flag, write_duration(item)]
            elif isinstance(item, str | int | float):
                parts += [*flag, str(item)]
            elif key == "system":
                parts.append(item["name"])
    return " ".join(" ".join(parts).split())[:70]  # the most that the history shows


def rebuild(db: sqlite3.Connection) -> None:
    rows = []
    for revision, text in db.execute("SELECT revision, command FROM steps"):
        command = msgspec.json.decode(text)
        rows.append((msgspec.json.encode(command | {"typed": _typed(command)}).decode(), revision))
    db.executemany("UPDATE steps SET command = ? WHERE revision = ?", rows)
