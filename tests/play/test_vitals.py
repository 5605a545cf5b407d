import pytest

from tests.helpers import DAY, HOUR, alone, chart, pair, rolls, ship, times, who
from voidsail import Refusal


def plight(game):
    sam = who(game, "Sam")
    return sam["state"], sam["hp"], sam["exhaustion"]


@pytest.mark.parametrize(("amount", "state"), [(9, "conscious"), (10, "dying"), (19, "dying"), (20, "dead")])
def test_damage(new, amount, state):
    game = alone(new())
    game.crew.hurt("Sam", amount)
    assert plight(game)[0] == state


def test_resistance_immunity_and_temporary_hit_points(new):
    game = alone(new(), resist="cold", immune="fire")
    game.crew.heal("Sam", 3, temporary=True)
    game.crew.heal("Sam", 2, temporary=True)
    game.crew.hurt("Sam", 9, type="cold")
    game.crew.hurt("Sam", 99, type="fire")
    assert plight(game) == ("conscious", 9, 0)


@pytest.mark.parametrize(
    ("dice", "seconds", "expected"),
    [
        ([9, 9, 9], 18, ("dead", 0, 0)),
        ([1, 9], 12, ("dead", 0, 0)),
        ([9, 20], 12, ("conscious", 1, 0)),
        ([10, 9, 10, 9, 10, 2], 30, ("stable", 0, 0)),
        ([10, 10, 10, 2], 18 + 2 * HOUR, ("conscious", 1, 0)),
    ],
)
def test_death_saves(new, dice, seconds, expected):
    game = alone(new())
    game.crew.hurt("Sam", 10)
    game.advance(seconds, through=True, dice=dice)
    assert plight(game) == expected


def test_damage_makes_the_stable_dying_again(new):
    game = alone(new())
    game.crew.hurt("Sam", 10)
    game.crew.stabilise("Sam")
    game.advance("1m")
    game.crew.hurt("Sam", 1, critical=True)
    assert times(game.advance("1m", dice=9), "died") == [66]


def test_first_aid(new):
    game = alone(new(), current_hp=0)
    game.crew.add("Doc", wis=14)
    game.crew.stabilise("Sam", by="Doc", dice=7)
    assert plight(game)[0] == "dying"
    game.crew.stabilise("Sam", by="Doc", dice=8)
    assert plight(game)[0] == "stable"


def test_a_player_character_never_dies_unwatched(new):
    game = alone(new("astral"), pc=True, con=12)
    game.expose("Sam")
    stops = [game.advance("1h", through=True)["seconds"] for _ in range(2)]
    stops += [game.advance("1h", through=True, dice=5)["seconds"] for _ in range(3)]
    assert stops == [180, 186, 192, 198, 204]
    assert plight(game)[0] == "dead"


def test_the_fourth_level_of_2014_halves_the_maximum(new):
    game = alone(new(), hp=31)
    game.crew.set("Sam", exhaustion=4)
    assert (who(game, "Sam")["hp"], who(game, "Sam")["max_hp"]) == (15, 15)
    game.advance("6h")
    assert plight(game) == ("conscious", 31, 3)


def test_a_new_maximum_keeps_wounds(new):
    game = alone(new(), hp=20, current_hp=15)
    game.crew.set("Sam", hp=30)
    assert plight(game)[1] == 25
    game.crew.set("Sam", hp=2)
    assert plight(game)[:2] == ("conscious", 1)


@pytest.mark.parametrize(("hurt_at", "rested_at"), [(22 * HOUR, 30 * HOUR), (22 * HOUR + 1, 54 * HOUR)])
def test_a_long_rest_needs_eight_calm_hours(new, hurt_at, rested_at):
    game = alone(new())
    game.advance(hurt_at)
    game.crew.hurt("Sam", 5)
    assert times(game.advance("3d"), "rested") == [rested_at]


def test_resting_by_hand(new):
    game = alone(new(), exhaustion=2, current_hp=1)
    game.rules.set("vitals.rest.automatic=off")
    game.advance("3d")
    assert plight(game) == ("conscious", 1, 2)
    game.rest()
    assert plight(game) == ("conscious", 10, 1)


@pytest.mark.parametrize(
    ("rules", "con", "day"), [("bubble", 18, 5), ("astral", 10, 4), ("astral", 14, 6), ("astral", 1, 2)]
)
def test_starving(new, rules, con, day):
    game = alone(new(rules), con=con)
    game.ship.set(rations=0)
    assert times(game.advance(), "exhausted") == [(day - 1) * DAY + 6 * HOUR]


def test_rations_go_in_roster_order_and_a_cook_halves_them(new):
    game = alone(new(), station="cook")
    game.crew.add("Golem", construct=True)
    game.crew.add("Hand", count=3)
    game.ship.set(rations=3)
    assert times(game.advance(), "last-ration") == [DAY + 6 * HOUR]
    hungry = [c["name"] for c in game.status()["creatures"] if "hungry" in c["conditions"]]
    assert (hungry, ship(game)["rations"]) == (["Hand 2", "Hand 3"], 0)


def test_nobody_eats_ships_rations_ashore(new):
    game = new()
    chart(game, pair())
    alone(game).ship.set(rations=5)
    game.crew.move("Sam", to="Near")
    game.advance("9d")
    assert (ship(game)["rations"], who(game, "Sam")["where"]) == (5, "ashore")


def test_strain_in_high_gravity(new):
    game = alone(new("bubble"))
    game.crew.add("Dwarf", acclimatised=True)
    game.ship.set(gravity="high")
    answer = game.advance("3d", through=True, dice=[1, 1, 1])
    assert times(answer, "exhausted") == [2 * HOUR, 3 * HOUR, 4 * HOUR]
    assert [roll["dc"] for roll in rolls(answer)] == [10, 11, 12]
    assert plight(game)[2] == 3


def test_an_effect_ends_on_the_clock(new):
    game = alone(new("bubble"), hp=100)
    game.crew.effect("Sam", for_="10m", gear="charm", save_bonus=2)
    assert who(game, "Sam")["saves"] == dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 2)
    game.expose("Sam")
    assert times(game.advance("11m", through=True), "damage") == [660]


def test_the_dead_need_reviving(new):
    game = alone(new(), exhaustion=6)
    with pytest.raises(Refusal, match="revive"):
        game.crew.heal("Sam", 5)
    game.crew.revive("Sam")
    assert plight(game) == ("conscious", 1, 5)
