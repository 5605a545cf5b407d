"""Money and cargo, as people read them. Money is whole copper, and cargo whole tenths of a ton."""

import re

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.text.message import message, working
from voidsail.text.numbers import NUMBER, decimal, plural

GOLD, SILVER = 100, 10
TON = 10


def say_money(copper: int, *, signed: bool = False) -> str:
    """`1,612 gp 5 sp`."""
    gold, rest = divmod(abs(copper), GOLD)
    coins = ((gold, "gp"), (rest // SILVER, "sp"), (rest % SILVER, "cp"))
    sign = "-" if copper < 0 else "+" if signed and copper else ""
    return sign + (" ".join(f"{count:,} {coin}" for count, coin in coins if count) or "0 gp")


def say_range(least: int, most: int) -> str:
    """`40–240 gp`."""
    start = say_money(least) if least % GOLD or most % GOLD else f"{least // GOLD:,}"
    return f"{start}–{say_money(most)}"


def in_gold(copper: int, *, signed: bool = False) -> str:
    """The sum in words. Unless it shows the workings, a page rounds one over 10 gp to whole gold."""
    whole = (abs(copper) + GOLD // 2) // GOLD * GOLD * (1 if copper > 0 else -1)
    shown = whole if abs(copper) > 10 * GOLD else copper
    return working(say_money(copper, signed=signed), say_money(shown, signed=signed))


def in_tons(tenths: int) -> float:
    return tenths / TON if tenths % TON else tenths // TON


def say_tons(tenths: int) -> str:
    return plural(in_tons(tenths), "ton")


def parse_tons(given: str | float) -> int:
    """Tenths, from `3`, `2.5` or `12 tons`."""
    text = str(given).strip().lower()
    match = re.fullmatch(rf"({NUMBER})\s*(?:t|tons?)?", text) if len(text) <= limits.NAME else None
    if not match:
        raise Refusal(f"cannot read {quoted(given)} as tons; give a number such as 3 or 2.5")
    tenths = decimal(match[1]) * TON
    if tenths > limits.NUMBER * TON:
        raise Refusal(f"{quoted(given)} is too many tons; the limit is {limits.NUMBER:,}")
    if tenths != int(tenths):
        raise Refusal(f"cargo is counted to a tenth of a ton, so {quoted(given)} cannot be; round it")
    return int(tenths)


def say_scheduled_sum(amount: int, total: int | None) -> str:
    """A payment in (if positive) or out, and the `total` that is still to be paid, if it has one."""
    return message("{} {}", in_gold(abs(amount)), "in" if amount > 0 else "out") + (
        message(", of {} still to {}", in_gold(total), "come" if amount > 0 else "pay") if total else ""
    )
