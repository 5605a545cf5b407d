"""A change to the game, and the one function that applies it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from voidsail.commands.request import Request
from voidsail.dice.table import MustAsk, Question
from voidsail.model.event import Event
from voidsail.model.state import Pending, State
from voidsail.rules.voyage.known import with_reveals
from voidsail.world.world import Bookmark, TrialPassed, World


class Command(Request, frozen=True):
    """A request that changes the game, and can be undone."""

    # False for a command that never rolls for a player character, and so may be given while a roll waits.
    waits_for_rolls: ClassVar[bool] = True
    # Whether the answer always has `results`, even while every check still waits for its roll.
    lists_results: ClassVar[bool] = False
    # For a command that edits a ship, creature or place: the field that names what is edited.
    edits: ClassVar[str] = ""

    @classmethod
    def present_values(cls, world: World, names: list[str]) -> dict[str, Any]:
        """The current values of the thing that this command `edits`, by field, to fill in its web form."""
        raise NotImplementedError

    def run(self, world: World) -> None:
        """Change the world, or raise `Refusal`."""
        raise NotImplementedError

    def check(self, world: World) -> None:
        """Refuse the command if `run` would, changing nothing. Pages offer only what passes this.

        The command runs on a copy of the world, and stops before the clock. Override this if that is slow.
        """
        with suppress(TrialPassed):
            self.run(world.copy(on_trial=True))

    def terms(self, world: World) -> str | None:
        """What a command with a price would buy now, and for how much. Refuses whenever `run` would.

        A player's proposal is made on these terms, and cannot be accepted on others.
        """
        return None


class Applied(Struct, frozen=True):
    state: State
    events: tuple[Event, ...]
    stopped: Event | None = None
    lists_results: bool = False


def carry_out(world: World, command: Command) -> None:
    """Run a command, then settle all that follows from it at this moment."""
    # The clock loads every mechanic, which a command that only reads has no need of.
    from voidsail import clock
    from voidsail.play.voyage import voyages

    began = world.now
    command.run(world)
    clock.settle(world)
    if world.state.melee:
        from voidsail.battle.melee import ending, fray

        # Any command may have felled or removed the last of a side, or wrecked a ship.
        ending.take_stock(fray.Fray(world, world.state.melee))
    if world.now == began:
        # The command may have moved a ship or its goal, so aim courses again, as a running clock does.
        for ship in world.onstage():
            voyages.settle(world, world.ships[ship.id], recheck=True)
        clock.settle(world)


def apply(
    state: State,
    command: Command,
    *,
    faces: Sequence[int] = (),
    ask: bool = False,
    answered: Sequence[Question] = (),
    by: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Applied:
    """The state after a command, and its events. `by` is the id of the character whose player gave it.

    `faces` are dice typed in beforehand. With `ask`, a player's roll stops the command, which is stored as
    pending from its last bookmark, or else from its start. It is run again with the rolls `answered` so far.
    """
    world = World(state, faces, answered)
    world.dice.asking = ask and command.waits_for_rolls
    world.progress = progress
    try:
        carry_out(world, command)
    except MustAsk as asked:
        mark = world.mark or Bookmark(state, 0, command, tuple(answered), tuple(faces))
        assert isinstance(mark.resume, Command)
        resume = mark.resume
        pending = Pending(resume.words, to_builtins(resume), asked.questions, mark.answered, mark.faces, by)
        after = replace(with_reveals(state, mark.state), pending=pending)
        events = _credited(world, world.events[: mark.events], by)
        return Applied(after, events, lists_results=resume.lists_results)
    if not answered:
        world.dice.refuse_leftovers()
    return Applied(with_reveals(state, world.freeze()), _credited(world, world.events, by), world.stopped)


def _credited(world: World, events: list[Event], by: int | None) -> tuple[Event, ...]:
    """The events, marked as ordered by the player whose character has the id `by`, if any."""
    player = world.creatures.get(by or 0)
    return tuple(replace(event, by=player.name) for event in events) if player else tuple(events)
