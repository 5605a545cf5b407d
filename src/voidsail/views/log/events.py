"""Events in words and in JSON, for the game master and for players."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.dice.table import Rolled
from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.events.kinds import kind_named
from voidsail.model.event import Event
from voidsail.model.state import State
from voidsail.rules.voyage.known import UNCHARTED
from voidsail.text.dates import Calendar

# These are plain numbers, since testing flags is slow and a long voyage has thousands of events.
ROUTINE, STOPPING = int(Attention.ROUTINE), int(Attention.NOTABLE | Attention.PERIL)
# The facts that may name something unknown to players, each with the words that players read instead.
_VEILED = {"place": UNCHARTED, "other": "another ship"}
STRICT = False  # the tests set this, so that an event which cannot be put in words fails them


def kind_of(event: Event) -> type[EventKind]:
    return kind_named(event.kind) or EventKind


def describe(event: Event, calendar: Calendar, who: str | None = None) -> str:
    """The event in a sentence. `who` stands for its subject."""
    try:
        return kind_of(event)(**event.facts).words(EventContext(who or event.subject, event.rule, calendar))
    except (KeyError, ValueError, TypeError, AttributeError, NotImplementedError):
        # An export may have been edited, and the log must still be readable.
        if STRICT:
            raise
        return f"{event.subject}: {event.kind}".removeprefix(": ")


def _reaches_players(event: Event) -> bool:
    return event.party and issubclass(kind_of(event), PublicEvent)


def is_secret(event: Event) -> bool:
    """Whether the event says anything that the players were not told when it happened."""
    return not _reaches_players(event) or bool(event.veils or event.withheld)


def players_log(state: State, log: Iterable[tuple[int, Event]]) -> Iterator[tuple[int, Event]]:
    """The events that players were told of, as they were told. A hidden name appears once it is revealed."""
    for revision, event in log:
        if not is_secret(event):
            yield revision, event
        elif _reaches_players(event):
            facts, about = event.facts | dict.fromkeys(event.withheld), event.about
            # A veil is a fact that named a hidden thing. It takes the name that thing was next revealed by.
            for fact, (thing, reveals) in event.veils.items():
                names = state.revealed.get(thing, ())[reveals:]
                facts[fact] = names[0] if names else _VEILED[fact]
                about = about if names else tuple(other for other in about if other != thing)
            yield revision, replace(event, facts=facts, about=about, veils={}, withheld=())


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
    total = f" = {roll.total}" if bonus or len(roll.faces) > 1 or roll.total != roll.faces[0] else ""
    dice = "" if roll.dc is not None or roll.edge else f"{len(roll.faces)}d{roll.sides}: "
    return f"{roll.label} {dice}{faces}{bonus}{total}{against}"


def event_json(event: Event, revision: int, calendar: Calendar) -> dict[str, Any]:
    found: dict[str, Any] = {
        "seconds": event.seconds,
        "revision": revision,
        "kind": event.kind,
        "rule": event.rule or None,
        "subject": event.subject or None,
        "text": str(describe(event, calendar)),
        "about": list(dict.fromkeys(event.about)),
        "facts": event.facts,
        "by": event.by,
        "secret": is_secret(event),
        "notable": bool(event.attention & STOPPING),
    }
    if event.rolls:
        found["rolls"] = [
            {
                "sides": roll.sides,
                "faces": list(roll.faces),
                "bonus": roll.bonus,
                "dc": roll.dc,
                "total": roll.total,
                "label": roll.label,
            }
            for roll in event.rolls
        ]
    return found
