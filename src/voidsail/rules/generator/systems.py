"""A whole star system, step by step."""

from msgspec.structs import replace

from voidsail.dice.requests import Throw
from voidsail.errors import Refusal, unknown_name
from voidsail.model.chart.system import ASTEROIDS, NESTED, Body, System
from voidsail.model.values.rulebook import Rules
from voidsail.model.values.system import Kind
from voidsail.rules.generator.dice import SeededDice, TableDice, pick_among
from voidsail.rules.generator.names import Namer
from voidsail.rules.generator.steps import FixedSteps, checked_steps, most_planets
from voidsail.rules.generator.worlds import WorldRoller

NOTHING_FIXED = FixedSteps()
_TRIES = 100


def from_seed(seed: int, rules: Rules, fixed: FixedSteps = NOTHING_FIXED) -> System:
    dice = SeededDice(seed)
    return generate(rules, dice, dice, fixed)


def generate(rules: Rules, roll: TableDice, quiet: TableDice, fixed: FixedSteps = NOTHING_FIXED) -> System:
    """`roll` answers the tables, in the order of the rules. `quiet` answers names, details and secrets."""
    if fixed != NOTHING_FIXED:
        fixed = checked_steps(fixed, rules)
    names = Namer(rules.system.names, quiet)
    return _system(WorldRoller(rules, roll, quiet, fixed, names), outermost=True)


def _kind(worlds: WorldRoller) -> str:
    rule, fixed = worlds.tables.kind, worlds.fixed
    name = fixed.kind or worlds.roll.pick(rule.table, "system.kind", "kind")
    if name not in rule.kinds:  # the table's entry for "roll on the special table"
        for special in rule.special:
            if special not in rule.kinds:
                raise unknown_name("entry in system.kind.kinds for", special, rule.kinds)
        possible = [name for name in rule.special if not (rule.kinds[name].empty and fixed.wants_worlds)]
        if not possible:
            raise Refusal("no special kind of system has planets to fix; fix the kind as well")
        name = pick_among(worlds.roll, rule.special, possible, "system.kind", "special kind")
    return name


def _reroll_airless(worlds: WorldRoller, kind: Kind, bodies: list[Body]) -> None:
    """Roll airless planets again, until enough can be breathed."""
    wanted = worlds.tables.compact.breathable
    for _ in range(_TRIES):
        airless = [at for at, body in enumerate(bodies) if not body.breathable and body.kind != ASTEROIDS]
        if not airless or sum(body.breathable for body in bodies) >= wanted:
            return
        bodies[airless[0]] = worlds.planet(bodies[airless[0]].orbit // worlds.rules.travel.orbit.ring, kind)
    raise Refusal(f"a compact system has {wanted} worlds with air, which that terrain cannot give")


def _system(worlds: WorldRoller, outermost: bool) -> System:
    rules, tables, fixed, names = worlds.rules, worlds.tables, worlds.fixed, worlds.names
    kind_name = _kind(worlds)
    kind = tables.kind.kinds[kind_name]
    rolled_name = names.phrase(tables.names.systems)
    prompt = worlds.quiet.pick(kind.prompts, "system.kind", "prompt") if kind.prompts else ""
    system = System(fixed.name or rolled_name, kind=kind_name, description=prompt)
    if kind.empty:
        ring = worlds.roll.total(Throw("system.kind", "ring of the edge", tables.kind.empty_edge_ring))
        return replace(system, edge=max(ring, 1) * rules.travel.orbit.ring)

    primary = worlds.primary()
    count = fixed.planets
    if count is None:
        dice = tables.compact.planets if fixed.compact else tables.planets.dice
        count = worlds.roll.total(Throw("system.planets", "number of planets", dice))
        count = max(min(count, most_planets(rules) - kind.nests), len(fixed.rings), fixed.asteroids)
    field = worlds.quiet.pick(range(count), "system.planets", "asteroid field") if fixed.asteroids else None
    rings, bodies = list(fixed.rings), []
    for index in range(count):
        if index == len(rings):
            rings.append(worlds.ring(rings))
        if index == field:
            name = names.phrase(tables.names.asteroids)
            bodies.append(worlds.waypoint(name, ASTEROIDS, rings[index], kind))
        else:
            bodies.append(worlds.planet(rings[index], kind))
    if fixed.compact:
        _reroll_airless(worlds, kind, bodies)
    if kind.nests and outermost:  # a nested system holds no other
        gate = worlds.waypoint("", NESTED, worlds.ring(rings), kind)
        own = FixedSteps(kind=tables.kind.inner, nearest_ring=fixed.nearest_ring, periods=fixed.periods)
        inner = _system(WorldRoller(rules, worlds.roll, worlds.quiet, own, names), outermost=False)
        bodies.append(replace(gate, name=inner.name, inner=inner))
    bodies.sort(key=lambda body: body.orbit)
    return replace(system, primary=primary, bodies=tuple(bodies))
