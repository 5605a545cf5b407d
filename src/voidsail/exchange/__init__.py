"""Other people's formats."""

from voidsail.exchange.reading import read_all, read_sheets
from voidsail.exchange.roster.separated import write_roster

__all__ = ["read_all", "read_sheets", "write_roster"]
