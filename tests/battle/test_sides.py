"""Whose a ship is, and whose side it fights on."""

import shutil

import pytest

from tests.helpers import ROOT, built_once, crewed, ship, state_of, who
from voidsail import Campaign, Refusal
from voidsail.catalogue.offers import for_master
from voidsail.views.offers.battle import spoils
from voidsail.world.world import World


def take(game, captor, prize):
    game.battle.start(captor, prize)
    game.battle.surrender(prize)
    game.ship.take(prize)


@pytest.fixture
@built_once
def game(new):
    """Monarch, with no purse, and three strangers. Each has a pilot to spare."""
    game = crewed(new(), pilots=2)
    for name in ("Shrike", "Raven", "Kite"):
        game.ship.add(name, hull="wasp", min_crew=1)
        game.crew.add(f"{name} pilot", count=2, ship=name, classes="wizard 3", station="pilot")
    return game


def sides(game):
    return {one["name"]: one["side"] for one in game.battle.show()["ships"]}


def offers(game):
    world = World(state_of(game))
    return [offer.text for offer in for_master(world, spoils("spoils", world))]


@pytest.mark.parametrize("parted", [False, True])
def test_prizes_fight_beside_their_captors(game, parted):
    take(game, "Monarch", "Shrike")
    take(game, "Raven", "Kite")
    if parted:
        game.ship.part("Shrike")
    game.battle.start("Monarch", "Raven", "Shrike", "Kite")
    assert sides(game) == {"Monarch": "Monarch", "Shrike": "Monarch", "Raven": "Raven", "Kite": "Raven"}
    assert ship(game, "Shrike")["ours"] and not ship(game, "Kite")["ours"]


def test_a_prize_takes_the_side_that_its_captor_is_given(game):
    take(game, "Monarch", "Shrike")
    game.battle.start("Shrike", "Raven", side="Crown=Monarch")
    assert sides(game) == {"Monarch": "Crown", "Shrike": "Crown", "Raven": "Raven"}


def test_a_captor_that_is_renamed_keeps_its_captive(game):
    game.battle.start("Monarch", "Raven", "Kite")
    game.ship.hurt("Kite", 900)
    game.battle.surrender("Monarch", to="Raven")
    game.battle.end()
    game.ship.set("Raven", name="Crow")
    assert ship(game)["captured_by"] == "Crow"
    with pytest.raises(Refusal, match="in the hands of Crow"):
        game.ship.salvage("Kite", ship="Monarch")
    assert "Crow takes Monarch" in str(game.ship.take("Monarch"))
    game.ship.remove("Crow", with_crew=True)
    assert ship(game)["captured_by"] is None


def test_a_prize_that_counted_no_rations_is_no_endless_larder(game):
    game.ship.set("Monarch", rations=40)
    take(game, "Monarch", "Shrike")
    eaters = len(state_of(game).creatures) - 4  # all but the crews of Raven and Kite
    assert (ship(game, "Shrike")["rations"], ship(game)["meals_left"]) == (0, 40 // eaters)


def test_a_captor_that_format_2_kept_by_name_can_be_renamed(folder):
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "2-prizes.voidsail", folder))
    game.ship.set("Raven", name="Crow")
    assert ship(game)["captured_by"] == "Crow"
    game.undo(to="a prize")
    assert ship(game, "Shrike")["captured_by"] == "Monarch"


def test_a_prize_that_comes_late_joins_its_captor(game):
    take(game, "Raven", "Kite")
    game.battle.start("Monarch", "Raven", "Shrike")
    game.battle.join("Kite")
    assert sides(game)["Kite"] == "Raven"


def test_the_party_can_be_set_against_its_own_prize(game):
    take(game, "Monarch", "Shrike")
    game.battle.start("Monarch", "Shrike")
    assert sides(game) == {"Monarch": "Monarch", "Shrike": "Shrike"}


def test_a_prize_changes_hands_only_when_it_yields(game):
    take(game, "Raven", "Kite")
    assert offers(game) == []
    with pytest.raises(Refusal, match="has not yielded"):
        game.ship.take("Kite", ship="Monarch")
    take(game, "Monarch", "Kite")
    assert ship(game, "Kite")["ours"]


def test_a_ship_can_be_given_to_the_party_and_given_away(game):
    game.purse.open("10gp")
    game.ship.set("Shrike", ours=True)
    assert (ship(game, "Shrike")["ours"], ship(game, "Shrike")["purse"]) == (True, 1_000)
    with pytest.raises(Refusal, match="party's own ship"):
        game.ship.set("Monarch", ours=False)
    game.ship.set("Shrike", party=True)
    game.ship.set("Monarch", ours=False)
    assert [(one["ours"], one["purse"]) for one in game.status()["ships"][:2]] == [
        (False, None),
        (True, 1_000),
    ]


@pytest.mark.parametrize("put_away", [False, True])
def test_a_party_that_has_surrendered_takes_no_spoils(game, put_away):
    game.battle.start("Monarch", "Shrike", "Raven", "Kite")
    game.ship.hurt("Shrike", 500)
    game.battle.surrender("Kite", to="Raven")
    game.battle.surrender("Monarch")
    if put_away:
        game.battle.end()
    assert offers(game) == []
    for order in (lambda: game.ship.salvage("Shrike"), lambda: game.ship.take("Kite", ship="Monarch")):
        with pytest.raises(Refusal, match="in the hands of Raven"):
            order()
    game.ship.take("Kite")
    game.ship.set("Raven", offstage=True)
    assert offers(game) == ["Salvage Shrike"]


def test_a_party_that_has_yielded_to_a_monster_takes_no_spoils(game):
    game.battle.start("Monarch", "Shrike", "dragon")
    game.ship.hurt("Shrike", 500)
    game.battle.surrender("Monarch")
    with pytest.raises(Refusal, match="has lost the battle"):
        game.ship.salvage("Shrike")


def test_the_party_is_taken_only_once_and_is_told_of_it(game):
    take(game, "Raven", "Monarch")
    assert "prize" in str(game.log(players=True))
    with pytest.raises(Refusal, match="taken already"):
        game.ship.take("Monarch")


def test_heroes_whom_an_enemy_saves_from_their_wreck_are_its_prisoners(game):
    game.crew.set("Ada", pc=True)
    game.ship.hurt("Monarch", 500)
    game.ship.salvage("Monarch", ship="Raven")
    assert (who(game, "Ada")["role"], ship(game, "Raven")["ours"]) == ("prisoner", False)
