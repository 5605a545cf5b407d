"""The JSON API, described from the catalogue. Run as a module, it rewrites the page that it is given."""

import sys
from pathlib import Path
from typing import Any

from voidsail.catalogue import lookup
from voidsail.commands.request import Field, fields, summary
from voidsail.model.file import File
from voidsail.web import orders

MARK = "<!-- The rest is made from the catalogue: python -m voidsail.web.reference docs/api.md -->\n"
_TYPES = {File: "upload", bool: "boolean", int: "integer", float: "number"}
_KINDS = {"duration": "duration", "miles": "distance", "path": "download"}


def _described(field: Field) -> dict[str, Any]:
    return {
        "name": field.name,
        "type": _KINDS.get(field.arg.kind) or _TYPES.get(field.type, "text"),
        "many": field.many,
        "required": field.required,
        "choices": list(field.choices),
        "help": field.arg.help,
    }


def commands() -> list[dict[str, Any]]:
    return [
        {
            "command": words,
            "method": "POST" if lookup.writes(entry) else "GET",
            "path": "/api/" + words.replace(" ", "/"),
            "help": summary(entry),
            "fields": [_described(field) for field in fields(entry) if not field.arg.hidden],
        }
        for words, entry in orders.offered().items()
    ]


def _row(field: dict[str, Any]) -> str:
    kind = field["type"] + (", many" if field["many"] else "") + (", required" if field["required"] else "")
    choices = f" One of: {', '.join(field['choices'])}." if field["choices"] else ""
    about = (field["help"] + choices).replace("|", "\\|").replace("*", "\\*")
    return f"| `{field['name']}` | {kind} | {about} |"


def markdown() -> str:
    """A field that an earlier command has described in the same words is only named."""
    parts = []
    first: dict[str, str] = {}
    for command in commands():
        parts += [f"### {command['command']}", f"`{command['method']} {command['path']}`. {command['help']}"]
        rows, shared = [], dict[str, list[str]]()
        for field in command["fields"]:
            source = first.setdefault(_row(field), command["command"])
            if source == command["command"] or field["required"] or len(command["fields"]) <= 8:
                rows.append(_row(field))
            else:
                shared.setdefault(source, []).append(f"`{field['name']}`")
        parts += ["\n".join(["| Field | Type | Meaning |", "|---|---|---|", *rows])] if rows else []
        for source, names in shared.items():
            parts.append(f"As in [{source}](#{source.replace(' ', '-')}): {', '.join(names)}.")
    return "\n" + "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    page = Path(sys.argv[1])
    opening = page.read_text(encoding="utf-8").partition(MARK)[0]
    page.write_text(opening + MARK + markdown(), encoding="utf-8", newline="\n")
