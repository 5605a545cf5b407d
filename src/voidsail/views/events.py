"""Events in words and in JSON, for the game master and for players."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from voidsail.clock.world import World
from voidsail.dice.table import Rolled
from voidsail.model.event import Event
from voidsail.views.known import known_places
from voidsail.views.wording import phrases, speak

# The facts that name something which players may not know of, and what they read instead.
_VEILED = {"place": "an uncharted place", "other": "another ship"}


def describe(event: Event, **instead: Any) -> str:
    """The event in a sentence. `instead` replaces facts, or `who`."""
    phrase = phrases().get(event.kind)
    try:
        if phrase:
            return speak(phrase, {"who": event.subject, "rule": event.rule, **event.facts, **instead})
    except (KeyError, ValueError, TypeError):
        # The log outlives any one wording, and must always be readable.
        pass
    return f"{event.subject}: {event.kind}".removeprefix(": ")


def _known(world: World, places: set[int], thing: int) -> bool:
    if thing in world.atlas.bodies or thing in world.state.systems:
        return thing in places
    creature = world.creatures.get(thing)
    ship = world.ship_of(creature) if creature else world.ships.get(thing)
    return not ship.offstage if ship else creature is not None


def players_log(world: World, log: Iterable[tuple[int, Event]]) -> Iterator[tuple[int, Event]]:
    """The events that players may read, with their revisions and rolls. Unknown names are veiled."""
    places = known_places(world.state)
    for revision, event in log:
        phrase = phrases().get(event.kind)
        if not (event.party and phrase and phrase.public):
            continue
        known = all(_known(world, places, thing) for thing in event.about[1:])
        if known or (text := describe(event, **_VEILED)) == describe(event):
            yield revision, event
        else:
            yield revision, replace(event, kind="veiled", facts={"text": text})


def say_roll(roll: Rolled) -> str:
    """`Con save 9+2=11 vs 10`, `cold damage 2d6: 3, 4`."""
    against = "" if roll.dc is None else f" vs {roll.dc}"
    if not roll.faces:
        told = f"{roll.total}" if roll.total is not None else f"{roll.bonus:+}, no die,"
        return f"{roll.label} {told}{against}"
    faces = ", ".join(map(str, roll.faces[:12])) + (", ..." if len(roll.faces) > 12 else "")
    if roll.edge:
        faces = f"({faces} {'adv' if roll.edge > 0 else 'dis'})"
    bonus = f"{roll.bonus:+}" if roll.bonus else ""
    total = f" = {roll.total}" if bonus or len(roll.faces) > 1 else ""
    dice = "" if roll.dc is not None or roll.edge else f"{len(roll.faces)}d{roll.sides}: "
    return f"{roll.label} {dice}{faces}{bonus}{total}{against}"


def event_json(event: Event, revision: int) -> dict[str, Any]:
    found: dict[str, Any] = {
        "seconds": event.seconds,
        "revision": revision,
        "kind": event.kind,
        "rule": event.rule or None,
        "subject": event.subject or None,
        "text": describe(event),
    }
    if event.rolls:
        found["rolls"] = [
            {
                "sides": r.sides,
                "faces": list(r.faces),
                "bonus": r.bonus,
                "dc": r.dc,
                "total": r.total,
                "label": r.label,
            }
            for r in event.rolls
        ]
    return found
