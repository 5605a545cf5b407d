"""The product's own rule files."""

import os
from functools import cache
from typing import Any

from msgspec import Struct

# pathlib is slow to load, and a command with a scene open reads these files.
_DATA = os.path.join(os.path.dirname(__file__), "data")
TOPICS = ("vitals", "air", "exposure", "gravity", "helm", "travel")
# Sections that list things by name, to which a house rule file can add.
LISTS = ("hulls", "weapons", "goods", "fittings", "monsters")
# Sections that hold under every preset.
SHARED = (
    *("system", "combat", "melee", "ledger", "market", "yard"),
    *("crew", "duty", "check", "ability", "faction", *LISTS),
)

Tree = dict[str, Any]


class Description(Struct, frozen=True):
    """A rule in words. `ruled` lists the values that are our rulings, not the source's; True means all."""

    about: str = ""
    ruling: str = ""
    ruled: bool | list[str] = False


@cache
def shared_file(name: str) -> Tree:
    """One of the data files, parsed once. All callers share the result, and so must not change it."""
    # A plan's effects load this module, and seldom read a file.
    import tomllib

    with open(os.path.join(_DATA, f"{name}.toml"), "rb") as file:
        return tomllib.load(file)


def one_table(name: str, section: str, key: str) -> Tree | None:
    """The table `[section.key]` of a file that has only such tables. The others are not parsed."""
    import tomllib

    heading = f"\n[{section}.{key}]\n"
    with open(os.path.join(_DATA, f"{name}.toml"), encoding="utf-8") as file:
        _, found, rest = f"\n{file.read()}".partition(heading)
    return tomllib.loads(heading + rest.partition(f"\n[{section}.")[0])[section][key] if found else None


def names_in(folder: str) -> list[str]:
    """The files and folders in one of the data folders, with no endings. Hidden ones are left out."""
    names = os.listdir(os.path.join(_DATA, folder))
    return sorted(name.removesuffix(".toml") for name in names if "." not in name.removesuffix(".toml"))


def presets() -> dict[str, Tree]:
    return dict(shared_file("presets")["presets"])


def default_preset() -> str:
    return str(shared_file("presets")["default"])


def variants(topic: str) -> list[str]:
    return [name for name in names_in(topic) if name != "common"]


def topic_of(section: str) -> str:
    """The topic whose variant decides a section's values."""
    return "gravity" if section == "overboard" else section


def merged(base: Tree, over: Tree) -> Tree:
    """`over` laid on `base`, table by table. Neither is changed."""
    result = dict(base)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both else value
    return result


def variant_file(topic: str, variant: str) -> Tree:
    own = dict(shared_file(f"{topic}/{variant}"))
    parent = own.pop("extends", None)
    return merged(variant_file(topic, parent) if parent else shared_file(f"{topic}/common"), own)


def split(tree: Tree) -> tuple[Tree, dict[str, Description]]:
    """A rule file's values, and its descriptions by rule key."""
    words = Description.__struct_fields__
    values: Tree = {}
    described = {}
    for section, rules in tree.items():
        values[section] = {}
        for name, rule in rules.items():
            described[f"{section}.{name}"] = Description(**{key: rule[key] for key in words if key in rule})
            if numbers := {key: value for key, value in rule.items() if key not in words}:
                values[section][name] = numbers
    return values, described


def load(section: str, variant: str) -> tuple[Tree, dict[str, Description]]:
    """One section's values and descriptions. The `variant` of a shared section is blank."""
    topic = topic_of(section)
    whole = variant_file(topic, variant) if topic in TOPICS else shared_file(section)
    return split({section: whole.get(section, {})})
