"""A state that can be changed, and what is derived from it. Offstage is out of play, frozen in time."""

from typing import TypeVar

from msgspec.structs import replace

from voidsail.model.base import FieldOf, delayed
from voidsail.model.chart.atlas import Atlas
from voidsail.model.creature import Creature
from voidsail.model.ledger import Market
from voidsail.model.ship import Ship
from voidsail.model.state import State
from voidsail.model.story.memory import Plan
from voidsail.rules.ship import helm
from voidsail.rules.voyage.known import known_places
from voidsail.text.dates import Calendar
from voidsail.world import muster, party

Changeable = TypeVar("Changeable", bound=Ship | Creature)


class WorkingState:
    """A copy of a `State`. Change it only by `put`, `remove` and `update`, which renew what is derived."""

    def __init__(self, state: State, original: "WorkingState | None" = None) -> None:
        """With the `original` that `state` was frozen from, what that has derived is not derived again."""
        self.ships = dict(state.ships)
        self.creatures = dict(state.creatures)
        self.state = replace(state, ships=self.ships, creatures=self.creatures)
        self.now = state.seconds
        self.rules = state.rulebook.rules
        # Derived, and kept so that a quiet day does not cost a pass over the crew.
        self.atlas: Atlas
        self.unsettled: set[int]  # creatures that have changed since `clock.settle` last looked at them
        self.dormant_ships: set[int]  # offstage ships that have not changed, which settling passes over
        self.someone_left = False  # a creature or ship has been removed since the last settling
        self.timers: dict[int, int] = {}  # when each creature next has anything due
        self.needy: set[int] = set()  # creatures that a night's rest would do something for
        self.ambience: dict[int, object] = {}  # each ship's air, gravity and heat, as its crew last felt them
        self.markets: dict[int, Market] = {}
        self._musters: dict[int, muster.Muster] = {}
        self._party_ships: set[int] | None = None
        self._convoys: dict[int, list[int]] | None = None
        self._known_places: set[int] | None = None
        self._steps_due: dict[int, int] | None = None
        self._offstage_at = self.now
        if original:
            self._carry_on_from(original)
        else:
            self._start_afresh(state)

    def _start_afresh(self, state: State) -> None:
        self.atlas = Atlas(state.systems, state.ports, state.towns)
        # What is offstage was settled when it was stored, and stays so until something changes it.
        self.unsettled = {creature.id for creature in self.creatures_onstage()}
        self.dormant_ships = {key for key, ship in self.ships.items() if ship.offstage and not ship.leader}
        self.dormant_ships.difference_update(*state.contacts)  # these share air with another ship

    def _carry_on_from(self, original: "WorkingState") -> None:
        self.atlas, self.markets = original.atlas, dict(original.markets)
        self._musters, self._party_ships = dict(original._musters), original._party_ships
        self._known_places = original._known_places
        self.unsettled, self.dormant_ships = set(original.unsettled), set(original.dormant_ships)
        self.timers, self.needy = dict(original.timers), set(original.needy)
        self.someone_left, self.ambience = original.someone_left, dict(original.ambience)

    def keep_offstage_frozen(self) -> None:
        """Put off every offstage timer by the time that has passed since this was last called."""
        lag, self._offstage_at = self.now - self._offstage_at, self.now
        if not lag:
            return
        for ship in self.ships.values():
            if ship.offstage:
                self.ships[ship.id] = delayed(ship, lag)
        for creature in filter(self.is_offstage, self.creatures.values()):
            self.creatures[creature.id] = delayed(creature, lag)

    def update(self, **changes: FieldOf[State]) -> None:
        """Change fields of the state other than its clock, ships and creatures."""
        self.state = replace(self.state, **changes)
        if changes.keys() & {"rulebook", "systems", "ports", "towns", "party"}:
            self.rules = self.state.rulebook.rules
            self.atlas = Atlas(self.state.systems, self.state.ports, self.state.towns)
            self.unsettled = set(self.creatures)
            self.dormant_ships.clear()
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
        """Add or replace a ship or creature, and drop whatever was derived from what has changed."""
        if isinstance(thing, Ship):
            before = self.ships.get(thing.id)
            self.ships[thing.id] = thing
            self.dormant_ships.discard(thing.id)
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
            takes = self.rules.helm.attune.takes  # the time to attune to the new ship's helm
            thing = helm.transferred(old, thing, self.now + takes if takes else None)
        self.creatures[thing.id] = thing
        self.unsettled.add(thing.id)
        self.dormant_ships.discard(thing.ship or 0)
        if old is None or muster.muster_key(old) != muster.muster_key(thing):
            self._recount(thing)
            self._recount(old or thing)

    def remove(self, thing: Ship | Creature) -> None:
        self.someone_left = True
        if isinstance(thing, Ship):
            del self.ships[thing.id]
            self.dormant_ships.clear()
            self._party_ships = self._convoys = None
            return
        del self.creatures[thing.id]
        self.timers.pop(thing.id, None)
        self.unsettled.discard(thing.id)
        self.needy.discard(thing.id)
        self._recount(thing)

    def amend(self, thing: Changeable, **changes: FieldOf[Changeable]) -> None:
        """Change fields of a ship or creature as it is now, which may not be as it was in `thing`."""
        present = self.ships[thing.id] if isinstance(thing, Ship) else self.creatures[thing.id]
        self.put(replace(present, **changes))

    def _recount(self, creature: Creature) -> None:
        self._musters.pop(creature.ship or 0, None)
        self.dormant_ships.discard(creature.ship or 0)
        if creature.pc:
            self._party_ships = None

    def muster(self, ship: Ship) -> muster.Muster:
        if ship.id not in self._musters:
            self._musters[ship.id] = muster.take_muster(ship, self.creatures, self.rules)
        return self._musters[ship.id]

    def crew(self, ship: Ship) -> list[Creature]:
        return [self.creatures[key] for key in self.muster(ship).crew]

    def living(self, ship: Ship) -> list[Creature]:
        """All who belong to the ship and are not dead, even if they are off it."""
        return [creature for creature in self.crew(ship) if not creature.vitals.dead]

    @property
    def calendar(self) -> Calendar:
        return self.state.calendar

    @property
    def party_ship(self) -> Ship | None:
        return self.ships.get(self.state.party or 0)

    def creatures_onstage(self) -> list[Creature]:
        away = {key for key, ship in self.ships.items() if ship.offstage}
        return [person for person in self.creatures.values() if not (person.offstage or person.ship in away)]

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
                    self._convoys.setdefault(follower.leader, [follower.leader]).append(follower.id)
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
