"""Drawing, showing and choosing; each effect; and a house's own scenes."""

import json

import pytest

from tests.helpers import DAY, GP, HOUR, ship, state_of, times, who
from tests.scenes.stagehand import load, play, scene
from voidsail import Refusal


def test_the_worked_share_never_wrecks(game):
    play(game, '{ hull = "10%" }')
    assert ship(game)["hp"] == 180
    game.ship.set(current_hp=15)
    play(game, '{ hull = "10%" }, { hull = "10%" }')
    assert ship(game)["hp"] == 1


def test_stores_give_only_what_there_is_or_what_fits(game):
    air = ship(game)["air"]["changes_in"]
    play(game, '{ rations = "-3d" }, { air = "-10d" }, { coin = "+2d6*10gp" }, { morale = -1 }', dice=[3, 4])
    own = ship(game)
    assert (own["rations"], air - own["air"]["changes_in"], own["purse"], own["morale"]) == (
        85,
        10 * DAY,
        17_000,
        -1,
    )
    play(game, '{ rations = "-99d" }, { coin = "-999gp" }, { air = "+999d" }')
    play(game, '{ cargo = { good = "iron", tons = 99 } }')
    own = ship(game)
    assert (own["rations"], own["purse"], own["hold"]["used"]) == (0, 0, own["hold"]["capacity"])
    assert own["air"]["used"] == 0


def test_a_delay_holds_the_ship_for_just_that_long(game):
    due = game.route()["arrives_at"]
    assert play(game, '{ delay = "18h" }')["seconds"] == 19 * HOUR
    assert times(game.sail(through=True), "arrived") == [due + 18 * HOUR]


def test_people_places_and_later_scenes(game):
    game.body.add("Lost", orbit="400M", hidden=True)
    later = '{ schedule = { text = "xyzzy later", in = "5h", scene = "again" } }'
    play(
        game,
        '{ aboard = { name = "Monk", role = "prisoner", count = 2 } }, { chart = true }, ' + later,
        scene("", "again", ""),
    )
    assert who(game, "Monk 2")["role"] == "prisoner"
    told = str(game.log(players=True)["events"])
    assert "Lost" in told and "xyzzy" not in told
    assert game.sail()["seconds"] == 6 * HOUR
    assert game.status()["scene"]["id"] == "again"


@pytest.mark.parametrize("face", range(1, 11))
def test_a_critical_effect_outside_a_battle_leaves_none_behind(game, face):
    done = play(game, '{ hull = "8" }, { critical = true }', dice=[face])
    assert "combat.critical" in [event["rule"] for event in done["events"]]
    assert state_of(game).battle is None
    assert not any(c.conditions for c in state_of(game).creatures.values())
    assert times(game.sail(through=True), "arrived")


@pytest.mark.parametrize(
    ("faces", "hours", "end"),
    [([20, 1] * 2, 2, "away"), ([1, 20] * 2, 2, "held"), ([20, 1, 1, 20] * 3, 6, "away")],
)
def test_a_chase(game, faces, hours, end):
    sequels = scene("", "away", "") + scene("{ battle = true }", "held", "")
    done = play(
        game, '{ stage = "wasp" }, { chase = { escape = "away", caught = "held" } }', sequels, dice=faces
    )
    assert (done["seconds"], game.status()["scene"]["id"]) == ((1 + hours) * HOUR, end)
    assert game.status()["ships"][1]["offstage"] == (end == "away")
    game.scene.choose(1)
    assert game.status()["in_battle"] == (end == "held")


def test_the_lookout_and_the_best_of_the_party(game):
    load(game, scene("", check='check = { by = "cook", skill = "stealth", dc = 16 }'))
    game.scene.draw("own")
    assert [(one["by"], one["chance"]) for one in game.status()["scene"]["choices"]] == [
        ("Kit", 0.5),
        (None, 1),
    ]
    game.ship.set(at="Near")
    game.duty.set("Kit", "lookout")
    game.sail(to="Far", set_course=True, dice=[20])
    assert game.status()["scene"] is None
    game.scene.draw("own")
    assert game.scene.show()["choices"][0]["chance"] == 0.75


def test_real_dice_keep_each_effect_that_is_done(game):
    save = '{ check = { who = "@party", save = "dex", dc = 10, damage = "5" } }'
    asked = play(game, f'{{ hull = "10%" }}, {save}, {{ delay = "1h" }}, {save}', ask=True)
    assert (asked["pending"]["who"], ship(game)["hp"]) == ("Kit", 180)
    assert game.answer(1)["seconds"] == 2 * HOUR
    game.answer(20)
    assert (ship(game)["hp"], who(game, "Kit")["hp"], game.status()["pending"]) == (180, 25, None)
    game.undo(3)
    assert (ship(game)["hp"], game.status()["scene"]["id"]) == (200, "own")


