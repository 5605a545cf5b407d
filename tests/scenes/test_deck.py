"""The order in which scenes are drawn, and those that are offered ashore."""

import pytest

from tests.helpers import state_of
from tests.scenes.stagehand import load, scene
from voidsail.commands.base import apply
from voidsail.commands.story.encounter import RollEncounter
from voidsail.commands.story.scene import Draw
from voidsail.model.story.scenes import ASHORE, decode_scene
from voidsail.play.story import casting
from voidsail.rulesets.scenes import library
from voidsail.views.offers.bridge import ship_orders
from voidsail.world.world import World


def test_no_scene_comes_again_until_all_have_and_then_the_longest_unseen(game):
    world = World(state := state_of(game))
    deck = {
        s.id
        for s in library.all_scenes(state.rulebook).values()
        if s.theme not in (None, *ASHORE)
        and "system" in (s.where or ["system"])
        and not casting.why_not(world, world.party_ship, s)
    }
    drawn = []
    for number in range(len(deck) + 5):
        state = apply(state, Draw() if number % 2 else RollEncounter()).state
        drawn.append((opened := decode_scene(state.scene.text)).id)
        assert number % 2 or state.encounter.theme == opened.theme
    assert set(drawn[:-5]) == deck and drawn[-5:] == drawn[:5]
    assert decode_scene(apply(state, Draw(theme="storm")).state.scene.text).theme == "storm"


def offered(game):
    world = World(state_of(game))
    offers = ship_orders(world, world.party_ship)
    return [o.arguments["theme"] for o in offers if o.command == "scene draw" and "theme" in o.arguments]


def draw(game):
    game.scene.draw()
    theme = state_of(game).scene.theme
    game.scene.skip()
    return theme


def test_what_is_offered_ashore(game):
    load(game, "".join(scene("", theme, f'theme = "{theme}"') for theme in ("surface", "downtime")))
    game.body.add("Cinder", orbit="260M", market="none")
    assert offered(game) == []
    game.sail(through=True)
    assert offered(game) == ["port"] and draw(game) == "port" and offered(game) == []
    game.advance("13d", through=True)
    assert offered(game) == [] and draw(game) == "port"
    game.ship.set(rations=1000)
    game.advance("15d", through=True)
    assert offered(game) == ["downtime"]
    assert [draw(game) for _ in range(3)] == ["downtime", "downtime", "port"]
    game.advance("13d", through=True)
    game.sail(to="Cinder", through=True)
    assert offered(game) == ["surface"] and draw(game) == "surface" and offered(game) == []
    # Hopping to a moon and back would otherwise bring scenes, and their coin, without end.
    game.body.add("Clinker", moon_of="Cinder", market="none")
    game.sail(to="Clinker", through=True)
    assert draw(game) == "surface"
    game.sail(to="Cinder", through=True)
    assert offered(game) == []
    game.body.add("Barge", moon_of="Cinder", market="none", kind="hulk")
    game.sail(to="Barge", through=True)
    assert offered(game) == []
    # No other market came between, and the days at Far start anew.
    game.sail(to="Far", through=True)
    game.advance("2d", through=True)
    assert offered(game) == []
    game.sail(to="Near", through=True)
    assert offered(game) == ["port"]


@pytest.mark.parametrize(
    ("terrain", "ground"), [("gas", "air"), ("lava", "fire"), ("ocean", "water"), ("hills", "solid")]
)
def test_a_surface_scene_suits_the_ground(game, terrain, ground):
    game.body.add("Cinder", orbit="260M", market="none", terrain=terrain)
    game.sail(to="Cinder", through=True)
    game.scene.draw()
    assert {"ground": ground} in decode_scene(state_of(game).scene.text).when


@pytest.mark.parametrize("breathable", [True, False])
def test_nobody_is_marooned_for_years_where_there_is_no_air(game, breathable):
    game.body.add("Cinder", orbit="260M", market="none", terrain="hills", breathable=breathable)
    game.ship.set(at="Cinder")
    world = World(state := state_of(game))
    scenes = library.of_theme(state.rulebook, "surface", "system")
    fitting = {s.id for s in scenes if not casting.why_not(world, world.party_ship, s)}
    assert len(fitting) >= 10
    assert {name in fitting for name in ("the-sovereign", "two-camps", "one-more-at-the-fire")} == {
        breathable
    }
