"""Rulebooks from a preset, variants and house rules."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import asdict

from voidsail import limits
from voidsail.errors import Refusal, likely_misspelling, quoted, unknown_name
from voidsail.model.files.file import File
from voidsail.model.hull import Hull, Weapon
from voidsail.model.traits import DAMAGE_TYPES
from voidsail.model.values.rulebook import Rulebook, Rules
from voidsail.rulesets import files
from voidsail.rulesets.files import Tree, merged
from voidsail.rulesets.shapes import flatten, nest, read_values, to_rules
from voidsail.rulesets.tables import prefix_refusals
from voidsail.text.names import choose, slug
from voidsail.text.numbers import refuse_ambiguous

_DEEPEST = 6
_TOO_DEEP = f"is nested too deeply; the limit is {_DEEPEST} levels"


def rulebook(
    preset: str | None = None,
    use: Iterable[str] = (),
    house: Tree | None = None,
    *,
    base: Rulebook | None = None,
    reset: Iterable[str] = (),
    imported: Tree | None = None,
) -> Rulebook:
    """A rulebook from a preset, `TOPIC=VARIANT` choices and house values by dotted key.

    Laid on a `base`, it keeps that book's values for each topic whose variant stays, and its house values
    except the keys in `reset`. A house value for a rule that the new variant lacks is kept, dormant.
    `imported` replaces the figures of imported hulls and weapons, which lie under the house values.
    """
    if preset is None and base is not None:
        name, variants = base.preset, dict(base.variants)
    else:
        name = choose(preset or files.default_preset(), files.presets(), "rule set")
        variants = dict(files.presets()[name]["use"])
    variants |= dict(map(_variant, use))
    if base is None and not (house or imported):
        return _plain(name, tuple(variants.items()))
    values = _values(variants)
    old_house: Tree = {}
    kept: Tree = {}
    if base is not None:
        old_house = _after_reset(base.dormant | base.house, reset)
        reset_sections = {key.split(".")[0] for key in base.house.keys() - old_house.keys()}
        for section, old in base.values.items():
            if imported is not None:
                lost = base.imported.keys() - imported.keys()
                gone = {key.split(".")[1] for key in lost if key.startswith(f"{section}.")}
                old = {name: entry for name, entry in old.items() if name not in gone}
            topic = files.topic_of(section)
            if variants.get(topic) == base.variants.get(topic) and section not in reset_sections:
                values[section] = old
        same = {topic for topic, variant in variants.items() if base.variants[topic] == variant}
        # A whole rule that a house file added stays for as long as the variant that it was added to.
        staying = {key for key in base.house if files.topic_of(key.split(".")[0]) in (*same, *files.SHARED)}
        kept = {key: value for key, value in old_house.items() if key in staying or _applies(key, values)}
    given = flatten(read_values(nest(house or {})))
    if base and all(key in base.dormant and not _applies(key, values) for key in given):
        old_house, given = old_house | given, {}  # new values for dormant rules stay dormant
    in_force = kept | given
    imported = (base.imported if base else {}) if imported is None else imported
    rules = to_rules(merged(merged(values, nest(imported)), nest(in_force)))
    _check_entries(rules)
    dormant = {key: value for key, value in old_house.items() if key not in in_force}
    return Rulebook(name, variants, in_force, _stored(rules), dormant, imported, base.scenes if base else "")


@cache
def _plain(name: str, variants: tuple[tuple[str, str], ...]) -> Rulebook:
    _check_entries(rules := to_rules(_values(dict(variants))))
    return Rulebook(name, dict(variants), {}, _stored(rules))


def _stored(rules: Rules) -> Tree:
    """The rules as JSON gives them back, so that a rulebook still equals itself once it has been saved."""
    # Hulls and weapons leave out their defaults when a ship is stored, but a rule book must hold every value.
    tables: dict[str, Mapping[str, Hull | Weapon]] = {"hulls": rules.hulls, "weapons": rules.weapons}
    whole = asdict(rules) | {
        section: {name: _figures(entry) for name, entry in table.items()} for section, table in tables.items()
    }
    return msgspec.json.decode(msgspec.json.encode(whole), type=Tree)


def _figures(entry: Hull | Weapon) -> Tree:
    return {figure: value for figure, value in asdict(entry).items() if value is not None}


@cache
def _section(name: str, variant: str) -> Any:
    return read_values(files.load(name, variant)[0])[name]


def _values(variants: dict[str, str]) -> Tree:
    return {name: _section(name, variants.get(files.topic_of(name), "")) for name in Rules.__struct_fields__}


def completed(stored: Tree) -> Tree:
    """A stored rulebook, with any value that it lacks taken from its variants."""
    fresh = _values(stored["variants"])
    # Formats 1 and 2 left out a hull's or weapon's figure that equalled its default, even a house value.
    own = merged(nest(stored.get("imported", {})), nest(stored["house"]))
    return stored | {"rules": _stored(to_rules(merged(merged(fresh, own), stored["rules"])))}


def _applies(key: str, values: Tree) -> bool:
    section, rule, *_ = key.split(".")
    return values[section].get(rule) is not None


def _after_reset(house: Tree, keys: Iterable[str]) -> Tree:
    for key in keys:
        rest = {name: value for name, value in house.items() if not f"{name}.".startswith(f"{key.lower()}.")}
        if len(rest) == len(house):
            raise unknown_name("house rule", key, house)
        house = rest
    return house


def _variant(text: str) -> tuple[str, str]:
    topic, equals, variant = text.partition("=")
    if not equals:
        raise Refusal(f"cannot read {quoted(text)}; write TOPIC=VARIANT, as in exposure=vacuum")
    topic = choose(topic, files.TOPICS, "topic")
    return topic, choose(variant, files.variants(topic), f"{topic} variant")


def _check_entries(rules: Rules) -> None:
    armament = rules.combat.armament
    for name, gun in rules.weapons.items():
        if gun.min_hexes > gun.max_hexes:
            raise Refusal(f"weapons.{name}: min_hexes is over max_hexes, so it could never fire")
        if meant := likely_misspelling(gun.damage_type, DAMAGE_TYPES):
            raise Refusal(f"weapons.{name}: no damage type {quoted(gun.damage_type)}; did you mean {meant}?")
    for name, monster in rules.monsters.items():
        with prefix_refusals(f"cannot use that value for monsters.{name}"):
            monster.traits()
    for hull in rules.hulls.values():
        if hull.helm not in rules.helm.kinds:
            raise unknown_name("helm", hull.helm, rules.helm.kinds)
        for weapon in (*(hull.weapons or ()), armament.medium, armament.large):
            if weapon not in rules.weapons:
                raise unknown_name("weapon", weapon, rules.weapons)


def _unpasted(text: str) -> str:
    """The text without what copying from a page or a chat adds: a code fence, and no-break spaces."""
    text = re.sub(r"\A\s*+```\w*+|```\s*+\Z", "", re.sub(r"\r\n?", "\n", text))
    return re.sub(r"""(?m)^[^"'\n]++""", lambda match: match[0].replace("\u00a0", " "), text)


