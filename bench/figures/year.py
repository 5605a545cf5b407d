"""A sensible party's game year with no preparation, on 20 seeds at each of two levels."""

import sys
from functools import cache, partial
from statistics import median

from bench.figures import figure

LEVELS, SEEDS, LOOP_SEEDS = (3, 11), range(1, 21), range(1, 3)
FAULTS = {
    "scenes": "settled scenes that came again while an unseen one fitted",
    "people": "named people who were made twice",
    "passengers": "ships that filled with passengers, and passengers who never left",
    "endings": "stories that reached no end, for a party that lived",
    "halves": "stories of which such a party met under half of the scenes",
}
WONDERS = {"cheapest": min, "middling": median, "dearest": max}
count = partial(figure, unit="", runs=1, new=True)


@cache
def years(level):
    from bench.year.years import play

    return [play(level, seed) for seed in SEEDS]


def survivors(level):
    return [year for year in years(level) if not year.lost]


def faults(kind):
    found = [
        f"level {level}, seed {year.table.seed}: {fault}\n"
        for level in LEVELS
        for year in years(level)
        for fault in sorted(year.faults[kind])
    ]
    sys.stderr.writelines(found)
    return len(found)


def lost(level):
    return len(SEEDS) - len(survivors(level))


def income(level):
    return median(year.income for year in survivors(level))


def days_to_earn(level, pick):
    fittings = years(level)[0].table.world.rules.fittings.values()
    price = pick(fitting.gp for fitting in fittings if fitting.magic)
    return median(year.days_to_earn(price) for year in survivors(level))


for kind, words in FAULTS.items():
    count(words, most=0)(partial(faults, kind))


@count("loops that earn money without sailing", most=0)
def earning_loops():
    from bench.year.loops import LOOPS, best_gain

    found = [
        f"{loop.__name__} gains {gain} cp, on seed {seed}\n"
        for loop in LOOPS
        for seed in LOOP_SEEDS
        if (gain := best_gain(loop, max(LEVELS), seed)) > 0
    ]
    sys.stderr.writelines(found)
    return len(found)


@count("sequels, such as the end of a chase, that came again in a year, at most")
def sequels_again():
    return max(year.witness.sequels_again for level in LEVELS for year in years(level))


@count("passengers from scenes aboard at once, at most")
def most_passengers():
    return max(year.witness.most_passengers for level in LEVELS for year in years(level))


for level in LEVELS:
    # A story is judged only if its party lives, so most must.
    count(f"level {level}: parties lost, of {len(SEEDS)}", most=len(SEEDS) // 2)(partial(lost, level))
    count(f"level {level}: a month's gain after all costs", unit="gp")(partial(income, level))
    for name, pick in WONDERS.items():
        count(f"level {level}: to earn the {name} wonder", unit="days")(partial(days_to_earn, level, pick))
