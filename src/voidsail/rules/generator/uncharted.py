"""A small place that was on no chart, made when a scene promises one."""

from collections.abc import Iterable

from msgspec.structs import replace

from voidsail.model.chart.system import Body, System
from voidsail.model.values.rulebook import Rules
from voidsail.model.values.system import Kind, SmallPlace
from voidsail.rules.generator.dice import SeededDice
from voidsail.rules.generator.names import Namer
from voidsail.rules.generator.steps import FixedSteps
from voidsail.rules.generator.worlds import WorldRoller

RULE = "system.uncharted"


def small_place(
    system: System, rules: Rules, seed: int, taken: Iterable[str], place: SmallPlace | None = None
) -> Body:
    """A new small place, no further out than the outermost body, so that the system's edge does not move."""
    rule, miles, dice = rules.system.uncharted, rules.travel.orbit.ring, SeededDice(seed)
    told = {body.secret for body in system.bodies}
    untold = [place for place in rule.places if place.secret not in told]
    place = place or dice.pick(untold or rule.places, RULE, "place")
    outermost = max((body.orbit for body in system.bodies), default=min(system.edge or miles, miles))
    rings = range(1, min(max(1, outermost // miles), rules.system.ring.rings) + 1)
    used = {round(body.orbit / miles) for body in system.bodies}
    ring = dice.pick([ring for ring in rings if ring not in used] or rings, RULE, "ring")
    worlds = WorldRoller(rules, dice, dice, FixedSteps(), Namer(rules.system.names, dice, taken))
    # Among worlds that stand still, it stands still too.
    moves = Kind() if any(body.year_days for body in system.bodies) else Kind(periods="none")
    body = worlds.waypoint(worlds.names.phrase([place.name]), place.kind, ring, moves)
    return replace(
        body,
        orbit=min(body.orbit, outermost),
        size=rule.size,
        breathable=place.breathable,
        # With no market stated, air alone would make it a town.
        market="none",
        description=place.description,
        secret=place.secret,
    )
