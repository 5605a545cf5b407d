"""The game master's own events, on the clock."""

from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.events.story.encounters import EventDue, EventScheduled
from voidsail.events.story.scenes import SceneMissed
from voidsail.model.state import Scheduled
from voidsail.play.ledger import purses
from voidsail.world.world import World


def due(world: World) -> int | None:
    events = world.state.scheduled.values()
    return min(event.due_at for event in events) if events else None


def instalment(event: Scheduled) -> int:
    """What a standing payment will next add to its purse. Money paid out is negative."""
    size = abs(event.amount) if event.total is None else min(abs(event.amount), event.total)
    return size if event.amount > 0 else -size


def next_occurrence(event: Scheduled) -> Scheduled | None:
    """The event as it will next happen, or None if it does not repeat or is paid off."""
    total = None if event.total is None else event.total - abs(instalment(event))
    if not event.every or total == 0:
        return None
    return replace(event, due_at=event.due_at + event.every, total=total)


def pay(world: World) -> None:
    """Make each standing payment that is due now, into or out of its purse."""
    for event in world.state.scheduled.values():
        ship = world.ships.get(event.ship or 0)
        if event.due_at == world.now and ship and purses.purse_of(world, ship):
            amount = instalment(event)
            deal = purses.receive if amount > 0 else purses.pay_or_owe
            deal(world, ship, abs(amount), "standing", event.text, "ledger.standing", secret=event.secret)


def announce(world: World, event: Scheduled) -> None:
    attention = Attention.NOTABLE | Attention.SECRET if event.secret else Attention.NOTABLE
    world.roller(None, event.id).note(EventDue(text=event.text), "", attention)


def tick(world: World) -> None:
    for event in world.state.scheduled.values():
        if event.due_at == world.now:
            announce(world, event)
            events = world.state.scheduled | {event.id: next_occurrence(event)}
            world.update(scheduled={key: upcoming for key, upcoming in events.items() if upcoming})
            if event.scene:
                _scene_falls_due(world, event.scene)


def _scene_falls_due(world: World, name: str) -> None:
    """Open a scene that has fallen due, or else have it wait its turn."""
    from voidsail.rulesets.scenes import library

    world.update(waiting_scenes=(*world.state.waiting_scenes, name))
    if not world.through:  # the clock is to stop for notable events
        open_due_scene(world)
    if world.state.waiting_scenes:
        world.note(None, SceneMissed(name, library.title_of(world.state.rulebook, name)), "travel.scene")


def open_due_scene(world: World) -> bool:
    """Open the scene that has waited longest, unless another is open or a battle is under way."""
    ship = world.party_ship
    fighting = world.state.melee or any(other.fighting for other in world.ships.values())
    if ship is None or world.state.scene or fighting:
        return False
    while world.state.waiting_scenes and not world.state.scene:
        # Most runs of the clock need none of what reads a scene.
        from voidsail.play.story import scenes

        first, *rest = world.state.waiting_scenes
        world.update(waiting_scenes=tuple(rest))
        scenes.open_named(world, ship, first)
    return world.state.scene is not None


def add(world: World, event: Scheduled) -> None:
    limits.within(len(world.state.scheduled) + 1, 0, limits.SCHEDULED, "the number of scheduled events")
    world.update(scheduled=world.state.scheduled | {event.id: event})
    added = EventScheduled(event.text, event.due_at, event.every, not event.secret, event.amount, event.total)
    world.note(None, added)
