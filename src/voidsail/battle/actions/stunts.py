"""The pilot's stunts, which cost spell slots, ki or the pilot's own mind."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from voidsail.battle.actions.base import Action
from voidsail.battle.attacks import use_help
from voidsail.battle.fight import Fight
from voidsail.battle.moving import place, under_way
from voidsail.dice.requests import Throw
from voidsail.errors import Refusal
from voidsail.events.battle.fight import StuntCost, StuntMade, say_cost
from voidsail.model.battle import Fighter
from voidsail.model.values.combat import Stunt
from voidsail.play.crew import creatures
from voidsail.play.ship import helms
from voidsail.rules.combat import moves
from voidsail.rules.combat.hexes import FACINGS, ahead
from voidsail.rules.creature import vitals
from voidsail.text.message import message
from voidsail.text.names import key_as_words
from voidsail.text.numbers import plural

RULE = "combat.stunts"


class _Stunt(Action, frozen=True):
    station = "pilot"
    # How many hex sides the ship turns at the end, and how many sides off the bow it moves.
    turns: ClassVar[int] = 0
    heading: ClassVar[int] = 0

    def _price(self, fight: Fight) -> Stunt:
        """The stunt's cost, which is less if the first mate is helping the pilot."""
        cost: Stunt = getattr(fight.rules.stunts, self.name.replace("-", "_"))
        if fight.current.helped != "pilot":
            return cost
        level, ki, psychic = (max(1, price - 1) for price in (cost.level, cost.ki, cost.psychic))
        return replace(cost, level=level, ki=ki, psychic=psychic)

    def _psychic_dice(self, fight: Fight) -> str | None:
        feeds = helms.kind_of(fight.world, fight.world.ships[fight.acting.ship]).feeds_on_pilot
        return f"{self._price(fight).psychic}d{fight.rules.stunts.psychic_die}" if feeds else None

    def _hexes(self, fight: Fight) -> int:
        return 0

    def _facing(self, own: Fighter) -> int:
        return (own.facing + self.turns) % 6

    def check(self, fight: Fight) -> None:
        own = under_way(fight)
        if fight.holder(own.ship, "pilot") is None:
            raise Refusal(
                f"the helm of {fight.name(own.ship)} takes no pilot, so nobody can pay for a "
                f"{key_as_words(self.name)}; it can still ram"
            )

    def do(self, fight: Fight) -> None:
        world, own, hexes = fight.world, fight.current, self._hexes(fight)
        cost, dice, pilot = self._price(fight), self._psychic_dice(fight), fight.holder(own.ship, "pilot")
        assert pilot
        moved = replace(own, hex=ahead(own.hex, own.facing + self.heading, hexes), facing=self._facing(own))
        place(fight, moved, StuntMade, RULE, self.name, sailed=0 if self.heading else hexes)
        use_help(fight, own.ship, "pilot")
        if dice:
            throw = Throw(RULE, "psychic damage", dice)
            creatures.affect(
                world,
                pilot,
                lambda life, moment: vitals.hurt(life, moment, moment.roll.total(throw), "psychic", RULE),
            )
            fight.settle()
        else:
            world.note(pilot, StuntCost(slots=cost.slots, level=cost.level, ki=cost.ki), RULE)

    def cost(self, fight: Fight) -> str:
        cost, dice = self._price(fight), self._psychic_dice(fight)
        return f"{dice} psychic damage" if dice else say_cost(cost.slots, cost.level, cost.ki)


class _Dash(_Stunt, frozen=True):
    """A stunt that moves the ship: as far as it can, if no distance is given."""

    must_move: ClassVar[bool] = False

    hexes: int | None = None

    def _most(self, fight: Fight) -> int:
        return int(fight.speed(fight.acting.ship) * self._price(fight).speed)

    def _hexes(self, fight: Fight) -> int:
        if self.hexes is not None:
            return self.hexes
        own, most = fight.current, self._most(fight)
        return moves.clear_run(own.hex, own.facing + self.heading, most, fight.occupied(own.ship))

    def check(self, fight: Fight) -> None:
        super().check(fight)
        own, hexes, most = fight.current, self._hexes(fight), self._most(fight)
        name, said = fight.name(own.ship), key_as_words(self.name)
        if hexes > most:
            farthest = plural(most, "hex", "hexes")
            raise Refusal(f"a {said} takes {name} up to {farthest}, not {hexes}; give fewer")
        if not hexes and self.must_move:
            raise Refusal(f"a {said} would not move {name}: the way is blocked, or it has too little Speed")
        moves.walk(own.hex, own.facing + self.heading, "F" * hexes, fight.occupied(own.ship))


class BackOff(_Dash, frozen=True):
    """Moves the ship astern, on top of its move."""

    name = "back-off"
    heading = 3
    must_move = True


class BarrelRoll(_Dash, frozen=True):
    """Takes the ship's whole move, and gives attacks on it disadvantage until its next turn."""

    name = "barrel-roll"
    aliases = ("roll",)

    def check(self, fight: Fight) -> None:
        super().check(fight)
        if fight.acting.spent:
            name = fight.name(fight.acting.ship)
            raise Refusal(f"a barrel roll is the whole move, and {name} has moved already; try it next turn")

    def do(self, fight: Fight) -> None:
        fight.acting = replace(fight.acting, moved_out=True)
        fight.change(fight.acting.ship, rolling=True)
        super().do(fight)


class HardTurn(_Dash, frozen=True):
    """Moves the ship ahead and then faces it astern, on top of its move."""

    name = "hard-turn"
    turns = 3


class Sprint(_Dash, frozen=True):
    """Moves the ship far ahead, on top of its move."""

    name = "sprint"
    must_move = True


class Flyby(_Stunt, frozen=True):
    """Lets the ship pass through one other in this turn."""

    name = "flyby"
    aliases = ("fly-by",)

    def do(self, fight: Fight) -> None:
        fight.acting = replace(fight.acting, may_pass=True)
        super().do(fight)


class Pivot(_Stunt, frozen=True):
    """Faces the ship any way, for no Speed."""

    name = "pivot"

    face: str | None = None

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        return map(cls, FACINGS)

    def _facing(self, own: Fighter) -> int:
        return own.facing if self.face is None else FACINGS.index(self.face)

    def check(self, fight: Fight) -> None:
        super().check(fight)
        own = fight.current
        if self._facing(own) == own.facing:
            facing = fight.name(own.ship), FACINGS[own.facing]
            raise Refusal(message("{} faces {}; say which other way to face[[, as in --face NE]]", *facing))

    def label(self, fight: Fight) -> str:
        return f"to {self.face}"
