import math
import random

import pytest

from tests.helpers import (
    DAY,
    EXAMPLES,
    HOUR,
    NEAR_TO_FAR,
    TAKEOFF,
    chart,
    crewed,
    cruise,
    pair,
    rolls,
    ship,
    times,
    who,
)
from voidsail import Refusal


@pytest.fixture
def port(new):
    def make(rules="astral", pilots=1, system=None, at="Near", seed=1, **options):
        game = new(rules, seed=seed)
        chart(game, system or pair())
        return crewed(game, pilots, at=at, **options)

    return make


LANTERN = (EXAMPLES / "lantern.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("rules", "pilots", "system", "start", "end", "seconds"),
    [
        ("spheres", 2, None, "Near", "Far", 131_400),
        ("spheres", 1, None, "Near", "Far", 246_600),
        ("astral", 1, None, "Near", "Far", 130_872),
        ("spheres", 2, LANTERN, "Verdance", "Mère-de-Glace", 580_385),
        ("spheres", 1, LANTERN, "Verdance", "mere", 1_154_059),
        ("astral", 1, LANTERN, "Verdance", "Cinder", 127_918),
    ],
    ids=lambda value: "Lantern" if value is LANTERN else None,
)
def test_worked_voyages(port, rules, pilots, system, start, end, seconds):
    game = port(rules, pilots, system, start)
    assert game.route(to=end)["seconds"] == seconds
    answer = game.sail(to=end)
    assert (answer["seconds"], answer["stopped"]) == (seconds, None)
    assert ship(game)["place"] not in (None, start) and ship(game)["bound_for"] is None


def test_the_range_between_orbits(port):
    route = port().route(to="Far")
    assert (route["shortest_seconds"], route["longest_seconds"], route["miles"]) == (
        cruise(150),
        cruise(350),
        150_000_000,
    )


@pytest.mark.parametrize(("edge", "seconds"), [("150M", 43_200), ("5,100M", 4_320_000)])
def test_plain_cruising(port, edge, seconds):
    game = port(system=f'name = "S"\nedge = "{edge}"\n[[body]]\nname = "Near"\norbit = "100M"\nangle = 33')
    assert game.sail(to="edge")["seconds"] == TAKEOFF + seconds


@pytest.mark.parametrize("seed", range(12))
def test_routes_agree_with_trying_every_second(port, seed):
    """Years of a day or two make the target several times as fast as the ship."""
    rng, lone = random.Random(seed), seed % 2
    orbit, angle = rng.randint(10, 50) * 10**6, rng.randrange(360)
    year = rng.choice((1, -1)) * rng.choice((1, 1.5, 3, 40))
    system = f"""body = [
        {{ name = "Near", orbit = "30M" }},
        {{ name = "Far", orbit = {orbit}, angle = {angle}, year_days = {year} }},
    ]"""

    def wall(manned):
        return manned + (manned - 1) // (8 * HOUR) * 8 * HOUR * lone

    def caught(cruised):
        turn = math.radians(angle + 360 * wall(600 + cruised) / (year * DAY))
        return cruised * 10**8 >= DAY * round(
            math.hypot(orbit * math.cos(turn) - 30e6, orbit * math.sin(turn))
        )

    cruised = next(seconds for seconds in range(1, 10**6) if caught(seconds))
    assert port("spheres", 2 - lone, system).route(to="Far")["seconds"] == wall(cruised + 1200)


def test_a_held_ship_aims_again_from_where_it_is(port):
    game = port(system=LANTERN, at="Verdance")
    game.sail(to="Cinder", set_course=True)
    game.advance("12h")
    game.ship.hold()
    here = ship(game)["position"]
    game.advance("20d")
    assert (ship(game)["position"], ship(game)["arrives_in"]) == (here, None)
    start = game.ship.resume()["seconds"]
    cruised = game.sail()["seconds"] - TAKEOFF - start
    turn = math.radians(200 + 360 * (start + cruised) / (88 * DAY))
    miles = math.dist(here, (50e6 * math.cos(turn), 50e6 * math.sin(turn)))
    assert 0 <= cruised - miles * DAY / 1e8 < 1.1


def test_several_ships_are_under_way_at_once(port):
    game = port()
    game.ship.add("Dart", hull="flitter", at="Far")
    game.crew.add("Elf", ship="Dart", spellcaster=True)
    game.sail("Dart", to="Near", set_course=True)
    first = game.sail("Monarch", to="Far")
    assert (first["seconds"], first["stopped"]) == (
        cruise(150) + 2 * 6 * math.ceil(5_280 / 70),
        "Dart arrives at Near.",
    )
    assert game.sail()["seconds"] == NEAR_TO_FAR


