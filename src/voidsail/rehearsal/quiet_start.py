"""The quiet days with which many voyages begin, sailed only once."""

from contextlib import suppress

from voidsail.dice.generator import OPEN, Generator
from voidsail.dice.table import DiceSource, TableRoller
from voidsail.play.story.encounters import DIE, rolls_encounter
from voidsail.play.story.secret_dice import STREAM
from voidsail.rehearsal.voyage import Voyage
from voidsail.world.world import World


class _Diverges(Exception):
    """From here on, voyages that have met nothing are no longer alike."""


class _QuietDice(Generator):
    def face(self, sides: int, stream: str = OPEN) -> int:
        if (sides, stream) != (DIE, STREAM):
            raise _Diverges
        self.counters[STREAM] = self.counters.get(STREAM, 0) + 1
        return DIE  # the highest face, which is no encounter


class QuietStart:
    """A voyage that meets nothing, as it stood before each day's encounter roll, until any other die."""

    def __init__(self, start: World, ship: int, until: int) -> None:
        world = start.with_dice(start.state.secret, {})
        world.dice.generator = _QuietDice(start.state.secret)
        voyage = Voyage(world, ship)
        # By the number of encounter rolls made: the world then, and how many events there had been.
        self._marks: dict[int, tuple[World, int]] = {0: (start.copy(), 0)}

        def mark(*_: int) -> None:
            if not voyage.is_simply_sailing:
                raise _Diverges
            heard = len(voyage.events) + len(world.events)
            self._marks[world.dice.generator.counters.get(STREAM, 0)] = world.copy(), heard

        world.progress = mark
        with suppress(_Diverges):
            voyage.sail(until)
        self._events = voyage.events

    def follow(self, voyage: Voyage) -> Voyage:
        """The same voyage, brought as far as its own dice keep it quiet."""
        own = voyage.world
        ahead = Generator(own.state.secret, own.dice.generator.counters)
        roll, counters, days = TableRoller(DiceSource(ahead), stream=STREAM), dict(ahead.counters), 0
        for count in range(1, max(self._marks) + 1):
            if rolls_encounter(roll, own.rules):
                break
            if count in self._marks:
                days, counters = count, dict(ahead.counters)
        world, heard = self._marks[days]
        later = Voyage(world.with_dice(own.state.secret, counters), voyage.key)
        later.events = voyage.events + self._events[:heard]
        return later
