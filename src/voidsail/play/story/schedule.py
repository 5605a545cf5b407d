"""The game master's own events, on the clock."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.story import EventDue
from voidsail.model.base import earliest
from voidsail.world.world import World


def due(world: World) -> int | None:
    return earliest(*(event.due_at for event in world.state.scheduled.values()))


def tick(world: World) -> None:
    for event in world.state.scheduled.values():
        if event.due_at == world.now:
            world.roller(None, event.id).note(
                EventDue(text=event.text),
                "",
                Attention.NOTABLE | Attention.SECRET if event.secret else Attention.NOTABLE,
            )
            events = {
                one: other for one, other in world.state.scheduled.items() if one != event.id or event.every
            }
            if event.every:
                events[event.id] = replace(event, due_at=world.now + event.every)
            world.update(scheduled=events)
