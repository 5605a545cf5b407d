"""One party's year, and what came of it."""

from dataclasses import dataclass

from bench.year.checks import Witness
from bench.year.party import Party
from bench.year.table import YEAR, Table
from voidsail.text.durations import DAY, MONTH
from voidsail.text.money import GOLD


@dataclass
class Year:
    table: Table
    witness: Witness
    lost: str

    @property
    def faults(self):
        return self.witness.faults

    @property
    def income(self):
        """Gold in a month, after all costs."""
        seconds = self.table.state.seconds
        return self.witness.gains[seconds] / GOLD * MONTH / seconds

    def days_to_earn(self, gp):
        """When the party had first gained this much, or else when it would have at the year's pace."""
        times = (seconds for seconds, gain in self.witness.gains.items() if gain >= gp * GOLD)
        return next(times, gp / self.income * MONTH if self.income > 0 else float("inf")) / DAY


def play(level, seed, until=YEAR):
    witness = Witness(table := Table(level, seed))
    party = Party(table).play(until)
    if not party.lost:
        witness.judge_story(table.state)
    return Year(table, witness, party.lost)
