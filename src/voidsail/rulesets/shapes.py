"""Rule values as people write them, checked against the shapes in `model.values`."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import getitem
from typing import Any

import msgspec
from msgspec import inspect

from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal, likely_misspelling, quoted, unknown_name
from voidsail.model.values.rulebook import Rules
from voidsail.rulesets.files import Tree
from voidsail.text.distances import parse_miles
from voidsail.text.durations import parse_duration, write_duration
from voidsail.text.message import message
from voidsail.text.names import choose, clean_text, slug
from voidsail.text.numbers import parse_whole, refuse_ambiguous

_SWITCHES = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}


@cache
def _root() -> inspect.Type:
    return inspect.type_info(Rules)


@cache
def section_shape(name: str) -> inspect.Type:
    return inspect.type_info(Rules.__annotations__[name])


def _bare(shape: inspect.Type) -> tuple[inspect.Type, str]:
    """A shape without its None and its metadata, and how it is written."""
    if isinstance(shape, inspect.UnionType):
        return _bare(next(part for part in shape.types if not isinstance(part, inspect.NoneType)))
    if isinstance(shape, inspect.Metadata):
        return _bare(shape.type)[0], (shape.extra or {}).get("written", "")
    return shape, ""


def _keys(shape: inspect.Type, path: str = "") -> Iterator[str]:
    shape = _bare(shape)[0]
    if isinstance(shape, inspect.StructType):
        for field in shape.fields:
            yield path + field.name
            yield from _keys(field.type, f"{path}{field.name}.")


def _children(shape: inspect.Type, value: Tree, path: str) -> Iterator[tuple[str, inspect.Type, Any]]:
    """Each entry of a table as its proper key, its shape and its value.

    Refuses a key that the shape lacks.
    """
    fields = (
        {field.name: field.type for field in shape.fields} if isinstance(shape, inspect.StructType) else {}
    )
    for key, item in value.items():
        if isinstance(shape, inspect.DictType):
            if isinstance(shape.key_type, inspect.LiteralType):
                names = {str(name).lower(): str(name) for name in shape.key_type.values}
                if key.lower() not in names:
                    raise unknown_name("rule key", path + key, (path + name for name in names.values()))
                yield names[key.lower()], shape.value_type, item
            else:
                yield slug(key), shape.value_type, item
        elif isinstance(shape, inspect.StructType):
            name = key if key in fields else slug(key).replace("-", "_")
            if name not in fields:
                whole = (
                    ".".join([path + key, *list(flatten(item))[:1]]) if isinstance(item, dict) else path + key
                )
                if not (path or isinstance(item, dict)):
                    raise Refusal(
                        message(
                            "{} is under no rule; house rules go under headings such as [air.cold], "
                            "and a rule set or variant is chosen with --rules or --use",
                            quoted(key),
                        )
                    )
                deeper = [known for known in _keys(shape, path) if known.endswith(f".{name}")]
                raise unknown_name(
                    "rule key", whole, deeper or [*(path + name for name in fields), *_keys(_root())]
                )
            yield name, fields[name], item


def read_values(value: Any, shape: inspect.Type | None = None, path: str = "") -> Any:
    """Values with every key checked, and durations and distances turned into numbers."""
    shape, written = _bare(shape or _root())
    if isinstance(shape, inspect.StructType | inspect.DictType):
        if not isinstance(value, dict):
            known = ", ".join(list(_keys(shape, path))[:4]) or f"{path}NAME"
            raise Refusal(f"{path[:-1]} holds several values; set one of them, such as {known}")
        return {
            key: read_values(item, kind, f"{path}{key}.") for key, kind, item in _children(shape, value, path)
        }
    if isinstance(shape, inspect.VarTupleType) and isinstance(value, list | tuple | str):
        items = [value] if isinstance(value, str) else value
        return [read_values(item, shape.item_type, path) for item in items]
    try:
        if written == "dice" and isinstance(value, int | str):
            parse_dice(str(value))
            return str(value)
        if isinstance(value, str):
            return _from_text(value, shape, written)
    except Refusal as refusal:
        raise Refusal(message("{}: {}", path[:-1], refusal)) from None
    return value


def _from_text(text: str, shape: inspect.Type, written: str) -> Any:
    readers: dict[str, Callable[[str], Any]] = {
        "duration": parse_duration,
        "miles": parse_miles,
        "word": slug,
    }
    if isinstance(shape, inspect.LiteralType):
        values = {str(value): value for value in shape.values}
        return values[choose(text, values, "such value as")]
    if isinstance(shape, inspect.BoolType):
        return _SWITCHES[choose(text, _SWITCHES, "such value as")]
    if isinstance(shape, inspect.IntType) and not written:
        return parse_whole(text)
    if isinstance(shape, inspect.FloatType):
        refuse_ambiguous(text)
    return readers.get(written, clean_text)(text)


def write_values(value: Any, shape: inspect.Type) -> Any:
    """Values as a rule file would write them."""
    shape, written = _bare(shape)
    if isinstance(value, dict):
        children = _children(shape, value, "")
        return {key: write_values(item, kind) for key, kind, item in children if item is not None}
    if isinstance(shape, inspect.VarTupleType):
        return [write_values(item, shape.item_type) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return write_duration(value) if written == "duration" else value


def to_rules(values: Tree) -> Rules:
    try:
        return msgspec.convert(values, Rules, strict=False)
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at ")
        key, others = _located(values, where.strip("`").removeprefix("$."))
        if "missing required field" not in problem:
            raise Refusal(f"cannot use that value for {key}: {problem.replace('`', '').lower()}") from None
        if meant := likely_misspelling(key.rpartition(".")[2], others):
            remedy = f"did you mean {meant}? A new one must be given whole"
        elif others:
            remedy = "a new one must be given whole"
        else:
            remedy = message(
                "a rule that this variant lacks must be given whole (or choose its variant with --use)"
            )
        raise Refusal(message("{} also needs a value for {}; {}", key, problem.split()[-1], remedy)) from None


def _located(values: Tree, where: str) -> tuple[str, list[str]]:
    """The key at fault, with the name that msgspec writes as `[...]`, and the names listed before it."""
    table, gap, rest = where.partition("[...]")
    if not gap:
        return where, []
    path = table.split(".")
    entries = list(reduce(getitem, path, values).items())

    def fails(count: int) -> bool:
        try:
            msgspec.convert(_swapped(values, path, dict(entries[:count])), Rules, strict=False)
        except msgspec.ValidationError as error:
            return f"`$.{table}[" in str(error)
        return False

    at = bisect_left(range(1, len(entries)), True, key=fails)
    return f"{table}.{entries[at][0]}{rest}", [name for name, _ in entries[:at]]


def _swapped(tree: Tree, path: list[str], table: Tree) -> Tree:
    return tree | {path[0]: _swapped(tree[path[0]], path[1:], table)} if path else table


def flatten(tree: Tree, path: str = "") -> Tree:
    """`{"air": {"cold": {"dc": 10}}}` as `{"air.cold.dc": 10}`."""
    flat: Tree = {}
    for key, value in tree.items():
        if isinstance(value, dict):
            flat |= flatten(value, f"{path}{key}.")
        elif value is not None:
            flat[path + key] = value
    return flat


def nest(flat: Tree) -> Tree:
    tree: Tree = {}
    for key, value in flat.items():
        *parents, last = key.split(".")
        table = tree
        for parent in parents:
            table = table.setdefault(parent, {})
            if not isinstance(table, dict):
                raise Refusal(f"{quoted(key)} is inside another value that is being set")
        table[last] = value
    return tree
