import pytest

from tests.helpers import (
    DAY,
    EXAMPLES,
    HOUR,
    TAKEOFF,
    alone,
    chart,
    crewed,
    pair,
    rolls,
    ship,
    state_of,
    times,
    who,
)
from voidsail import Refusal, ask
from voidsail.play.overboard import falls
from voidsail.world.world import World


def turns(answer):
    return [seconds / DAY for seconds in times(answer, "air-changed")]


@pytest.mark.parametrize(
    ("rules", "use", "aboard", "foul"),
    [
        *(("astral", [], count, 120) for count in (0, 10, 25)),
        ("astral", [], 30, 100),
        ("spheres", [], 25, 112),
        *(("spheres", ["air=banded"], n, days) for n, days in ((12, 224), (13, 112), (26, 84), (38, 56))),
    ],
)
def test_worked_air_cases(new, rules, use, aboard, foul):
    found = ask("lookup air", rules=rules, use=use, hull="tradesman", breathers=aboard)
    assert (found["fresh_seconds"], found["deadly_seconds"]) == (foul * DAY, 2 * foul * DAY)
    game = new(rules, use=use)
    game.ship.add("Monarch", hull="tradesman")
    if aboard:
        game.crew.add("Hand", count=aboard)
    assert ship(game)["air"]["changes_in"] == foul * DAY
    assert turns(game.advance(f"{2 * foul}d", through=True)) == [foul, 2 * foul]


def test_more_breathers_on_the_way(new):
    game = new("astral")
    game.ship.add("Monarch", hull="tradesman")
    game.crew.add("Hand", count=25)
    game.advance("60d")
    game.crew.add("Hand", count=25)
    assert turns(game.advance("90d", through=True)) == [90, 150]


def test_the_sample_crew_weighs_twenty(new):
    game = new("spheres")
    game.ship.add("Monarch", hull="tradesman")
    game.import_(EXAMPLES / "crew.csv")
    assert turns(game.advance("280d", through=True)) == [140, 280]


@pytest.mark.parametrize(("rules", "breathers"), [("bubble", 9), ("vacuum", 9), ("spheres", 0)])
def test_air_that_never_turns(rules, breathers):
    found = ask("lookup air", rules=rules, hull="tradesman", breathers=breathers)
    assert found["fresh_seconds"] is found["deadly_seconds"] is None


def test_envelopes():
    assert ask("lookup envelope", "1x2x3") == {"tripled": [3, 6, 9], "longest": [7, 8, 9], "unit": "ft"}
    assert [ask("lookup envelope", size=size)["cube"] for size in ("tiny", "huge")] == [2.5, 15]


def test_the_smaller_ship_takes_deadly_air_and_keeps_it(new):
    game = alone(new("astral"), hull="damselfly", con=12)
    game.ship.add("Hulk", hull="galleon", air="deadly")
    game.ship.join("Monarch", "Hulk")
    game.ship.part("Monarch", "Hulk")
    assert ship(game)["air"]["quality"] == "deadly"
    assert times(game.advance("10m"), "choked") == [126]


def test_joined_ships_all_draw_on_the_largest(new):
    game = new("spheres")
    for name, hull, count in (("Big", "galleon", 20), ("Small", "damselfly", 10), ("Tiny", "flitter", 10)):
        game.ship.add(name, hull=hull, air="foul" if name != "Big" else None)
        game.crew.add(name + "hand", count=count, ship=name)
    game.ship.join("Big", "Small")
    game.ship.join("Tiny", "Small")
    assert [one["air"]["changes_in"] for one in game.status()["ships"]] == [112 * DAY] * 3
    game.advance("56d")
    game.ship.part("Small")
    # Half of 112 x 10 person-days is left for ten.
    assert ship(game, "Small")["air"]["changes_in"] == 56 * DAY


def test_equal_ships_take_the_air_of_the_one_approached(new):
    game = new("astral")
    game.ship.add("A", hull="wasp")
    game.ship.add("B", hull="wasp", air="foul")
    game.ship.join("A", "B")
    assert ship(game, "A")["air"]["quality"] == "foul"


@pytest.mark.parametrize(("hull", "days"), [("tradesman", 100), ("damselfly", 193)])
def test_banded_merge(new, hull, days):
    game = new("spheres", use=["air=banded"])
    game.ship.add("Big", hull="galleon")
    game.advance("24d")
    game.ship.add("Small", hull=hull)
    game.ship.join("Small", "Big")
    assert [one["air"]["changes_in"] for one in game.status()["ships"]] == [days * DAY] * 2


def test_banded_losses_do_not_lengthen_it_and_too_many_do_not_fit(new):
    game = new("spheres", use=["air=banded"])
    game.ship.add("Monarch", hull="tradesman")
    game.crew.add("Hand", count=50)
    with pytest.raises(Refusal, match="at most 50"):
        game.crew.add("Stowaway")
    game.crew.remove("Hand*")
    assert ship(game)["air"]["changes_in"] == 56 * DAY


