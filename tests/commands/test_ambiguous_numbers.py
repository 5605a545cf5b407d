"""12.000 is twelve thousand in much of the world, so it is refused wherever a number is typed or read."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import DAY, ROOT, alone, built_once, chart, pair
from voidsail import Campaign, Refusal
from voidsail.store.state import read_state, write_state

CASES = ROOT / "tests" / "exchange" / "cases"
STAT_BLOCK = (CASES / "text" / "stat-block.txt").read_text(encoding="utf-8")
AIRSHIP = (CASES / "fivetools" / "ship-airship-a.json").read_text(encoding="utf-8")
SCENE = """[scenes.gift]
theme = "warp"
title = "A gift"
read = "A chest drifts by."
[[scenes.gift.choice]]
label = "Leave it"
success.say = "It drifts on."
[[scenes.gift.choice]]
label = "Take it"
success = { say = "It is full.", effects = [{ coin = %s }] }
"""
TWO_WAYS = "12.000 can be read two ways; write 12000 or 12"


@pytest.fixture
@built_once
def game(new):
    game = alone(new())
    chart(game, pair())
    game.purse.open("100gp")
    return game


@pytest.mark.parametrize(
    "line",
    [
        "purse add 12.000 gp",
        "purse add 12.000",
        "purse add '3 pp 12.000 sp'",
        "cargo add Statue --tons 12.000",
        "advance 12.000h",
        "crew set Sam --hp 12.000",
        "ship set --rations +12.000",
        "body set Far --orbit '12.000 million'",
        "body set Far --year-days 12.000",
        "body set Far --angle 12.000",
        "system set --temperature=-12.000",
        "rules set air.cold.dc=12.000",
        "rules set gravity.low.range=12.000",
        "lookup envelope 12.000x2",
    ],
)
def test_at_the_command_line(shell, game, line):
    assert TWO_WAYS in shell.refused(line)


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        ("import", "crew.csv", "Name;HP\nAda;12.000"),
        ("import", "crew.csv", "Name;Monthly Wage\nAda;12.000 gp"),
        ("import", "beast.txt", STAT_BLOCK.replace("126", "12.000")),
        ("import", "beast.txt", STAT_BLOCK.replace("70 ft.", "12.000 ft.")),
        ("import", "ship.json", AIRSHIP.replace("240", '"12.000"')),
        ("system add", "sky.toml", "[[body]]\nname = 'Far'\norbit = '9M'\nyear_days = 12.000"),
        ("system add", "sky.toml", "[[body]]\nname = 'Far'\norbit = '9M'\nyear_days = '12.000 days'"),
        ("rules set --house", "house.toml", "[air.cold]\ndc = 12.000"),
        ("scene load", "scenes.toml", SCENE % "'12.000 gp'"),
        ("scene load", "scenes.toml", SCENE % "12.000"),
        ("calendar set", "year.toml", "[[month]]\nname = 'Long'\ndays = 12.000"),
    ],
    ids=lambda value: value[-20:],
)
def test_in_a_file(shell, game, folder, command, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    assert TWO_WAYS in shell.refused(f"{command} {name}")


def test_what_can_be_read_only_one_way_still_is(game):
    for typed in ("12,000 gp", "12000", "12.00 gp", "1,200.500 gp", "0.125 pp"):
        game.purse.add(typed)
    assert game.purse.show()["balance"] == 100 * (100 + 12_000 + 12_000 + 12 + 1_200.5 + 1.25)
    with pytest.raises(Refusal, match=r"write 1125 or 1\.1250"):
        game.advance("1.125d")
    assert game.advance("1.1250d")["seconds"] == 1.125 * DAY


def test_a_fraction_that_an_export_wrote_is_read_back(game, new, folder):
    game.body.set("Far", angle=12.125)
    game.export("sky.toml")
    assert "angle = 12.125" in (folder / "sky.toml").read_text(encoding="utf-8")
    other = new()
    other.system.add("sky.toml")
    assert other.system.show()["bodies"][1]["angle"] == 12.125


def test_a_scene_that_format_2_stored_with_such_a_sum_keeps_its_worth(folder):
    path = shutil.copy(ROOT / "tests" / "formats" / "2-scenes.voidsail", folder)
    with closing(sqlite3.connect(path)) as db, db:
        revision, head, state = read_state(db)
        write_state(db, revision, head, state.replace(b"2d6*10gp", b"1.500 gp"))
    game = Campaign(path)
    game.undo()
    game.scene.draw("all")
    assert "−1 gp 5 sp" in str(game.scene.show())


def test_proposals_that_format_2_stored_with_such_numbers_can_be_dealt_with(folder):
    """Made by release 2.0. Proposal 1 waits on a roll, with `coin=-1.500 gp`, and 3 is for 1.500 tons."""
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "2-proposals.voidsail", folder))
    assert "1.500 can be read two ways" in str(game.answer(15))
    with pytest.raises(Refusal, match="two ways"):
        game.orders.accept(3)
    game.orders.reject(3)
    game.orders.accept(1, effect=["coin=-1500gp"])
    assert [proposal["id"] for proposal in game.orders.list()["proposals"]] == [2, 4, 5]
    assert game.status()["ships"][0]["purse"] == 3_500 * 100
