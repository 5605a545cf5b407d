"""What a place is like, as far as the tables care."""

from voidsail.model.chart.system import Body
from voidsail.rules.ledger import prices
from voidsail.rulesets.places import Setting, table
from voidsail.world import places
from voidsail.world.world import World


def _sort(section: str, words: list[str]) -> str | None:
    """The entry of a section of `settings.toml` that lists the earliest of these words."""
    sorts: dict[str, list[str]] = table("settings")[section]
    return next((sort for word in words for sort, own in sorts.items() if word in own), None)


def ground_of(world: World, body: Body) -> str:
    """A place's sort of ground in `settings.toml`: by its kind, or else its terrain, and then its air."""
    if places.scorching(world, body):
        return "sun"
    by_kind = _sort("kinds", [body.kind, *body.kind.split()])
    ground = by_kind or _sort("terrains", " ".join(body.terrain).split()) or "any"
    return ground if body.breathable else str(table("settings")["airless"].get(ground, ground))


def setting_of(world: World, body: Body) -> Setting:
    ground, market = ground_of(world, body), prices.own_size(body, world.rules)
    life = _sort("colours", [body.colour]) or ("none" if market == "none" else "settled")
    return Setting(ground, life, market, body.breathable)
