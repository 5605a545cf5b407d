"""Rule values as people write them, checked against the shapes in `model.values`."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import getitem
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal, likely_misspelling, quoted, unknown_name
from voidsail.model.base import field_types
from voidsail.model.values.rulebook import Rules
from voidsail.rulesets.files import Tree
from voidsail.text.distances import parse_miles
from voidsail.text.durations import parse_duration, write_duration
from voidsail.text.message import message
from voidsail.text.names import choose, clean_text, slug
from voidsail.text.numbers import parse_whole, refuse_ambiguous

_SWITCHES = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
_READERS: dict[str, Callable[[str], Any]] = {"duration": parse_duration, "miles": parse_miles, "word": slug}

# A field's annotation. It is read directly, as `msgspec.inspect` would add a tenth to a short command.
Shape = object


@cache
def _bare(shape: Shape) -> tuple[Shape, str]:
    """A shape without its None and metadata; and how a file writes it, as `duration` or `dice`, if stated."""
    origin = get_origin(shape)
    if origin in (Union, UnionType):
        return _bare(next(part for part in get_args(shape) if part is not NoneType))
    if origin is Annotated:
        inner, *metas = get_args(shape)
        return _bare(inner)[0], next((meta.extra["written"] for meta in metas if meta.extra), "")
    return shape, ""


@cache
def _is_rule(shape: Shape) -> bool:
    return hasattr(shape, "__struct_fields__")


@cache
def _is_table(shape: Shape) -> bool:
    return _is_rule(shape) or get_origin(shape) is dict


@cache
def _is_list(shape: Shape) -> bool:
    return get_origin(shape) is tuple and get_args(shape)[-1] is ...


def _keys(shape: Shape, path: str = "") -> Iterator[str]:
    if _is_rule(shape := _bare(shape)[0]):
        for name, field in field_types(shape).items():
            yield path + name
            yield from _keys(field, f"{path}{name}.")


def _children(shape: Shape, value: Tree, path: str) -> Iterator[tuple[str, Shape, Any]]:
    """Each entry of a table as its proper key, its shape and its value. Refuses a key the shape lacks."""
    fields, parts = field_types(shape) if _is_rule(shape) else {}, get_args(shape)
    for key, item in value.items():
        if _is_rule(shape):
            name = key if key in fields else slug(key).replace("-", "_")
            if name not in fields:
                raise _unknown_key(shape, path, key, item)
            yield name, fields[name], item
        elif get_origin(parts[0]) is Literal:
            names = {str(name).lower(): str(name) for name in get_args(parts[0])}
            if key.lower() not in names:
                raise unknown_name("rule key", path + key, (path + name for name in names.values()))
            yield names[key.lower()], parts[1], item
        else:
            yield slug(key), parts[1], item


def _unknown_key(rule: Shape, path: str, key: str, item: object) -> Refusal:
    if not (path or isinstance(item, dict)):
        return Refusal(
            message(
                "{} is under no rule; house rules go under headings such as [air.cold], "
                "and a rule set or variant is chosen with --rules or --use",
                quoted(key),
            )
        )
    full_key = ".".join([path + key, *list(flatten(item))[:1]]) if isinstance(item, dict) else path + key
    same_ending = [known for known in _keys(rule, path) if known.endswith("." + slug(key).replace("-", "_"))]
    return unknown_name(
        "rule key", full_key, same_ending or [*(path + name for name in field_types(rule)), *_keys(Rules)]
    )


def read_values(value: Any, shape: Shape = Rules, path: str = "") -> Any:
    """Values with keys checked, and durations and distances as numbers. `path` is where, as in `air.`."""
    shape, written = _bare(shape)
    if _is_table(shape):
        if not isinstance(value, dict):
            known = ", ".join(list(_keys(shape, path))[:4]) or f"{path}NAME"
            raise Refusal(f"{path[:-1]} holds several values; set one of them, such as {known}")
        return {
            key: read_values(item, kind, f"{path}{key}.") for key, kind, item in _children(shape, value, path)
        }
    if _is_list(shape) and isinstance(value, list | tuple | str):
        items = [value] if isinstance(value, str) else value
        return [read_values(item, get_args(shape)[0], path) for item in items]
    try:
        if written == "dice" and isinstance(value, int | str):
            parse_dice(str(value))
            return str(value)
        if isinstance(value, str):
            return _from_text(value, shape, written)
    except Refusal as refusal:
        raise Refusal(message("{}: {}", path[:-1], refusal)) from None
    return value


def _from_text(text: str, shape: Shape, written: str) -> Any:
    if get_origin(shape) is Literal:
        values = {str(value): value for value in get_args(shape)}
        return values[choose(text, values, "such value as")]
    if shape is bool:
        return _SWITCHES[choose(text, _SWITCHES, "such value as")]
    if shape is int and not written:
        return parse_whole(text)
    if shape is float:
        refuse_ambiguous(text)
    return _READERS.get(written, clean_text)(text)


def write_values(value: Any, shape: Shape) -> Any:
    """Values as a rule file would write them."""
    shape, written = _bare(shape)
    if isinstance(value, dict):
        children = _children(shape, value, "")
        return {key: write_values(item, kind) for key, kind, item in children if item is not None}
    if _is_list(shape):
        return [write_values(item, get_args(shape)[0]) for item in value]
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
    """The key at fault, and the names before it in its table. msgspec has `[...]` for the entry's name."""
    table, gap, rest = where.partition("[...]")
    if not gap:
        return where, []
    path = table.split(".")
    entries = list(reduce(getitem, path, values).items())

    def fails(count: int) -> bool:
        try:
            msgspec.convert(with_value_at(values, path, dict(entries[:count])), Rules, strict=False)
        except msgspec.ValidationError as error:
            return f"`$.{table}[" in str(error)
        return False

    at = bisect_left(range(1, len(entries)), True, key=fails)  # the first entry that fails
    return f"{table}.{entries[at][0]}{rest}", [name for name, _ in entries[:at]]


def with_value_at(tree: object, path: list[str], value: Any) -> Any:
    """A copy of a tree with a value at this path. Whatever is not a table on the way becomes one."""
    table = tree if isinstance(tree, dict) else {}
    return table | {path[0]: with_value_at(table.get(path[0]), path[1:], value)} if path else value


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
