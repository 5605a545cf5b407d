"""Every ending of every shipped scene and story, at each tier."""

from functools import cache

from bench.figures import figure, scratch
from tests.helpers import PRESETS, state_of
from tests.scenes import stagehand
from voidsail import Campaign

SEEDS = 3


def starts(rules, level, seed):
    """A state from which to play the shipped scenes, and then one for each story, with its scenes' ids."""
    from voidsail.rulesets import stories
    from voidsail.rulesets.scenes import library

    game = Campaign.new(scratch(f"{rules}-{level}-{seed}.voidsail"), rules=rules, seed=seed)
    yield stagehand.stage(game, "flitter" if seed else "tradesman", purse=True, level=level), None
    for name in stories.shipped_names():
        game.story.start(name)
        state = state_of(game)
        yield state, library.house_scenes(state.rulebook)
        game.undo()


@cache
def endings():
    """For each ending that is played, whether it was ruinous and whether it undid exactly."""
    found = []
    for rules in PRESETS:
        for level in stagehand.FRAIL:
            for seed in range(SEEDS):
                for start, names in starts(rules, level, seed):
                    before = stagehand.stored(start)
                    for ending in stagehand.every_ending(start, names):
                        end = stagehand.play_ending(start, *ending).state
                        found.append((stagehand.is_ruin(end), stagehand.undoes(before, end)))
    return found


@figure("endings of scenes and stories that are played, over all tiers", "", least=20_000, runs=1, new=True)
def played():
    return len(endings())


@figure("those that wreck the ship or kill its frail pilot", "", most=0, runs=1, new=True)
def ruinous():
    return sum(ruin for ruin, _ in endings())


@figure("those that do not undo exactly", "", most=0, runs=1, new=True)
def not_undone():
    return sum(not undone for _, undone in endings())
