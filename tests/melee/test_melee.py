"""A melee's order, turns and ending."""

from contextlib import nullcontext

import icepool
import pytest

from tests.helpers import rolls, state_of, who
from tests.melee.deck import alongside, creature, duel, kinds, order, party, turn
from voidsail import Refusal


@pytest.fixture
def game(folder):
    return party(folder)


def test_the_crews_that_touch_are_the_sides_and_like_hands_roll_once(game):
    game.crew.add("Guest", role="passenger")
    game.crew.add("Captive", role="prisoner")
    game.crew.add("Rat", hidden=True)
    alongside(game).crew.hurt("Pip", 20)
    game.crew.hurt("Hand 4", 11)
    game.melee.start(dice=[3, 10, 2, 15, 8])
    assert order(game) == [("Hand", 15), ("Ilsa", 10 + 2), ("Pirate", 8), ("Ada", 3), ("Pip", 2)]
    shown = game.melee.show()["order"]
    assert [place["side"] for place in shown] == ["Monarch", "Monarch", "Shrike", "Monarch", "Monarch"]
    assert len(shown[0]["members"]) == 3


def test_ties_go_to_characters_and_then_to_the_higher_bonus(game):
    game.crew.add("Quick", dex=18)
    game.melee.start("Ada", "Quick", "Pip", boarders="Pirate", dice=[10, 10, 6, 9])
    assert order(game) == [("Pip", 10), ("Quick", 10), ("Pirate", 10), ("Ada", 10)]


def test_only_rounds_move_the_clock(game):
    duel(game)
    assert [(game.melee.next()["seconds"], *turn(game)) for _ in range(3)] == [
        (0, 1, "Pirate"),
        (0, 1, "Pip"),
        (6, 2, "Ilsa"),
    ]


def test_a_group_attacks_together_and_turns_on_others_when_its_target_falls(game):
    duel(game, 3).melee.next()
    game.crew.set("Pip", current_hp=9)
    # A trained hand has +3 for 1d6+1. Pip has AC 12, and Ilsa 15.
    game.melee.attack("Pip", dice=[9, 3, 20, 1, 3, 11])
    assert (who(game, "Pip")["hp"], who(game, "Pip")["state"], who(game, "Ilsa")["hp"]) == (0, "dying", 30)


def test_a_monster_makes_its_multiattack_and_dies_at_no_hit_points(game):
    game.melee.start("Ilsa", boarders="comet-hawk", dice=[1, 20])
    game.melee.attack(dice=[8, 1, 1, 8, 2, 2])
    assert who(game, "Ilsa")["hp"] == 30 - (2 + 4) - (4 + 4)
    assert "melee-over" in kinds(game.crew.hurt("Comet hawk", 68))
    assert creature(game, "Comet hawk") is None


def test_a_crowds_hits_agree_with_icepool(game):
    game.crew.set("Ilsa", hp=100_000)
    game.melee.start("Ilsa", boarders="Pirate", count=400, dice=[1, 20])
    game.melee.attack()
    blow = icepool.d20.map(
        lambda face: 2 @ icepool.d6 + 1 if face == 20 else icepool.d6 + 1 if face + 3 >= 15 else 0
    )
    assert abs(100_000 - who(game, "Ilsa")["hp"] - 400 * blow.mean()) < 3 * (400 * blow.variance()) ** 0.5


def test_playing_up_to_the_next_character(game):
    duel(game)
    played = game.melee.next(to_player=True, dice=[1, 2, 2, 19, 4])
    assert (turn(game), who(game, "Ilsa")["hp"], who(game, "Pip")["hp"]) == ((1, "Pip"), 30, 20 - 5)
    assert "melee-attacks" in kinds(played)


def test_a_fight_with_no_character_is_played_to_its_end(game):
    game.melee.start("Hand*", boarders="Pirate", count=3)
    game.melee.next(to_player=True)
    assert state_of(game).melee is None


def test_a_dying_character_saves_only_as_their_own_turn_begins(game):
    duel(game).crew.hurt("Pip", 20)
    assert not rolls(game.melee.next())
    game.melee.next(dice=[4])
    assert (turn(game), who(game, "Pip")["death_saves"]["failures"]) == ((1, "Pip"), 1)
    assert not rolls(game.melee.next())
    game.melee.end()
    assert "death-save" in kinds(game.advance("6s"))


