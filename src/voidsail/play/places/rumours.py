"""Rumours, each of which tells something true of the campaign."""

from collections.abc import Iterator

from msgspec import Struct

from voidsail.model.chart.system import Body, System
from voidsail.play.ledger import markets
from voidsail.play.places.dealing import Dealer
from voidsail.play.story import cast
from voidsail.rulesets.places import table
from voidsail.text.distances import say_miles
from voidsail.world.world import World


class Truth(Struct, frozen=True):
    """Something to be told. `kind` is its list in `rumours.toml`, whose lines have blanks for the `words`."""

    kind: str
    about: int
    words: dict[str, str]

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.about}:{self.words.get('good') or self.words.get('step')}"


def _whereabouts(world: World, body: Body) -> str:
    orbiter = world.atlas.orbiter[body.id]
    if orbiter.id != body.id:
        return f"{'on' if world.atlas.ground.get(body.id) == orbiter.id else 'close by'} {orbiter.name}"
    return f"{say_miles(body.orbit)} from the centre" if body.orbit else "at the very centre"


def _of_places(world: World, system: System) -> Iterator[Truth]:
    for body in world.atlas.places_in(system.id):
        if body.hidden:
            yield Truth("hidden", body.id, {"place": body.name, "where": _whereabouts(world, body)})
        elif body.secret and "secret" not in body.revealed_facts:
            yield Truth("secret", body.id, {"place": body.name, "secret": body.secret})


def _of_prices(world: World, system: System) -> Iterator[Truth]:
    """What markets want. Exports and imports do not drift, so these stay true."""
    known = [market for market in markets.in_system(world, system) if world.knows(market.seat)]
    sources = {good: markets.name_of(world, market) for market in known for good in market.exports}
    for market in known:
        for good in [good for good in market.imports if good in sources] or market.imports[:1]:
            words = {"place": markets.name_of(world, market), "good": good.replace("-", " ")}
            source = {"source": sources[good]} if good in sources else {}
            yield Truth("trade" if source else "want", market.id, words | source)


def _of_plans(world: World) -> Iterator[Truth]:
    for plan in world.state.plans.values():
        if plan.due_at is not None:
            step = cast.fill(world, plan.steps_left[0].text, plan.cast)
            yield Truth("plan", plan.id, {"step": step, "day": world.calendar.say_day(plan.due_at)})


def _of_factions(world: World, system: System) -> Iterator[Truth]:
    """The secrets of those who hold places here. A story's factions keep theirs for its scenes."""
    state = world.state
    in_stories = {key for story in state.stories.values() for key in story.written}
    holders = {state.members.get(body.id) for body, _ in system.places()} - in_stories
    for faction in state.factions.values():
        if faction.id in holders and faction.secret and not faction.hidden:
            yield Truth("faction", faction.id, {"faction": faction.name, "secret": faction.secret})


def truths(world: World, system: System | None) -> list[Truth]:
    """What could be told in a system, or between the systems, where there is word of all that are known."""
    systems = [system] if system else [own for own in world.state.systems.values() if world.knows(own.id)]
    sources = _of_places, _of_prices, _of_factions
    local = (truth for own in systems for source in sources for truth in source(world, own))
    return [*_of_plans(world), *local]


def deal(dealer: Dealer, key: str, place: int, known: list[Truth]) -> str:
    """A rumour for `place`, about somewhere else if there is any. It is one of the truths least told.

    Each kind of truth is as likely as another. `key` seeds the choice.
    """
    lines = table("rumours")
    if not (pool := [truth for truth in known if truth.about != place] or known):
        return str(lines["none"])
    wear = {truth.key: dealer.wear(truth.key) for truth in pool}
    least = min(wear.values())
    fresh = {truth.key: truth for truth in pool if wear[truth.key] == least}
    kinds = sorted({truth.kind for truth in fresh.values()})
    kind = min(kinds, key=lambda kind: dealer.number(f"{key}:{kind}"))
    truth = fresh[dealer.deal(f"{key}:truth", [own for own, truth in fresh.items() if truth.kind == kind])]
    return dealer.deal(f"{key}:rumour", lines[kind]).format_map(truth.words)
