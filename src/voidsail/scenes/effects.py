"""Effects that run the clock, or bring another ship or a monster into play."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self, final, get_args

from msgspec.structs import replace

from voidsail import clock
from voidsail.battle import combatants
from voidsail.dice.requests import D20Test
from voidsail.dice.table import roll_purpose
from voidsail.events.story.encounters import say_battle
from voidsail.events.story.scenes import ChaseEnded, ChaseRolled, ChaseRound
from voidsail.events.voyage import HoveTo
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.values.combat import Difficulty
from voidsail.model.values.rulebook import Rules
from voidsail.play.crew import monsters
from voidsail.play.effects.base import (
    Effect,
    Field,
    NoEffect,
    Occasion,
    Switch,
    Targeted,
    listed_choice,
    named,
)
from voidsail.play.effects.story import Next
from voidsail.play.ship import fleet, helms
from voidsail.play.story import scenes
from voidsail.rulesets.scenes.values import duration, scene_id
from voidsail.rulesets.tables import Keys, text, words
from voidsail.text.durations import say_duration
from voidsail.text.names import choose, key_as_words, short_list
from voidsail.world import places
from voidsail.world.world import World

# Most scenes stage no enemy, so the code that chooses and makes one is loaded where it is used.
if TYPE_CHECKING:
    from voidsail.scenes.enemies.choosing import Enemy
    from voidsail.scenes.enemies.forces import ShipPlan

_CHASE = "travel.chase"
_SHIPS = {
    "any": "a ship",
    "armed": "an armed ship",
    "same": "a ship of your size",
    "smaller": "a smaller ship",
    "larger": "a larger ship",
}
_DIFFICULTY = Field("Difficulty", "", "difficulty", get_args(Difficulty))


def _in_battle(world: World) -> bool:
    return world.state.melee is not None or any(ship.fighting for ship in world.ships.values())


def _foes(world: World, keys: Iterable[int]) -> list[Ship | Creature]:
    """The ships and monsters among these that could still fight the party."""
    found = (combatants.combatant(world, key) for key in keys)
    return [foe.thing for foe in found if foe and foe.out() is None and not world.of_party(foe.thing)]


def _add_to_cast(world: World, occasion: Occasion, key: int) -> None:
    world.update(extras=tuple(dict.fromkeys((*world.state.extras, key))))
    occasion.cast = (*(other for other in occasion.cast if other != key), key)


def _read_enemy(keys: Keys, kinds: Iterable[str]) -> tuple[str, bool, Difficulty]:
    """The enemy's name, whether that is one of these `kinds` (else the campaign has it), and a difficulty."""
    name = keys.need("name", words)
    kind = listed_choice(name, kinds)
    difficulty: Difficulty = keys.get(
        "difficulty", lambda given: choose(text(given), get_args(Difficulty), "difficulty"), "fair"
    )
    return kind or name, kind is not None, difficulty


def _appear(what: str, count: int) -> str:
    return f"{what} appears" if count == 1 else f"{what} appears, with {count - 1} more"


@final
class Delay(Effect, frozen=True, tag="delay"):
    """The ship lies to, for a fixed time. A player character's peril cuts that short."""

    seconds: int
    until: int | None = None  # set once the delay has begun

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("How long", "6h")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        return cls(duration(value))

    def _ends_at(self, world: World) -> int:
        if _in_battle(world):
            raise NoEffect("in a fight the clock goes by rounds")
        if world.stopped or clock.stopping_event(world, world.events, through=True):
            raise NoEffect("no time is lost while a player character is in peril")
        return world.now + self.seconds

    def words(self, world: World, occasion: Occasion) -> str:
        return f"{say_duration(self._ends_at(world) - world.now)} lost"

    def do(self, world: World, occasion: Occasion) -> Sequence[Effect]:
        """First heave to, and return this effect with its end fixed. That one then runs the clock."""
        if self.until is not None:
            # A roll that must wait comes back to the bookmark that was set for this effect.
            clock.run(world, self.until, through=True, resume=world.mark and world.mark.resume)
            return []
        until, ship = self._ends_at(world), world.ships[occasion.ship]
        if (leader := world.convoy(ship)[0]).course and not leader.held:
            world.amend(leader, held=True)
            world.note(ship, HoveTo(), "travel.hold")
        return [replace(self, until=until)]


