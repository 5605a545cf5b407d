"""What the table says is taken as the table means it."""

import pytest

from tests.helpers import alone, chart, crewed, pair, ship, state_of, times, who
from voidsail import Refusal, ask


@pytest.mark.parametrize(("total", "hp", "failures"), [("=21", 1, 0), ("=2", 0, 2), ("=20", 0, 0)])
def test_a_death_save_told_as_a_total_keeps_its_natural_face(new, total, hp, failures):
    game = alone(new(), pc=True, save_bonus=1)
    game.crew.hurt("Sam", 10)
    game.advance("6s", ask=True)
    with pytest.raises(Refusal, match="give the face"):
        game.answer("=1")
    game.answer(total)
    assert (who(game, "Sam")["hp"], who(game, "Sam")["death_saves"]["failures"]) == (hp, failures)


def test_first_aid_is_a_check_by_the_best_medic_at_hand(new):
    game = alone(new())
    game.crew.hurt("Sam", 10)
    assert who(game, "Sam")["remedies"] == []
    game.crew.add("Oaf")
    game.crew.add("Doc", medicine=5)
    [remedy] = who(game, "Sam")["remedies"]
    assert "crew stabilise Sam --by Doc" in str(game.status())
    for face, state in ((4, "dying"), (5, "stable")):
        game.do(remedy["command"], **remedy["arguments"], dice=face)
        assert who(game, "Sam")["state"] == state


def test_rest_lifts_no_level_that_hunger_still_holds(new):
    game = alone(new())
    game.ship.set(rations=0)
    game.advance("6d", through=True)
    game.rest()
    assert who(game, "Sam")["exhaustion"] == 3
    game.crew.set("Sam", exhaustion="+1")
    game.rest()
    game.rest()
    assert who(game, "Sam")["exhaustion"] == 3


def test_a_signed_number_is_a_change(new, shell):
    game = alone(new(), hp=30, current_hp=12)
    for flags, hp, most in (("--current-hp +5", 17, 30), ("--hp -10", 7, 20), ("--current-hp +99", 20, 20)):
        shell(f"crew set Sam {flags}")
        assert (who(game, "Sam")["hp"], who(game, "Sam")["max_hp"]) == (hp, most)
    assert "--current-hp +99" in shell("history")
    shell("ship set --current-hp -20")
    assert ship(game)["max_hp"] - ship(game)["hp"] == 20


@pytest.mark.parametrize("feet", [10, 400])
def test_nobody_is_promised_a_ship_that_cruises_away(new, feet):
    game = new("bubble")
    chart(game, pair())
    crewed(game).crew.add("Sam", hp=500, breath=False)
    game.sail(to="Far", set_course=True)
    game.expose("Sam", feet=feet)
    game.push("Sam", off="a boulder")
    shown = {timer["what"]: timer["seconds"] for timer in who(game, "Sam")["countdowns"]}
    answer = game.advance("10m", through=True)
    kind, what = ("picked-up", "aboard in") if feet == 10 else ("ship-gone", "finds the ship gone in")
    assert times(answer, kind) == [shown[what]]
    assert ("aboard in" in shown) == (feet == 10)


def test_nothing_turns_back_for_someone_in_a_wreck(new):
    game = alone(new("bubble"))
    game.ship.hurt("Monarch", 9999)
    for question in ("odds rescue", "odds stalled"):
        with pytest.raises(Refusal, match="is a wreck"):
            game.do(question, "Sam")


def test_a_long_fall_is_looked_up_with_its_fire(new):
    looked_up = ask("lookup fall", 6000, rules="spheres")
    game = alone(new("spheres"), hp=9000)
    burns = [event for event in game.fall("Sam", 6000)["events"] if event["rule"] == "gravity.burn"]
    assert looked_up["fire_rounds"] == len(burns) > 0
    assert "fire damage" in str(looked_up)


def test_a_ram_that_would_be_a_crash_is_offered_as_one_with_its_price(new):
    game = new()
    game.battle.start("galleon", "squid", at=["Galleon=20,20,E", "Squid=24,20,W"], dice=[20, 1])
    game.ship.set("Galleon", rating=5)
    game.battle.move("F3")
    charges = {
        a["action"]: a["cost"]
        for a in game.battle.show()["actions"]
        if a["station"] == "pilot" and a["attacks"]
    }
    assert charges == {"crash": "5d10 damage, 2 holes and a shock to your own ship too"}


def test_a_condition_is_ended_by_the_word_that_gave_it(new):
    game = alone(new(), hp=30)
    game.crew.set("Sam", condition=["paralysed", "poisoned", "seasick"])
    with pytest.raises(Refusal, match="did you mean poisoned"):
        game.crew.set("Sam", end_condition="poisned")
    game.crew.set("Sam", end_condition=["paralysed", "Poisoned", "seasick"])
    assert (who(game, "Sam")["state"], who(game, "Sam")["conditions"]) == ("conscious", [])


def test_a_list_of_conditions_is_not_taken_for_an_invented_one(new):
    with pytest.raises(Refusal, match="one condition at a time"):
        alone(new()).crew.set("Sam", condition="poisoned,prone")


@pytest.mark.parametrize("ending", [{"end_condition": "poisoned"}, {"condition": "none"}])
def test_a_timed_condition_can_be_ended_early(new, ending):
    game = alone(new(), hp=30)
    game.check("Sam", save="con", dc=30, condition="poisoned", for_="1h")
    game.crew.effect("Sam", called="bad potion", condition="poisoned", resist="cold", for_="1h")
    game.crew.effect("Sam", called="blessed", for_="1h")
    game.crew.set("Sam", **ending)
    [sam] = state_of(game).creatures.values()
    assert (sam.present_conditions, sam.present_traits.resist) == ((), ("cold",))
    assert [effect.name for effect in sam.effects] == ["bad potion", "blessed"]


def test_status_looks_for_a_group_only_on_the_ship_that_is_given(new):
    game = alone(new())
    game.ship.add("Heron", hull="tradesman")
    game.crew.add("Hand", count=2)
    game.crew.add("Hand", count=2, ship="Heron")
    assert [hand["name"] for hand in game.status("Hand*", ship="Heron")["creatures"]] == ["Hand 3", "Hand 4"]
    assert game.status(ship="Heron") == game.status("Heron")


def test_no_command_gives_a_condition_called_none(new):
    game = alone(new())
    with pytest.raises(Refusal, match="none is no condition"):
        game.check("Sam", save="con", dc=30, condition="None")
    with pytest.raises(Refusal, match="none is no condition"):
        game.crew.effect("Sam", condition="none", for_="1h")
    game.crew.set("Sam", condition="prone", end_condition="none")
    assert who(game, "Sam")["conditions"] == ["prone"]


def test_a_beaten_catch_is_landed_only_on_the_ship_that_is_given(new):
    game = crewed(new(), rations=0)
    game.ship.add("Heron", hull="tradesman")
    game.fish("Ada", dice=[15, 9])
    with pytest.raises(Refusal, match="no hostile catch"):
        game.fish(beaten=True, ship="Heron")
    game.fish(beaten=True, ship="Monarch")
    assert ship(game)["rations"] == 12
