"""A star system as TOML, in and out."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, get_args

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal, quoted, unknown_name
from voidsail.model.chart.atlas import Atlas
from voidsail.model.chart.system import MOON, NESTED, SUN, Beyond, Body, System, Town
from voidsail.model.chart.system_values import ORBITAL, check_system, key_for, new_body, read_values
from voidsail.model.files.file import File
from voidsail.model.files.secrecy import SECRET_MARK
from voidsail.model.values.rulebook import Rules
from voidsail.rulesets.tables import listed, prefix_refusals, text
from voidsail.text.distances import MILLION
from voidsail.text.names import fold, slug

DEEPEST = 5

_SYSTEM_FACTS = ("name", "kind", "edge", "temperature_f", "description", "notes", "hidden")
_BODY_FACTS = (
    *("name", "kind", *ORBITAL, "size", "gravity", "breathable", "shape", "terrain", "colour", "features"),
    *("description", "notes", "secret", "hidden", "hidden_facts", "revealed_facts"),
    *("market", "exports", "imports", "leads_to", "day_hours"),
)
_TOWN_FACTS = ("name", "description", "notes", "secret", "hidden", "revealed_facts")
_LISTS = ("body", "moons", "towns")
_EXTRAS = {"goods": "goods", "calendar": "calendar", "resident": "resident", "residents": "resident"}

Table = dict[str, Any]


def parse_system(file: File) -> tuple[Table, Table]:
    """A file's chart, and its goods, calendar and residents."""
    from voidsail.rulesets.mixing import parse_toml

    top = parse_toml(file.text(limits.SMALL_FILE_BYTES), file.name)
    extras = {_EXTRAS[slug(key)]: top.pop(key) for key in list(top) if slug(key) in _EXTRAS}
    with prefix_refusals(file.name):
        for key in [key for key in top if slug(key) == "system" and isinstance(top[key], dict)]:
            heading = top.pop(key)
            if twice := top.keys() & heading.keys():
                raise Refusal(f"{quoted(min(twice))} is given twice; keep one")
            top |= heading
        if not top:
            raise Refusal("it holds no system; give it a name, and a [[body]] with a name and an orbit")
    return top, extras


def read_chart(top: Table, file_name: str, rules: Rules) -> System:
    """A system from a file's parsed chart. If that states no name, the system takes the file's."""
    with prefix_refusals(file_name):
        return _Reader(rules).system(top, re.sub(r"(?i)(\.toml|\.txt)+$", "", file_name), 1)


def read_system(file: File, rules: Rules) -> System:
    return read_chart(parse_system(file)[0], file.name, rules)


def _keyed(table: Table, keys: tuple[str, ...]) -> Table:
    """The table under our own keys. Lists of bodies are joined, as [[body]] and [[Planet]] are."""
    keyed: Table = {}
    for written, value in table.items():
        key = key_for(written, keys)
        if key in _LISTS:
            keyed[key] = [*keyed.get(key, ()), *_entries(value, written)]
        elif key in keyed:
            raise Refusal(f"{key} is given twice, the second time as {quoted(written)}; keep one")
        else:
            keyed[key] = value
    return keyed


