"""Sums as people type them: `250gp`, `1,200 gp`, `3 gp 5 sp`, `2.5gp`, `2d6*100gp`. A bare number is gold."""

import re
from decimal import Decimal

from msgspec import Struct

from voidsail import limits
from voidsail.dice.notation import parse_dice
from voidsail.dice.requests import Roller, Throw
from voidsail.errors import Refusal, quoted
from voidsail.text.money import GOLD
from voidsail.text.numbers import NUMBER, decimal

COINS = {"pp": 1_000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
_WORTH = COINS | dict(zip(("platinum", "gold", "electrum", "silver", "copper"), COINS.values(), strict=True))
_COIN = rf"\s*({'|'.join(_WORTH)})\.?(?:\s+(?:piece|coin)s?)?[\s,+]*(?:and\s+)?"


class MoneySum(Struct, frozen=True):
    """So much `copper`, and `dice`, each with the worth of its coin."""

    copper: int
    dice: tuple[tuple[str, int], ...] = ()

    @property
    def least(self) -> int:
        return self.copper + sum(worth * max(0, parse_dice(dice).bounds[0]) for dice, worth in self.dice)

    @property
    def most(self) -> int:
        return self.copper + sum(worth * max(0, parse_dice(dice).bounds[1]) for dice, worth in self.dice)

    def times(self, factor: int) -> "MoneySum":
        return MoneySum(self.copper * factor, tuple((dice, worth * factor) for dice, worth in self.dice))

    def rolled(self, roll: Roller, rule: str) -> int:
        parts = (worth * max(0, roll.total(Throw(rule, "coins", dice))) for dice, worth in self.dice)
        return self.copper + sum(parts)


def parse_money(given: str | float) -> MoneySum:
    text = str(given).strip().lower().removeprefix("+")
    puzzled = Refusal(
        f"cannot read {quoted(given)} as money; write it like 250gp, 1,200 gp, 3 gp 5 sp or 2d6*100gp"
    )
    if text.startswith(("-", "−")):
        raise Refusal(f"{quoted(given)} is less than nothing; give the sum without its sign")
    if not text or len(text) > limits.NAME:
        raise puzzled
    *parts, rest = re.split(_COIN, text)  # count, coin, count, coin, and then what follows the last
    if parts and rest:
        raise puzzled
    parts, copper, dice = parts or [rest, "gp"], Decimal(0), []
    for count, coin in zip(parts[::2], parts[1::2], strict=True):
        if re.fullmatch(NUMBER, count):
            copper += decimal(count) * _WORTH[coin]
        elif re.search(r"d[0-9%]", count):
            dice.append((count, _WORTH[coin]))
        else:
            raise puzzled
    if copper + sum(parse_dice(count).bounds[1] * worth for count, worth in dice) > limits.GOLD * GOLD:
        raise Refusal(f"{quoted(given)} is too much; the limit is {limits.GOLD:,} gp")
    if copper != int(copper):
        raise Refusal(f"{quoted(given)} is not a whole number of copper pieces; round it")
    return MoneySum(int(copper), tuple(dice))
