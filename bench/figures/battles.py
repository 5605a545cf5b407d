"""How fast battles are sampled and played, and how well the captain fights."""

from collections import Counter
from functools import cache, partial
from random import Random

from bench.figures import figure, scratch, timed, whole
from tests.captain.arena import random_battle, rulebook, trials
from voidsail import Campaign
from voidsail.rules.ship import hull

GAMES = 200


def sample(enemy, *more):
    flags = ["--runs", "1000", "--seed", "1", "--rules", "astral"]
    return whole("odds", "battle", "galleon", enemy, *flags, *more)


def lost_to_random(name):
    """The part of the decided battles that the captain loses."""
    trial = trials(name, name)
    winners = Counter(random_battle(trial, Random(seed), captains="a").winner for seed in range(GAMES))
    return winners["b"] / max(1, winners["a"] + winners["b"])


figure("1,000 battles, galleon against squid, whole", "s", most=2, runs=2)(partial(sample, "squid"))
figure("those battles on one core", "s", most=10, runs=1)(partial(sample, "squid", "--cores", "1"))
figure("1,000 battles, galleon against dragon, whole", "s", most=3, runs=2)(partial(sample, "dragon"))


@cache
def battle():
    game = Campaign.new(scratch("battle.voidsail"), seed=1)
    game.battle.start("galleon", "squid")
    return game.path


@figure("battle auto to the end, whole", "s", most=0.5, runs=9)
def to_the_end():
    return whole("battle", "auto", "--dry-run", "-c", battle())


@figure("that battle, in process", "s", runs=15)
def without_start_up():
    return timed(Campaign(battle()).battle.auto, dry_run=True)


@figure("the captain's losses to a random player, with its worst hull", "%", most=10, runs=1)
def worst_losses():
    rules = rulebook().rules
    # The two largest mostly draw, after a hundred slow rounds.
    armed = [
        name for name, figures in rules.hulls.items() if hull.armament(figures, rules) and figures.ac < 23
    ]
    return 100 * max(map(lost_to_random, armed))
