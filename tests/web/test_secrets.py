"""Every byte that players are sent is searched for a marker that was planted in every kind of secret."""

import re

import pytest

from tests.conftest import EXAMPLES
from voidsail.web.app import ROUTES

MARK = "xyzzy"
# The enemy's hit points, armour class, threshold and keel, which nothing else in these campaigns comes to.
FIGURES = {"hp": 98_765, "ac": 87, "threshold": 76_543, "keel": 65_432}


def plant(game):
    game.body.add(f"{MARK} world", system="Lantern", orbit="1500M", hidden=True, description=f"{MARK} looks")
    game.body.add(f"{MARK} moon", moon_of="Anvil", hidden=True)
    game.body.add(f"Open {MARK}", moon_of=f"{MARK} world")
    game.body.set("Cinder", notes=f"{MARK} notes", secret=f"{MARK} secret")
    game.body.set("Verdance", description=f"{MARK} fact", feature=[f"{MARK} ring"], shape=f"{MARK} shape")
    game.body.hide("Verdance", fact=["description", "features", "shape"])
    game.system.set("Lantern", notes=f"{MARK} system notes")
    game.system.add(generate=True, seed=2, name=f"{MARK} system")
    game.system.set(f"{MARK} system", hidden=True)
    game.port.add(f"{MARK} port", hidden=True)
    game.note(f"{MARK} note")
    game.schedule(f"{MARK} plot", in_="1s", every="1d", secret=True)
    game.checkpoint(f"{MARK} checkpoint")
    game.ship.set("Monarch", notes=f"{MARK} ship notes")
    game.crew.set("Ilsa", notes=f"{MARK} creature notes")
    game.crew.effect("Ilsa", for_="300d", called=f"{MARK} curse", save_bonus=-1)
    game.ship.add(f"{MARK} ship", hull="squid", offstage=True, near="Monarch")
    game.crew.add(f"{MARK} stowaway", ship=f"{MARK} ship")
    game.body.set(f"{MARK} world", market="city", export=["copper"])
    game.body.set(f"{MARK} moon", market="city")
    game.note(f"{MARK} undone", public=True)
    game.undo()


@pytest.fixture(params=["spheres", "astral"])
def game(new, request):
    game = new(request.param)
    game.system.add(EXAMPLES / "lantern.toml")
    game.ship.add("Monarch", hull="tradesman", at="Verdance", rations=9000)
    game.import_(EXAMPLES / "crew.csv")
    return game


def sent_to(player):
    """All the headers and bodies that this player can get, and the start of their event stream."""
    sent = []
    for route in ROUTES:
        path = re.sub(r"\{.*\}", "status", route.path)[1:]
        for method in sorted(route.methods - {"HEAD"}):
            with player.stream(
                method, path, params={"roll": "x", "to": 2}, headers={"Accept": "text/html"}
            ) as got:
                body = next(got.iter_text()) if path == "api/events" else got.read().decode()
                sent.append(f"{[pair for pair in got.headers.items() if pair[0] != 'date']}{body}")
    return "\n".join(sent)


