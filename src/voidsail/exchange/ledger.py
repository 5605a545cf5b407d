"""A purse's entries as a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal

from voidsail.exchange.roster.cells import escape_formula
from voidsail.model.files.secrecy import SECRET_MARK
from voidsail.text.money import GOLD


def write_ledger(entries: Iterable[tuple[str, int, int, str, str, int]], *, secret: bool) -> bytes:
    """CSV in gold, from amounts and balances in copper. A `secret` one is marked as the game master's."""
    out = io.StringIO()
    writer = csv.writer(out)
    mark, blank = ([SECRET_MARK], [""]) if secret else ([], [])
    writer.writerow(["Date", "Seconds", "Amount (gp)", "Kind", "Reason", "Balance (gp)", *mark])
    for date, seconds, amount, kind, reason, balance in entries:
        gold, left = (f"{Decimal(copper) / GOLD:.2f}" for copper in (amount, balance))
        date, kind, reason = map(escape_formula, (date, kind, reason))
        writer.writerow([date, seconds, gold, kind, reason, left, *blank])
    return out.getvalue().encode("utf-8-sig")
