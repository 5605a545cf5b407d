"""Removing takes a whole name, and a group leaves out those who are offstage."""

import pytest

from tests.helpers import chart, pair, state_of, who
from voidsail.errors import Refusal


@pytest.fixture
def game(new):
    game = new()
    chart(game, pair("Old Lantern", "Home", "Red Cinder"))
    game.ship.add("Monarch", hull="tradesman", at="Home")
    game.ship.add("Black Shrike", hull="tradesman", offstage=True)
    game.ship.add("Grey Héron", hull="tradesman")
    return game


def test_a_part_of_a_name_removes_nothing_and_the_whole_is_offered(game):
    game.port.add("Last Lamp")
    game.ship.refit("Monarch", "light-ballista")
    before = state_of(game)
    for remove, part, whole in (
        (game.ship.remove, "Grey", "Grey Héron"),
        (game.body.remove, "Cinder", "Red Cinder"),
        (game.body.remove, "Old Lantern/Red", "Red Cinder"),
        (game.body.remove, "Old/Red Cinder", "Old Lantern"),
        (game.system.remove, "Lantern", "Old Lantern"),
        (game.port.remove, "Last", "Last Lamp"),
        (lambda name: game.ship.disarm("Monarch", name), "ballista", "light-ballista"),
    ):
        with pytest.raises(Refusal, match=f"only part of a name.*{whole}"):
            remove(part)
    assert state_of(game) == before


def test_case_and_accents_do_not_count(game):
    game.ship.remove("grey  heron")
    game.body.remove("RED CINDER")
    state = state_of(game)
    assert [ship.name for ship in state.ships.values()] == ["Monarch", "Black Shrike"]
    assert [body.name for system in state.systems.values() for body in system.bodies] == ["Home"]


def test_a_body_whose_name_two_systems_share_is_removed_with_its_system_s_name(game):
    chart(game, pair("Ember", "Ash", "Red Cinder"))
    with pytest.raises(Refusal, match="Old Lantern/Red Cinder or Ember/Red Cinder"):
        game.body.remove("Red Cinder")
    game.body.remove("Ember/Red Cinder")
    with pytest.raises(Refusal, match="no place"):
        game.body.remove("Ember/Red Cinder")
    assert [len(system.bodies) for system in state_of(game).systems.values()] == [2, 1]


def test_a_group_takes_in_an_offstage_crew_only_if_it_has_nobody_else(game):
    game.crew.add("Hand", count=1, hp=10, ship="Black Shrike")
    game.crew.add("Pirate", count=1, hp=10, ship="Black Shrike")
    with pytest.raises(Refusal, match="offstage"):
        game.crew.hurt("*", 1)
    game.crew.add("Hand", count=1, hp=10)
    game.crew.hurt("*", 1)
    game.crew.hurt("Hand*", 2)
    game.crew.hurt("Pirate*", 4)
    assert [who(game, name)["hp"] for name in ("Hand 1", "Hand 2", "Pirate 1")] == [10, 7, 6]