def test_none_is_drawn_again_until_the_others_have_been(game):
    drawn = [(game.scene.draw(theme="storm"), game.status()["scene"]["id"])[1] for _ in range(9)]
    assert all(len(set(drawn[at : at + 3])) == 3 for at in (0, 3, 6))
    assert len(set(drawn)) == 3


def test_an_encounter_opens_one_and_sailing_on_skips_it(game):
    game.rules.set("travel.encounter.percent=100")
    met = game.sail()
    assert game.status()["scene"]["read"] in met["stopped"]
    done = game.sail(through=True)
    assert (len(times(done, "scene-skipped")), times(done, "scene-opened")) == (1, [])
    assert game.status()["scene"] is None
    game.scene.draw()
    assert game.status()["scene"]["theme"] == "port"


def test_players_are_told_only_what_was_shown(game):
    play(game, "")
    assert not {"Words to read.", "First", "It is said."} & {
        str(v) for e in game.log(players=True)["events"] for v in e["facts"].values()
    }
    game.scene.draw("own")
    game.scene.show(reveal=True)
    game.scene.choose(1)
    told = json.dumps(game.log(players=True)["events"])
    assert all(words in told for words in ("Words to read.", "Second", "It is said."))
    assert "xyzzy" not in told and '"own"' not in told


def test_a_loop_hangs_nothing(game):
    load(game, scene('{ next = "own" }').replace('{ hull = "77%" }', '{ next = "own" }'))
    game.scene.draw("own")
    game.scene.choose(1)
    assert game.status()["scene"]["id"] == "own"
    game.rules.set("travel.encounter.percent=100", 'travel.encounter.themes=[{name="storm", prompt="Rain."}]')
    assert game.odds.voyage(runs=20, seed=1)["arrives"] == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            scene('{ hul = "10%" }'),
            "scene own: choice 1: success: effects: number 1: no effect 'hul'; did you mean hull?",
        ),
        (
            scene('{ cargo = { good = "glas", tons = 1 } }'),
            "cargo: good: no good 'glas'; did you mean glass?",
        ),
        (scene('{ next = "needle-ran" }'), "next: no scene 'needle-ran'; did you mean needle-rain?"),
        (
            scene("", check='check = { skill = "stelth", dc = 9 }'),
            "choice 1: check: skill: no skill 'stelth'; did you mean stealth?",
        ),
        (scene("", check='check = { skill = "stealth" }'), "check: dc is missing"),
        (scene("", head='theme = "strom"'), "scene own: theme: no theme 'strom'; did you mean storm?"),
        (scene("{ battle = true }"), "choice 1: success: a battle or a chase needs a stage or a monster"),
        (scene("{ delay = 6 }"), "delay: cannot read the duration '6'"),
        (
            '[scenes.own]\nread = "Hm."\n[[scenes.own.choice]]\nlabel = "Only"',
            "the number of choices cannot be 1",
        ),
        ("scenes = 3", "each scene goes under a heading"),
    ],
)
def test_a_mistake_is_refused_by_scene_and_field(game, text, said):
    before = state_of(game)
    with pytest.raises(Refusal) as refused:
        load(game, text)
    assert said in str(refused.value)
    assert state_of(game) == before


def test_house_scenes_outlive_a_change_of_rules_and_can_be_dropped(game):
    load(game, scene("", head='Theme = "A Dragon"\nWhere = "Astral Sea"'))
    game.rules.set(rules="vacuum")
    assert [(s["theme"], s["where"]) for s in game.scene.list()["scenes"] if s["house"]] == [
        ("dragon", ["sea"])
    ]
    game.rules.set(reset=["scenes.own"])
    assert not any(s["house"] for s in game.scene.list()["scenes"])


def test_the_game_master_rules_on_something_else(game):
    game.scene.draw(theme="storm")
    game.scene.rule("They sing at it", effect=["delay=2h", "coin=+5gp"])
    game.orders.propose("I patch the hull", by="Kit")
    game.orders.accept(1, skill="stealth", dc=10, effect=["hull=10%"], dice=[20])
    assert (game.status()["seconds"], ship(game)["purse"], ship(game)["hp"]) == (
        3 * HOUR,
        (100 + 5) * GP,
        180,
    )


@pytest.mark.parametrize("effect", ['{ delay = "2d6h" }', '{ rations = "-1d4d" }'])
def test_a_time_that_looks_like_dice_is_refused(game, effect):
    with pytest.raises(Refusal, match="looks like dice"):
        load(game, scene(effect))


def test_a_scenes_ship_has_no_story_but_the_scenes(game):
    load(game, scene('{ stage = "armed" }'))
    game.scene.draw("own")
    assert "Its secret" not in str(game.scene.choose(1))


def test_a_choice_does_not_lose_a_key_on_its_second_line(game):
    with pytest.raises(Refusal, match="a new line cannot start another key"):
        game.scene.write(title="Toll", read="A chain.", choice=['label="Pay"\nsuccess="Paid."', "label=Wait"])
