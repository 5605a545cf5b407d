"""One creature in a scratch world, which tells the odds what its surroundings are and when they change."""

from msgspec.structs import replace

from voidsail.model.base import earliest
from voidsail.model.creature import Creature, Surroundings
from voidsail.model.ship import Ship
from voidsail.model.state import State
from voidsail.model.traits import Traits
from voidsail.model.values.rulebook import Rulebook
from voidsail.odds.exact.budget import Budget
from voidsail.odds.exact.chain import Chain
from voidsail.play.crew import creatures
from voidsail.play.overboard import drifters
from voidsail.play.ship import envelopes
from voidsail.world.world import World

USUAL_HULL = "caravel"


class Sandbox:
    """A scratch world with one creature, which all the branches of an answer share.

    Each method takes the creature as it would be at some time. Only its place and effects count there, since
    its vitals are in a `Spread`.
    """

    def __init__(self, world: World, creature: Creature) -> None:
        self.world = world
        self.start = world.now
        self.budget = Budget()
        self._id = creature.id
        self._chains: dict[tuple[Traits, Surroundings], Chain] = {}
        world.put(creature)

    @classmethod
    def bare(cls, rulebook: Rulebook, creature: Creature, now: int = 0) -> "Sandbox":
        """A sandbox with no campaign: the creature is aboard a running ship in open space."""
        world = World(State(rulebook, "", now, last_id=creature.id))
        sandbox = cls(world, replace(creature, ship=None, cabin=None, gravity=None))
        sandbox.put_aboard()
        return sandbox

    @property
    def creature(self) -> Creature:
        return self.world.creatures[self._id]

    @property
    def ship(self) -> Ship | None:
        return self.world.ship_of(self.creature)

    @property
    def around(self) -> Surroundings:
        # In a melee the table rolls the death saves, but they are rolled all the same.
        return replace(creatures.surroundings(self.world, self.creature), melee=False)

    def put_aboard(self) -> Ship:
        """Put the creature aboard its own ship, away from any world, or else aboard a stand-in."""
        world, hull = self.world, self.world.rules.hulls[USUAL_HULL]
        own = self.ship
        if own is None or own.wrecked:
            own = Ship(world.new_id(), USUAL_HULL, USUAL_HULL, hull, hull.hp)
        ship = replace(own, place=None, course=None, fall=None)
        world.put(ship)
        world.put(replace(self.creature, ship=ship.id, body=None, where="aboard", drift=None, fall=None))
        envelopes.settle(world, ship)
        return world.ships[ship.id]

    def due(self, creature: Creature, now: int) -> int | None:
        """When the creature's place, its effects or a stalled ship's air next change."""
        self._set_scene(creature, now)
        ship = self.ship
        return earliest(
            envelopes.due(self.world, ship) if ship and ship.air.stalled_at is not None else None,
            drifters.due(creature),
            creatures.effects_due(creature),
        )

    def moved(self, creature: Creature, now: int) -> Creature:
        """The creature once those changes that are due now have been made."""
        self._set_scene(creature, now)
        creatures.end_effects(self.world, self.creature)
        drifters.tick(self.world, self.creature)
        return self.creature

    def chain(self, creature: Creature, now: int) -> Chain:
        """The chain of states for the creature's traits and surroundings at this time, made once for each."""
        self._set_scene(creature, now)
        setting = creature.present_traits, self.around
        if setting not in self._chains:
            self._chains[setting] = Chain(*setting, self.world.rules, self.budget)
        return self._chains[setting]

    def _set_scene(self, creature: Creature, now: int) -> None:
        self.world.now = now
        self.world.put(creature)
        if ship := self.ship:
            envelopes.settle(self.world, ship)