def test_first_aid_is_given_in_the_helpers_own_turn(game):
    duel(game).crew.hurt("Pip", 20)
    game.melee.next()
    with pytest.raises(Refusal, match="Ilsa is in a melee, and must wait for their turn"):
        game.crew.stabilise("Pip", by="Ilsa")
    game.undo()
    game.crew.stabilise("Pip", by="Ilsa", dice=[15])
    game.melee.next()
    game.melee.next()
    assert (turn(game), who(game, "Pip")["state"]) == ((2, "Ilsa"), "stable")


def test_real_dice_ask_for_initiative_and_death_saves(game):
    game.real_dice("on")
    game.melee.start("Ilsa", "Pip", boarders="Pirate")
    assert len(state_of(game).pending.waiting) == 2 and state_of(game).melee is None
    game.answer("=40", name="Ilsa")
    game.answer("=30", name="Pip")
    game.crew.hurt("Pip", 20)
    game.melee.next()
    assert turn(game) == (1, "Pip") and state_of(game).pending
    game.answer("20")
    assert (turn(game), who(game, "Pip")["hp"]) == ((1, "Pip"), 1)


def test_boarders_who_yield_are_prisoners_and_their_dead_are_gone(game):
    duel(game, 4).crew.set("Pirate 1-2", state="dead")
    game.melee.next()
    game.melee.next()
    game.melee.next(dice=[10])
    assert turn(game) == (2, "Ilsa")
    game.undo()
    game.melee.next(dice=[9])
    aboard = [(c.name, c.role, c.where) for c in state_of(game).creatures.values() if "Pirate" in c.name]
    assert aboard == [("Pirate 3", "prisoner", "aboard"), ("Pirate 4", "prisoner", "aboard")]


def test_boarders_are_gone_if_nobody_wins_and_undo_brings_them_back(game):
    before = state_of(duel(game))
    game.melee.end()
    assert creature(game, "Pirate 1") is None
    game.undo()
    assert state_of(game) == before


def test_a_ship_whose_side_loses_is_a_prize(game):
    alongside(game).melee.start()
    game.crew.hurt("Pirate*", 10)
    assert state_of(game).melee is None
    assert "Monarch (7) against Shrike (3), won by Monarch" in str(game.recap(players=True))
    game.ship.take("Shrike")
    assert creature(game, "Pirate 1").role == "prisoner"


def test_a_ship_with_hands_who_kept_out_is_not_captured(game):
    alongside(game).melee.start("Ilsa", against="Pirate 1")
    game.crew.hurt("Pirate 1", 10)
    with pytest.raises(Refusal, match="has not yielded"):
        game.ship.take("Shrike")


def test_the_party_can_lose_its_ship(game):
    alongside(game).melee.start()
    game.melee.end(loser="party")
    ships = {ship.name: ship for ship in state_of(game).ships.values()}
    assert ships["Monarch"].captor == ships["Shrike"].id


def test_a_newcomer_waits_if_their_place_has_passed_and_more_of_a_group_act_with_it(game):
    duel(game).melee.next()
    game.melee.join("Ada", dice=[15])
    game.melee.join(boarders="Pirate", count=2)
    assert order(game) == [("Ilsa", 22), ("Ada", 15), ("Pirate", 11), ("Pip", 5)]
    assert len(game.melee.show()["order"][2]["members"]) == 4
    game.melee.next()
    assert turn(game) == (1, "Pip")


@pytest.mark.parametrize(
    "go",
    [
        lambda game: game.melee.leave("Ilsa"),
        lambda game: (game.crew.remove("Ilsa"), game.melee.next()),
        lambda game: (game.crew.set("Ilsa", hidden=True), game.melee.next()),
        lambda game: (game.crew.set("Ilsa", state="dead"), game.melee.next()),
        lambda game: (game.overboard("Ilsa", dice=[1]), game.melee.next()),
    ],
)
def test_nobody_loses_a_turn_when_the_one_whose_turn_it_is_goes(game, go):
    go(duel(game))
    assert turn(game) == (1, "Pirate")


