import subprocess
import sys
from functools import partial
from random import Random

import pytest

from tests.captain.arena import lined_up, rulebook
from voidsail import ask
from voidsail.battle import turns
from voidsail.battle.fight import Fight
from voidsail.commands.battle.turns import PlayOn
from voidsail.odds.sampled import pool
from voidsail.odds.sampled.battle import margin
from voidsail.odds.sampled.trial import Trials
from voidsail.rulesets import mixing
from voidsail.world.world import World


class SameDice:
    def __init__(self, seed):
        self.random, self.counters = Random(seed).random, {}

    def face(self, sides, stream):
        return int(self.random() * sides) + 1


def outcome(fight):
    ships = [(ship.hp, ship.holes, ship.air.used) for ship in fight.world.ships.values()]
    crew = [(one.vitals.hp, one.vitals.dead, one.helm_time) for one in fight.world.creatures.values()]
    return (
        fight.winner,
        fight.round,
        fight.world.now,
        ships,
        crew,
        [one.hex for one in fight.fighters.values()],
    )


@pytest.mark.parametrize("preset", ["astral", "bubble", "spheres", "vacuum"])
def test_a_trial_is_the_battle_that_play_would_give(preset, monkeypatch):
    """Play runs the whole clock here, with no short cut for a calm round."""
    book = mixing.rulebook(preset, house={"combat.round.lasts": "50m"} if preset == "spheres" else {})
    state = lined_up(
        "nautiloid heavy-cannon sweeper", "wasp fire-projector blunt-ram", "sidewheeler sweeper", book=book
    )
    trials = Trials(state, 0)
    sampled = [outcome(trials.play(Random(seed))) for seed in range(3)]
    monkeypatch.setattr(Fight, "calm_until", lambda fight: 0)
    for seed, expected in enumerate(sampled):
        world = World(state)
        world.dice.generator = SameDice(seed)
        fight = Fight(world, state.battle)
        fight.settle()
        turns.roll_initiative(fight)
        PlayOn(tuple(fight.fighters)).play(fight)
        assert outcome(fight) == expected


@pytest.fixture
def eager(monkeypatch):
    """A worker starts at once, and this process leaves it all the work that it can."""
    own, tally = [], Trials.tally

    def slowly(trials, numbers):
        own.extend(numbers)
        pool.time.sleep(0.15)
        return tally(trials, numbers)

    monkeypatch.setattr(Trials, "tally", slowly)
    monkeypatch.setattr(pool, "cores", lambda: 2)
    monkeypatch.setattr(pool, "_START", 0)
    return own


def test_a_seed_gives_one_answer_on_any_number_of_cores(request):
    job = partial(Trials, lined_up("wasp", "dragonfly", book=rulebook()), 5)
    alone = pool.sample(job, 495, 1)
    own = request.getfixturevalue("eager")
    assert pool.sample(job, 495) == alone
    assert len(own) < 495


def test_the_work_of_a_worker_that_fails_is_done_here(eager, monkeypatch):
    dies = "import pickle, sys; source = sys.stdin.buffer; pickle.load(source); "
    dies += "pickle.dump(0, sys.stdout.buffer); sys.stdout.flush(); pickle.load(source)"
    monkeypatch.setattr(
        pool, "_worker", lambda: subprocess.Popen([sys.executable, "-c", dies], stdin=-1, stdout=-1)
    )
    pool.sample(partial(Trials, lined_up("wasp", "dragonfly"), 5), 100)
    assert sorted(eager) == list(range(100))


def test_from_an_unguarded_script_and_its_threads(folder):
    (folder / "script.py").write_text(
        "import multiprocessing, threading, voidsail\n"
        "from voidsail.odds.sampled import pool\n"
        "pool._START = 0\n"
        "multiprocessing.set_start_method('spawn')\n"
        "work = lambda: print(voidsail.ask('odds battle', 'wasp', 'dragonfly', runs=300, seed=1)['runs'])\n"
        "threading.Thread(target=work).start()\n",
        encoding="utf-8",
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("300\n", "")


def test_the_answer(folder):
    calls = []
    odds = ask(
        "odds battle", "squid", "wasp,wasp", runs=40, seed=1, progress=lambda *done: calls.append(done)
    )
    assert odds["win"] + odds["lose"] + odds["draw"] == pytest.approx(1)
    assert odds["win"] > 0.9 and 2 < odds["rounds"] < 30
    assert [(ship["name"], ship["crew"]) for ship in odds["ships"]] == [
        ("Squid", 45),
        ("Wasp", 18),
        ("Wasp II", 18),
    ]
    assert calls[:2] == [(0, 40), (10, 40)]


def test_unarmed_ships_draw_after_a_hundred_rounds(folder):
    odds = ask("odds battle", "flitter", "flitter", runs=3)
    assert (odds["draw"], odds["rounds"]) == (1, 100)


def test_the_margin_is_wilsons():
    # The interval for 50 of 100 is 0.4038 to 0.5962, and for 0 of 100 it is 0 to 0.0370.
    assert (margin(50, 100), margin(0, 100)) == pytest.approx((0.0962, 0.0185), abs=1e-4)


def test_a_campaigns_ship_fights_as_it_is_and_nothing_changes(shell):
    for line in (
        "new ours --seed 1",
        "ship add Monarch --hull galleon --current-hp 60",
        "import {examples}/crew.csv",
    ):
        shell(line)
    before = shell.json("status")
    odds = shell.json("odds battle Monarch galleon --runs 30 --seed 1")
    assert (odds["ships"][0]["hp"], odds["ships"][0]["crew"], odds["lose"]) == (60, 18, 1)
    assert shell.json("status") == before
    assert "limit" in shell.refused("odds battle wasp wasp --runs 1000000")
