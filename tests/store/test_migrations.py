"""Rewriting a file's history keeps every moment of it within reach."""

import random
import shutil
import sqlite3
from contextlib import closing

import msgspec

from tests.helpers import ROOT, alone, ship, times
from voidsail import Campaign
from voidsail.store import history
from voidsail.store.file import CampaignFile
from voidsail.store.migrations.rewriting import rewrite_states, states
from voidsail.store.state import read_state


def branching(game):
    """Gives the state after each step of a history with many branches."""
    rng, seen = random.Random(3), {}
    for number in range(30):
        if seen and rng.random() < 0.3:
            game.undo(to=rng.choice(list(seen)))
        rng.choice([game.crew.add, game.note, lambda _: game.advance("1h")])(f"Hand {number}")
        with CampaignFile(game.path).transaction() as db:
            _, head, data = read_state(db)
        seen[head] = msgspec.json.decode(data)
    game.undo(2)
    return seen


def test_every_step_of_every_branch_is_rewritten(new):
    game = alone(new())
    seen = branching(game)

    def convert(tree):
        tree["hands"] = len(tree.get("creatures", ()))
        for creature in tree.get("creatures", {}).values():
            creature["called"] = creature.pop("name")

    with CampaignFile(game.path).transaction(write=True) as db:
        assert all(tree == seen[step] for step, _, tree, _ in states(db) if step in seen)
        rewrite_states(db, ("creatures", "hands"), convert)
        for step in random.Random(4).sample(list(seen), len(seen)):
            history.move(db, step)
            convert(seen[step])
            assert msgspec.json.decode(read_state(db)[2]) == seen[step]
        history.move(db, 0)
        assert msgspec.json.decode(read_state(db)[2])["hands"] == 0


def test_undone_events_of_format_1_are_veiled_too(folder):
    path = shutil.copy(ROOT / "tests" / "formats" / "1-secrets.voidsail", folder)
    with closing(sqlite3.connect(path)) as db, db:
        history.move(db, history.ROOT)
    game = Campaign(path)
    game.undo(to="hidden")
    assert "Monarch sets a course for an uncharted place." in str(game.log(players=True))


def test_a_format_1_log_is_settled_as_things_stood_then(folder):
    """Bob boarded a ship, since removed. A hidden world was sailed for, renamed and revealed."""
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "1-secrets.voidsail", folder))

    def told():
        return [e["text"] for e in game.log(players=True)["events"] if e["kind"] in ("set-course", "moved")]

    assert told() == ["Bob goes to Foe.", "Monarch sets a course for Bellhaven."]
    game.undo(to="hidden")
    assert told() == ["Bob goes to Foe.", "Monarch sets a course for an uncharted place."]
    game.body.reveal("Drowned")
    assert told()[1] == "Monarch sets a course for The Drowned Bell."
    assert "sets a course" in str(game.log(about="Drowned"))


def test_a_format_1_ship_keeps_the_figures_that_were_its_own(folder):
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "1-secrets.voidsail", folder))
    game.rules.set("hulls.tradesman.ac=19", "hulls.tradesman.hp=999")
    assert [ship(game)[key] for key in ("ac", "max_hp", "overridden")] == [11, 999, ["ac"]]


def test_a_format_1_history_still_says_what_was_typed(folder):
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "1-secrets.voidsail", folder))
    typed = [step["command"] for step in game.history()["commands"]]
    assert {"system add Lantern", "crew move Bob --to Foe", "sail --set-course --to Drowned"} <= set(typed)


def test_a_format_1_battle_and_voyage_play_on(folder):
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "1-battle.voidsail", folder))
    assert game.battle.show()["round"] == 2
    game.battle.join("shoal")
    assert times(game.battle.auto(), "battle-over") or game.battle.show()["round"] > 2
    game.undo(to="under way")
    due = game.status()["seconds"] + ship(game)["arrives_in"]
    assert game.sail(through=True)["seconds"] == due and ship(game)["place"] == "Anvil"


def test_a_format_2_prize_stays_the_partys_and_its_captor_a_stranger(folder):
    """Monarch took Shrike, with no purse to share, and was then taken by Raven."""
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "2-prizes.voidsail", folder))
    assert (ship(game)["purse"], ship(game, "Raven")["purse"], ship(game, "Raven")["ours"]) == (
        None,
        7_700,
        False,
    )
    game.undo(to="a prize")
    game.ship.part("Shrike")
    assert ship(game, "Shrike")["ours"]
