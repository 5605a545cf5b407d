"""Whether staged fights are as hard as was asked, by `odds battle`, and how fast they are staged."""

import gc
import shutil
from collections import Counter
from functools import cache, partial
from itertools import cycle, product
from time import process_time
from typing import NamedTuple

from bench.figures import figure, scratch
from voidsail import Campaign

PARTY = {"pilot": "wizard", "gunner": "fighter", "engineer": "rogue", "magic-officer": "cleric"}
BANDS = {"easy": (0.85, 1), "fair": (0.55, 0.9), "deadly": (0.15, 0.55)}
CELLS = list(product(("astral", "spheres"), ("wasp", "tradesman", "galleon"), (3, 11, 17)))
# Each party meets pirates, and then the next two of these. Seven is prime, so each theme meets many parties.
THEMES = ("trader", "dragon", "a larger ship", "undead", "leviathan", "a ship of your size", "convoy")
RUNS = 100


def set_up():
    """Load the code, which a running table has done already."""
    party(*CELLS[0], len(CELLS)).encounter.stage(theme="pirates")


def party(rules, hull, level, seed):
    game = Campaign.new(scratch(f"{seed}.voidsail"), rules=rules, seed=seed)
    game.ship.add("Monarch", hull=hull)
    game.ship.hire("Monarch", count={"wasp": 10, "tradesman": 16, "galleon": 26}[hull])
    for station, calling in PARTY.items():
        game.crew.add(
            calling.title(), pc=True, classes=f"{calling} {level}", hp=3 + 7 * level, station=station
        )
    return game


class Fight(NamedTuple):
    party: tuple
    difficulty: str
    theme: str
    win: float
    seconds: float  # that it took to stage

    @property
    def is_in_band(self):
        least, most = BANDS[self.difficulty]
        return least <= self.win <= most


def fought():
    themes = cycle(THEMES)
    for seed, cell in enumerate(CELLS):
        game = party(*cell, seed)
        for difficulty, is_pirates in product(BANDS, (True, False, False)):
            theme = "pirates" if is_pirates else next(themes)
            # A roll in secret gives the next enemy other dice.
            game.encounter(theme="storm")
            # Sweeping up after the simulated battles is no part of staging.
            gc.collect()
            copy, start = Campaign(shutil.copy(game.path, scratch("copy.voidsail"))), process_time()
            staged = copy.encounter.stage(theme=theme, difficulty=difficulty)["staged"]
            seconds = process_time() - start
            win = copy.odds.battle("Monarch", ",".join(staged), runs=RUNS, seed=seed, cores=1)["win"]
            yield Fight(cell, difficulty, theme, win, seconds)


@cache
def fights():
    return list(fought())


def in_band(difficulty):
    own = [fight.is_in_band for fight in fights() if fight.difficulty == difficulty]
    return 100 * sum(own) / len(own)


for name in BANDS:
    figure(f"{name} fights that are in their band", "%", least=80, most=100, runs=1, new=True)(
        partial(in_band, name)
    )


@figure("fights in their band, for the party with the fewest", "%", runs=1, new=True)
def worst_party():
    hits = Counter(fight.party for fight in fights() if fight.is_in_band)
    return 100 * min(hits[cell] for cell in CELLS) * len(CELLS) / len(fights())


@figure("staging one of them, the slowest, in processor time", "ms", most=100, runs=1, new=True)
def slowest():
    return 1000 * max(fight.seconds for fight in fights())
