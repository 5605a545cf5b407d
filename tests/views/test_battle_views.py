import json
import shlex
from xml.etree import ElementTree

import pytest

from tests.captain.table import players_log, table  # noqa: F401
from voidsail import Campaign
from voidsail.views.pictures import silhouettes

# ruff: noqa: F811

CREW = "import {examples}/crew.csv"


def test_everything_offered_can_be_done(table):
    table.start("sidewheeler", "galleon", 4, "ship arm Monarch blunt-ram --anyway")("battle act cook")
    table.round()
    table("battle move F3")
    view, campaign = table.view, Campaign("ours.voidsail")
    assert {"fire", "fire-at-will", "grapple", "ram", "shear", "serve"} <= {
        one["action"] for one in view["actions"]
    }
    for one in view["actions"]:
        by_args = campaign.do(one["command"], **one["args"], dry_run=True)
        assert table.shell.json(one["line"] + " --dry-run")["events"] == by_args["events"]


def test_each_move_leads_to_its_hex(table):
    moves = table.start(gap=2).view["moves"]
    assert len(moves) > 15
    for move in moves:
        event = Campaign("ours.voidsail").do(move["command"], **move["args"], dry_run=True)["events"][0]
        assert event["text"] == f"Monarch moves to {move['hex']}, facing {move['facing']}."


def test_the_chances_shown(table):
    view = table.start("wasp").view
    assert (view["attacks"][0]["hit"], view["attacks"][0]["beats_threshold"]) == (0.55, 0.648)
    assert (
        next(one for one in view["actions"] if one["action"] == "fire-at-will")["attacks"][0]["hit"] == 0.3025
    )


def test_the_map_in_a_terminal(table):
    lines = table.start("caravel", gap=3).shell("battle show").splitlines()
    head, row = lines[1], next(line for line in lines if line.startswith("20 "))
    assert row.split()[1:] == [*"." * 4, "M→", "1", "2", "S←", *"." * 5]
    assert (row.index("M"), row.index("S")) == (head.index("20"), head.index("23"))


def test_a_wide_battle_still_fits_the_terminal(table):
    lines = table.start(gap=30).shell("battle show").split("\n\n")[0].splitlines()
    assert max(map(len, lines)) <= 80
    assert "M→" in "".join(lines) and "S←" in "".join(lines)


@pytest.mark.parametrize("name", ['<img src=x onerror="alert(1)"> & {co}', "Sea Witch's Due"])
def test_a_name_stays_text(table, folder, name):
    table.start()(f"ship set Shrike --name {shlex.quote(name)}")
    line = next(one["line"] for one in table.view["actions"] if one["action"] == "fire")
    assert f"fires on {name}." in table(line)
    table.shell("battle show --svg map.svg")
    elements = list(ElementTree.parse(folder / "map.svg").iter())
    assert [one.get("data-name") for one in elements if one.get("data-ship")] == ["Monarch", name]
    assert sum("data-path" in one.attrib for one in elements) == len(table.view["moves"])
    assert not any("style" in one.attrib or one.tag.endswith(("style", "script", "img")) for one in elements)


def test_what_players_get_does_not_depend_on_an_enemys_figures(table, folder, monkeypatch):
    """The same rolls, with the same visible results, against two ships that differ in every figure."""
    # A ship's outline is no secret, so these two are drawn alike. All else must be the same by itself.
    monkeypatch.setitem(silhouettes._drawings(), "squid", silhouettes.outline_of("galleon"))
    seen = []
    for theirs in ("galleon", "squid --ac 14 --threshold 16 --rating 2"):
        table.start("tradesman", theirs, 1, CREW)
        views = [table.shell.json("battle show --players")]
        table("battle act fire", "20,5,5,5,5,5,5,4,1,1")
        table("battle next")
        table("battle act fire --weapon 2", "18,5,5,5,5,5,5")
        table("battle act cook")
        views.append(table.shell.json("battle show --players --svg map.svg --replace"))
        table("battle next")
        table("battle act grapple", "20,1")
        seen.append(json.dumps([views, players_log(), (folder / "map.svg").read_text("utf-8")]))
        (folder / "ours.voidsail").unlink()
    assert seen[0] == seen[1]
    assert "Shrike fires on Monarch" in seen[0] and "scores a critical hit" in seen[0]


def test_players_see_what_the_spyglass_showed_and_no_later(table):
    table.start()("battle act spyglass --fact hull")
    table("ship hurt Shrike 300")
    ships = table.shell.json("battle show --players")["ships"]
    assert (ships[1]["learned"], "hp" in ships[0], "hp" in ships[1]) == ({"hull": "sound"}, True, False)


def test_players_see_nothing_of_a_battle_between_others(shell):
    for line in (
        "new ours --seed 1",
        "ship add Monarch --hull tradesman",
        "battle start wasp caravel",
        "battle auto",
    ):
        shell(line)
    assert "not in this battle" in shell.refused("battle show --players")
    assert len(players_log()) == 1


@pytest.mark.parametrize(
    ("lines", "dice", "told"),
    [
        (["battle act fire"], "8", "Shrike fires on Monarch, and misses."),
        (["battle act fire"], "9", "Shrike fires on Monarch."),
        (["battle act at-will"], "8,20,8,20,9,20", "Shrike fires at will on Monarch, and every shot misses."),
        (
            ["battle act at-will"],
            "8,20,8,20,10,20",
            "Shrike fires at will on Monarch, and misses with 2 of 3 shots.",
        ),
        (["battle move F3", "battle act ram"], "8", "Shrike tries to crash into Monarch, and misses."),
    ],
)
def test_players_are_told_of_an_enemys_misses_and_not_of_its_rolls(table, lines, dice, told):
    # Against AC 15, a heavy ballista and the pilot need a 9, and the light ballista a 10.
    table.start()("battle next")
    for line in lines:
        table(line, dice if line == lines[-1] else None)
    log = players_log()
    assert ["rolls" in event for event in log if event["text"] == told] == [False]
    assert "ballista" not in json.dumps(log)


def test_players_are_told_once_of_their_own_miss(table):
    assert table.start()("battle act fire", "8").count("miss") == 1
