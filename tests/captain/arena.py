"""Battles for tests, and a player who does anything that is legal."""

from collections import defaultdict
from functools import cache

from msgspec.structs import replace

from voidsail.battle import gathering, moving, turns
from voidsail.battle.actions import table
from voidsail.battle.actions.table import ACTIONS
from voidsail.battle.turns import Entry
from voidsail.captain.play import play_turn
from voidsail.errors import Refusal
from voidsail.model.ship import Mounted
from voidsail.model.state import State
from voidsail.odds.sampled.trial import Trials
from voidsail.rules.combat.hexes import FACINGS, distance
from voidsail.rulesets import mixing
from voidsail.world.world import World

BY_STATION = defaultdict(list)
for name, action in ACTIONS.items():
    BY_STATION[action.station].append(name)
UNSTATIONED = BY_STATION.pop(None)


@cache
def rulebook(preset="astral", **house):
    return mixing.rulebook(preset, house={"combat." + key.replace("__", "."): n for key, n in house.items()})


def lined_up(*ships, book=None, sides=None):
    """A battle about to start. A ship is a hull's name, and then any weapons in place of its own."""
    world = World(State(book or rulebook(), "00"))
    made = gathering.gather(world, [text.split()[0] for text in ships])
    for ship, text in zip(made, ships, strict=True):
        if names := text.split()[1:]:
            world.put(replace(ship, weapons=tuple(Mounted(one, world.rules.weapons[one]) for one in names)))
    world.update(party=None)
    entries = [Entry(ship.id, side) for ship, side in zip(made, sides or "abcdefghi", strict=False)]
    turns.line_up(world, entries).save()
    return world.freeze()


def trials(*ships, **options):
    return Trials(lined_up(*ships, **options), 1)


def _any_order(fight, action, random):
    ship, takes = fight.acting.ship, ACTIONS[action].__struct_fields__
    choices = {
        "targets": (random.choice(fight.enemies(ship)).ship,),
        "split": random.random() < 0.2,
        "stations": (random.choice(list(BY_STATION)),),
        "face": random.choice(FACINGS),
        "temp_hp": random.random() < 0.1,
        "deck": random.random() < 0.5,
    }
    return ACTIONS[action](**{key: value for key, value in choices.items() if key in takes})


def random_turn(fight, random, watch=lambda step: None):
    """Each station takes a random action, of those that are allowed, and the ship sails a random path."""
    ship, steps = fight.acting.ship, [*BY_STATION, None, "move"]
    random.shuffle(steps)
    fight.trusting = False
    for step in steps:
        if step == "move":
            # Some of these are too long, to be refused.
            tries = [
                "".join(random.choices("FFFLR", k=random.randint(1, fight.speed(ship) + 1))) for _ in "123"
            ]
        else:
            names = BY_STATION[step] if step else UNSTATIONED
            tries = random.sample(names, len(names))
        for one in tries:
            try:
                if step == "move":
                    moving.move(fight, one)
                else:
                    table.act(fight, _any_order(fight, one, random))
            except Refusal:
                continue
            watch(one)
            break
        if fight.over:
            return
        if fight.fighters[ship].out:
            break
    turns.end_turn(fight)


def random_battle(trial, random, captains=(), watch=None):
    """The ships on the sides in `captains` are played by the captain."""
    fight = trial.begin(random)
    while not fight.over:
        if fight.fighters[fight.acting.ship].side in captains:
            play_turn(fight)
        else:
            random_turn(fight, random, *([watch(fight)] if watch else []))
        turns.next_turn(fight)
    return fight


def gap(fight):
    one, other = fight.fighters.values()
    return distance(one.hex, other.hex)