def test_no_marker_reaches_a_player(serve, game):
    served = serve(game, lan=True)
    players = [served.client(served.link(name)) for name in ("Ilsa Thornwood", None)]
    plant(game)
    game.purse.open("9000gp")
    game.purse.spend("5gp", why=f"{MARK} bribe", secret=True)
    game.schedule(f"{MARK} debt", pay="1gp", total="500gp", every="2d")
    game.cargo.add("iron", tons=1, note=f"{MARK} rust", bought_at=f"{MARK} world")
    game.job.add(to=f"{MARK} world", pay="5gp", passengers=1, within="90d")
    game.yard.fit("figurehead", cost=1, note=f"{MARK} eyes")
    game.advance("7d", through=True)

    def fight():
        game.ship.add("Shrike", hull="galleon", near="Monarch", notes=f"{MARK} enemy notes", **FIGURES)
        game.crew.add(f"{MARK} pilot", ship="Shrike", classes="wizard 9", station="pilot")
        game.crew.add(f"{MARK} hand", ship="Shrike", count=20)
        game.battle.start("Monarch", "Shrike", at=["Monarch=10,10,E", "Shrike=12,10,W"], dice=[20, 1])
        game.crew.set("Ilsa", station="gunner")
        game.crew.set("Pip", station="none")
        assert game.battle.act("fire", "Shrike", ask=True)["pending"]["who"] == "Ilsa Thornwood"

    stages = [
        lambda: game.sail(to=f"{MARK} world", via=[f"{MARK} moon"], set_course=True),
        lambda: game.advance("20d", through=True),
        lambda: (game.encounter(), game.encounter.stage(name=f"{MARK} staged", hull="caravel")),
        lambda: (game.sail(through=True), game.crew.move("Pip", to=f"Open {MARK}")),
        fight,
        lambda: (game.answer(20, rest=True), game.battle.next(), game.battle.auto("Shrike")),
        lambda: (game.battle.end(), game.sail(to=f"{MARK} port", crossing="2d", set_course=True)),
        lambda: game.ship.set(at=f"{MARK} port"),
        lambda: game.sail(to=f"{MARK} system", crossing="2d", through=True),
    ]
    secret = served.server.table.snapshot().state.secret
    forbidden = (MARK, "drowned bell", "dwarven", "encounter", "meets nothing", secret, served.url[-33:-1])
    with players[0].stream("GET", "api/events") as stream:
        for number, stage in enumerate(stages):
            stage()
            for player in players:
                sent = sent_to(player).lower()
                assert '<main id="main"' in sent and "monarch" in sent
                for word in forbidden:
                    assert word not in sent, (number, re.findall(f".{{0,80}}{word}.{{0,40}}", sent)[:3])
                figures = r"98,?765|76,?543|65,?432|(?:vs|ac|dc)\W{1,3}87\b|galleon"
                assert not re.findall(figures, sent), number
        last = f"data: {game.status()['revision']}"
        heard = set(iter(stream.iter_lines().__next__, last))
    assert all(re.fullmatch(r"|event: revision|data: \d+|: ping.*", line) for line in heard)
    # The markers are really there to be found.
    assert served.master.get("api/export", params={"file": "all.json"}).text.count(MARK) > 25
    assert "98765" in served.master.get("api/status").text


def test_what_is_secret_changes_nothing_that_a_player_sees(serve, game):
    """Not even the chart's scale. Only the count of revisions moves."""
    served = serve(game, lan=True)
    player = served.client(served.link("Ilsa Thornwood"))
    game.body.hide("Verdance", fact=["description", "features", "shape"])
    game.purse.open("900gp")
    game.sail(to="Anvil", set_course=True)

    def seen():
        return re.sub(r"revision\W+\d+|data: \d+|content-length\W+\d+", "", sent_to(player))

    before = seen()
    plant(game)
    assert seen() == before
    game.body.reveal(f"{MARK} world")
    assert MARK in seen()


def test_players_are_not_told_where_or_when_the_flow_will_land_them(serve, game):
    game.rules.set(use=["travel=spheres"])
    for seed, name in enumerate(("Farside", "Nearside")):
        game.system.add(generate=True, seed=seed, name=name)
    game.sail(to="Farside", set_course=True)
    served = serve(game)
    view = served.master.get(served.link() + "api/player")
    assert game.status()["ships"][0]["arrives_in"] > 0
    assert view.json()["ships"][0]["arrives_in"] is None
    assert not re.findall("Farside|Nearside|arriv(?:al|ing)", view.text)


def test_players_have_only_the_prices_that_they_have_seen(serve, game):
    game.rules.set("travel.encounter.percent=0")
    game.purse.open("900gp")
    served = serve(game)
    then = [good["sell"] for good in game.market.show()["goods"]]
    game.sail(to="Mère-de-Glace", through=True)
    game.advance("30d", through=True)
    view = served.master.get(served.link() + "api/player").json()
    assert view["market"]["goods"] == game.market.show()["goods"]
    assert [(one["place"], [good["sell"] for good in one["goods"]]) for one in view["markets_seen"]] == [
        ("Verdance", then)
    ]
    assert then != [good["sell"] for good in game.market.show(at="Verdance")["goods"]]
