"""The entries of a 5etools file, with its copies and versions made whole."""

import json
import re
from collections.abc import Iterator
from functools import partial

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange.contents import DEPTH, JSON_LIST, Entry, Notices, Sheet
from voidsail.exchange.figures import Figures
from voidsail.exchange.fivetools import edits
from voidsail.exchange.fivetools.monster import read_monster
from voidsail.exchange.fivetools.ship import read_ship
from voidsail.exchange.tree import Node
from voidsail.text.names import fold

# Entries by list, name and source, from every file of one import: a copy's base is often in another.
Library = dict[tuple[str, str, str], Node]
LISTS = ("monster", "vehicle")


def is_entry(node: Node) -> bool:
    return bool(node["source"] and (node["vehicleType"] or node["_copy"] or (node["hp"] and node["con"])))


def _versions(node: Node) -> Iterator[Node]:
    """An entry's versions, each as a copy of it. An abstract one is filled in for each implementation."""
    for version in node["_versions"].each()[:DEPTH]:
        made = [version] if not version["_implementations"] else []
        for implementation in version["_implementations"].each()[:DEPTH]:
            text = json.dumps((version["_abstract"] or version["_template"]).value)
            if len(text) > limits.TEXT:
                raise Refusal(f"a version is too long; the limit is {limits.TEXT:,} characters")
            filled = json.loads(re.sub(r"\{\{(\w+)\}\}", partial(_variable, implementation), text))
            if isinstance(filled, dict) and isinstance(implementation.value, dict):
                stated = {key: value for key, value in implementation.value.items() if key != "_variables"}
                made.append(Node(filled | stated))
        for copy in made:
            if copy["name"]:
                base = {key: node[key].value for key in ("name", "source")} | {"_mod": copy["_mod"].value}
                yield Node({"source": base["source"]} | copy.value | {"_copy": base}, version.path)


def _variable(implementation: Node, place: re.Match[str]) -> str:
    return json.dumps(implementation["_variables"][place[1]].text[: limits.NAME])[1:-1]


def entries(document: Node, library: Library) -> list[Entry]:
    """A file's monsters and vehicles. A name already used in this import is followed by its source."""
    found, first_by_name = [], {key[1]: key for key in reversed(library)}
    for kind in LISTS:
        for node in (entry for listed in document[kind].each() for entry in (listed, *_versions(listed))):
            key, name = _key(kind, node), node["name"].text[: limits.NAME]
            library[key] = node
            if first_by_name.setdefault(key[1], key) != key:
                name += f" ({node['source'].text[:20]})"
            found.append(Entry(name or node.path, partial(_read, kind, name, node, library)))
            limits.within(len(found), 0, 2 * JSON_LIST, "the number of entries and versions")
    return found


def _key(kind: str, node: Node) -> tuple[str, str, str]:
    return kind, fold(node["name"].text[: limits.NAME]), node["source"].word


def _read(kind: str, name: str, node: Node, library: Library, notices: Notices) -> Sheet:
    """Read an entry. A `_copy` starts from its base, which may be a copy too, and then edits it."""
    chain = [node]
    while copy := chain[-1]["_copy"]:
        if _key(kind, copy) not in library:
            base = f"{quoted(copy['name'].text)} from {quoted(copy['source'].text)}"
            raise Refusal(f"it is a copy of {base}, which is not in this file; import both files together")
        if len(chain) > DEPTH:
            raise Refusal(f"it is a copy of itself, or of too many copies; the limit is {DEPTH}")
        chain.append(library[_key(kind, copy)])
    values: Figures = {}
    for link in reversed(chain):
        values |= link.value if isinstance(link.value, dict) else {}
        edits.apply(values, link["_copy"], notices)
    return (read_monster if kind == "monster" else read_ship)(name, Node(values, node.path), notices)
