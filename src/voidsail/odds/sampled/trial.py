"""One battle, played out by the captain under the rules of play, with quick dice and no log."""

from copy import copy
from random import Random

from msgspec.structs import replace

from voidsail.battle import turns
from voidsail.battle.fight import Fight
from voidsail.captain.play import play_turn
from voidsail.dice.generator import OPEN
from voidsail.dice.notation import parse_dice
from voidsail.dice.requests import D20, Attention, D20Test, Grade, Throw
from voidsail.dice.table import TableRoller
from voidsail.events.base import EventKind
from voidsail.model.battle import Post
from voidsail.model.state import State
from voidsail.odds.sampled.pool import Tally
from voidsail.world.world import Thing, World


class _QuickRoller(TableRoller):
    """Draws one face for each die that play would roll, and keeps no record."""

    def __init__(self, source: Random) -> None:
        self.random = source.random

    def _d20_face(self, test: D20Test) -> int:
        face = int(self.random() * D20) + 1
        return test.kept((face, int(self.random() * D20) + 1)) if test.edge else face

    def test(self, test: D20Test) -> Grade:
        if test.certain:
            return Grade.PASS
        face = self._d20_face(test)
        return test.grade(face + test.bonus, face)

    def score(self, test: D20Test) -> int:
        return self._d20_face(test) + test.bonus

    def total(self, throw: Throw) -> int:
        dice, random = parse_dice(throw.dice), self.random
        total = dice.bonus
        for term in dice.terms:
            sides = term.sides
            total += term.total([int(random() * sides) + 1 for _ in range(term.count)])
        return total // dice.divide

    def note(self, what: EventKind, rule: str = "", attention: Attention = Attention.PLAIN) -> None:
        pass


class _QuickWorld(World):
    quick = _QuickRoller(Random(0))

    def roller(self, subject: Thing | None = None, *also: int, stream: str = OPEN) -> TableRoller:
        return self.quick

    def fork(self, source: Random) -> "_QuickWorld":
        """A copy that keeps all that has been derived."""
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict | set):
                setattr(twin, name, value.copy())
        twin.state = replace(self.state, ships=twin.ships, creatures=twin.creatures)
        twin.quick = _QuickRoller(source)
        return twin


class _Unwatched(Fight):
    trusting = True

    def note(
        self, ship: int | None, what: EventKind, rule: str = "", attention: Attention = Attention.PLAIN
    ) -> None:
        pass

    seen = note

    def dice(self, ship: int, post: Post) -> TableRoller:
        return self.world.roller()

    def stand_down(self) -> None:
        pass


class Trials:
    """Battles from a state with its ships lined up. The first ship's side is the one whose odds they are."""

    def __init__(self, state: State, seed: int) -> None:
        assert state.battle
        self.seed, self.battle, self.world = seed, state.battle, _QuickWorld(state)
        start = _Unwatched(self.world, self.battle)
        start.settle()
        self.companies = {ship: start.company(ship) for ship in start.fighters}
        self.calm = start.calm_until()

    def begin(self, source: Random) -> Fight:
        """A new battle, at its first turn."""
        fight = _Unwatched(self.world.fork(source), self.battle)
        fight.companies.update(self.companies)
        fight.calm = self.calm
        turns.roll_initiative(fight)
        turns.next_turn(fight)
        return fight

    def play(self, source: Random) -> Fight:
        fight = self.begin(source)
        while not fight.over:
            play_turn(fight)
            turns.next_turn(fight)
        return fight

    def tally(self, numbers: range) -> Tally:
        """Each battle's dice depend only on the seed and its number."""
        sums, ours = Tally(), self.battle.fighters[0].side
        for number in numbers:
            fight = self.play(Random(f"{self.seed}:{number}"))
            sums["draw" if fight.winner is None else "win" if fight.winner == ours else "lose", 0] += 1
            sums["rounds", fight.round] += 1
            for key, fighter in fight.fighters.items():
                sums[fighter.out or "fighting", key] += 1
                if key not in self.world.ships:
                    sums["damage", key] += self.world.creatures[key].vitals.hp - fight.combatants[key].hp
                    sums["deaths", key] += fighter.out == "slain"
                    continue
                before, after = self.world.ships[key], fight.world.ships[key]
                sums["damage", key] += before.hp - after.hp
                sums["deaths", key] += self.world.muster(before).living - fight.world.muster(after).living
                sums["exposed", key] += after.wrecked * fight.world.muster(after).living
        return sums
