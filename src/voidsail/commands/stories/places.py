"""Casting a story's places from the party's system."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from voidsail.dice.table import keyed_total
from voidsail.errors import Refusal
from voidsail.events.story.stories import PlaceMade
from voidsail.model.chart.system import NESTED, PORTAL, SUN, VOID, Body, System
from voidsail.model.ledger import MarketSize
from voidsail.model.story.memory import Role, Roles
from voidsail.model.values.system import SmallPlace
from voidsail.play import charts
from voidsail.play.ledger import markets
from voidsail.rules.generator import uncharted
from voidsail.rulesets.tables import Keys, a_name, switch, text, words
from voidsail.text.message import message
from voidsail.text.names import choose
from voidsail.world.world import World

RULE = "travel.story"
# The kinds of place that a role can ask for, in the order that they are cast, with what each is called.
KINDS = {"city": "city", "hidden": "hidden place", "market": "market", "any": "place"}
_MARKETS: dict[str, MarketSize] = {"city": "city", "market": "town"}


class Wanted(NamedTuple):
    """The kind of place that a role asks for. If the story describes it, in a `table`, that is its `own`."""

    kind: str
    own: SmallPlace | None = None
    table: dict[str, Any] | None = None


def _read_kind(written: object) -> str:
    return choose(words(written), KINDS, "kind of place")


def read_wanted(written: object) -> Wanted:
    if not isinstance(written, dict):
        return Wanted(_read_kind(written))
    keys = Keys(written, ("kind", "name", "body", "description", "secret", "air"), breathable="air")
    kind = keys.need("kind", _read_kind)
    own = SmallPlace(
        name=keys.get("name", a_name, "*"),  # a star stands for a rolled name
        kind=keys.get("body", a_name, "port" if kind in _MARKETS else "rock"),
        description=keys.need("description", words),
        secret=keys.get("secret", text, ""),
        breathable=keys.get("air", switch, kind in _MARKETS),
    )
    return Wanted(kind, own, keys.values)


def home_system(world: World) -> System:
    """The party's system, or else the first that they know."""
    ship, systems = world.party_ship, world.state.systems
    known = (key for key in systems if world.knows(key))
    if (key := (ship and ship.system) or next(known, None)) is None:
        raise Refusal(message("a story needs a system to happen in; `system add` makes one"))
    return systems[key]


def kind_of(world: World, place: int) -> str:
    """The narrowest kind of role that a place could play."""
    if not world.knows(place):
        return "hidden"
    market = markets.market_at(world, place)
    if market.size == "none" or market.seat != world.atlas.world_of(place):
        return "any"
    return "city" if market.size == "city" else "market"


def _free_places(world: World, system: System, wanted: str, taken: set[int]) -> list[Body]:
    """The places not `taken` that suit a role. Another story's, or a village market, is a last resort."""
    kinds = {"market": ("market", "city"), "any": ("any", "market", "city")}.get(wanted, (wanted,))
    found = [
        body
        for body, planet in system.places()
        if body is not system.primary
        and body.kind not in (SUN, PORTAL, NESTED, VOID)
        # Revealing a moon would show players nothing while its planet stayed hidden.
        and (body is planet or not planet.hidden)
        and body.id not in taken
        and kind_of(world, body.id) in kinds
    ]
    others = {role.id for story in world.state.stories.values() for role in story.places.values()}
    found = [body for body in found if body.id not in others] or found
    large = [body for body in found if markets.market_at(world, body.id).size != "village"]
    return large if large and wanted == "market" else found


def _made_place(world: World, system: System, wanted: Wanted, seed: int) -> Body:
    taken = [thing.name for things in (world.atlas.bodies, world.ships) for thing in things.values()]
    body = uncharted.small_place(system, world.rules, seed, taken, wanted.own)
    body = replace(body, hidden=wanted.kind == "hidden", market=_MARKETS.get(wanted.kind, "none"))
    if not wanted.own:
        # The story says what the place's secret is.
        body = replace(body, secret="")
        if wanted.kind in _MARKETS:
            body = replace(body, kind="port", breathable=True, description="")
    return charts.save_system(world, replace(system, bodies=(*system.bodies, body))).bodies[-1]


def cast_places(world: World, story: str, wanted: Mapping[str, Wanted]) -> Roles:
    """A place of its own for each role, which is made if the story describes it or none fits."""
    found: Roles = {}
    for role in sorted(wanted, key=lambda role: list(KINDS).index(wanted[role].kind)):
        system, (kind, own, _) = home_system(world), wanted[role]
        # These dice use up no stream, so a preview casts the places that the story then gets.
        roll = keyed_total(world.state.secret, f"story:{story}:{role}", "1d1000")
        if not own and (free := _free_places(world, system, kind, {place.id for place in found.values()})):
            body = free[roll % len(free)]
        else:
            body = _made_place(world, system, wanted[role], roll)
            world.note(body, PlaceMade(role, "" if own else KINDS[kind]), RULE)
        found[role] = Role(body.id, body.name, setting=True)
    return {role: found[role] for role in wanted}
