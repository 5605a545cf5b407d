"""House values, and the ships that follow them."""

from tests.helpers import alone, ship, state_of


def value(game, key):
    return game.rules.show(key)["values"][0]["value"]


def test_a_house_value_sleeps_under_rules_that_lack_its_rule(new):
    game = new()
    game.rules.set("exposure.envelope.lasts=5m")
    game.rules.set(rules="vacuum")
    assert game.rules.list()["dormant"] == ["exposure.envelope.lasts"]
    game.rules.set("air.cold.dc=3")
    game.rules.set(rules="astral")
    assert value(game, "exposure.envelope.lasts") == 300
    game.rules.set(rules="vacuum")
    game.rules.set(reset="exposure.envelope")
    game.rules.set(rules="astral")
    assert value(game, "exposure.envelope.lasts") == 60


def test_a_ships_figures_follow_the_rules_but_for_its_own(new):
    game = alone(new())
    usual = ship(game)
    game.ship.add("Own", hull="tradesman", ac=usual["ac"])
    game.ship.hurt("Monarch", 50)
    game.rules.set("hulls.tradesman.hp=900", "hulls.tradesman.ac=22")
    game.ship.add("Later", hull="tradesman")
    assert [(s["hp"], s["max_hp"], s["ac"]) for s in game.status()["ships"]] == [
        (850, 900, 22),
        (900, 900, usual["ac"]),
        (900, 900, 22),
    ]
    game.ship.set("Own", usual="ac")
    assert ship(game, "Own")["ac"] == 22
    game.rules.set(reset="hulls")
    assert {(s["max_hp"], s["ac"]) for s in game.status()["ships"]} == {(usual["max_hp"], usual["ac"])}


def test_weapons_follow_the_rules_too(new):
    game = alone(new())
    game.ship.refit("Monarch", "light-ballista")
    game.rules.set("weapons.light-ballista.damage=9d12")
    assert state_of(game).ships[1].weapons[0].weapon.damage == "9d12"
    game.rules.set(reset="weapons")
    assert state_of(game).ships[1].weapons[0].weapon.damage == value(game, "weapons.light-ballista.damage")