@final
class Stage(Effect, frozen=True, tag="stage"):
    """A ship appears: a hull, or one that is `any`, `armed`, the `same` size, `smaller` or `larger`. It is
    chosen to be a fight of that `difficulty`, or a fair one, and may have others with it. A ship of the
    campaign comes as it is now.
    """

    ship: str
    is_new: bool = True
    difficulty: Difficulty = "fair"

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Ship", "armed", "name", (*_SHIPS, *rules.hulls), "ship"), _DIFFICULTY]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value if isinstance(value, dict) else {"name": value}, rules)
        return cls(*_read_enemy(keys, (*_SHIPS, *rules.hulls)))

    def _known_ship(self, world: World, occasion: Occasion) -> Ship:
        ship = world.ships[named(world, occasion, "ship", self.ship)]
        if world.of_party(ship) or ship.id == occasion.ship:
            raise NoEffect(f"{ship.name} is the party's")
        is_tied = ship.fighting or len(world.convoy(ship)) > 1 or len(world.joined(ship)) > 1
        if is_tied and not places.beside(world, ship, world.ships[occasion.ship]):
            raise NoEffect(f"{ship.name} is with other ships, elsewhere")
        return ship

    def _chosen(self, world: World, occasion: Occasion) -> "tuple[str, Enemy[ShipPlan]]":
        """The theme of encounter, and the ships to stage. The scene's theme is used if it has such a ship."""
        from voidsail.scenes.enemies import choosing

        party, last = world.ships[occasion.ship], world.state.encounter
        themes = (theme for theme in world.rules.travel.encounter.themes if theme.ship == self.ship)
        theme = next((theme.name for theme in themes if theme.name == occasion.theme), "a stranger")
        rolled = last.hull if last and (last.ship, last.theme) == (party.id, theme) else None
        return theme, choosing.ships(world, party, choosing.Wanted(theme, self.ship, rolled), self.difficulty)

    def words(self, world: World, occasion: Occasion) -> str:
        if not self.is_new:
            return f"{self._known_ship(world, occasion).name} appears"
        count = self._chosen(world, occasion)[1].count
        return _appear(_SHIPS.get(self.ship) or f"a {key_as_words(self.ship)}", count)

    def do(self, world: World, occasion: Occasion) -> None:
        from voidsail.scenes import staging

        party = world.ships[occasion.ship]
        if not self.is_new:
            ship = self._known_ship(world, occasion)
            if ship.offstage or not places.beside(world, ship, party):
                world.keep_offstage_frozen()
                fleet.reveal(world, world.ships[ship.id], party)
            _add_to_cast(world, occasion, ship.id)
            return
        theme, enemy = self._chosen(world, occasion)
        world.update(encounter=None)
        staged = staging.stage_ships(world, theme, party, enemy, storied=False)
        if enemy.hp:
            staging.note_odds(world, party, staged, self.difficulty)
        for ship in staged:
            _add_to_cast(world, occasion, fleet.reveal(world, ship, party).id)


@final
class Monster(Effect, frozen=True, tag="monster"):
    """A monster of this kind appears, grown to be a fight of that `difficulty`, or a fair one, and perhaps
    with others. A monster of the campaign comes as it is now.
    """

    kind: str
    is_new: bool = True
    difficulty: Difficulty = "fair"

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Kind", "dragon", "name", tuple(rules.monsters), "monster"), _DIFFICULTY]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value if isinstance(value, dict) else {"name": value}, rules)
        return cls(*_read_enemy(keys, rules.monsters))

    def _known_monster(self, world: World, occasion: Occasion) -> Creature:
        monster = world.creatures[named(world, occasion, "monster", self.kind)]
        if monster.vitals.dead:
            raise NoEffect(f"{monster.name} is dead")
        return monster

    def words(self, world: World, occasion: Occasion) -> str:
        from voidsail.scenes.enemies import choosing

        if not self.is_new:
            return f"{self._known_monster(world, occasion).name} appears"
        enemy = choosing.monsters(world, world.ships[occasion.ship], self.kind, self.difficulty)
        return _appear(f"the {key_as_words(self.kind)}", enemy.count)

    def do(self, world: World, occasion: Occasion) -> None:
        from voidsail.scenes import staging
        from voidsail.scenes.enemies import choosing

        ship = world.ships[occasion.ship]
        if self.is_new:
            enemy = choosing.monsters(world, ship, self.kind, self.difficulty)
            staged = staging.stage_monsters(world, ship, enemy)
            staging.note_odds(world, ship, staged, self.difficulty)
        else:
            staged = [self._known_monster(world, occasion)]
        for monster in staged:
            _add_to_cast(world, occasion, monsters.reveal(world, monster, ship).id)


