"""Game nights, recaps, threads, and the people and towns of a world."""

import pytest

from tests.helpers import DAY, built_once, chart, crewed, pair, ship, state_of, times, who
from voidsail import Refusal
from voidsail.views.players import document
from voidsail.world.world import World

MARK = "xyzzy"


@pytest.fixture
@built_once
def game(new):
    game = new("spheres")
    chart(game, pair())
    crewed(game, pilots=3, at="Near").crew.add("Kit", hp=30, pc=True)
    game.purse.open("90000gp")
    return game


def test_a_night_is_a_checkpoint_and_cuts_the_log(game, folder):
    game.checkpoint("night-2")
    for number in range(1, 12):
        game.night.start(f"Part {number}" if number % 2 else "")
        game.note(f"Note <{number}>", public=True)
        game.purse.spend(number, why="tea")
    assert [one["number"] for one in game.night.list()["nights"]] == list(range(1, 12))
    assert [event["kind"] for event in game.log(night=3)["events"]] == ["night-started", "note", "entry"]
    game.export("three.md", night=3)
    game.export("three.csv", night=3, ledger=True)
    assert (folder / "three.md").read_text(encoding="utf-8").count("Note:") == 1
    assert (folder / "three.csv").read_text(encoding="utf-8").count("tea") == 1
    assert game.recap(night=3)["lines"][1:] == ["Purse: spent 3 gp.", "Noted: Note <3>."]
    with pytest.raises(Refusal, match="no night 12"):
        game.recap(night=12)
    game.undo(to="night-1")
    assert (len(game.night.list()["nights"]), ship(game)["purse"]) == (1, 9_000_000)
    game.undo(to="night-2")
    assert game.night.list()["nights"] == []


def test_a_busy_night_keeps_its_limits_and_every_death_battle_and_arrival(game):
    game.body.add(f"{MARK} rock", orbit="120M", hidden=True)
    places = [f"Stop {letter}" for letter in "ABCDEFGHIJKL"]
    sailors = [f"Sailor {letter * 3}" for letter in "abcdefghijklmnopqrst"]
    for at, place in enumerate(places):
        game.body.add(place, orbit=f"{130 + at}M")
    game.night.start(f"{MARK} title")
    for name in sailors:
        game.crew.add(name)
    game.crew.add("Hand", count=30)
    game.crew.add(f"{MARK} stowaway", hidden=True)
    for number, place in enumerate(places):
        game.sail(to=place, through=True)
        game.note(f"Note {number}: " + "la\n" * 300, public=True, open=number % 2 == 0)
        game.note(f"{MARK} {number}", open=True)
        game.scene.draw(theme="port")
        game.scene.rule(f"{MARK} ruling")
        if number < 6:
            game.monster.add(f"Eel {place[-1]}", kind="space-eel")
            game.battle.start(f"Eel {place[-1]}")
            game.battle.end()
    game.crew.set(*sailors, "Hand*", f"{MARK} stowaway", state="dead")
    game.sail(to=f"{MARK} rock", through=True)
    game.purse.spend(5, why=f"{MARK} bribe", secret=True)
    for players in (False, True):
        lines = game.recap(players=players)["lines"]
        text = "\n".join(lines)
        assert len(text.splitlines()) == len(lines) <= 12 and len(text) <= 2_000
        assert [
            word
            for word in (*places, *sailors, "Hand ×30", *(f"Eel {x}" for x in "ABCDEF"))
            if word not in text
        ] == []
        assert (MARK in text) != players
    game.night.start()
    assert game.recap()["night"] == 1


def test_threads_people_and_towns(game):
    game.body.set("Far", gravity="high", breathable=False)
    game.port.add("Kettle", on="Far", description="A town of pipes.")
    game.crew.add("Mother Anise", at="Kettle")
    game.note("She is owed a bell", about=["Anise"], open=True)
    game.note("She hates bells", about=["Anise", "Monarch"])
    game.note("The fair", about=["Far"], due="Day 30", public=True)
    assert [note["text"] for note in game.status("Anise")["notes"]] == [
        "She is owed a bell",
        "She hates bells",
    ]
    assert [(one["id"], one["about"]) for one in game.thread.list()["threads"]] == [
        (3, ["Far"]),
        (1, ["Mother Anise"]),
    ]
    assert game.route(to="Kettle")["seconds"] == game.route(to="Far")["seconds"]
    before = state_of(game).creatures
    arrival = game.sail(to="Kettle", through=True)
    shown = next(event for event in arrival["events"] if event["kind"] == "locals")
    assert shown["secret"] and all(
        words in shown["text"] for words in ("Mother Anise", "owed a bell", "The fair")
    )
    assert (ship(game)["place"], game.market.show()["goods"]) == (
        "Kettle",
        game.market.show(at="Far")["goods"],
    )
    anise = who(game, "Anise")
    assert (anise["where"], anise["place"], anise["hp"]) == (
        "ashore",
        "Kettle",
        before[anise["id"]].vitals.hp,
    )
    assert "Anise" not in str(game.log(players=True))
    game.sail(to="Near", through=True)
    assert times(game.advance(to="Day 31", through=True, dry_run=True), "plot") == [29 * DAY]
    game.thread.close(3)
    assert times(game.advance(to="Day 31", through=True), "plot") == []
    with pytest.raises(Refusal, match="Mother Anise is on Kettle"):
        game.body.remove("Far")
    game.crew.move("Anise", to="Monarch")
    game.body.remove("Far")
    assert state_of(game).towns == {}


def test_a_town_is_as_hidden_as_its_world(game):
    game.body.hide("Far")
    game.port.add(f"{MARK} town", on="Far")
    game.sail(to=f"{MARK} town", through=True)
    assert MARK not in str([game.log(players=True), game.recap(players=True), game.system.show(players=True)])
    game.body.reveal("Far")
    assert MARK in str(game.recap(players=True))
    with pytest.raises(Refusal, match="change Far instead"):
        game.port.set(f"{MARK} town", gravity="low")


def test_a_hidden_town_does_not_give_its_world_away(game):
    game.body.set("Far", market="town")
    game.port.add("Lair", on="Far", hidden=True)
    game.job.add("A letter", to="Far", pay=5, within="90d")
    game.sail(to="Lair", through=True)
    seen = document.shared_view(World(state_of(game)), [])
    assert [one.place for one in seen.markets_seen if one.place == "Far"] == []
    assert (seen.ships[0].whereabouts, len(seen.ships[0].jobs)) == ("at an uncharted place", 1)
    game.body.reveal("Lair")
    assert not ship(game)["jobs"]


def test_a_recap_has_what_was_settled_and_the_game_masters_own_notes(game):
    game.night.start()
    game.note(f"{MARK} lurks.")
    game.note("Find the bell.", public=True, due="Day 2")
    game.advance("2d", through=True)
    game.thread.close(1)
    assert f"Noted: {MARK} lurks. settled: Find the bell." in game.recap()["lines"]
    assert "Noted: settled: Find the bell." in game.recap(players=True)["lines"]