def _float(text: str) -> float:
    """A TOML float. 1.125 is a fraction, as exports write it; 12.000 may mean 12,000, and is refused."""
    if text.endswith("0"):
        refuse_ambiguous(text)
    return float(text)


def parse_toml(text: str, name: str) -> Tree:
    text = _unpasted(text)
    # The parser's time grows with the square of a dotted key's length.
    if re.search(
        r"""(?m)(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){40}""", text
    ):
        raise Refusal(f"{name} {_TOO_DEEP}")
    # Python limits the length of decimal numbers itself, but not of these.
    if re.search(r"\b0[xob][0-9a-fA-F_]{100}", text):
        raise Refusal(f"{name} holds a number that is too long; the limit is 99 digits")
    try:
        with prefix_refusals(name):
            return tomllib.loads(text, parse_float=_float)
    except RecursionError:
        raise Refusal(f"{name} {_TOO_DEEP}") from None
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = f" in {quoted(text.split(chr(10))[int(at[1]) - 1].strip())}" if at else ""
        hint = 'text needs straight quotes, as in "150M", and true and false are lower case'
        if str(error).startswith("Cannot declare"):
            hint = "a heading can stand only once, unless it has double brackets, as [[body]] does"
        elif str(error).startswith("Cannot overwrite"):
            hint = "a key can stand only once under a heading"
        raise Refusal(f"{name} is not valid TOML: {error}{line}; {hint}") from None


def read_house(file: File) -> tuple[Tree, object]:
    """A house rule file's values, by dotted key, and its scenes as they are written."""
    tree = parse_toml(file.text(limits.SMALL_FILE_BYTES), file.name)
    scenes: object = next((tree.pop(key) for key in list(tree) if slug(key) in ("scenes", "scene")), {})
    words = files.Description.__struct_fields__
    # A copy of one of the product's own files carries its descriptions with it.
    for rules in tree.values():
        for rule in rules.values() if isinstance(rules, dict) else ():
            for word in words if isinstance(rule, dict) else ():
                rule.pop(word, None)
    try:
        with prefix_refusals(file.name):
            return flatten(read_values(tree)), scenes
    except RecursionError:
        raise Refusal(f"{file.name} {_TOO_DEEP}") from None


def read_setting(text: str) -> tuple[str, Any]:
    """`air.cold.dc=12`. A value that is not TOML, such as 2d6 or 8h, is text."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not equals or key.count(".") > _DEEPEST:
        raise Refusal(f"cannot read {quoted(text)}; write KEY=VALUE, as in air.cold.dc=12")
    try:
        table = parse_toml(f"value = {value}", key)
    except Refusal:
        return key, value
    if len(table) > 1:
        raise Refusal(f"cannot read {quoted(text)}; a new line cannot start another key here")
    return key, table["value"]