def _entries(value: object, key: str) -> list[Table]:
    """Bodies as a list, as one table, or as tables headed by their names. A name alone is a body."""
    if isinstance(value, dict) and value and all(isinstance(item, dict) for item in value.values()):
        return [item if "name" in map(slug, item) else {"name": name} | item for name, item in value.items()]
    if isinstance(value, str) and key != "primary":
        value = [name.strip() for name in value.split(",")]
    items = listed(value)
    if not all(isinstance(item, dict | str) for item in items):
        raise Refusal(f'{quoted(key)} must list names, as in ["Io"], or each under its own heading')
    return [{"name": item} if isinstance(item, str) else item for item in items if item]


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.count = 0  # of bodies
        self.towns = 0

    def system(self, table: Table, name: str, depth: int) -> System:
        if depth > DEEPEST:
            raise Refusal(f"systems are nested too deeply; the limit is {DEEPEST} levels")
        if any(slug(key) in ("moon", "moons") for key in table):
            raise Refusal("a moon belongs to a body; head it [[body.moon]], below its planet")
        if any(slug(key) in ("town", "towns") for key in table):
            raise Refusal("a town belongs to a body; head it [[body.town]], below its world")
        keyed = _keyed(table, (*_SYSTEM_FACTS, "primary", "body"))
        primaries, bodies = _entries(keyed.pop("primary", []), "primary"), keyed.pop("body", ())
        if len(primaries) > 1:
            raise Refusal("there is one [primary]; list the others under it, as [[primary.companion]]")
        system = System(
            **read_values({"name": name} | keyed, self.rules),
            primary=self.body(primaries[0], SUN, 1, depth) if primaries else None,
            bodies=tuple(self.body(body, "planet", number, depth) for number, body in enumerate(bodies, 1)),
        )
        check_system(system)
        _check_portals(system)
        return system

    def body(self, table: Table, usual_kind: str, number: int, depth: int) -> Body:
        self.count += 1
        if self.count > limits.BODIES:
            raise Refusal(f"there are too many bodies; the limit is {limits.BODIES}")
        role = {SUN: "primary", MOON: "moon"}.get(usual_kind, "body")
        with prefix_refusals(f"{role} {_label(table, number)}"):
            keyed = _keyed_body(table)
            moons, inner = keyed.pop("moons", ()), keyed.pop("system", None)
            towns, portal = keyed.pop("towns", ()), _portal(keyed.pop("leads_to", None))
            values = read_values(keyed, self.rules) | portal
            _check_role(role, values, bool(moons), inner)
            body = new_body(values, usual_kind if inner is None else NESTED, self.rules)
            return replace(
                body,
                moons=tuple(self.body(moon, MOON, at, depth) for at, moon in enumerate(moons, 1)),
                inner=None if inner is None else self.system(inner, body.name, depth + 1),
                towns=tuple(self.town(town, at) for at, town in enumerate(towns, 1)),
            )

    def town(self, table: Table, number: int) -> Town:
        self.towns += 1
        limits.within(self.towns, 0, limits.BODIES, "the number of towns")
        with prefix_refusals(f"town {_label(table, number)}"):
            keyed = _keyed_body(table)
            if shared := [key for key in keyed if key not in _TOWN_FACTS]:
                raise Refusal(
                    f"a town takes its {shared[0]} from its world; leave that out, or move it there"
                )
            if "name" not in keyed:
                raise Refusal('it needs a name, as in name = "Highmarket"')
            return Town(id=0, on=0, **read_values(keyed, self.rules))


def _label(table: Table, number: int) -> str:
    """How a refusal points to a body or town: by its name if it has one, or else by its number."""
    name = next((value for key, value in table.items() if slug(key) == "name"), None)
    return quoted(name) if name and isinstance(name, str) else str(number)


def _portal(end: object) -> Table:
    """Where a portal leads, as a field of `Body`: out beyond the system, or to a place by its name."""
    if end is None:
        return {}
    with prefix_refusals("leads_to"):
        beyond = {slug(words): words for words in get_args(Beyond)}.get(slug(text(end)))
        return {"leads_to": beyond} if beyond else {"leads_to_name": text(end)}


def _check_portals(system: System) -> None:
    bodies = [body for body, _ in system.places()]
    names = [body.name for body in bodies] + [town.name for body in bodies for town in body.towns]
    for body in bodies:
        end, others = body.leads_to_name, [name for name in names if name != body.name]
        # An end in another system is written SYSTEM/PLACE, and that system may be charted later.
        if end and "/" not in end and fold(end) not in map(fold, others):
            with prefix_refusals(f"body {quoted(body.name)}: leads_to"):
                raise unknown_name("end for a portal", end, [*get_args(Beyond), *others])


def _keyed_body(table: Table) -> Table:
    for key, value in table.items():
        if slug(key) == "secret" and isinstance(value, bool):
            raise Refusal("secret holds text for the game master; to hide a body, write hidden = true")
        if slug(key).replace("-", "_") in ("edge", "temperature_f"):
            raise Refusal(f"{key} belongs to the system; move it to the top, above the first heading")
    return _keyed(table, (*_BODY_FACTS, "towns", "moons", "system"))


