"""What a battle leaves behind, and the slips that are made around one."""

import pytest

from tests.helpers import EXAMPLES, built_once, ship, who
from voidsail import Refusal
from voidsail.events.base import EventContext
from voidsail.events.battle.fight import ShipShaken
from voidsail.events.crew import Bolstered, Healed
from voidsail.model.files.file import File


@pytest.fixture
@built_once
def game(new):
    game = new(seed=3)
    game.system.add(EXAMPLES / "lantern.toml")
    game.ship.add("Monarch", hull="tradesman")
    game.import_(EXAMPLES / "crew.csv")
    return game


def test_a_hit_on_deck_spares_a_pilot_who_is_below(game):
    game.battle.start("Monarch", "galleon", at=["Monarch=10,10,E", "Galleon=13,10,W"], dice=[1, 20])
    events = game.battle.act("fire", dice=[20, 5, 5, 5, 5, 5, 5, 6, 4, 5, 5, 1, 1, 1])["events"]
    hurt = {event["subject"] for event in events if event["kind"] == "damage"}
    assert "Deckhand 2" in hurt and "Brother Ødo" not in hurt


def test_the_party_is_the_other_side_and_a_capture_lasts(game):
    game.battle.start("wasp")
    game.battle.surrender("Wasp")
    game.battle.end()
    assert ship(game, "Wasp")["captured_by"] == "Monarch"


def test_a_deserted_wreck_gets_no_crew(game):
    assert "battle start" not in str(game.encounter.stage(theme="silent wreck", name="Hulk"))
    with pytest.raises(Refusal, match="empty hulk"):
        game.battle.start("Hulk")


def test_a_raft_is_warned_off_a_landing(game):
    game.ship.hurt("Monarch", 300)
    assert "no longer has" not in str(game.ship.lash())
    assert who(game, "Ilsa")["effects"] == []
    assert any("breaks up in the sky of Verdance" in text for text in game.route(to="Verdance")["warnings"])


@pytest.mark.parametrize(
    ("line", "words"), [("min_hexes = 5", "never fire"), ("damage_type = 'peircing'", "piercing")]
)
def test_a_weapon_that_makes_no_sense(game, line, words):
    with pytest.raises(Refusal, match=words):
        game.rules.set(house=File("house.toml", f"[weapons.harpoon]\n{line}".encode()))


def test_only_rounds_move_the_clock_and_sailing_on_puts_the_battle_away(game):
    game.battle.start("wasp")
    with pytest.raises(Refusal, match="by rounds"):
        game.advance()
    game.battle.surrender("Wasp")
    game.sail(to="Cinder", set_course=True)
    with pytest.raises(Refusal, match="no battle"):
        game.battle.end()


def test_staged_ships_share_no_secret_and_take_no_bodys_name(game):
    house = (
        b"[combat.stage]\nships = ['Anvil', 'Cinder', 'Verdance', 'Gull']\n"
        b"deserted_secrets = ['Ab', 'Cd', 'Ef', 'Gh']"
    )
    game.rules.set(house=File("house.toml", house))
    events = [game.encounter.stage(theme="silent wreck")["events"] for _ in range(4)]
    staged = [event for some in events for event in some if event["kind"] == "ship-staged"]
    assert staged[0]["subject"] == "Gull"
    assert sorted(event["text"][-2:] for event in staged) == ["Ab", "Cd", "Ef", "Gh"]


@pytest.mark.parametrize("seed", range(10))
def test_a_staged_crew_can_breathe_under_banded_air(new, seed):
    game = new(use=["air=banded"], seed=seed)
    game.ship.add("Monarch", hull="tradesman")
    game.encounter.stage(theme="pirates", name="Shrike")
    assert ship(game, "Shrike")["air"]["quality"] != "deadly"


def test_a_grappled_ship_that_comes_back_into_the_battle_is_not_captured(new):
    game = new(seed=3)
    for name, hand in (("Monarch", "Ann"), ("Consort", "Bo"), ("Shrike", "Cy")):
        game.ship.add(name, hull="wasp")
        game.crew.add(hand, ship=name, hp=10)
    game.ship.join("Monarch", "Shrike")
    game.battle.start(side=["Us=Monarch,Consort", "Them=Shrike"])
    game.crew.hurt("Ann", 10)
    game.battle.next()
    assert ship(game, "Monarch")["captured_by"] == "Shrike"
    game.crew.heal("Ann", 1)
    assert "Monarch is back in the battle" in str(game.battle.next())
    assert ship(game, "Monarch")["captured_by"] is None


def test_one_is_counted_in_the_singular():
    context = EventContext("Ann", "", None)
    assert [event.words(context) for event in (Healed(1, 2), Bolstered(1), ShipShaken(1))] == [
        "Ann regains 1 hit point (2 hp).",
        "Ann has 1 temporary hit point.",
        "Ann is shaken, and 1 falls prone.",
    ]


def charging(game):
    game.battle.start("Monarch", "galleon", at=["Monarch=10,10,E", "Galleon=14,10,W"], dice=[20, 1])
    game.battle.move("F3")


def test_a_ship_that_takes_no_pilot_charges_with_real_dice(new):
    game = new(seed=3)
    game.ship.add("Monarch", hull="wasp", helm="orbus")
    game.crew.add("Hand", count=10)
    charging(game)
    assert "Monarch tries to crash into Galleon" in str(game.battle.act("crash", ask=True))


def test_the_roll_for_a_crash_that_names_no_ship_says_what_it_is_for(new):
    game = new(seed=3)
    game.ship.add("Monarch", hull="wasp")
    game.crew.add("Ann", pc=True, classes="wizard 9")
    game.crew.add("Hand", count=10)
    charging(game)
    asked = game.battle.act("crash", ask=True)["pending"]["text"]
    assert "to crash" in asked and "into" not in asked
