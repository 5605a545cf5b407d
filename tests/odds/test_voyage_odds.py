"""The odds of a whole voyage."""

import pytest
from msgspec.structs import replace

from tests.helpers import PRESETS, chart, crewed, pair, state_of
from voidsail.commands.voyage.sail import Sail
from voidsail.odds.sampled import pool
from voidsail.play.places.arrivals import with_nothing_to_deal
from voidsail.rehearsal import odds


def ready(new, rules="spheres", seed=1):
    game = new(rules, seed)
    chart(game, pair().replace("250M", "700M"))
    crewed(game, pilots=3, at="Near", rations=200).crew.add("Kit", hp=30, pc=True)
    game.purse.open("900gp")
    return game


@pytest.mark.parametrize("rules", PRESETS)
def test_with_no_encounters_and_no_duties_it_is_the_route(new, rules):
    game = ready(new, rules)
    seconds = game.route(to="Far")["seconds"]
    found = game.odds.voyage(to="Far", by=seconds, runs=5)
    assert found["seconds"] == dict.fromkeys(("low", "median", "high"), seconds)
    assert [found[name] for name in ("arrives", "on_time", "deaths", "damage")] == [1, 1, 0, 0]
    assert game.odds.voyage(to="Far", by=seconds - 1, runs=5)["on_time"] == 0


def test_a_navigator_is_in_time_as_often_as_the_check_passes(new):
    game = ready(new)
    seconds = game.route(to="Far")["seconds"]
    game.duty.set("Kit", "navigate")
    assert game.odds.voyage(to="Far", by=seconds - 1, runs=200, seed=1)["on_time"] == pytest.approx(
        0.3, abs=0.07
    )


def test_one_seed_gives_one_answer_whatever_the_cores_and_the_campaigns_dice(new, monkeypatch):
    monkeypatch.setattr(pool, "_START", 0.001)
    found = []
    for cores in (1, 2):
        game = ready(new, seed=cores)
        game.rules.set("travel.encounter.percent=30")
        before = game.path.read_bytes()
        found.append(game.odds.voyage(to="Far", runs=90, seed=5, cores=cores))
        assert game.path.read_bytes() == before
    assert found[0] == found[1]
    assert found[0]["damage"] > 0


@pytest.mark.parametrize("duty", [None, "navigate", "mend"])
def test_sharing_the_quiet_days_changes_no_voyage(new, duty):
    game = ready(new)
    game.rules.set("travel.encounter.percent=20")
    if duty:
        game.duty.set("Kit", duty)
    game.ship.set(hp=20)
    game.schedule("The rent", pay="10gp", every="2d")
    state = with_nothing_to_deal(state_of(game))
    job = odds.Job(state, Sail(to="Far", set_course=True), state.party, 3)
    trials = odds.Trials(job)
    for number in range(20):
        shared, plain = trials.sailed(number)[0], job.set_out(number)
        plain.sail(10**8)
        assert replace(shared.world.freeze(), glimpses={}) == replace(plain.world.freeze(), glimpses={})
        assert [e.kind for e in shared.events] == [e.kind for e in plain.events]


def test_a_voyage_with_no_food_says_what_goes_wrong(new):
    game = ready(new)
    game.ship.set(rations=4)
    game.body.set("Far", orbit="1400M")
    found = game.odds.voyage(to="Far", runs=3, seed=1)
    assert (found["arrives"], found["seconds"]) == (0, None)
    assert {"the food runs out", "a player character dies"} <= {one["text"] for one in found["troubles"]}


def test_a_ship_whose_party_has_died_has_not_arrived(new):
    game = ready(new)
    for pilot in [c.name for c in state_of(game).creatures.values() if not c.pc]:
        game.crew.set(pilot, food=False, pc=False)
    game.ship.set(rations=0)
    found = game.odds.voyage(to="edge", runs=3)
    assert found["arrives"] == 0
    assert {"text": "the whole party dies", "chance": 1} in found["troubles"]
