"""What players may see. Every field is copied by name, so one that is added elsewhere starts out secret."""

from collections.abc import Iterable
from itertools import groupby, islice
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from voidsail.model.creature import Creature
from voidsail.model.event import Event
from voidsail.model.system import System
from voidsail.rules.voyage.known import charted
from voidsail.text.dates import say_date
from voidsail.views.battle.document import players_view
from voidsail.views.chart.gazetteer import Entry, gazetteer
from voidsail.views.log.events import players_log
from voidsail.views.log.screen import newest_first
from voidsail.views.players.ships import foreseen, ship_for_players
from voidsail.views.status.creatures import creature_json
from voidsail.views.status.pending import pending_json
from voidsail.world.world import World

Json = dict[str, Any]

_LINES = 40
# How far back the log is read, to fill those lines.
_EVENTS = 400

_COMPANION = ("name", "station", "state", "where", "hp", "max_hp")
_OWN = (
    *_COMPANION,
    *("classes", "gear", "temp_hp", "exhaustion", "death_saves"),
    *("condition_details", "countdowns", "feet_from_ship", "left_behind"),
)
_ROLL = ("who", "label", "rule", "dice", "bonus", "dc")


def without_stowaways(world: World) -> World:
    """The world as players suppose it to be, so that no head count or forecast gives one away."""
    known = {key: creature for key, creature in world.creatures.items() if not creature.hidden}
    return world if len(known) == len(world.creatures) else World(replace(world.freeze(), creatures=known))


def home_system(world: World) -> System | None:
    """The real system that the party is in, if they have it on their chart."""
    ship, known = world.party_ship, charted(world.state)
    here = ship.system if ship else next(iter(known), None)
    return world.state.systems[here] if here in known and not (ship and ship.beyond) else None


def _body(entry: Entry) -> Json:
    facts = {"name": entry.name, "orbit": entry.orbit, "nature": entry.nature, "remarks": list(entry.remarks)}
    return facts | {"moons": list(map(_body, entry.moons))}


def _system(world: World) -> Json | None:
    if (real := home_system(world)) is None:
        return None
    read = gazetteer(charted(world.state)[real.id], world.rules, world.now, players=True)
    facts = {"name": read.name, "summary": read.summary, "remarks": list(read.remarks)}
    return facts | {"bodies": list(map(_body, read.entries))}


def _battle(world: World) -> Json | None:
    """Its ships are numbered afresh, since a gap between their ids would count what is hidden."""
    if (battle := players_view(world)) is not None:
        numbers = {old: new for new, old in enumerate(sorted(ship["id"] for ship in battle["ships"]), 1)}
        for one in filter(None, (*battle["ships"], battle["turn"])):
            one["id"] = numbers.get(one["id"])
    return battle


def _only(keys: Iterable[str], whole: Json) -> Json:
    return {key: whole[key] for key in keys}


def _in_play(world: World, creature: Creature) -> bool:
    ship = world.ship_of(creature)
    return creature.pc and not (ship and ship.offstage)


def _lines(told: Iterable[tuple[int, Event]]) -> list[Json]:
    lines = newest_first(told, _LINES)
    return [_only(("seconds", "text", "rolls", "rule", "tone", "opens"), to_builtins(line)) for line in lines]


def shared_view(world: World, latest: Iterable[tuple[int, Event]]) -> Json:
    """What everyone at the table sees. `latest` is the log with its revisions, newest first."""
    world = without_stowaways(world)
    ships = [ship for ship in world.ships.values() if world.of_party(ship)]
    waiting = world.creatures.get(world.state.pending.who) if world.state.pending else None
    party = [creature for creature in world.creatures.values() if _in_play(world, creature)]
    return {
        "seconds": world.now,
        "date": say_date(world.now),
        "ships": [ship_for_players(world, ship) for ship in ships],
        "coming": foreseen(world, ships),
        "party": [_only(_COMPANION, creature_json(world, creature)) for creature in party],
        "waiting_for": waiting.name if waiting and waiting in party else None,
        "system": _system(world),
        "battle": _battle(world),
        "log": _lines(islice(players_log(world.state, latest), _EVENTS)),
    }


def news(world: World, latest: Iterable[tuple[int, Event]]) -> list[Json]:
    """The lines of the public log that came from the latest change to add any."""
    for _, told in groupby(islice(players_log(world.state, latest), _EVENTS), key=lambda entry: entry[0]):
        return _lines(told)
    return []


def own_view(world: World, character: int | None) -> Json:
    """What one player sees besides: their character, and the roll that waits for them."""
    creature, pending = world.creatures.get(character or 0), world.state.pending
    roll = pending_json(world.state) if pending and pending.who == character else None
    return {
        "character": _only(_OWN, creature_json(world, creature)) if creature else None,
        "roll": _only(_ROLL, roll) if roll else None,
    }
