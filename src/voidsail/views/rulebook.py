"""The rules, for reading."""

from collections.abc import Sequence
from typing import Any

from voidsail.rulesets.origins import ExplainedRule, Origin, Setting
from voidsail.rulesets.shapes import nest
from voidsail.text.message import message
from voidsail.views.page import Heading, Page, Span, Table, Text, Tone, Words

_TONES: dict[Origin, Tone] = {"source": "dim", "ruling": "accent", "house": "warn", "imported": "dim"}


def say_value(value: Any) -> str:
    if isinstance(value, list):
        nested = any(isinstance(item, dict) for item in value)
        return ("; " if nested else ", ").join(map(say_value, value)) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{key} {say_value(item)}" for key, item in value.items() if key != "prompt")
    return str(value).lower() if isinstance(value, bool) else str(value) or "none"


def short_key(rule: ExplainedRule, setting: Setting) -> str:
    return setting.key.removeprefix(f"{rule.key}.")


def rule_json(rule: ExplainedRule) -> dict[str, Any]:
    values = {short_key(rule, setting): setting.value for setting in rule.settings}
    return {
        "key": rule.key,
        "origin": rule.origin,
        "about": rule.about,
        "ruling": rule.ruling,
        "value": values,
    }


def rules_page(rules: Sequence[ExplainedRule]) -> Page:
    page: Page = []
    for rule in rules:
        page.append(Heading([rule.key, Span(f"  {rule.origin}", _TONES[rule.origin])]))
        page += [Text(message(rule.about))] if rule.about else []
        page += [Text([Span("Ruling: ", "accent"), message(rule.ruling)])] if rule.ruling else []
        rows: list[list[Words]] = [
            [f"  {setting.key}", Span(setting.origin, _TONES[setting.origin]), say_value(setting.written)]
            for setting in rule.settings
        ]
        page += [Table((), rows)] if rows else []
    return page


def as_toml(rules: Sequence[ExplainedRule]) -> str:
    import tomli_w

    values = nest({setting.key: setting.written for rule in rules for setting in rule.settings})
    heading = "# House rules: keep only what you change, and use the file with --house."
    return f"{heading}\n\n{tomli_w.dumps(values)}"


def hulls_page(hulls: Sequence[dict[str, Any]], weapons: Sequence[dict[str, Any]]) -> Page:
    hull_rows = [
        [
            hull["name"],
            f"{hull['min_crew']}-{hull['max_crew']}",
            *(str(hull[key]) for key in ("tons", "mr", "ac", "hp", "threshold", "keel")),
            f"{hull['medium_mounts']}/{hull['large_mounts']}",
            hull["helm"],
        ]
        for hull in hulls
    ]
    weapon_rows = [
        [
            weapon["name"],
            weapon["mount"],
            f"{weapon['attack']:+}" if weapon["crew"] else "",
            f"{weapon['min_hexes']}-{weapon['max_hexes']}",
            f"{weapon['range_ft']}/{weapon['long_range_ft']}" if weapon["range_ft"] else "",
            str(weapon["crew"]),
            f"{weapon['damage']} {weapon['damage_type']}" if weapon["damage_type"] else "",
        ]
        for weapon in weapons
    ]
    columns = ("Hull", "Crew", "Tons", "MR", "AC", "HP", "Threshold", "Keel", "Mounts", "Helm")
    return [
        Table(columns, hull_rows, range(1, 9)),
        Text(Span("Mounts are medium/large, and the keel is in feet.", "dim")),
        Heading("Weapons"),
        Table(("Weapon", "Mount", "Attack", "Hexes", "Feet", "Crew", "Damage"), weapon_rows, (2, 3, 4, 5)),
    ]