@final
class Battle(Switch, Targeted, frozen=True, tag="battle"):
    """A battle starts with what was staged, or with its `target`, once the other effects are done."""

    last = True
    usual_target = "All that was staged"

    def _enemies(self, world: World, occasion: Occasion) -> list[Ship | Creature]:
        ship = world.ships[occasion.ship]
        if _in_battle(world):
            raise NoEffect(f"a {'melee' if world.state.melee else 'battle'} is under way already")
        if ship.wrecked or not world.muster(ship).conscious:
            raise NoEffect(f"{ship.name} cannot fight")
        keys = [self.find_target(world, occasion).id] if self.target else filter(world.knows, occasion.cast)
        if not (enemies := _foes(world, (key for key in keys if key != ship.id))):
            raise NoEffect("there is nobody to fight")
        return enemies

    def words(self, world: World, occasion: Occasion) -> str:
        from voidsail.scenes.enemies import choosing, estimate

        ship = world.ships[occasion.ship]
        odds = choosing.matchup(world, ship, self._enemies(world, occasion)).log_odds()
        battle = say_battle(estimate.rating(odds, world.rules.combat))
        escorts = short_list(escort.name for escort in choosing.escorts(world, ship))
        return f"{battle}, with {escorts} on your side" if escorts else battle

    def do(self, world: World, occasion: Occasion) -> None:
        """Start the battle. The automatic captain has the other side, but plays no turn in this command."""
        # A card needs none of a battle's rules.
        from voidsail.battle import gathering, turns
        from voidsail.scenes.enemies import choosing

        ship = world.ships[occasion.ship]
        ours = [turns.Entry(own.id, ship.name) for own in (ship, *choosing.escorts(world, ship))]
        _, *enemies = gathering.gather(world, [ship, *self._enemies(world, occasion)])
        theirs = (turns.Entry(foe.id, enemies[0].name) for foe in enemies)
        fight = turns.line_up(world, [*ours, *theirs])
        for foe in enemies:
            fight.change(foe.id, auto=True)
        turns.begin(fight)
        turns.next_turn(fight)
        fight.save()


@final
class Chase(Effect, frozen=True, tag="chase"):
    """The party flees what was staged, by `travel.chase`. Then one of the two scenes opens."""

    escape: str
    caught: str
    lead: int = 0  # the party's lead after so many `rounds`
    rounds: int = 0

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [
            Field("Scene if it escapes", "pirates-astern", "escape", kind="scene"),
            Field("Scene if it is caught", "pirates-alongside", "caught", kind="scene"),
        ]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        return cls(keys.need("escape", scene_id), keys.need("caught", scene_id))

    @property
    def sequels(self) -> tuple[str, ...]:
        return self.escape, self.caught

    def _pursuer(self, world: World, occasion: Occasion) -> Ship | Creature | None:
        foes = _foes(world, filter(world.knows, occasion.cast))
        return max(foes, key=lambda foe: _speed(world, foe.id), default=None)

    def words(self, world: World, occasion: Occasion) -> str:
        if self._pursuer(world, occasion):
            return "a chase"
        return f"nobody gives chase; {Next(self.escape).words(world, occasion)}"

    def do(self, world: World, occasion: Occasion) -> Sequence[Effect]:
        """One round of the chase, or its end."""
        ship, rule = world.ships[occasion.ship], world.rules.travel.chase
        if (pursuer := self._pursuer(world, occasion)) is None:
            return [Next(self.escape)]
        if abs(self.lead) >= rule.lead or self.rounds >= rule.rounds:
            escaped = self.lead > -rule.lead
            world.roller(ship, pursuer.id).note(ChaseEnded(pursuer.name, escaped), _CHASE)
            scenes.leave_behind(world, occasion.cast if escaped else ())
            return [Next(self.escape if escaped else self.caught)]

        def run(runner: Ship | Creature, key: int) -> int:
            magic = sum(wonder.chase for wonder in world.ships[key].magic) if key in world.ships else 0
            return world.roller(runner).score(D20Test(_CHASE, "chase roll", _speed(world, key) + magic, None))

        with roll_purpose(f"to outrun {pursuer.name}"):
            ours = run(helms.pilot_of(world, ship) or ship, ship.id)
        our_dice = list(world.dice.rolled)
        world.dice.rolled.clear()
        theirs = run(pursuer, pursuer.id)
        # An event takes the dice rolled so far. The pursuer's get their own, as they give its Speed away.
        world.note(pursuer, ChaseRolled(), _CHASE)
        world.dice.rolled += our_dice
        lead = self.lead + (ours > theirs) - (ours < theirs)
        world.roller(ship, pursuer.id).note(ChaseRound(pursuer.name, lead), _CHASE)
        return [Delay(rule.every), replace(self, lead=lead, rounds=self.rounds + 1)]

    def rehearse(self, world: World, occasion: Occasion) -> None:
        pass


def _speed(world: World, key: int) -> int:
    runner = combatants.combatant(world, key)
    return runner.company().speed if runner else 0
