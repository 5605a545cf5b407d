"""Each rule in force: its words, its values, and where each value came from."""

from typing import Any, Literal

from msgspec import Struct

from voidsail.model.values.rulebook import Rulebook, Rules
from voidsail.rulesets import files
from voidsail.rulesets.shapes import flatten, write_values

Origin = Literal["source", "ruling", "house", "imported"]


class Setting(Struct, frozen=True):
    """`value` counts time in seconds; `written` is as a rule file has it."""

    key: str
    value: Any
    written: Any
    origin: Origin


class ExplainedRule(Struct, frozen=True):
    key: str
    about: str
    ruling: str
    origin: Origin
    settings: tuple[Setting, ...]


def explain(book: Rulebook, only: str | None = None) -> list[ExplainedRule]:
    """Each rule, with its values and their origins. With `only` one section, no other's file is read."""
    tree = {only: book.values[only]} if only else book.values
    described: dict[str, files.Description] = {}
    for section in tree:
        described |= files.load(section, book.variants.get(files.topic_of(section), ""))[1]
    written = flatten({name: write_values(own, Rules.__annotations__[name]) for name, own in tree.items()})
    settings: dict[str, list[Setting]] = {key: [] for key in described}
    for key, value in flatten(tree).items():
        section, name, own = key.split(".", 2)
        ruled = described.get(f"{section}.{name}", files.Description()).ruled
        listed = ruled if isinstance(ruled, bool) else any(f"{own}.".startswith(f"{part}.") for part in ruled)
        origin: Origin = "imported" if key in book.imported else "ruling" if listed else "source"
        setting = Setting(key, value, written[key], "house" if key in book.house else origin)
        settings.setdefault(f"{section}.{name}", []).append(setting)
    rules = []
    for key, values in settings.items():
        words = described.get(key, files.Description())
        overall: Origin = "ruling" if words.ruled is True or (words.ruling and not words.about) else "source"
        origins = {setting.origin for setting in values}
        if key not in described or "house" in origins:
            overall = "imported" if "imported" in origins and "house" not in origins else "house"
        rules.append(ExplainedRule(key, words.about, words.ruling, overall, tuple(values)))
    sections = list(tree)
    return sorted(rules, key=lambda rule: sections.index(rule.key.split(".")[0]))
