import re

import msgspec
import pytest
from msgspec.structs import replace

from tests.conftest import EXAMPLES
from tests.helpers import DAY, HOUR
from tests.players.party import in_battle
from voidsail.rulesets import files, mixing
from voidsail.rulesets.origins import explain
from voidsail.views.offers.battle import wreck
from voidsail.views.status.shapes import ShipStatus
from voidsail.web.html.gauges import gauges
from voidsail.web.pages.setup.rules import typed


@pytest.mark.parametrize("preset", files.presets())
def test_each_rule_value_reads_back_as_it_is_shown(preset):
    book = mixing.rulebook(preset, (), {})
    shown = [f"{one.key}={typed(one.written)}" for rule in explain(book) for one in rule.settings]
    assert mixing.rulebook(preset, (), dict(map(mixing.read_setting, shown))).values == book.values


def test_the_dials(new):
    game = new("spheres")
    game.ship.add("Monarch", hull="tradesman", rations=14, air="foul", current_hp=50)
    game.crew.add("Ilsa", classes="wizard 10")
    air, food, helm, hull = gauges(msgspec.convert(game.status()["ships"][0], ShipStatus))
    assert (air.share, air.reading, air.tone) == (0.5, "Foul", "warn")
    assert (food.share, food.reading) == (0.5, "14 days")
    assert (helm.share, helm.reading, helm.detail) == (1, "8 h", "Ilsa")
    assert (hull.share, hull.reading, hull.tone) == (0.25, "50 / 200", "warn")


def test_the_log_has_the_latest_command_first_and_each_in_its_own_order(serve, game):
    game.note("First", public=True)
    game.crew.hurt("Deckhand 1", 11)
    served = serve(game)
    lines = [line["text"] for line in served.master.get(served.link() + "api/player").json()["log"]]
    assert lines[:3] == [
        "Deckhand 1 takes 11 damage (0 hp left).",
        "Deckhand 1 drops to 0 hit points and is dying.",
        "Note: First",
    ]


def test_the_log_parts_two_commands_of_one_second(serve, game):
    game.note("First")
    game.crew.hurt("Deckhand 1", 11)
    rows = re.findall(r'<li class="([^"]*)">\s*<span class="when">', serve(game).master.get("log").text)
    assert ["again" in row for row in rows[:3]] == [False, True, False]


def test_a_folded_group_shows_its_conditions(serve, game):
    game.crew.set("Deckhand 1", "Deckhand 2", exhaustion=1)
    assert ">exhaustion 1 ×2<" in serve(game).master.get("crew").text


def test_a_form_shows_what_it_would_change(serve, game):
    game.crew.set("Pip", notes="Owes 40 gp")
    form = serve(game).master.get("command/crew/set?names=Pip").text
    assert 'placeholder="rogue 7 (arcane trickster)"' in form
    assert ">Owes 40 gp</textarea>" in form
    assert ">Edit Pip</h2>" in form
    assert "Maximum HP" in form
    assert "unless given" not in form
    assert ">Names" not in form


def test_the_clock_gives_way_to_a_battle_until_it_is_decided(serve, game):
    master = serve(game).master
    game.battle.start("Monarch", "squid", dice=[20, 1])
    assert "/command/advance" not in master.get("").text
    game.battle.surrender("Squid")
    bridge = master.get("").text
    assert "/command/advance" in bridge
    assert "End the battle" in bridge


def test_a_dry_run_may_be_spelled_like_its_flag(serve, game):
    before = game.status()
    assert (
        serve(game).master.post("api/advance?duration=1h&dry-run=true").json()["seconds"] > before["seconds"]
    )
    assert game.status() == before


def test_players_bound_for_a_hidden_world_are_not_told_that_nothing_is_due(serve, new):
    game = new("spheres")
    game.system.add(EXAMPLES / "lantern.toml")
    game.ship.add("Monarch", hull="tradesman", at="Verdance")
    game.crew.add("Ilsa", classes="wizard 10")
    game.body.set("Anvil", hidden=True)
    game.schedule("A pause", in_="1h")
    game.sail(to="Anvil")
    served = serve(game)
    assert "no telling how long" in served.master.get(served.link()).text


