"""The orrery of a campaign's system, with its ships, for the game master or for players."""

from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from voidsail.model.chart.system import Body, System
from voidsail.text.durations import MINUTE
from voidsail.views.orrery.chart import Orrery, orrery
from voidsail.views.orrery.marks import ShipMark, system_as_seen
from voidsail.world.world import World

# Every encounter leaves a ship offstage, so only the latest few are drawn.
_OFFSTAGE = 4


def chart(
    world: World,
    system: System,
    seconds: int | None = None,
    *,
    players: bool = False,
    paper: bool = False,
    exact: bool = False,
    link: Callable[[Body], str] | None = None,
    lettering: float = 16,
) -> Orrery:
    """One of the campaign's systems at a clock time, by default now. An `exact` caption has the seconds."""
    seconds = world.now if seconds is None else seconds
    shown, marks = system_as_seen(world, system, seconds, players=players, most_offstage=_OFFSTAGE)
    if players and link is None:  # links need the real ids
        shown, marks = _renumbered(shown, marks)
    return orrery(
        shown,
        world.rules,
        seconds,
        marks,
        date=world.calendar.say(seconds if exact else seconds - seconds % MINUTE),
        paper=paper,
        players=players,
        link=link,
        lettering=lettering,
    )


def _renumbered(system: System, marks: list[ShipMark]) -> tuple[System, list[ShipMark]]:
    """Number the bodies and ships afresh, since a gap in the real ids would show that something is hidden."""
    ids = count(1)

    def numbered(body: Body) -> Body:
        return replace(body, id=next(ids), moons=tuple(map(numbered, body.moons)))

    primary = system.primary and numbered(system.primary)
    system = replace(system, primary=primary, bodies=tuple(map(numbered, system.bodies)))
    return system, [replace(mark, id=next(ids)) for mark in marks]
