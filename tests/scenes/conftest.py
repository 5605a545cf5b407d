import pytest

from tests.helpers import built_once, chart, crewed, pair


@pytest.fixture
@built_once
def game(new):
    game = new("spheres")
    chart(game, pair())
    crewed(game, pilots=3, at="Near", rations=100).crew.add("Kit", hp=30, pc=True, skill=["stealth=+5"])
    game.crew.add("Hand")
    game.purse.open("100gp")
    game.sail(to="Far", set_course=True)
    game.advance("1h")
    return game