def test_a_note_is_shown_as_it_was_written(serve, game):
    game.note("Try `sail` with --force", public=True)
    served = serve(game)
    assert "Try `sail` with --force" in served.master.get("log").text


def test_the_bridge_offers_what_the_ship_needs(serve, new):
    game = new("spheres")
    game.ship.add("Monarch", hull="tradesman", rations=10)
    master = serve(game).master
    assert "Take on a crew" in master.get("").text
    game.crew.add("Pip")
    assert "The catch is beaten" not in master.get("").text
    for _ in range(200):
        if "hostile catch" in str(game.status()):
            break
        game.fish("Pip")
    bridge = master.get("").text
    assert "A hostile catch is on the line." in bridge
    assert "The catch is beaten" in bridge
    assert "Take on a crew" not in bridge
    assert "Repair" not in bridge
    game.ship.set(current_hp=150)
    assert "Repair" in master.get("").text


def test_players_see_that_their_ship_is_hove_to(serve, game):
    served = serve(game)
    game.ship.hold("Monarch")
    assert "Hove to in open space, bound for Anvil" in served.master.get(served.link()).text


def test_the_legend_of_a_chart_is_text_and_holds_no_secret(serve, game):
    game.body.set("Anvil", terrain="fire")
    served = serve(game)
    master, player = (
        served.master.get(path).text.partition("<figcaption")[2].partition("</figcaption>")[0]
        for path in ("chart", served.link("Pip"))
    )
    for caption in (master, player):
        assert "Million miles from the centre." in caption
        assert "cruise is 100 million miles." in caption
        assert "</svg>&nbsp;fire" in caption
    assert "hidden from players" in master
    assert "hidden" not in player.replace("aria-hidden", "")


def test_the_form_for_a_world_with_a_shared_name_shows_its_notes(serve, game):
    game.body.add("Anvil", system="Delander", orbit="75M", notes="The other one")
    master = serve(game).master
    for system, notes in (("Lantern", "Dwarven foundries"), ("Delander", "The other one")):
        assert f'rows="3">{notes}' in master.get("command/body/set", params={"body": f"{system}/Anvil"}).text


def test_the_air_dial_gives_a_long_time_in_whole_days(game):
    ship = msgspec.convert(game.status()["ships"][0], ShipStatus)
    airs = [replace(ship.air, changes_in=days * DAY + 6 * HOUR) for days in (119, 2)]
    assert [gauges(replace(ship, air=air))[0].detail for air in airs] == ["for 119 days", "for 2 days 6 h"]


def test_a_question_gets_no_full_stop(serve, game, tmp_path):
    (scenes := tmp_path / "scenes.toml").write_text(
        '[scenes.knock]\ntitle = "Who knocks?"\nread = "A knock."\n'
        + "".join(
            f'[[scenes.knock.choice]]\nlabel = "{label}"\nsuccess.effects = [{{ thread = "Who was it?" }}]\n'
            for label in ("Open", "Wait")
        )
    )
    game.scene.load(str(scenes))
    game.scene.draw("knock")
    page = serve(game).master.get("").text
    assert "Who was it?</p>" in page
    assert "A scene opens: Who knocks?" in page
    assert "?." not in page


def test_a_melee_that_is_won_is_not_called_a_battle(new):
    game = new()
    game.ship.add("Monarch", hull="tradesman")
    game.crew.add("Pip", pc=True)
    game.crew.add("Hand", count=4)
    game.purse.open("100gp")
    game.melee.start(boarders="Pirate", count=1)
    assert "a melee is won" in str(game.melee.end(loser="Pirate"))


def test_lashing_up_is_the_next_thing_to_do_only_on_the_partys_wreck():
    stage = in_battle()
    for name, style in (("Monarch", "primary"), ("Hulk", "")):
        wrecked = stage.after("ship set", name, current_hp=0)
        assert [offer.style for offer in wreck("", wrecked.world(), wrecked[name])] == [style]
