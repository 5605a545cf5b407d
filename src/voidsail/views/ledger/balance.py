"""A purse's balance over time, for a chart."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from voidsail.views.ledger.shapes import Posting

_COLUMNS = 600


class BalanceChart(Struct, frozen=True):
    """`line` is SVG path data in a square of side 100. `zero` is the height in it of an empty purse."""

    line: str
    zero: float
    high: int
    low: int
    start: int
    end: int


def balance_chart(entries: Sequence[Posting], now: int) -> BalanceChart:
    start, balances = entries[0].seconds, [entry.balance for entry in entries]
    high, low, span = max(1, *balances), min(0, *balances), max(1, now - start)

    def height(copper: int) -> float:
        return round(100 * (high - copper) / (high - low), 2)

    # Entries that share a column are drawn by their highest, their lowest and their last.
    line = f"M0 {height(entries[0].balance)}"
    for column, same in groupby(entries, key=lambda entry: _COLUMNS * (entry.seconds - start) // span):
        sums = [entry.balance for entry in same]
        line += f"H{100 * column / _COLUMNS:.2f}V{height(max(sums))}V{height(min(sums))}V{height(sums[-1])}"
    return BalanceChart(line + "H100", height(0), high, low, start, now)
