"""Giving an order again never loses the way that has been made."""

import pytest

from tests.helpers import DAY, chart, crewed, pair, ship
from voidsail import Refusal


def three_systems(game):
    for name in ("Home", "Away", "Other"):
        chart(game, pair(name, f"{name} Near", f"{name} Far"))
    crewed(game, 3, at="Home Near")
    game.crew.set("*", breath=False)
    return game


@pytest.mark.parametrize("rules", ["astral", "spheres"])
@pytest.mark.parametrize("to", ["Away Near", "Away"])
@pytest.mark.parametrize("seed", range(3))
def test_the_same_order_at_every_stop_arrives_on_time(new, rules, to, seed):
    game = three_systems(new(rules, seed))
    planned = game.route(to=to, crossing="12d")["seconds"]
    game.schedule("Bell", every="2d")
    while game.sail(to=to, crossing="12d")["stopped"]:
        assert game.status()["seconds"] < planned
    assert game.status()["seconds"] == planned


def midway(game):
    game.ship.set(guided=True, opens_portals=True)
    legs = game.route(to="Away Near", crossing="12d")["legs"]
    game.sail(to="Away Near", crossing="12d", set_course=True)
    game.advance(next(leg["ends_at"] for leg in legs if leg["kind"] == "crossing") - 7 * DAY, through=True)
    return game


def left_to_cross(game, **orders):
    return (
        next(leg["helm_seconds"] for leg in game.route(**orders)["legs"] if leg["kind"] == "crossing") / DAY
    )


@pytest.mark.parametrize("rules", ["astral", "spheres"])
@pytest.mark.parametrize("dropped", [False, True])
def test_a_new_order_keeps_the_days_crossed(new, rules, dropped):
    game = midway(three_systems(new(rules)))
    if dropped:
        game.ship.hold(drop_course=True)
    assert left_to_cross(game, to="Away Far") == 7
    assert left_to_cross(game, to="Away Near", crossing="20d") == 15
    assert left_to_cross(game, to="Other Far", crossing="9d") == 4
    assert left_to_cross(game, to="Home Far") == 5
    game.sail(to="Home Far", set_course=True)
    game.advance("2d", through=True)
    assert left_to_cross(game, to="Away Near") == 9


def test_another_world_of_the_same_system_does_not_roll_the_flow_again(new):
    game = three_systems(new("spheres"))
    game.sail(to="Away Near", set_course=True)
    for _ in range(6):
        game.advance("4d", through=True)
        answer = game.sail(to="Away Far", set_course=True, dry_run=True)
        assert not [event for event in answer["events"] if event.get("rolls")]


def test_a_route_that_strays_says_so_and_shows_no_arrival(new):
    routes = [three_systems(new("spheres", seed)).route(to="Away Near") for seed in range(6)]
    stray = next(route for route in routes if route["strays_from"])
    assert (stray["strays_from"], stray["to"], stray["arrives_at"]) == (
        "Away Near",
        "the edge of Other",
        None,
    )
    assert "does not reach Away Near" in str(stray)
    assert any(route["arrives_at"] and not route["strays_from"] for route in routes)


def test_a_route_under_way_gives_what_is_left(new):
    game = three_systems(new())
    game.sail(to="Home Far", set_course=True)
    game.advance(game.route()["legs"][0]["seconds"] + DAY)
    assert game.route()["miles"] == 50_000_000


def test_a_route_tells_its_two_kinds_of_time_apart_and_warns_of_pushing(new):
    game = new("spheres")
    chart(game, pair())
    crewed(game, at="Near")
    route = game.route(to="Far")
    assert route["legs"][1]["helm_seconds"] == 36 * 3600 < route["legs"][1]["seconds"]
    assert "At the helm" in str(route)
    assert "saves against exhaustion" in " ".join(game.route(to="Far", push=True)["warnings"])
    game.body.add("Mote", moon_of="Near")
    game.body.set("Near", year_days="100")
    assert "between these orbits" not in str(game.route(to="Mote"))


def test_fresh_air_stops_no_voyage(new):
    game = three_systems(new("spheres"))
    game.sail(to="Home Far", set_course=True)
    game.advance("1h")
    game.ship.set(air="foul")
    assert game.sail()["stopped"] is None
    assert (ship(game)["place"], ship(game)["air"]["quality"]) == ("Home Far", "fresh")


def test_a_blank_destination_is_none(new):
    game = new()
    game.system.add(generate=True, seed=3)
    game.ship.add("Monarch", hull="tradesman")
    game.crew.add("Ann", station="pilot", classes="wizard 9")
    with pytest.raises(Refusal, match="give the course again"):
        game.sail(to="", weather="rain")
