"""Commands that once did something other than they seemed to."""

import pytest

from tests.helpers import EXAMPLES, alone, chart, crewed, pair, ship, who
from voidsail.errors import Refusal


def test_a_signed_figure_is_never_read_as_a_level(new):
    game = alone(new(), ac=15)
    with pytest.raises(Refusal, match="would be a change"):
        game.crew.set("Sam", ac="+2")
    game.crew.set("Sam", proficiency="+3", con_save="+4")
    assert (who(game, "Sam")["ac"], who(game, "Sam")["saves"]["con"]) == (15, 4)


def test_lowering_and_restoring_a_ships_maximum_does_not_mend_it(new):
    game = alone(new())
    game.ship.set(current_hp=20)
    game.ship.set(hp=50)
    game.ship.set(usual="hp")
    assert ship(game)["hp"] == 20


def test_a_dormant_house_value_can_be_changed(new):
    game = new("spheres")
    game.rules.set("exposure.envelope.lasts=2m")
    game.rules.set(rules="vacuum")
    game.rules.set("exposure.envelope.lasts=5m")
    game.rules.set(rules="spheres")
    assert game.rules.show("exposure.envelope.lasts")["values"][0]["value"] == 300


def test_a_crossing_cannot_be_shorter_than_what_has_been_crossed(new):
    game = new()
    for name in ("One", "Two", "Three"):
        chart(game, pair(name, f"{name} Near", f"{name} Far"))
    crewed(game, 3)
    game.sail(to="edge", through=True)
    game.sail(to="Two Far", crossing="12d", set_course=True)
    game.advance("6d", through=True)
    with pytest.raises(Refusal, match="crossing for 6 days already"):
        game.sail(to="Three Far", crossing="2d")


def test_what_tells_of_hidden_things_is_marked(new):
    game = new()
    game.system.add(EXAMPLES / "lantern.toml")
    crewed(game, at="Verdance", rations=30)
    game.crew.add("Mouse", hidden=True)
    assert game.route(to="Drowned")["secret_warnings"] == ["The Drowned Bell has no breathable air."]
    assert "[secret] the crew, air and food shown here count 1 stowaway" in str(game.status())
    assert "[secret] The Drowned Bell" in str(game.system.times())
