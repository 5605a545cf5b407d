"""A campaign while one command works on it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from voidsail.dice.generator import OPEN, UNSEEN, Generator
from voidsail.dice.requests import Attention
from voidsail.dice.table import DiceSource, FavouredRoller, MustAsk, Question, Rolled, TableRoller
from voidsail.events.base import EventKind, PublicEvent
from voidsail.model.base import FieldOf, delayed
from voidsail.model.chart.atlas import Atlas
from voidsail.model.creature import Creature
from voidsail.model.event import Event, FactName, Kind, facts_of
from voidsail.model.ledger import Market
from voidsail.model.ship import Ship
from voidsail.model.state import State
from voidsail.model.story.memory import Plan
from voidsail.rules.ship import helm
from voidsail.rules.voyage.known import known_places
from voidsail.text.dates import Calendar
from voidsail.world import muster, party

Changeable = TypeVar("Changeable", bound=Ship | Creature)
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


class World:
    """A working copy of a `State`, with its dice, its new events and what has been derived from it.

    Change it only through `put`, `remove` and `update`. Views use one just to read.
    """

    def __init__(
        self,
        state: State,
        faces: Iterable[int] = (),
        answered: Iterable[Question] = (),
        atlas: Atlas | None = None,
    ) -> None:
        self.ships = dict(state.ships)
        self.creatures = dict(state.creatures)
        self.state = replace(state, ships=self.ships, creatures=self.creatures)
        self.now = state.seconds
        self.rules = state.rulebook.rules
        self.atlas = atlas or Atlas(state.systems, state.ports, state.towns)
        self.dice = DiceSource(Generator(state.secret, state.counters), faces, answered)
        self.events: list[Event] = []
        self.stopped: Event | None = None  # why the clock stopped early
        self.through = False  # the clock is running through notable events
        self.on_trial = False  # a command is run only to see whether it is refused
        self._in_secret = False
        self.mark: Bookmark | None = None
        self.progress: Callable[[int, int], None] | None = None
        # Derived, and kept so that a quiet day does not cost a pass over the crew.
        self.unsettled = set(self.creatures)
        self.someone_left = False  # a creature or ship has been removed since the last settling
        self.timers: dict[int, int] = {}
        self.needy: set[int] = set()  # creatures that a night's rest would do something for
        self.ambience: dict[int, object] = {}
        self.blows: dict[int, tuple[int, ...]] = {}  # damage to pilots, who have yet to save for it
        self.betrayed: dict[int, tuple[str, ...]] = {}  # unfelt afflictions that an open roll has shown
        self.story_sought: int | None = (
            None  # how many events there were at the last search for a story's scene
        )
        self.markets: dict[int, Market] = {}
        self._musters: dict[int, muster.Muster] = {}
        self._party_ships: set[int] | None = None
        self._convoys: dict[int, tuple[int, ...]] | None = None
        self._known_places: set[int] | None = None
        self._steps_due: dict[int, int] | None = None
        self._offstage_at = self.now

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
        """Another working copy, which need not count the crews and find the markets again."""
        copy = World(self.freeze(), atlas=self.atlas)
        copy.on_trial, copy._musters, copy.markets = on_trial, dict(self._musters), dict(self.markets)
        copy._party_ships = self._party_ships
        return copy

    def bookmark(self, resume: object) -> None:
        """Mark all that has happened as final. If a roll must now wait, the command `resume` carries on."""
        if self.dice.asking:
            source = self.dice
            self.mark = Bookmark(
                self.freeze(), len(self.events), resume, tuple(source.answered), tuple(source.faces)
            )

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

    def keep_offstage_frozen(self) -> None:
        """Move the timers of all that is offstage along with the clock."""
        lag, self._offstage_at = self.now - self._offstage_at, self.now
        for ship in self.ships.values():
            if lag and ship.offstage:
                self.ships[ship.id] = delayed(ship, lag)
                for creature in self.crew(ship):
                    self.creatures[creature.id] = delayed(creature, lag)
        for creature in self.creatures.values() if lag else ():
            if creature.offstage:
                self.creatures[creature.id] = delayed(creature, lag)

    def update(self, **changes: FieldOf[State]) -> None:
        """Change fields of the state other than its clock, ships and creatures."""
        self.state = replace(self.state, **changes)
        if changes.keys() & {"rulebook", "systems", "ports", "towns", "party"}:
            self.rules = self.state.rulebook.rules
            self.atlas = Atlas(self.state.systems, self.state.ports, self.state.towns)
            self.unsettled = set(self.creatures)
            self._musters.clear()
            self.markets.clear()
            self._party_ships = self._known_places = None
        if "plans" in changes:
            self._steps_due = None

    @property
    def steps_due(self) -> dict[int, int]:
        """When each running plan takes its next step. This is kept, so that the clock stays quick."""
        if self._steps_due is None:
            self._steps_due = {key: at for key, plan in self.state.plans.items() if (at := plan.due_at)}
        return self._steps_due

    def put_plan(self, plan: Plan) -> None:
        self.state = replace(self.state, plans=self.state.plans | {plan.id: plan})
        if at := plan.due_at:
            self.steps_due[plan.id] = at
        else:
            self.steps_due.pop(plan.id, None)

    def new_id(self) -> int:
        self.update(last_id=self.state.last_id + 1)
        return self.state.last_id

    def put(self, thing: Ship | Creature) -> None:
        if isinstance(thing, Ship):
            before = self.ships.get(thing.id)
            self.ships[thing.id] = thing
            if before and (
                (before.helm.bill, before.helm.kind) != (thing.helm.bill, thing.helm.kind)
                or before.fittings is not thing.fittings
            ):
                self._musters.pop(thing.id, None)
            if not before or (before.allegiance, before.leader) != (thing.allegiance, thing.leader):
                self._party_ships = self._convoys = None
            return
        old = self.creatures.get(thing.id)
        if old and old.ship != thing.ship:
            thing = helm.transferred(
                old, thing, self.now + takes if (takes := self.rules.helm.attune.takes) else None
            )
        self.creatures[thing.id] = thing
        self.unsettled.add(thing.id)
        if old is None or muster.muster_key(old) != muster.muster_key(thing):
            self._recount(thing)
            self._recount(old or thing)

    def remove(self, thing: Ship | Creature) -> None:
        self.someone_left = True
        if isinstance(thing, Ship):
            del self.ships[thing.id]
            self._party_ships = self._convoys = None
            return
        del self.creatures[thing.id]
        self.timers.pop(thing.id, None)
        self.unsettled.discard(thing.id)
        self.needy.discard(thing.id)
        self._recount(thing)

    def amend(self, thing: Changeable, **changes: FieldOf[Changeable]) -> None:
        """Change fields of a ship or creature as it is now, which may not be as it was in `thing`."""
        self.put(
            replace(self.ships[thing.id] if isinstance(thing, Ship) else self.creatures[thing.id], **changes)
        )

    def _recount(self, creature: Creature) -> None:
        self._musters.pop(creature.ship or 0, None)
        if creature.pc:
            self._party_ships = None

    def muster(self, ship: Ship) -> muster.Muster:
        if ship.id not in self._musters:
            self._musters[ship.id] = muster.take_muster(ship, self.creatures, self.rules)
        return self._musters[ship.id]

    def crew(self, ship: Ship) -> list[Creature]:
        return [self.creatures[key] for key in self.muster(ship).crew]

    @property
    def calendar(self) -> Calendar:
        return self.state.calendar

    @property
    def party_ship(self) -> Ship | None:
        return self.ships.get(self.state.party or 0)

    def onstage(self) -> list[Ship]:
        return [ship for ship in self.ships.values() if not ship.offstage]

    def ship_of(self, creature: Creature) -> Ship | None:
        return None if creature.ship is None else self.ships[creature.ship]

    def is_offstage(self, creature: Creature) -> bool:
        return creature.offstage or (creature.ship is not None and self.ships[creature.ship].offstage)

    def fit(self, creature: Creature) -> bool:
        """Whether the creature is aboard a ship, and can be put to work there."""
        return creature.ship is not None and creature.id in self.muster(self.ships[creature.ship]).fit

    def joined(self, ship: Ship) -> list[Ship]:
        """The ship and those that it touches, starting with the one that was approached."""
        group = next((group for group in self.state.contacts if ship.id in group), (ship.id,))
        return [self.ships[key] for key in group]

    def convoy(self, ship: Ship) -> list[Ship]:
        """The ship and those that sail with it, starting with their leader."""
        if self._convoys is None:
            self._convoys = {}
            for follower in self.ships.values():
                if follower.leader:
                    self._convoys[follower.leader] = (
                        *self._convoys.get(follower.leader, (follower.leader,)),
                        follower.id,
                    )
        if not (group := self._convoys.get(ship.leader or ship.id)):
            return [ship]
        return [ship if key == ship.id else self.ships[key] for key in group]

    def of_party(self, thing: object) -> bool:
        """Whether a thing is one of the party's ships, in the crew of one, or a player character.

        A stowaway is none of these, nor is anything offstage, nor a hand who fights the party in a melee.
        """
        if self._party_ships is None:
            self._party_ships = party.ships(self.state)
        if isinstance(thing, Creature):
            if (melee := self.state.melee) and not thing.pc and melee.is_enemy(thing.id):
                return False
            return not (thing.hidden or thing.offstage) and (thing.pc or self.of_party(self.ship_of(thing)))
        return isinstance(thing, Ship) and thing.id in self._party_ships and not thing.offstage

    def allied(self, first: Ship | Creature, second: Ship | Creature) -> bool:
        """Whether two ships or monsters are on one side by nature: the party's, or of one fleet."""
        if first.id == second.id or (self.of_party(first) and self.of_party(second)):
            return True
        if isinstance(first, Ship) and isinstance(second, Ship):
            return party.fleet_of(self.ships[first.id]) == party.fleet_of(self.ships[second.id])
        return False

    def knows(self, thing: int) -> bool:
        """Whether players know of the creature, ship or place with this id."""
        if creature := self.creatures.get(thing):
            return not (creature.hidden or self.is_offstage(creature))
        if thing in self.ships:
            return not self.ships[thing].offstage
        if self._known_places is None:
            self._known_places = known_places(self.state)
        return thing in self._known_places

    def roller(self, subject: Thing | None = None, *also: int, stream: str = OPEN) -> TableRoller:
        """The dice of a creature or ship. Its notes become events about it and the ids in `also`.

        Rolls in any `stream` but the open one are secret.
        """
        if stream == OPEN and self._in_secret:
            stream = UNSEEN
        asks = subject.id if isinstance(subject, Creature) and subject.pc and stream == OPEN else None
        # A secret roll must not use up an advantage that its player can see.
        favoured = subject.id if stream == OPEN and subject and subject.id in self.state.favoured else None
        if stream == OPEN and self._is_unseen(subject):
            stream = UNSEEN
        roller = TableRoller(self.dice, partial(self._record, subject, also, stream != OPEN), asks, stream)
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
        told = (
            isinstance(what, PublicEvent)
            and not (secret or Attention.SECRET in attention)
            and (subject is None or self.of_party(subject))
        )
        about = (subject.id, *also) if subject else also
        name = subject.name if subject else ""
        event = Event(self.now, what.name(), rule, name, about, facts_of(what), rolls, int(attention), told)
        if what.private:
            event = replace(
                event, withheld=tuple(FactName(fact) for fact in what.private if getattr(what, fact))
            )
        self.events.append(self._hide_unknown_name(event) if told and also else event)
        if told and subject and (shown := [name for roll in rolls for name in roll.betrays]):
            self.betrayed[subject.id] = (*self.betrayed.get(subject.id, ()), *shown)
            self.unsettled.update({subject.id} & self.creatures.keys())

    def _hide_unknown_name(self, event: Event) -> Event:
        """Hide the `place` or `other` from players if they do not know of it. Its id is second in `about`."""
        if any(not self.knows(thing) for thing in event.about[1:] if thing in self.creatures):
            return replace(event, party=False)
        fact = next((fact for fact in _NAMING if fact in event.facts), None)
        if fact is None or self.knows(thing := event.about[1]):
            return event
        return replace(event, veils={fact: (thing, len(self.state.revealed.get(thing, ())))})

    def tell_players(self) -> None:
        """Let the players hear of the latest event, though it is not about the party."""
        self.events[-1] = replace(self.events[-1], party=True)

    def withhold(self, kind: type[Kind], **facts: FieldOf[Kind]) -> None:
        """Keep facts of the latest event from the players, as in `withhold(Entered, reason=None)`."""
        assert self.events[-1].is_a(kind)
        self.events[-1] = replace(self.events[-1], withheld=tuple(map(FactName, facts)))
