"""What recaps, threads, jobs and the players' log say is so."""

import shutil

import pytest

from tests.helpers import ROOT, built_once, chart, crewed, pair, ship, state_of
from tests.ledger.port import balance, in_port
from voidsail import Campaign
from voidsail.text.money import say_money


@pytest.fixture
@built_once
def game(new):
    game = in_port(new())
    game.crew.add("Kit", pc=True)
    game.night.start()
    return game


def line(game, lead, **options):
    return next(text for text in game.recap(**options)["lines"] if text.startswith(lead))


@pytest.mark.parametrize("players", [False, True])
def test_a_recap_tells_of_the_yard_and_of_projects(game, players):
    game.yard.buy("Gnat", hull="mosquito")
    game.yard.sell("Gnat")
    game.yard.fit("figurehead", cost="10gp")
    game.duty.set("Kit", "project", work="a scroll", days=1)
    game.advance("30d", through=True)
    ships = line(game, "Ships", players=players)
    assert (
        ships == "Ships: bought the mosquito Gnat; sold the mosquito Gnat; fitted the figurehead to Monarch."
    )
    assert line(game, "Company", players=players) == "Company: Kit finished a scroll."


@pytest.mark.parametrize(("winner", "loser"), [("Monarch", "Shrike"), ("Shrike", "Monarch")])
def test_a_recap_says_who_took_whom(game, winner, loser):
    game.ship.add("Shrike", hull="wasp", near="Monarch")
    game.battle.start("Monarch", "Shrike")
    game.battle.surrender(loser)
    game.ship.take(loser)
    assert line(game, "Ships", players=True) == f"Ships: {winner} took {loser}."


def test_players_are_told_who_salvaged_their_wreck_and_its_coin_is_lost(game):
    coin = balance(game)
    game.ship.add("Shrike", hull="wasp", near="Monarch")
    game.ship.hurt("Monarch", 200)
    game.ship.salvage("Monarch", ship="Shrike")
    assert line(game, "Ships", players=True).startswith("Ships: Monarch broke up; Shrike salvaged Monarch")
    assert line(game, "Purse", players=True) == f"Purse: lost {say_money(coin)}."


def test_a_convoy_arrives_once(new):
    game = new()
    chart(game, pair())
    crewed(game, at="Near")
    game.ship.add("Gnat", hull="mosquito", at="Near")
    game.ship.set("Gnat", ours=True)
    game.ship.tow("Monarch", "Gnat")
    game.sail(to="Far", through=True)
    assert line(game, "Sailed to").count("Far") == 1 and "Gnat" not in line(game, "Sailed to")


def test_a_refund_is_no_income(game):
    game.purse.spend("7gp")
    game.yard.fit("frame")
    game.yard.cancel()
    assert line(game, "Purse") == "Purse: spent 7 gp."
    before = balance(game)
    game.yard.fit("frame")
    cost = before - balance(game)
    game.night.start()
    game.yard.cancel()
    assert line(game, "Purse") == f"Purse: got back {say_money(cost)}."


def test_a_closed_thread_says_so_where_it_is_listed(game):
    game.note("Owes 40 gp", about="Kit", open=True)
    game.note("Left-handed", about="Kit")
    game.thread.close(1)
    assert [note["settled"] for note in game.status("Kit")["notes"]] == [True, False]
    assert "Settled: [secret] Owes 40 gp" in str(game.status("Kit"))


def test_a_format_2_campaign_keeps_its_closed_threads_and_its_house_figures(folder):
    """Made by release 2.0. The wasp's AC is a house rule that equals the default, so it was not stored."""
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "2-defaults.voidsail", folder))
    assert [note["settled"] for note in game.status("Kit")["notes"]] == [True, False]
    assert state_of(game).rulebook.rules.hulls["wasp"].ac == 15
    game.undo()
    assert [note["open"] for note in game.status("Kit")["notes"]] == [True, False]


def test_a_job_shows_what_it_would_pay_now(game):
    game.job.add(to="Far", pay="100gp", passengers=4, days=1)
    game.crew.remove("Passenger 1")
    assert [ship(game)["jobs"][0][key] for key in ("pay", "full_pay")] == [7_500, 10_000]
    game.advance("20d", through=True)
    (job,) = ship(game)["jobs"]
    assert job["pay"] == 7_500 // 2
    assert "37 gp 5 sp (down from 100 gp)" in " ".join(str(game.status()).split())
    paid = [e["facts"] for e in game.sail(to="Far", through=True)["events"] if e["kind"] == "entry"]
    assert [entry["amount"] for entry in paid if entry["category"] == "job"] == [job["pay"]]


def test_players_are_told_of_a_revealed_ship(game):
    game.ship.add("Shrike", hull="wasp", offstage=True)
    assert "Shrike" not in str(game.log(players=True))
    game.ship.reveal("Shrike")
    assert game.log(players=True)["events"][-1]["text"] == "Shrike comes into view."
