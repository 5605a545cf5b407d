"""Rolling one body again."""

from collections.abc import Iterable

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.base import replace_by_name
from voidsail.model.chart.system import ASTEROIDS, NESTED, RING, Body, System
from voidsail.model.values.rulebook import Rules
from voidsail.model.values.system import Kind
from voidsail.rules.generator.dice import TableDice
from voidsail.rules.generator.names import Namer
from voidsail.rules.generator.steps import FixedSteps, checked_steps
from voidsail.rules.generator.worlds import BARREN, DOUBLE_RING, TRUE_COLOUR, WorldRoller
from voidsail.text.names import choose

STEPS = ("ring", "angle", "period", "size", "shape", "terrain", "moons", "colour", "name")
# Kinds of body that have no shape, terrain, colour or moons to roll.
LIFELESS = (ASTEROIDS, NESTED, BARREN)
OF_ANY_ORBIT = ("ring", "angle", "period", "size")
_OF_ANY_WORLD = ("size", "shape", "terrain", "colour")


def rolled_again(
    body: Body,
    system: System,
    rules: Rules,
    roll: TableDice,
    quiet: TableDice,
    steps: Iterable[str] = (),
    fixed: FixedSteps | None = None,
) -> Body:
    """The body with these steps rolled anew; with none given, all but its name and its place in the sky.

    What the game master wrote and hid stays, and so does its id. New moons have none.
    `roll` answers the tables, and `quiet` what nobody rolls at the table: names and secrets.
    """
    names = Namer(rules.system.names, quiet, (place.name for place, _ in system.places()))
    worlds = WorldRoller(rules, roll, quiet, checked_steps(fixed or FixedSteps(), rules), names)
    asked = {choose(step, STEPS, "step", {"color": "colour", "orbit": "ring"}) for step in steps}
    if body == system.primary:
        if asked - {"name"}:
            raise Refusal(f"{body.name} is the primary; roll all of it again, or its name")
        return replace(body, name=names.world()) if asked else _primary(body, worlds.primary())
    orbits = body in system.bodies
    if not orbits and (wrong := asked - {*_OF_ANY_WORLD, "name"}):
        raise Refusal(f"{body.name} is a moon, with no {min(wrong)} of its own; roll its planet's")
    if not asked:
        asked = {"size"} if body.kind in LIFELESS else {*_OF_ANY_WORLD, *(("moons",) if orbits else ())}
    for step in STEPS:
        if step in asked:
            body = _step(step, body, system, worlds)
    return body


def _primary(old: Body, new: Body) -> Body:
    fields = ["kind", "size", "breathable", "terrain", "description", "moons"]
    if old.leads_to in (None, "another system"):  # any other end is the game master's
        fields.append("leads_to")
    return replace_by_name(old, {field: getattr(new, field) for field in fields})


def _step(step: str, body: Body, system: System, worlds: WorldRoller) -> Body:
    miles, tables = worlds.rules.travel.orbit.ring, worlds.tables
    planet = next(orbiter for place, orbiter in system.places() if place.name == body.name)
    orbits = planet.name == body.name
    match step:
        case "size" if not orbits:
            return replace(body, size=worlds.moon_size(planet.size))
        case "ring":
            taken = {round(other.orbit / miles) for other in system.bodies}
            if system.edge is not None:
                taken |= set(range(system.edge // miles + 1, tables.ring.rings + 1))
            moved = replace(body, orbit=worlds.ring(taken) * miles)
            return _step("period", moved, system, worlds) if body.year_days else moved
        case "period":
            kind = tables.kind.kinds.get(system.kind, Kind())
            return replace(body, year_days=worlds.period(round(body.orbit / miles), kind))
        case "terrain":
            terrain = worlds.terrain()
            air = tables.airless.breathable(body.kind, terrain) if orbits else body.breathable
            return replace(body, terrain=terrain, breathable=air)
        case "moons":
            moons, rings = worlds.moons(body.size)
            kept = tuple(feature for feature in body.features if feature not in (RING, DOUBLE_RING))
            return replace(body, moons=moons, features=kept + rings)
        case "colour":
            colour, truth = worlds.colour()
            own = [line for line in body.secret.splitlines() if not line.startswith(TRUE_COLOUR)]
            return replace(body, colour=colour, secret="\n".join([*own, truth]).strip())
        case "name":
            return replace(body, name=worlds.names.world(body.terrain[0] if body.terrain else ""))
    return replace_by_name(body, {step: getattr(worlds, step)()})
