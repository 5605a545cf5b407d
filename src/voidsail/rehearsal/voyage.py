"""One voyage, sailed by a simple policy."""

from contextlib import suppress

from voidsail.commands.base import Command, carry_out
from voidsail.commands.battle.ending import EndBattle
from voidsail.commands.battle.turns import AutoBattle
from voidsail.commands.crew.rescue import Rescue
from voidsail.commands.melee.start import EndMelee
from voidsail.commands.melee.turns import MeleeOn
from voidsail.commands.story.scene import Choose, Skip, require_open_scene
from voidsail.commands.voyage.advance import Advance
from voidsail.commands.voyage.sail import Sail
from voidsail.errors import Refusal
from voidsail.model.battle import Battle
from voidsail.model.creature import Creature
from voidsail.model.event import Event
from voidsail.model.ship import Ship
from voidsail.model.story.scenes import Outcome
from voidsail.play.story.secret_dice import pick_secretly
from voidsail.scenes import boarders, effects, table
from voidsail.text.durations import DAY, MINUTE
from voidsail.world.world import World

POLICY = (
    "Each scene's choice is taken at random, but never one that is sure to bring a battle while there is "
    "another. The captain fights every battle, and takes no prize. The ship turns back for anyone overboard, "
    "and nobody is healed but by rest."
)
# A loop of scenes is left after this many in a row.
_SCENES = 10
# A ship that cannot sail is given this many days to recover.
_PATIENCE = 7
_COMMANDS = 2_000  # a voyage that takes more steps than this is given up
_PICK_UP = 20 * MINUTE  # the longest that the ship waits for those overboard


class Voyage:
    """One rehearsed voyage. `events` holds all that happened, and `failed` why it can never arrive."""

    def __init__(self, world: World, ship: int) -> None:
        self.world, self.key = world, ship
        self.events: list[Event] = []
        self.failed: str | None = None
        self._scenes = self._waits = 0
        self._sought: set[int] = set()  # those still overboard whom the ship has turned back for

    @property
    def ship(self) -> Ship:
        return self.world.ships[self.key]

    @property
    def is_simply_sailing(self) -> bool:
        """Whether the voyage has nothing to remember but the state: no rescue, wait or run of scenes."""
        return not (self._sought or self._waits or self._scenes)

    def give(self, command: Command) -> None:
        world = self.world
        try:
            carry_out(world, command)
        finally:
            self.events += world.events
            world.events, world.stopped = [], None

    def sail(self, until: int) -> None:
        """Sail to the end of the course that has been set, or until the voyage fails."""
        if self.ship.course and self.ship.course.wanted:  # it is bound elsewhere than was ordered
            self.failed = "it strays in the Flow"
        for _ in range(_COMMANDS):
            if self.ship.wrecked:
                self.failed = "the ship is wrecked"
            elif self._party_is_dead():
                self.failed = "the whole party dies"
            if self.failed or self.ship.course is None:
                return
            if self.world.now > until:
                break
            self._next()
        self.failed = "it is still at sea long after it was due"

    def _party_is_dead(self) -> bool:
        party = [creature for creature in self.world.crew(self.ship) if creature.pc]
        return bool(party) and all(creature.vitals.dead for creature in party)

    def _next(self) -> None:
        state = self.world.state
        if state.melee:
            self._repel_boarders()
        elif state.battle:
            self._fight(state.battle)
        elif lost := [
            creature
            for creature in self.world.crew(self.ship)
            if creature.drift and not creature.vitals.dead and creature.id not in self._sought
        ]:
            self._turn_back(lost)
        elif state.scene:
            self._choose()
        else:
            self._scenes = 0
            self._sail_on()

    def _repel_boarders(self) -> None:
        """The characters strike with their best attacks, and a fight that never ends is broken off."""
        rounds = self.world.rules.combat.end.rounds
        self.give(MeleeOn(rounds, characters=True))
        if (melee := self.world.state.melee) and melee.round > rounds:
            self.give(EndMelee())

    def _fight(self, battle: Battle) -> None:
        if not battle.over:
            self.give(AutoBattle())
            return
        own = next((fighter.out for fighter in battle.fighters if fighter.ship == self.key), None)
        if own in ("surrendered", "silent"):
            self.failed = "the ship is lost in a battle"
        self.give(EndBattle())

    def _turn_back(self, lost: list[Creature]) -> None:
        for creature in lost:
            self._sought.add(creature.id)
            with suppress(Refusal):
                self.give(Rescue((creature.name,), turn_back=True))
        until = self.world.now + _PICK_UP
        while self.ship.waits_at is not None and self.world.now < until:
            self.give(Advance(min(until, self.ship.waits_at) - self.world.now or 1, through=True))
        self._sought -= {creature.id for creature in lost if self.world.creatures[creature.id].drift is None}

    def _choose(self) -> None:
        self._scenes += 1
        choices = list(enumerate(require_open_scene(self.world)[1].choices, 1))
        peaceful = [
            number
            for number, choice in choices
            if self._is_peaceful(choice.success) or (choice.check and self._is_peaceful(choice.failure))
        ]
        numbers = peaceful or [number for number, _ in choices]
        self.give(
            Choose(pick_secretly(self.world, numbers)) if numbers and self._scenes <= _SCENES else Skip()
        )

    def _is_peaceful(self, outcome: Outcome) -> bool:
        brought, _ = table.read_stored(outcome.effects, self.world.rules)
        return not any(isinstance(effect, effects.Battle | boarders.Melee) for effect in brought)

    def _sail_on(self) -> None:
        before = self.world.now
        with suppress(Refusal):
            self.give(Sail(ship=self.ship.name))
        if self.world.now > before or self.ship.course is None or self.world.state.scene:
            self._waits = 0
        elif self._waits == _PATIENCE:
            self.failed = "the ship is stranded, with no pilot or no helm"
        else:
            self._waits += 1
            self.give(Advance(DAY, through=True))
