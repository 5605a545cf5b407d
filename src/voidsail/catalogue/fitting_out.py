"""What the first page decides for the game master: characters' figures, a pilot, a home and a story."""

from typing import Any

from voidsail.model.chart.system import Body
from voidsail.model.traits import Traits, modifier
from voidsail.model.values.rulebook import Rules
from voidsail.play.ledger import markets
from voidsail.play.story import tiers
from voidsail.rules.creature import levels
from voidsail.rules.ship import helm
from voidsail.rulesets import files, stories
from voidsail.text.names import choose
from voidsail.world.world import World

HIGHEST_LEVEL = 20


def party_table() -> files.Tree:
    return files.shared_file("party")


def ready_made(class_name: str, level: int, rules: Rules) -> dict[str, Any]:
    """The flags of `crew add` for an ordinary character of this class and level."""
    table = party_table()
    own = table["classes"][name := choose(class_name, table["classes"], "class")]
    scores = dict(zip(best := own["best"].split(), table["scores"], strict=True))
    scores[best[0]] += 2 * sum(level >= rise for rise in table["rises"])  # Ability Score Improvements
    at_level_1 = rules.crew.level.hit_dice[name] + modifier(scores["con"])
    hp = at_level_1 + (level - 1) * (levels.hit_points(Traits(constitution=scores["con"]), name, rules) or 0)
    figures = {"hp": hp, "ac": own["ac"], "trained": own["trained"].split(), "station": own["station"]}
    return {"classes": f"{name} {level}", **scores, **figures}


def pilot_needed(world: World) -> tuple[bool, int | None]:
    """Whether the party's ship has no pilot, and the id of the character best fitted to be it, if any."""
    ship = world.party_ship
    crew = world.crew(ship) if ship else []
    able = [member for member in crew if member.pc and helm.can_pilot(member.traits, world.rules.helm)]
    best = max(able, key=lambda pc: helm.caster_level(pc.traits, world.rules.helm.rating), default=None)
    return all(member.station != "pilot" for member in crew), best.id if best else None


def home_port(world: World) -> Body | None:
    """Where a new party starts: the largest known market that has air and ordinary gravity."""
    seats = {market.seat: market.size for market in markets.all_markets(world) if world.knows(market.seat)}

    def unfitness(body: Body) -> tuple[bool, bool, bool, int]:
        return not body.breathable, body.gravity != "normal", seats[body.id] != "city", body.orbit

    return min((world.atlas.bodies[seat] for seat in seats), key=unfitness, default=None)


def stories_for(tier: int) -> dict[str, files.Tree]:
    """The shipped stories by name, with those for this tier first, and then those for the nearest tiers."""

    def unfitness(name: str) -> tuple[bool, int]:
        own = stories.shipped(name).get("tiers", ())
        return not own, min((abs(tier - other) for other in own), default=0)

    return {name: stories.shipped(name) for name in sorted(stories.shipped_names(), key=unfitness)}


def best_story(world: World) -> str:
    return next(iter(stories_for(tiers.tier(world))))