def test_someone_who_is_taken_far_off_leaves(game):
    game.system.add(generate=True, seed=3)
    duel(game).melee.join("Hand*")
    far = next(
        body.name
        for system in state_of(game).systems.values()
        for body, _ in system.places()
        if body.breathable
    )
    game.crew.move("Pip", to=far)
    assert "Pip" not in dict(order(game))
    with pytest.raises(Refusal, match="Pip is not where Ilsa is"):
        game.melee.join("Pip")


def test_a_stunned_monster_has_not_lost(game):
    game.melee.start("Ilsa", boarders="space-eel", dice=[1, 20])
    game.crew.set("Space eel", condition="stunned")
    with pytest.raises(Refusal, match="Space eel cannot act"):
        game.melee.attack()


def test_a_ship_that_breaks_up_ends_the_melee_with_no_winner(game):
    wrecked = duel(game).ship.hurt("Monarch", 10_000)
    assert [e["facts"]["winner"] for e in wrecked["events"] if e["kind"] == "melee-over"] == [None]
    assert creature(game, "Pirate 1") is None


def test_a_melee_ashore_is_fought_by_those_who_landed(game):
    game.system.add(generate=True, seed=3)
    place = next(
        body.name for s in state_of(game).systems.values() for body, _ in s.places() if body.breathable
    )
    game.ship.set(at=place)
    game.crew.move("Ilsa", "Pip", "Hand 1", to=place)
    game.melee.start(boarders="Thug", count=2)
    assert {name for name, _ in order(game)} == {"Ilsa", "Pip", "Hand 1", "Thug"}
    game.melee.end(loser="Thug")
    assert (creature(game, "Thug 1").where, creature(game, "Thug 1").role) == ("ashore", "prisoner")


def test_an_effect_brings_boarders_and_an_open_scene_waits_for_the_end(game):
    game.scene.draw("extra-barrel")
    boarders = 'melee = {name = "Farmer", count = 3, quality = "green"}'
    game.scene.rule("They hatch", effect=[boarders, "next=harvest-home"])
    assert creature(game, "Farmer 3").traits.max_hp == 4
    with pytest.raises(Refusal, match="in a melee"):
        game.scene.choose(1)
    game.melee.end()
    game.scene.choose(1)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("melee start --boarders Thug", "a melee is under way"),
        ("melee attack Pip", "same side"),
        ("melee attack Ada", "Ada is not in this melee"),
        ("melee attack Pirat3", "Pirat3"),
        ("melee next --turn Pip", "must wait for their turn"),
        ("melee join Pip", "in the melee already"),
        ("melee join", "say who joins"),
        ("melee join Rat", "in hiding"),
        ("melee join Ada --side Martians", "side of this melee"),
        ("melee join Ada --count 2", "are for --boarders"),
        ("melee join --boarders dragon --quality crack", "figures of its own"),
        ("melee join --boarders Thug --count 1001", "the limit is 1 to 1,000"),
        ("melee leave Ada", "not in this melee"),
        ("advance 1h", "in a melee"),
        ("battle start wasp", "melee"),
    ],
)
def test_a_refusal_in_a_melee_says_why_and_changes_nothing(game, shell, line, why):
    game.crew.add("Rat", hidden=True)
    before = state_of(duel(game))
    assert why in shell.refused(f"{line} -c '{game.path}'")
    assert state_of(game) == before


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("melee start", "nobody to fight"),
        ("melee start Ilsa", "nobody to fight"),
        ("melee start Ilsa --against Ilsa", "both sides"),
        ("melee start --against Far", "offstage"),
        ("melee next", "there is no melee"),
        ("melee show", "there is no melee"),
    ],
)
def test_a_refusal_before_a_melee_says_why(game, shell, line, why):
    game.ship.add("Far", hull="wasp", offstage=True)
    assert why in shell.refused(f"{line} -c '{game.path}'")


def test_a_breath_must_recharge_and_is_the_monsters_attack_for_the_turn(game):
    game.melee.start("Ilsa", boarders="lantern-jelly", dice=[1, 20])
    game.ability.use("Lantern jelly", "Flash", "Ilsa", dice=[20, 1, 1, 1, 1])
    assert not rolls(game.melee.next(to_player=True))
    for face, refused in ((5, True), (6, False)):
        game.melee.next(dice=[face])
        with pytest.raises(Refusal, match="no breath") if refused else nullcontext():
            game.ability.use("Lantern jelly", "Flash", "Ilsa", dry_run=True)
        game.melee.next()
