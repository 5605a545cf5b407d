"""How fast battles are sampled and played, and how well the captain fights."""

import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from bench.timing import VOIDSAIL, medians, process, report
from tests.captain.arena import random_battle, rulebook, trials
from voidsail import Campaign
from voidsail.odds.sampled.pool import cores
from voidsail.rules.ship import hull

GAMES = 200


def sample(enemy, *more):
    flags = ["--runs", "1000", "--seed", "1", "--rules", "astral"]
    return process(VOIDSAIL, "odds", "battle", "galleon", enemy, *flags, *more)


def lost_to_random(name):
    """The part of the decided battles that the captain loses."""
    trial = trials(name, name)
    winners = Counter(random_battle(trial, Random(seed), captains="a").winner for seed in range(GAMES))
    return winners["b"] / max(1, winners["a"] + winners["b"])


def main():
    every, one, dragon = medians(3, sample("squid"), sample("squid", "--cores", "1"), sample("dragon"))
    report(f"1,000 battles, galleon against squid, whole process, {cores()} cores", every, 2, "s")
    report("the same on one core", one, 10, "s")
    report(f"1,000 battles, galleon against dragon, whole process, {cores()} cores", dragon, 3, "s")
    with tempfile.TemporaryDirectory() as folder:
        game = Campaign.new(Path(folder, "bench.voidsail"), seed=1)
        game.battle.start("galleon", "squid")
        show, auto = medians(
            5,
            process(VOIDSAIL, "battle", "show", "-c", game.path),
            process(VOIDSAIL, "battle", "auto", "--dry-run", "-c", game.path),
        )
    report("battle show, whole process", show, 0.5, "s")
    report("battle auto to the end, whole process", auto, 0.5, "s")
    rules = rulebook().rules
    # The two largest mostly draw, after a hundred slow rounds.
    armed = [name for name, one in rules.hulls.items() if hull.armament(one, rules) and one.ac < 23]
    worst, name = max((lost_to_random(name), name) for name in armed)
    report(f"captain's losses to a random player, worst of {len(armed)} hulls ({name})", 100 * worst, 10, "%")


if __name__ == "__main__":
    main()
