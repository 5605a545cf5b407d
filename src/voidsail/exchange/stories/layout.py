"""A story's TOML as people write it: parts under headings, and effects and conditions on one line.

tomli-w writes every key and plain value, but by itself would give each effect headings of its own.
"""

from collections.abc import Iterator
from typing import Any

from tomli_w import dumps

Table = dict[str, Any]
SECTIONS = "faction", "person", "monster", "ship", "plan"


def _key(key: str) -> str:
    return dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return dumps({"key": value}).removeprefix("key = ").removesuffix("\n")


def without(table: Table, *keys: str) -> Table:
    return {key: value for key, value in table.items() if key not in keys}


def block(heading: str, table: Table, *but: str) -> str:
    return heading + "".join(f"{_key(key)} = {_inline(item)}\n" for key, item in without(table, *but).items())


def _blocks(story: Table) -> Iterator[str]:
    yield block("", story, "places", "scenes", *SECTIONS)
    if "places" in story:
        yield block("[places]\n", story["places"])
    for section in SECTIONS:
        for part in story.get(section, ()):
            yield block(f"[[{section}]]\n", part, "step")
            yield from (block(f"[[{section}.step]]\n", step) for step in part.get("step", ()))
    for name, scene in story.get("scenes", {}).items():
        yield block(f"[scenes.{_key(name)}]\n", scene, "choice")
        yield from (block(f"[[scenes.{_key(name)}.choice]]\n", choice) for choice in scene["choice"])


def as_toml(story: Table) -> str:
    return "\n".join(_blocks(story))