def _check_role(role: str, values: Table, has_moons: bool, inner: object) -> None:
    if "name" not in values:
        raise Refusal('it needs a name, as in name = "Verdance"')
    if role == "body" and "orbit" not in values:
        raise Refusal('it needs an orbit, as in orbit = "150M" or ring = 3')
    if role != "body" and (moving := [key for key in ORBITAL if values.get(key)]):
        where = "wherever its planet is" if role == "moon" else "at the centre"
        raise Refusal(f"a {role} is {where}; leave out its {moving[0]}")
    if role == "moon" and has_moons:
        raise Refusal("a moon cannot have moons; list them under its planet")
    if inner is not None and not isinstance(inner, dict):
        raise Refusal("a nested system goes under its own heading, [body.system]")


def _plain(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return list(value) if isinstance(value, tuple) else value


def _stated_facts(thing: Body | System | Town, keys: tuple[str, ...], always: tuple[str, ...] = ()) -> Table:
    blank = Town(0, "", 0) if isinstance(thing, Town) else type(thing)("")
    return {
        key: _plain(getattr(thing, key))
        for key in keys
        if key != "ring" and (key in always or getattr(thing, key) != getattr(blank, key))
    }


def body_table(body: Body, orbits: bool = True) -> Table:
    """A body under the keys of the file, with its moons and any system inside it."""
    always = ("kind", "size", "breathable", *(("orbit", "angle") if orbits else ()))
    table = _stated_facts(body, _BODY_FACTS, always)
    if isinstance(body.leads_to, int):
        # A place has its id only within one campaign.
        del table["leads_to"]
    if body.leads_to_name:
        table["leads_to"] = body.leads_to_name
    if body.towns:
        table["towns"] = [_stated_facts(town, _TOWN_FACTS) for town in body.towns]
    if body.moons:
        table["moons"] = [body_table(moon, orbits=False) for moon in body.moons]
    if body.inner is not None:
        table["system"] = system_table(body.inner)
    return table


def system_table(system: System) -> Table:
    table = _stated_facts(system, _SYSTEM_FACTS, ("kind",))
    if system.primary is not None:
        table["primary"] = body_table(system.primary, orbits=False)
    return table | {"bodies": [body_table(body) for body in system.bodies]}


def as_in_file(system: System, systems: Mapping[int, System], towns: Collection[Town] = ()) -> System:
    """A campaign's system with its towns and nested systems put back inside, and its portals' ends named."""
    inner = {other.within: other for other in systems.values() if other.within is not None}
    atlas = Atlas(dict(systems), {}, {town.id: town for town in towns})
    names = {
        key: atlas.bodies[key].name if home.id == system.id else f"{home.name}/{atlas.bodies[key].name}"
        for key, home in atlas.system.items()
    }

    def whole(body: Body) -> Body:
        end = names.get(body.leads_to, "") if isinstance(body.leads_to, int) else body.leads_to_name
        return replace(
            body,
            moons=tuple(map(whole, body.moons)),
            inner=as_in_file(inner[body.id], systems, towns) if body.id in inner else body.inner,
            towns=tuple(town for town in towns if town.on == body.id),
            leads_to_name=end,
        )

    primary = system.primary and whole(system.primary)
    return replace(system, primary=primary, bodies=tuple(map(whole, system.bodies)))


def write_system(system: System, *, secret: bool = True) -> str:
    """TOML that reads back as the same system, less its ids."""
    return "\n".join(_sections(system_table(system), "", f"# {SECRET_MARK}.\n" if secret else ""))


def _sections(table: Table, path: str, heading: str) -> Iterator[str]:
    from tomli_w import dumps

    parts = {"primary": "primary", "bodies": "body", "towns": "town", "moons": "moon", "system": "system"}
    facts = {key: _as_written(key, value) for key, value in table.items() if key not in parts}
    yield heading + dumps(facts)
    for key, word in parts.items():
        part = table.get(key, [])
        for item in listed(part):
            title = f"[[{path}{word}]]\n" if isinstance(part, list) else f"[{path}{word}]\n"
            yield from _sections(item, f"{path}{word}.", title)


def _as_written(key: str, value: Any) -> Any:
    if key in ("orbit", "edge") and value and not value % MILLION:
        return f"{value // MILLION}M"
    return ", ".join(value) if key in ("terrain", "hidden_facts", "revealed_facts") else value
