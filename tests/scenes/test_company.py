"""Scenes beside other things: the party's other ships, and the list of what is coming."""

from tests.helpers import crewed
from tests.scenes.stagehand import load, play, scene
from tests.twins import sent_to_players


def test_a_scenes_battle_brings_in_the_ships_that_sail_with_the_party(new):
    game = crewed(new(), pilots=2)
    for name in ("Prize", "Elsewhere", "Stranger"):
        game.ship.add(name, hull="wasp", min_crew=1)
        game.crew.add(f"{name} pilot", ship=name, classes="wizard 3", station="pilot")
    game.battle.start("Monarch", "Prize")
    game.battle.surrender("Prize")
    game.ship.take("Prize")
    game.ship.add("Hulk", hull="wasp")
    for name in ("Elsewhere", "Hulk"):
        game.ship.set(name, ours=True)
    game.ship.tow("Monarch", "Hulk")
    game.ship.follow("Stranger", "Monarch")

    load(game, scene('{ stage = "wasp" }, { battle = true }'))
    game.scene.draw("own")
    assert game.scene.show()["choices"][0]["success"]["stakes"][-1].endswith(", with Prize on your side")
    game.scene.choose(1)
    fighting = game.battle.show()["ships"]
    assert {ship["name"] for ship in fighting if ship["side"] == "Monarch"} == {"Monarch", "Prize"}
    assert len(fighting) == 3


def test_a_waiting_scene_is_coming_for_the_game_master_alone(new):
    game = crewed(new())
    game.crew.add("Pip", pc=True)
    play(game, '{ schedule = { text = "Due", in = "1h", scene = "knocking" } }')
    game.advance("2h", through=True)
    first = game.status()["coming"][0]
    assert (first["text"], first["secret"]) == ("A scene waits to open: Three knocks", True)
    assert not any("Three knocks" in sent for sent in sent_to_players(game).values())
    game.advance("1h")
    assert "scene" not in [item["kind"] for item in game.status()["coming"]]