def test_weather(port):
    game = port("spheres", 2)
    assert [game.route(to="Far", weather=sky)["seconds"] for sky in ("Light Rain", "heavy-snow")] == [
        133_200,
        136_800,
    ]
    with pytest.raises(Refusal, match="--force"):
        game.sail(to="Far", weather="hurricane")
    answer = game.sail(to="Far", weather="hurricane", force=True, dice=[2, 1, 1, 1, 1, 1, 20])
    assert (answer["seconds"], ship(game)["hp"], ship(game)["holes"]) == (2400, 195, 2)


def test_every_warning(port):
    system = """body = [
        { name = "Near", ring = 40 },
        { name = "Far", ring = 40, angle = 180, breathable = false, gravity = "high" },
    ]"""
    game = port("spheres", 1, system, tons=1, rations=10, crystal="5d", min_crew=10)
    game.crew.add("Sam")
    warnings = " ".join(game.route(to="Far")["warnings"])
    for words in (
        "turns foul after 56 days",
        "rations run out after 5 days 6 h",
        "crystal",
        "Too few",
        "lone pilot",
        "primary",
        "no breathable",
        "high gravity",
    ):
        assert words in warnings
    game.crew.add("Hand", count=9)
    game.ship.set(tons=500, rations=2000, crystal="none")
    game.crew.add("Bo", station="pilot")
    assert game.route(to="edge")["warnings"] == []


def test_a_ship_that_appears_slows_a_cruising_one(port):
    game = port("spheres", 2)
    game.sail(to="Far", set_course=True)
    game.advance("1h")
    assert not times(game.ship.add("Gnat", hull="mosquito", near="Monarch"), "slowed")
    assert times(game.ship.add("Hulk", hull="caravel", near="Monarch"), "slowed")
    game.advance("10m")
    assert game.sail()["seconds"] == 600 + cruise(150) + 1_200 + 600


def test_stops_on_the_way(port):
    game = port()
    route = game.route(via="Far", to="Near", stay="2d")
    assert route["seconds"] == 2 * NEAR_TO_FAR + 2 * DAY
    assert game.sail(via="Far", to="Near", stay="2d")["seconds"] == NEAR_TO_FAR
    game.advance("1d")
    assert ship(game)["place"] == "Far"
    assert game.sail()["seconds"] == route["seconds"]


def test_changing_course_and_stopping(port):
    game = port()
    game.sail(to="Far", set_course=True)
    game.advance(TAKEOFF + 6 * HOUR)
    game.ship.hold(drop_course=True)
    assert ship(game)["position"] == [125_000_000, 0]
    assert game.route(to="Near")["seconds"] == 6 * HOUR + TAKEOFF


def test_sailing_to_meet_a_moving_ship(port):
    game = port()
    game.ship.add("Other", hull="tradesman", at="Far")
    game.crew.add("Elf", ship="Other", spellcaster=True)
    game.sail("Other", to="Near", set_course=True)
    assert game.sail(to="Other")["seconds"] == TAKEOFF + cruise(150) // 2
    assert ship(game)["position"] == ship(game, "Other")["position"] == [175_000_000, 0]
    assert ship(game, "Other")["held"]


def test_a_pursuer_aims_again_when_its_quarry_is_stopped_by_the_clock(port):
    game = port()
    game.ship.add("Other", hull="tradesman", at="Far", crystal=TAKEOFF + 6 * HOUR)
    game.crew.add("Elf", ship="Other", spellcaster=True)
    game.sail("Other", to="Near", set_course=True)
    game.sail(to="Other", set_course=True)
    game.advance("7h", through=True)
    assert ship(game)["arrives_in"] == TAKEOFF + 30 * HOUR - 7 * HOUR


@pytest.fixture
def two_systems(port):
    def make(rules, **options):
        game = port(rules, 2, **options)
        chart(game, pair("Yonder", "Hither", "Thither"))
        return game

    return make


def test_depart_from_a_port_finds_the_system_that_the_ship_has_left(two_systems):
    game = two_systems("astral")
    game.port.add("Lamp")
    game.ship.set(at="Lamp")
    best = game.depart(to="Pair", crossing="3d", within="1d")
    assert (best["to"], best["seconds"]) == ("the edge of Pair", 3 * DAY)


