"""Called checks, real dice for several players at once, and duties."""

import math
from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from tests.helpers import DAY, built_once, chart, crewed, cruise, ship, state_of, times, who
from voidsail import Refusal


@pytest.fixture
@built_once
def game(new):
    game = crewed(new("astral"))
    game.crew.add("Kit", hp=30, dex=14, pc=True)
    game.crew.add("Lou", hp=30, pc=True)
    return game


def test_the_worked_save(game):
    done = game.check("Kit", "Lou", save="dex", dc=15, damage="2d6", half=True, dice=[14, 9, 4, 5])
    assert done["results"] == [
        {"name": "Kit", "total": 16, "passed": True},
        {"name": "Lou", "total": 9, "passed": False},
    ]
    assert [who(game, name)["hp"] for name in ("Kit", "Lou")] == [26, 21]


def test_the_odds_of_a_check_agree_with_counting(game):
    kit = game.odds.check("Kit", save="dex", dc=15, damage="10d6", half=True)["creatures"][0]
    ways = {0: 1}
    for _ in range(10):
        ways = {n: sum(ways.get(n - face, 0) for face in range(1, 7)) for n in range(61)}
    chance = {total: count / 6**10 for total, count in ways.items()}
    assert kit["pass"] == pytest.approx(0.4)
    assert kit["mean_damage"] == pytest.approx(
        sum(p * (0.6 * n + 0.4 * (n // 2)) for n, p in chance.items()), abs=1e-4
    )
    assert kit["drops"] == pytest.approx(
        sum(p * (0.6 * (n >= 30) + 0.4 * (n >= 60)) for n, p in chance.items()), abs=1e-5
    )


@pytest.mark.parametrize(("faces", "hurt"), [([20, 1], False), ([1, 1], True)])
def test_a_group_succeeds_if_half_do(game, faces, hurt):
    game.check("@party", skill="stealth", dc=12, damage=5, group=True, dice=faces)
    assert [who(game, name)["hp"] for name in ("Kit", "Lou")] == [30 - 5 * hurt] * 2


def test_a_secret_check_asks_nobody_and_tells_nothing(game):
    before = game.log(players=True)["events"]
    assert game.check("@party", skill="perception", dc=12, secret=True, ask=True)["pending"] is None
    assert game.log(players=True)["events"] == before


def test_groups_ranges_and_lists(game):
    game.crew.add("Pirate", count=6)
    game.crew.add("Brig", role="prisoner")
    game.ship.add("Ghost", hull="wasp", offstage=True)
    game.crew.add("Spectre", ship="Ghost")

    def named(text, **more):
        return [one["name"] for one in game.odds.check(text, save="con", dc=9, **more)["creatures"]]

    assert named("Pirate 2-3, Kit") == ["Pirate 2", "Pirate 3", "Kit"]
    assert (named("@party"), named("@prisoners")) == (["Kit", "Lou"], ["Brig"])
    assert sorted(named("@deck") + named("@below")) == sorted(named("@all"))
    assert "Spectre" not in named("@all")
    assert named("@all", ship="Ghost") == ["Spectre"]


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_answers_never_matters(game, seed):
    game.crew.add("Max", hp=30, pc=True)
    source = Random(seed)
    answers = {name: source.choice(["", "=12", str(source.randint(1, 20))]) for name in ("Kit", "Lou", "Max")}
    start, outcomes = game.checkpoint("start")["revision"], []
    for order in permutations(answers):
        game.undo(to=start) if outcomes else None
        asked = game.check("@party", save="dex", dc=13, damage="3d6", half=True, ask=True)
        assert [roll["who"] for roll in asked["waiting"]] == list(answers)
        for name in order:
            game.answer(answers[name], for_=name)
        outcomes.append(state_of(game))
    assert outcomes[0].pending is None
    assert outcomes == outcomes[:1] * 6


def test_one_answer_is_taken_back_alone(game):
    game.check("@party", save="dex", dc=13, damage=7, ask=True)
    game.answer(2, for_="Kit")
    game.answer(20, for_="Lou")
    assert [roll["who"] for roll in game.answer(take_back="Kit")["waiting"]] == ["Kit"]
    game.answer(20)
    assert [who(game, name)["hp"] for name in ("Kit", "Lou")] == [30, 30]


def test_an_impossible_total_needs_the_game_masters_word(game):
    game.check("Lou", save="dex", dc=13, ask=True)
    with pytest.raises(Refusal, match="between 1 and 20, so 41 cannot be"):
        game.answer("=41")
    assert game.answer("=41", force=True)["results"][0]["total"] == 41


# A navigator makes the ship a tenth faster.
NAVIGATED = math.ceil(cruise(500) / 1.1)
STILL = """name = "Still"
[[body]]
name = "Near"
orbit = "100M"
[[body]]
name = "Far"
orbit = "600M"
"""


def voyage(new):
    game = new("astral")
    chart(game, STILL)
    crewed(game, pilots=3, at="Near", current_hp=140).crew.add("Kit", pc=True)
    game.crew.add("Hand")
    game.purse.open("90000gp")
    return game


@pytest.mark.parametrize(("face", "seconds"), [(20, NAVIGATED), (1, cruise(500))])
def test_the_worked_navigator(new, face, seconds):
    game = voyage(new)
    game.duty.set("Kit", "navigate")
    assert game.route(to="Far")["navigator"]["saves"] == cruise(500) - NAVIGATED
    game.sail(to="Far", set_course=True, dice=[face])
    route = game.route()
    assert [leg["helm_seconds"] for leg in route["legs"] if leg["kind"] == "cruise"] == [seconds]
    assert times(game.sail(through=True), "arrived") == [route["arrives_at"]]


def test_the_worked_mending(new):
    game = voyage(new)
    game.duty.set("Kit", "mend")
    game.sail(to="Far", set_course=True, dice=[20])
    assert (ship(game)["hp"], ship(game)["purse"]) == (150, 8_990_000)


@pytest.mark.parametrize("duty", ["navigate", "lookout", "mend", "drill", "hearten"])
def test_a_failed_duty_is_an_empty_post(new, duty):
    ends = []
    for held in (True, False):
        game = voyage(new)
        game.duty.set("Kit", duty) if held else None
        game.sail(to="Far", set_course=True, dice=[1] * held)
        game.advance("1d", through=True)
        game.battle.start("Monarch", "wasp")
        game.battle.auto("Monarch", "Wasp")
        game.duty.clear("Kit") if held else None
        state = state_of(game)
        ends.append(
            ([replace(one, duties=None) for one in state.ships.values()], state.creatures, state.battle)
        )
    assert ends[0] == ends[1]


def test_changing_course_brings_no_roll_forward_and_a_project_ends_on_time(new):
    game = voyage(new)
    game.duty.set("Kit", "lookout")
    game.duty.set("Ada", "project", work="a scroll", days=2)
    assert len(times(game.sail(to="Far", set_course=True), "duty-checked")) == 1
    assert times(game.advance("9d"), "project-done") == [2 * DAY]
    assert times(game.sail(to="edge", set_course=True), "duty-checked") == []
