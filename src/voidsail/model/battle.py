"""A battle under way."""

from voidsail.model.base import Frozen


class Battle(Frozen, frozen=True):
    round: int = 1
