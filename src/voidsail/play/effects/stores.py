"""Effects on a ship's stores. Each gives only what fits, and takes only what there is."""

from collections.abc import Sequence
from typing import Self, final

from msgspec.structs import replace

from voidsail.dice.money import parse_money
from voidsail.events.story.scenes import Fortune, say_fortune
from voidsail.model import ship as ships
from voidsail.model.ledger import Lot
from voidsail.model.ship import Ship
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects.base import Field, NoEffect, Occasion, Targeted
from voidsail.play.ledger import hold, morale, purses
from voidsail.play.ledger.stores import portions_per_creature
from voidsail.play.ship import envelopes
from voidsail.play.story.scenes import RULE
from voidsail.rules.ship import air
from voidsail.rulesets.scenes.values import signed, signed_duration
from voidsail.rulesets.tables import text, whole
from voidsail.text.durations import DAY
from voidsail.text.message import on_page
from voidsail.text.money import parse_tons, say_money, say_range
from voidsail.text.names import choose, key_as_words
from voidsail.world.world import World

ANY_GOOD = "any"
_NOT_COUNTED = " (this ship does not track it)"


def _say_change(what: str, amount: int) -> str:
    return ("+" if amount > 0 else "−") + say_fortune(what, abs(amount))


@final
class Rations(Targeted, frozen=True, tag="rations"):
    """Food for so many days is gained or lost, by what the crew eats now."""

    seconds: int

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Days gained or lost", "-3d")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        return cls(signed_duration(value))

    def _change(self, world: World, ship: Ship) -> tuple[int, int]:
        """The portions that come or go, and how long those would feed the crew."""
        daily = max(1, len(world.muster(ship).eaters)) * portions_per_creature(world, ship)
        portions = daily * abs(self.seconds) // DAY
        if self.seconds > 0:
            return portions, self.seconds
        if ship.rations is not None and ship.rations < portions:
            return -ship.rations, -(ship.rations * DAY // daily)
        return -portions, self.seconds

    def words(self, world: World, occasion: Occasion) -> str:
        ship = self.ship(world, occasion)
        _, seconds = self._change(world, ship)
        if not seconds:
            return "no rations to lose"
        if ship.rations is None:
            return _say_change("rations", seconds) + _NOT_COUNTED
        return _say_change("rations", seconds) + ("" if seconds == self.seconds else " (all that there is)")

    def do(self, world: World, occasion: Occasion) -> None:
        ship = self.ship(world, occasion)
        portions, seconds = self._change(world, ship)
        if ship.rations is not None:
            world.amend(ship, rations=ship.rations + portions)
        world.note(ship, Fortune("rations", seconds, ship.rations is not None), RULE)


@final
class Air(Targeted, frozen=True, tag="air"):
    """Air for so many days is gained or lost, by what the crew breathes now."""

    seconds: int

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Days gained or lost", "+10d")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        return cls(signed_duration(value))

    def _change(self, world: World, ship: Ship) -> tuple[Ship, ships.Air, int]:
        """The ship whose supply is breathed, its air afterwards, and the seconds that come or go."""
        source, per_second = envelopes.air_source(world, ship)
        if not per_second:
            raise NoEffect("no air is being used up here")
        after = air.after_breathing(source.air, per_second, -self.seconds)
        after = replace(after, used=max(0, after.used))
        return source, after, int((source.air.used - after.used) / per_second)

    def words(self, world: World, occasion: Occasion) -> str:
        ship = self.ship(world, occasion)
        if world.rules.air.supply is None:
            return _say_change("air", self.seconds) + _NOT_COUNTED
        source, after, seconds = self._change(world, ship)
        if not seconds:
            return "the air is full already" if self.seconds > 0 else "the air can get no worse"
        if not after.used:
            return f"{_say_change('air', seconds)} (then full)"
        if air.quality(after) != air.quality(source.air):
            return f"{_say_change('air', seconds)} (then {air.quality(after)})"
        return _say_change("air", seconds)

    def do(self, world: World, occasion: Occasion) -> None:
        ship = self.ship(world, occasion)
        if world.rules.air.supply is None:
            world.note(ship, Fortune("air", self.seconds, counted=False), RULE)
            return
        source, after, seconds = self._change(world, ship)
        world.amend(source, air=after)
        world.note(ship, Fortune("air", seconds), RULE)


@final
class Coin(Targeted, frozen=True, tag="coin"):
    """A sum is gained or lost. It can have dice."""

    sum: str
    lost: bool = False

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Sum gained or lost", "+2d6*10gp")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        sign, amount = signed(value)
        parse_money(amount)
        return cls(amount, sign < 0)

    def _moved(self, world: World, ship: Ship, copper: int) -> int:
        """How much of a sum would change hands."""
        purse = purses.purse_of(world, ship)
        return min(copper, max(0, purse.balance)) if purse and self.lost else copper

    def words(self, world: World, occasion: Occasion) -> str:
        ship, times = self.ship(world, occasion), occasion.scale.coin
        money = parse_money(self.sum).times(times)
        dice = self.sum if times == 1 else f"{self.sum} (×{times})"
        asked = on_page(dice, say_range(money.least, money.most)) if money.dice else say_money(money.copper)
        change = ("−" if self.lost else "+") + asked
        if purses.purse_of(world, ship) is None:
            return change + _NOT_COUNTED
        if self.lost and "coin" in occasion.unsure:  # an earlier effect leaves the balance to the dice
            return change + " (or all that there is)"
        most = self._moved(world, ship, money.most)
        if most == money.most:
            return change
        if not most:
            return "no coin to pay " + asked
        if most > money.least:
            return change + f" (at most the {say_money(most)} that there is)"
        return f"−{say_money(most)} (all that there is, of " + asked + " asked)"

    def do(self, world: World, occasion: Occasion) -> None:
        ship, money = self.ship(world, occasion), parse_money(self.sum).times(occasion.scale.coin)
        amount = self._moved(world, ship, money.rolled(world.roller(), RULE))
        counted = purses.purse_of(world, ship) is not None
        if counted and amount:
            deal = purses.spend if self.lost else purses.receive
            deal(world, ship, amount, "scene", occasion.reason, RULE)
        else:
            world.note(ship, Fortune("coin", -amount if self.lost else amount, counted), RULE)

    def rehearse(self, world: World, occasion: Occasion) -> None:
        if parse_money(self.sum).dice:
            occasion.unsure += ("coin",)
        else:
            self.do(world, occasion)


@final
class Cargo(Targeted, frozen=True, tag="cargo"):
    """Tons of a good are gained or lost. Cargo that is lost can be of `any` good."""

    good: str
    tenths: int

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Good", "iron", "good", (*rules.goods, ANY_GOOD)), Field("Tons", "-0.5", "tons")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        tenths = keys.need("tons", lambda tons: signed(tons)[0] * parse_tons(signed(tons)[1]))
        goods = (*rules.goods, ANY_GOOD) if tenths < 0 else rules.goods
        return cls(keys.need("good", lambda good: choose(text(good), goods, "good")), tenths)

    def _change(self, world: World, ship: Ship) -> dict[str, int]:
        """The tenths of a ton that come or go, by good."""
        if self.tenths > 0:
            room = hold.free_tenths(world, ship)
            return {self.good: min(self.tenths, room)} if room else {}
        lost, left = {}, -self.tenths
        for good in world.rules.goods if self.good == ANY_GOOD else [self.good]:
            if tenths := min(left, sum(lot.tenths for lot in hold.lots_of(ship, good))):
                lost[good], left = -tenths, left - tenths
        return lost

    def words(self, world: World, occasion: Occasion) -> str:
        change = self._change(world, self.ship(world, occasion))
        what = "cargo" if self.good == ANY_GOOD else key_as_words(self.good)
        if not change:
            return f"no room for {what}" if self.tenths > 0 else f"no {what} to lose"
        said = ", ".join(_say_change(good, tenths) for good, tenths in change.items())
        if sum(change.values()) == self.tenths:
            return said
        return said + (" (then full)" if self.tenths > 0 else " (all that there is)")

    def do(self, world: World, occasion: Occasion) -> None:
        ship = self.ship(world, occasion)
        for good, tenths in (self._change(world, ship) or {"hold": 0}).items():  # log even no change
            if tenths > 0:
                hold.stow(world, ship, Lot(good, tenths))
            else:
                hold.take_from_lots(world, ship, hold.lots_of(ship, good), -tenths)
            world.note(ship, Fortune(good, tenths), RULE)


@final
class Morale(Targeted, frozen=True, tag="morale"):
    """The hands' morale rises or falls."""

    change: int

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Change", "-1")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        return cls(whole(-10, 10)(value))

    def words(self, world: World, occasion: Occasion) -> str:
        ship = self.ship(world, occasion)
        if not self.change:
            return "morale stays as it is"
        if not morale.is_tracked(world, ship):
            return _say_change("morale", self.change) + _NOT_COUNTED
        change = morale.level_after(world, ship, self.change) - ship.morale.level
        end = "best" if self.change > 0 else "worst"
        if not change:
            return f"morale is at its {end} already"
        return _say_change("morale", change) + ("" if change == self.change else f" (then at its {end})")

    def do(self, world: World, occasion: Occasion) -> None:
        ship = self.ship(world, occasion)
        if morale.is_tracked(world, ship):
            morale.change(world, ship, self.change, occasion.reason)
        elif self.change:
            world.note(ship, Fortune("morale", self.change, counted=False), RULE)
