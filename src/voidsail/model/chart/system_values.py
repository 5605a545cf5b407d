"""The facts of a system or body as people write them, in a file or in a command."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, get_args

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal, quoted, unknown_name
from voidsail.model.base import Gravity
from voidsail.model.chart.system import OPEN_FACTS, PRIVATE_FACTS, SIZES, Body, BodySize, System
from voidsail.model.ledger import MarketSize
from voidsail.model.values.rulebook import Rules
from voidsail.text.distances import parse_miles, say_miles
from voidsail.text.message import message
from voidsail.text.names import choose, clean_name, clean_text, fold, slug
from voidsail.text.numbers import NUMBER, decimal

ORBITAL = ("orbit", "ring", "angle", "year_days")
MOST_WORDS = 50
_LEAST_MILES = 10_000
_COLDEST_F, _HOTTEST_F = -460, 100_000

_SYNONYMS = {
    word: key
    for key, words in {
        "name": "title",
        "orbit": "distance orbit_miles orbit_radius miles",
        "angle": "degrees start_angle angle_degrees position",
        "year_days": "year period period_days orbital_period year_length days",
        "breathable": "air breathable_air atmosphere",
        "kind": "type",
        "colour": "color",
        "terrain": "terrains",
        "features": "feature",
        "description": "desc about",
        "notes": "note gm_notes comment comments",
        "secret": "secrets",
        "hidden": "hide",
        "moons": "moon satellite satellites companion companions",
        "towns": "town city cities settlement settlements",
        "body": "bodies planet planets world worlds",
        "primary": "sun star",
        "system": "inner",
        "edge": "edge_miles",
        "exports": "export sells",
        "imports": "import buys",
        "temperature_f": "temperature temp temp_f",
    }.items()
    for word in words.split()
}
_SWITCH = dict.fromkeys(("true", "yes", "y", "on", "1"), True)
_SWITCH |= dict.fromkeys(("false", "no", "n", "off", "0", "none"), False)
_GRAVITY: dict[str, Gravity] = {"standard": "normal", "heavy": "high", "light": "low", "zero": "none"}


def key_for(text: str, keys: tuple[str, ...], what: str = "key") -> str:
    """The key that `Year Days`, `yearDays` or `period` stands for."""
    if text in keys:
        return text
    word = slug(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[: limits.NAME])).replace("-", "_")
    key = word if word in keys else _SYNONYMS.get(word, word)
    if key not in keys:
        raise unknown_name(what, text, keys)
    return key


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Refusal("it must be one piece of text, in quotes")
    return str(value)


def _number(value: object, unit: str = "") -> float:
    """A number, or text that holds one. `unit` is a regular expression for a word that may follow."""
    text = _text(value).strip().lower().replace("−", "-") if not isinstance(value, int | float) else ""
    plain = re.fullmatch(rf"([+-]?)({NUMBER})\s*(?:{unit})?", text)
    if plain and len(text) <= limits.NAME:
        return float(f"{plain[1]}{decimal(plain[2])}")
    if isinstance(value, int | float) and not isinstance(value, bool):
        if not abs(value) < 10**18:
            raise Refusal("it must be a finite number, of at most 18 digits")
        return float(value)
    raise Refusal(f"{quoted(value)} is not a number; write it like 88 or 182.5")


def _radius(value: object) -> int:
    miles = parse_miles(value) if isinstance(value, str) else _whole_miles(value)
    if 0 < miles < _LEAST_MILES:
        raise Refusal(
            f'{miles:,} miles is under the limit of {_LEAST_MILES:,}; for millions, write "{miles}M"'
        )
    return miles


def _whole_miles(value: object) -> int:
    miles = _number(value)
    if not miles.is_integer():
        raise Refusal(f'{miles} is not a whole number of miles; for millions, write "{miles}M"')
    limits.within(int(miles), 0, limits.MILES, "a distance in miles")
    return int(miles)


def _year(value: object) -> float | None:
    if isinstance(value, str) and slug(value) in ("", "none", "still", "fixed"):
        return None
    days = _number(value, "d|days?")
    if not 1 <= abs(days) <= limits.NUMBER:
        raise Refusal(
            f"a year cannot be {days:g} days; the limit is 1 to {limits.NUMBER:,}, negative for clockwise, "
            'or "none" for a body that stands still'
        )
    return days


def _temperature(value: object) -> int:
    degrees = round(_number(value, r"°?\s*f?"))
    limits.within(degrees, _COLDEST_F, _HOTTEST_F, "a temperature in °F")
    return degrees


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in _SWITCH:
        raise Refusal(f"{quoted(value)} is neither true nor false")
    return _SWITCH[word]


def _word(value: object) -> str:
    words = unicodedata.normalize("NFKC", _text(value)).lower().split()
    return clean_text(" ".join(words).rstrip(". "), limits.NAME)


def _list(value: object, separator: str) -> list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    parts = [part.strip() for item in items for part in re.split(separator, _text(item))]
    limits.within(len(parts), 0, MOST_WORDS, "the number of entries")
    return [part for part in parts if part]


def _prose(value: object) -> str:
    return clean_text("\n".join(map(_text, value)) if isinstance(value, list) else _text(value))


def read_facts(value: object, facts: tuple[str, ...]) -> tuple[str, ...]:
    named = {key_for(text, facts, "fact") for text in _list(value, ",")}
    return tuple(fact for fact in facts if fact in named)


def read_terrain(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_word, _list(value, "[,/;]| and "))))


def read_size(value: object, rules: Rules) -> BodySize:
    names = {slug(size.name): letter for letter, size in rules.system.size.sizes.items()}
    return choose(_text(value), SIZES, "size", names)


def _ring(value: object, rules: Rules) -> int:
    """The miles from the primary to the ring of this number. A chart's rings are evenly spaced."""
    ring, miles = _number(value), rules.travel.orbit.ring
    limits.within(int(ring) if ring.is_integer() else ring, 0, limits.MILES // miles, "a ring")
    return round(ring * miles)


def _market(value: object) -> str | None:
    written = "none" if value is False else _text(value)
    size = choose(written, (*get_args(MarketSize), "usual"), "size of market")
    return None if size == "usual" else size


def _goods(value: object, rules: Rules) -> tuple[str, ...]:
    named = (text for text in _list(value, "[,;]| and ") if slug(text) != "usual")
    return tuple(dict.fromkeys(choose(text, rules.goods, "good") for text in named))


def _day(value: object) -> float | None:
    if slug(str(value)) in ("", "none"):
        return None
    limits.within(hours := _number(value, "h|hours?"), 1, 100_000, "its day")
    return hours


_READERS: dict[str, Callable[[object], Any]] = {
    "name": lambda value: clean_name(_text(value)),
    "orbit": _radius,
    "edge": _radius,
    "angle": lambda value: math.fmod(_number(value, "°|deg|degrees?") % 360, 360),
    "year_days": _year,
    "day_hours": _day,
    "temperature_f": _temperature,
    "gravity": lambda value: choose(_text(value), get_args(Gravity), "gravity", _GRAVITY),
    "terrain": read_terrain,
    "features": lambda value: tuple(map(clean_name, _list(value, "\n"))),
    "hidden_facts": lambda value: read_facts(value, OPEN_FACTS),
    "revealed_facts": lambda value: read_facts(value, PRIVATE_FACTS),
    "market": _market,
    **dict.fromkeys(("breathable", "hidden"), _switch),
    **dict.fromkeys(("kind", "shape", "colour"), _word),
    **dict.fromkeys(("description", "notes", "secret"), _prose),
}


def read_values(written: Mapping[str, object], rules: Rules) -> dict[str, Any]:
    """Fields of a `Body` or `System`. A `ring` becomes an `orbit`."""
    by_rules = {"size": read_size, "ring": _ring, "exports": _goods, "imports": _goods}
    values = {}
    for key, value in written.items():
        try:
            values[key] = by_rules[key](value, rules) if key in by_rules else _READERS[key](value)
        except Refusal as refusal:
            raise Refusal(message("{}: {}", key, refusal)) from None
    if "ring" in values and values.setdefault("orbit", values["ring"]) != values.pop("ring"):
        raise Refusal("its orbit and its ring disagree; give only one of them")
    return values


def new_body(values: Mapping[str, Any], kind: str, rules: Rules) -> Body:
    """A new body, of this `kind` unless `values` gives one, with the usual air for its kind and terrain."""
    body = Body(**{**values, "kind": values.get("kind") or kind})
    if "breathable" in values:
        return body
    return replace(body, breathable=rules.system.airless.breathable(body.kind, body.terrain))


def check_system(system: System) -> None:
    """Refuse a system whose places cannot be told apart, or reached."""
    names: set[str] = set()
    for body, _ in system.places():
        name = fold(body.name)
        if name == "edge":
            raise Refusal("a body cannot be called 'edge', which means the way out; choose another name")
        if name in names:
            raise Refusal(f"{system.name} has two bodies called {quoted(body.name)}; rename one")
        names.add(name)
        if both := [good for good in body.exports if good in body.imports]:
            raise Refusal(f"{body.name} cannot both export and import {both[0]}; leave one out")
        if system.edge is not None and body.orbit > system.edge:
            raise Refusal(
                f"{body.name} orbits at {say_miles(body.orbit)}, beyond the edge at "
                f"{say_miles(system.edge)}; move it in, or the edge out"
            )
    limits.within(len(names), 0, limits.BODIES, "the number of bodies in a system")
