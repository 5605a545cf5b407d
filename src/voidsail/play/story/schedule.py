"""The game master's own events, on the clock."""

from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.scenes import SceneMissed
from voidsail.events.story import EventDue, EventScheduled
from voidsail.model.base import earliest
from voidsail.model.state import Scheduled
from voidsail.play.ledger import purses
from voidsail.world.world import World


def due(world: World) -> int | None:
    return earliest(*(event.due_at for event in world.state.scheduled.values()))


def instalment(event: Scheduled) -> int:
    """What it will add to its purse next, which is less than nothing for a payment."""
    size = abs(event.amount) if event.total is None else min(abs(event.amount), event.total)
    return size if event.amount > 0 else -size


def after(event: Scheduled) -> Scheduled | None:
    """Its next time, if it has one."""
    total = None if event.total is None else event.total - abs(instalment(event))
    return (
        replace(event, due_at=event.due_at + event.every, total=total) if event.every and total != 0 else None
    )


def pay(world: World) -> None:
    for event in world.state.scheduled.values():
        ship = world.ships.get(event.ship or 0)
        if event.due_at == world.now and ship and purses.purse_of(world, ship):
            amount = instalment(event)
            deal = purses.receive if amount > 0 else purses.owe
            deal(world, ship, abs(amount), "standing", event.text, "ledger.standing", secret=event.secret)


def tick(world: World) -> None:
    for event in world.state.scheduled.values():
        if event.due_at == world.now:
            attention = Attention.NOTABLE | Attention.SECRET if event.secret else Attention.NOTABLE
            world.roller(None, event.id).note(EventDue(text=event.text), "", attention)
            events = world.state.scheduled | {event.id: after(event)}
            world.update(scheduled={key: one for key, one in events.items() if one})
            if event.scene and world.through:
                world.note(None, SceneMissed(event.scene), "travel.scene")
            elif event.scene and (ship := world.party_ship):
                from voidsail.play.story.drawing import open_named

                open_named(world, ship, event.scene)


def add(world: World, event: Scheduled) -> None:
    limits.within(len(world.state.scheduled) + 1, 0, limits.SCHEDULED, "the number of scheduled events")
    world.update(scheduled=world.state.scheduled | {event.id: event})
    world.note(
        None,
        EventScheduled(event.text, event.due_at, event.every, not event.secret, event.amount, event.total),
    )


def coming_date(world: World, text: str) -> int:
    """The time on the clock of a typed date, which must be still to come."""
    at, say = world.calendar.parse(text, world.now), world.calendar.say
    if at <= world.now:
        raise Refusal(f"{say(at)} is not still to come; give a date after {say(world.now)}")
    return at
