"""A system in words. Nothing is held back here, so for players pass in `known(system)`."""

from msgspec import Struct
from msgspec.structs import replace

from voidsail.model.chart.system import SUN, Body, System, fact_word
from voidsail.model.values.rulebook import Rules
from voidsail.rules.voyage.known import felt_temperature
from voidsail.rules.voyage.orbits import angle_at, edge_miles
from voidsail.text.distances import say_miles
from voidsail.text.names import capital
from voidsail.text.numbers import plural


class Entry(Struct, frozen=True):
    """One body. `orbit` is empty for a moon, and `private` holds what only the game master reads."""

    id: int
    name: str
    hidden: bool
    nature: str
    remarks: tuple[str, ...]
    private: tuple[str, ...]
    moons: tuple["Entry", ...]
    orbit: str = ""
    distance: str = ""


class Gazetteer(Struct, frozen=True):
    name: str
    summary: str
    remarks: tuple[str, ...]
    private: tuple[str, ...]
    entries: tuple[Entry, ...]
    inner: tuple["Gazetteer", ...]


def ring_of(body: Body, rules: Rules) -> int | None:
    ring, over = divmod(body.orbit, rules.travel.orbit.ring)
    return None if over else ring


def gazetteer(system: System, rules: Rules, seconds: int = 0, *, players: bool = False) -> Gazetteer:
    """With `players`, a fact that is marked as hidden reads as unknown."""
    facts = [] if players else [f"{system.kind} system"]
    facts += [plural(len(system.bodies), "body in orbit", "bodies in orbit")] if system.bodies else []
    facts.append(f"edge at {say_miles(edge_miles(system, rules.travel))}")
    if (degrees := felt_temperature(system, rules)) is not None:
        facts.append(f"{degrees} °F")
    entries = []
    if system.primary:
        primary = entry(system.primary, rules, players=players)
        entries.append(replace(primary, orbit="the primary", distance="the primary"))
    for body in sorted(system.bodies, key=lambda body: body.orbit):
        orbit, distance = _say_orbit(body, rules, seconds), _say_distance(body, rules)
        entries.append(replace(entry(body, rules, players=players), orbit=orbit, distance=distance))
    private = ["Hidden from the players."] if system.hidden else []
    private += [f"Notes: {system.notes}"] if system.notes else []
    inner = (body.inner for body in system.bodies if body.inner)
    return Gazetteer(
        system.name,
        _sentence(facts),
        (system.description,) if system.description else (),
        tuple(private),
        tuple(entries),
        tuple(gazetteer(nested, rules, seconds, players=players) for nested in inner),
    )


def _sentence(facts: list[str]) -> str:
    return capital(", ".join(facts)) + "."


def _say_distance(body: Body, rules: Rules) -> str:
    ring = ring_of(body, rules)
    return say_miles(body.orbit) + (f" (ring {ring})" if ring else "")


def _say_orbit(body: Body, rules: Rules, seconds: int) -> str:
    if body.year_days:
        year = f"year of {abs(body.year_days):,.1f}".removesuffix(".0") + " days"
        year += " clockwise" if body.year_days < 0 else ""
    else:
        year = "year unknown" if "year_days" in body.hidden_facts else "stands still"
    return f"{_say_distance(body, rules)}, at {round(angle_at(body, seconds)) % 360}°, {year}"


def nature(body: Body, rules: Rules, *, players: bool = False, sized: bool = True) -> str:
    """The body in a sentence: `Large planet (D), flat, all earth.` Unless `sized`, its size is left out."""
    unknown = body.hidden_facts if players else ()
    size = None if "size" in unknown or not sized else rules.system.size.sizes.get(body.size)
    what = f"{size.name} {body.kind} ({body.size})" if size else body.kind
    facts = [what, *([body.shape] if body.shape else [])]
    if body.terrain and (body.kind != SUN or body.terrain != ("fire",)):
        main, *others = body.terrain
        facts.append(f"{main} with {' and '.join(others)}" if others else f"all {main}")
    if "breathable" not in unknown:
        facts.append("breathable air" if body.breathable else "no breathable air")
    if body.gravity != "normal":
        facts.append("no gravity" if body.gravity == "none" else f"{body.gravity} gravity")
    facts += [f"a day of {body.day_hours:g} hours"] if body.day_hours else []
    facts += body.features
    facts += [f"{fact_word(fact)} unknown" for fact in unknown if fact != "year_days"]
    return _sentence(facts)


def entry(body: Body, rules: Rules, *, players: bool = False, sized: bool = True) -> Entry:
    remarks, private = [body.description] if body.description else [], []
    if body.colour:
        means = next((row.means for row in rules.system.colour.table if row.name == body.colour), "")
        remarks.insert(0, f"Shows {body.colour}" + (f": {means}." if means else "."))
    for fact, text in (("notes", body.notes), ("secret", body.secret)):
        if text and fact in body.revealed_facts:
            remarks.append(text if players else f"Revealed: {text}")
        elif text:
            private.append(f"{fact.title()}: {text}")
    if body.hidden_facts and not players:
        private.append(f"Players are not told: {', '.join(map(fact_word, body.hidden_facts))}.")
    return Entry(
        body.id,
        body.name,
        body.hidden,
        nature(body, rules, players=players, sized=sized),
        tuple(remarks),
        tuple(private),
        tuple(entry(moon, rules, players=players) for moon in body.moons),
    )
