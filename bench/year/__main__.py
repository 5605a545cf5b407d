"""Prints the journal of one year, and any faults that it had."""

import argparse

from bench.year.journal import journal
from bench.year.years import play

parser = argparse.ArgumentParser(prog="python -m bench.year", description=__doc__)
parser.add_argument("level", type=int)
parser.add_argument("seed", type=int)
year = play(**vars(parser.parse_args()))
print(*journal(year.table), *(fault for faults in year.faults.values() for fault in faults), sep="\n")
