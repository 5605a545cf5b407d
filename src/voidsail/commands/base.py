"""A change to the game, and the one function that applies it."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from voidsail import clock
from voidsail.commands.request import Request
from voidsail.dice.requests import D20Test
from voidsail.dice.table import MustAsk
from voidsail.model.event import Event
from voidsail.model.state import Pending, State
from voidsail.play.voyage import voyages
from voidsail.rules.voyage.known import with_reveals
from voidsail.world.world import Bookmark, World


class Command(Request, frozen=True):
    """A request that changes the game, and can be undone."""

    # False for one that never rolls for a player character, and so may be given while a roll waits.
    waits_for_rolls: ClassVar[bool] = True

    def run(self, world: World) -> None:
        """Change the world, or raise `Refusal`."""
        raise NotImplementedError


class Applied(Struct, frozen=True):
    state: State
    events: tuple[Event, ...]
    stopped: Event | None = None


def apply(
    state: State,
    command: Command,
    *,
    faces: Sequence[int] = (),
    ask: bool = False,
    answers: Sequence[str] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Applied:
    """The state after a command, and what happened. With `ask` it may end on a roll that must wait."""
    world = World(state, faces, answers)
    world.dice.asking = ask and command.waits_for_rolls
    world.progress = progress
    try:
        command.run(world)
        clock.settle(world)
        if world.now == state.seconds:
            # The command may have changed what a course was aimed by. The clock sees to its own changes.
            for ship in world.onstage():
                voyages.settle(world, world.ships[ship.id], recheck=True)
            clock.settle(world)
    except MustAsk as asked:
        mark = world.mark or Bookmark(state, 0, command, tuple(answers), tuple(faces))
        assert isinstance(mark.resume, Command)
        request = asked.request
        test, throw = (request, None) if isinstance(request, D20Test) else (None, request)
        pending = Pending(
            asked.who, mark.resume.words, to_builtins(mark.resume), test, throw, mark.answers, mark.faces
        )
        return Applied(
            replace(with_reveals(state, mark.state), pending=pending), tuple(world.events[: mark.events])
        )
    if not answers:
        world.dice.refuse_leftovers()
    return Applied(with_reveals(state, world.freeze()), tuple(world.events), world.stopped)
