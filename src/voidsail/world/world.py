"""A campaign while one command works on it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from voidsail.dice.generator import OPEN, UNSEEN, Generator
from voidsail.dice.requests import Attention
from voidsail.dice.table import DiceSource, FavouredRoller, MustAsk, Question, Rolled, TableRoller
from voidsail.events.base import EventKind, PublicEvent
from voidsail.model.base import FieldOf
from voidsail.model.creature import Creature
from voidsail.model.event import Event, FactName, Kind, facts_of
from voidsail.model.ship import Ship
from voidsail.model.state import State
from voidsail.world.working import WorkingState

# The facts that can name an event's second id.
_NAMING = (FactName("place"), FactName("other"))


class Thing(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


class TrialPassed(Exception):
    """Ends a trial run of a command that got as far as running the clock, and so would be accepted."""


class Bookmark(Struct):
    """Where a command can be taken up again, if a later roll has to wait for the table."""

    state: State
    events: int
    resume: object
    answered: tuple[Question, ...]
    faces: tuple[int, ...]


class World(WorkingState):
    """A working copy of a `State`, with the dice and the new events of one command. Views use one to read."""

    def __init__(
        self,
        state: State,
        faces: Iterable[int] = (),
        answered: Iterable[Question] = (),
        original: "World | None" = None,
    ) -> None:
        super().__init__(state, original)
        self.dice = DiceSource(Generator(state.secret, state.counters), faces, answered)
        self.events: list[Event] = []
        self.stopped: Event | None = None  # why the clock stopped early
        self.through = False  # the clock is running through notable events
        self.on_trial = False  # a command is run only to see whether it is refused
        self._in_secret = False
        self.mark: Bookmark | None = None
        self.progress: Callable[[int, int], None] | None = None
        self.blows: dict[int, tuple[int, ...]] = {}  # damage to pilots, who have yet to save for it
        self.betrayed: dict[int, tuple[str, ...]] = {}  # unfelt afflictions that an open roll has shown
        self.story_sought = False  # only routine events have followed the last search for a story's scene

    def freeze(self) -> State:
        self.keep_offstage_frozen()
        return replace(
            self.state,
            seconds=self.now,
            counters=dict(self.dice.generator.counters),
            ships=dict(self.ships),
            creatures=dict(self.creatures),
        )

    def copy(self, *, on_trial: bool = False) -> "World":
        """Another working copy, which need not count the crews, find the markets or settle again."""
        copy = World(self.freeze(), original=self)
        copy.on_trial = on_trial
        return copy

    def with_dice(self, secret: str, counters: dict[str, int]) -> "World":
        """A copy that rolls other dice. Its markets are found again, as the secret draws their goods."""
        copy = World(replace(self.freeze(), secret=secret, counters=counters), original=self)
        copy.markets.clear()
        return copy

    def bookmark(self, resume: object) -> None:
        """Mark all that has happened as final. If a roll must now wait, the command `resume` carries on."""
        if self.dice.asking:
            answered, faces = tuple(self.dice.answered), tuple(self.dice.faces)
            self.mark = Bookmark(self.freeze(), len(self.events), resume, answered, faces)

    def together(self, creatures: Iterable[int], step: Callable[["World", Creature], object]) -> None:
        """Run `step` for each creature, and ask the table at once for all their rolls that must wait.

        A creature that has left the campaign by the time that its turn comes is passed over.
        """
        questions: list[Question] = []
        for key in creatures:
            try:
                if creature := self.creatures.get(key):
                    step(self, creature)
            except MustAsk as asked:
                questions += asked.questions
        if questions:
            raise MustAsk(*dict.fromkeys(questions))

    def roller(self, subject: Thing | None = None, *also: int, stream: str = OPEN) -> TableRoller:
        """The dice of a creature or ship. Its notes become events about it and the ids in `also`.

        Rolls in any `stream` but the open one are secret.
        """
        if stream == OPEN and self._in_secret:
            stream = UNSEEN
        player = subject.id if isinstance(subject, Creature) and subject.pc and stream == OPEN else None
        # A secret roll must not use up an advantage that its player can see.
        favoured = subject.id if stream == OPEN and subject and subject.id in self.state.favoured else None
        if stream == OPEN and self._is_unseen(subject):
            stream = UNSEEN
        roller = TableRoller(self.dice, partial(self._record, subject, also, stream != OPEN), player, stream)
        return FavouredRoller(roller, partial(self._spend_favour, favoured)) if favoured else roller

    def _spend_favour(self, creature: int) -> bool:
        """Use up a creature's advantage on its next d20, and return whether it still had that."""
        before = self.state.favoured
        self.update(favoured=tuple(key for key in before if key != creature))
        return creature in before

    def _is_unseen(self, subject: Thing | None) -> bool:
        if isinstance(subject, Creature):
            return subject.hidden or self.is_offstage(subject)
        return isinstance(subject, Ship) and subject.offstage

    @contextmanager
    def secretly(self, wanted: bool = True) -> Iterator[None]:
        """Inside this block, nobody is asked to roll and players are told of nothing."""
        before, self._in_secret = self._in_secret, self._in_secret or wanted
        try:
            yield
        finally:
            self._in_secret = before

    def note(
        self,
        subject: Thing | None,
        what: EventKind,
        rule: str = "",
        attention: Attention = Attention.PLAIN,
    ) -> None:
        self.roller(subject).note(what, rule, attention)

    def _record(
        self,
        subject: Thing | None,
        also: tuple[int, ...],
        secret: bool,
        what: EventKind,
        rule: str,
        attention: Attention,
        rolls: tuple[Rolled, ...],
    ) -> None:
        """Log an event. Players are told only of one that is public, and about the party or about nobody."""
        told = (
            isinstance(what, PublicEvent)
            and not (secret or Attention.SECRET in attention)
            and (subject is None or self.of_party(subject))
        )
        about = (subject.id, *also) if subject else also
        name = subject.name if subject else ""
        event = Event(self.now, what.name(), rule, name, about, facts_of(what), rolls, int(attention), told)
        if what.private:
            withheld = (FactName(fact) for fact in what.private if getattr(what, fact))
            event = replace(event, withheld=tuple(withheld))
        self.story_sought = self.story_sought and Attention.ROUTINE in attention
        self.events.append(self._hide_unknown_name(event) if told and also else event)
        if told and subject and (shown := [name for roll in rolls for name in roll.betrays]):
            self.betrayed[subject.id] = (*self.betrayed.get(subject.id, ()), *shown)
            self.unsettled.update({subject.id} & self.creatures.keys())

    def _hide_unknown_name(self, event: Event) -> Event:
        """Hide from players an event about an unknown creature, or else an unknown `place` or `other`."""
        if any(not self.knows(thing) for thing in event.about[1:] if thing in self.creatures):
            return replace(event, party=False)
        fact = next((fact for fact in _NAMING if fact in event.facts), None)
        if fact is None or self.knows(thing := event.about[1]):
            return event
        times_revealed = len(self.state.revealed.get(thing, ()))  # the name shows once this count rises
        return replace(event, veils={fact: (thing, times_revealed)})

    def tell_players(self) -> None:
        """Let the players hear of the latest event, though it is not about the party."""
        self.events[-1] = replace(self.events[-1], party=True)

    def withhold(self, kind: type[Kind], **facts: FieldOf[Kind]) -> None:
        """Keep facts of the latest event from the players, as in `withhold(Entered, reason=None)`."""
        assert self.events[-1].is_a(kind)
        self.events[-1] = replace(self.events[-1], withheld=tuple(map(FactName, facts)))
