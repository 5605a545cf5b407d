"""Events in words and in JSON, for the game master and for players."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from voidsail.clock.world import World
from voidsail.dice.table import Rolled
from voidsail.model.atlas import Atlas
from voidsail.model.event import Event
from voidsail.views.known import charted, known_ports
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


def known_to_players(world: World, thing: int) -> bool:
    if thing in world.atlas.bodies or thing in world.state.systems:
        systems = charted(world.state)
        return thing in systems or thing in Atlas(systems, {p.id: p for p in known_ports(world.state)}).bodies
    creature = world.creatures.get(thing)
    ship = world.ship_of(creature) if creature else world.ships.get(thing)
    return not ship.offstage if ship else creature is not None


def for_players(world: World, event: Event) -> str | None:
    """The event as players may read it, or None if they may not. Its rolls are then open too."""
    phrase = phrases().get(event.kind)
    if not (event.party and phrase and phrase.public):
        return None
    known = all(known_to_players(world, thing) for thing in event.about[1:])
    return describe(event, **({} if known else _VEILED))


def players_log(world: World, events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if (text := for_players(world, event)) is not None:
            yield event if text == describe(event) else replace(event, kind="veiled", facts={"text": text})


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


def event_json(event: Event, revision: int, text: str | None = None) -> dict[str, Any]:
    found: dict[str, Any] = {
        "seconds": event.seconds,
        "revision": revision,
        "kind": event.kind,
        "rule": event.rule or None,
        "subject": event.subject or None,
        "text": describe(event) if text is None else text,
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