def test_crossing_the_astral_sea(two_systems):
    game = two_systems("astral", at=None, air="foul", rations=100)
    game.crew.set("Ada", int=18)
    with pytest.raises(Refusal, match="--crossing"):
        game.route(to="Yonder/Thither")
    # From 75M out to 500M, twelve days, then in to 250M.
    total = cruise(500 - 75) + 12 * DAY + cruise(250) + TAKEOFF
    assert game.route(to="Yonder/Thither", crossing="12d")["seconds"] == total
    game.sail(to="Yonder/Thither", crossing="12d", set_course=True)
    game.advance("6d", through=True)
    assert who(game, "Ada")["fly"] == 90
    assert times(game.advance(total - 6 * DAY - HOUR, through=True), "entered-system") == [
        cruise(500 - 75) + 12 * DAY
    ]
    assert ship(game)["air"]["changes_in"] == 120 * DAY - (cruise(250) + TAKEOFF - HOUR)
    assert (who(game, "Ada")["ageless_days"], ship(game)["rations"]) == (12, 100 - 2 * 7)
    game.sail()
    assert game.route(to="Pair/Far")["seconds"] == 2 * (TAKEOFF + cruise(250)) + 12 * DAY


def test_a_port_in_the_sea(two_systems):
    game = two_systems("astral")
    game.port.add("Tollgate")
    game.sail(to="Tollgate", crossing="3d")
    assert ship(game)["place"] == "Tollgate"
    assert game.route(to="Yonder/Thither", crossing="1d")["seconds"] == DAY + cruise(250) + TAKEOFF


def test_crossing_the_flow(two_systems):
    game = two_systems("spheres", at=None, air="foul")
    dice = [1, 2] + [2] * 10 + [4, 5]
    answer = game.sail(to="Yonder/edge", through=True, dice=dice)
    assert answer["seconds"] == cruise(500 - 75) + (3 + 20 + 9) * DAY
    assert ship(game)["air"]["quality"] == "foul"
    game.ship.set(opens_portals=True)
    assert game.route(to="Pair/edge")["seconds"] == 20 * DAY


def test_the_flow_suspends_whoever_would_choke(two_systems):
    game = two_systems("spheres", opens_portals=True)
    game.crew.add("Sam")
    game.sail(to="Thither", crossing="30d", set_course=True)
    game.advance("10d")
    game.expose("Sam")
    game.advance("30d", through=True)
    assert (who(game, "Sam")["state"], who(game, "Sam")["hp"]) == ("unconscious", 10)
    game.rescue("Sam", now=True)
    assert who(game, "Sam")["state"] == "conscious"


def test_without_a_guide_the_flow_picks_the_system(two_systems):
    reached = {False: set(), True: set()}
    for seed in range(8):
        game = two_systems("spheres", seed=seed)
        chart(game, pair("Third", "Tic", "Tac"))
        for guided in reached:
            game.ship.set(guided=guided)
            reached[guided].add(game.route(to="Thither")["to"])
    assert reached == {False: {"Thither", "the edge of Third"}, True: {"Thither"}}


def test_players_are_not_told_where_the_flow_leads(two_systems):
    game = two_systems("spheres")
    game.sail(to="Thither", set_course=True)
    assert "Thither" in str(game.log()) and "Thither" not in str(game.log(players=True))


def test_fishing(port):
    game = port(rations=0, at=None)
    game.fish("Ada", hours=1, dice=[15, 7])
    assert ship(game)["rations"] == 4
    assert len(rolls(game.fish("Ada", hours=1, dice=14))) == 1
    hooked = game.fish("Ada", hours=3, dice=[15, 9])
    assert (hooked["seconds"], ship(game)["rations"]) == (3 * HOUR, 4) and "eel" in hooked["stopped"]
    game.fish(beaten=True)
    assert ship(game)["rations"] == 16
    game.sail(to="Far", set_course=True)
    with pytest.raises(Refusal, match="cruising"):
        game.fish("Ada")


def test_an_encounter_stops_the_ship_unless_it_sails_through(port):
    game = port()
    game.rules.set("travel.encounter.percent=100")
    assert times(game.sail(to="Far", through=True, dry_run=True), "encounter") == [12 * HOUR, 36 * HOUR]
    answer = game.sail(to="Far")
    assert answer["seconds"] == 12 * HOUR and answer["stopped"].startswith("Encounter") and ship(game)["held"]
    with pytest.raises(Refusal, match="left over"):
        game.sail(dice=5)


def test_about_one_day_in_ten_has_an_encounter(port):
    game = port(system=pair(extra='edge = "200,100M"'), helm="orbus", pilots=0)
    game.rules.set(reset="travel")
    # 2,000 days at 10%: the standard deviation is 13.4.
    assert 150 < len(times(game.sail(to="edge", through=True), "encounter")) < 250


def test_scheduled_events(port):
    game = port()
    game.schedule("Toll", in_="1d", every="1w")
    assert game.sail(to="Far")["stopped"] == "Toll"
    assert times(game.advance("3w", through=True), "plot") == [8 * DAY, 15 * DAY, 22 * DAY]
    game.schedule("toll", cancel=True)
    with pytest.raises(Refusal, match="nothing notable"):
        game.advance()