def test_new_rules_keep_the_fraction_used(new):
    game = new("astral")
    game.ship.add("Monarch", hull="tradesman")
    game.crew.add("Hand", count=25)
    game.advance("30d")
    game.rules.set(rules="bubble")
    game.advance("5d")
    game.rules.set(rules="spheres")
    assert ship(game)["air"]["changes_in"] == 84 * DAY


def test_a_breathable_sky_renews_the_air_until_take_off_ends(new):
    game = new("astral")
    chart(game, pair())
    crewed(game, at="Near", air="foul")
    game.advance("300d")
    game.sail(to="Far", set_course=True)
    game.advance(TAKEOFF + DAY)
    assert ship(game)["air"]["changes_in"] == 119 * DAY


@pytest.mark.parametrize(
    ("rules", "condition", "faces"), [("astral", "poisoned", 1), ("spheres", "foul air", 2)]
)
def test_foul_air(new, rules, condition, faces):
    game = alone(new(rules))
    game.ship.set(air="foul")
    assert who(game, "Sam")["conditions"] == [condition]
    assert len(rolls(game.overboard("Sam", dry_run=True))[0]["faces"]) == faces
    game.ship.set(air="fresh")
    assert who(game, "Sam")["conditions"] == []


def test_cold_after_the_helm_stops(new):
    game = alone(new("bubble"))
    game.helm.stop()
    assert game.advance("3h")["seconds"] == HOUR
    assert times(game.advance("2h", through=True, dice=[9, 11]), "exhausted") == [2 * HOUR, 3 * HOUR]
    assert (who(game, "Sam")["exhaustion"], ship(game)["gravity"]) == (2, "low")


def test_a_day_and_an_hour_of_saves(new):
    game = alone(new("bubble"), classes="bard 1")
    game.helm.stop()
    answer = game.advance("25h", through=True, dice=[20] * 25)
    saves = [event["rule"] for event in answer["events"] if "rolls" in event]
    assert saves == ["air.cold"] * 24 + ["air.stale"]
    game.helm.start()
    assert not game.advance("3d")["events"]


def test_coats_and_resistance(new):
    game = alone(new("bubble"), gear="coat")
    game.crew.add("Yeti", resist="cold")
    game.helm.stop()
    assert [roll["faces"] for roll in rolls(game.advance("2h", through=True, dice=[1, 20]))] == [[1, 20]]


def test_a_stopped_ship_is_warm_while_joined_to_a_running_one(new):
    game = alone(new("bubble"))
    game.ship.add("Tug", hull="wasp")
    game.helm.stop()
    game.advance("50m")
    game.ship.join("Tug", "Monarch")
    assert not game.advance("2d")["events"]
    start = game.ship.part("Tug")["seconds"]
    assert times(game.advance(), "cold") == [start + HOUR]


@pytest.mark.parametrize(
    ("rules", "cold"), [("astral", True), ("spheres", True), ("bubble", False), ("vacuum", False)]
)
def test_freezing_systems(new, rules, cold):
    game = new(rules)
    chart(game, pair(extra="temperature_f = 0"))
    alone(game)
    assert bool(rolls(game.advance("1h", through=True))) is cold


def test_a_taken_bubble_spares_cabins_for_a_while(new):
    game = alone(new("bubble"), hp=200)
    game.crew.add("Mage", count=2, cabin="Hold", classes="wizard 1")
    game.ship.take_bubble()
    assert "exposed" in who(game, "Sam")["conditions"]
    answer = game.advance("20m", through=True)
    assert [(e["seconds"], e["kind"]) for e in answer["events"] if e["subject"] == "Mage 1"] == [
        (1200, "holding-breath")
    ]
    game.helm.start()
    assert who(game, "Mage 1")["conditions"] == []


def test_a_breach_exposes_one_cabin_or_all(new):
    game = alone(new("vacuum"))
    game.crew.add("Kit", cabin="hold")

    def exposed():
        return [c["name"] for c in game.status()["creatures"] if "exposed" in c["conditions"]]

    game.ship.breach(cabin="Hold")
    assert exposed() == ["Kit"]
    game.ship.breach()
    assert exposed() == ["Sam", "Kit"]
    game.ship.repressurise()
    assert exposed() == []


def test_an_offstage_ship_is_frozen(new):
    game = alone(new("astral"))
    game.ship.add("Ghost", hull="wasp", offstage=True, near="Monarch")
    game.crew.add("Wight", ship="Ghost", current_hp=0)
    assert not game.advance("30d")["events"]
    game.ship.reveal("Ghost")
    assert ship(game, "Ghost")["air"]["changes_in"] == 120 * DAY
    assert times(game.advance("6s"), "death-save") == [30 * DAY + 6]


def test_one_who_falls_away_from_the_ship_stops_using_its_air(new):
    game = new("astral")
    game.system.add(EXAMPLES / "lantern.toml")
    game.ship.add("Monarch", hull="tradesman")
    game.crew.add("Kit")
    world = World(state_of(game))
    [kit], monarch = world.creatures.values(), world.party_ship
    world.amend(kit, where="overboard")
    assert world.muster(monarch).air_use.breathers == 1
    falls.drop(world, world.creatures[kit.id], next(iter(world.atlas.bodies)), 500)
    assert world.muster(monarch).air_use.breathers == 0
