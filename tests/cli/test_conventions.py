"""What holds for every command."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.helpers import DAY, HOUR, built_once
from voidsail import __version__
from voidsail.catalogue import lookup
from voidsail.cli.arguments import command_at_start, read_values

COMMANDS = list(lookup.entries())


@pytest.fixture
@built_once
def sailing(shell):
    shell("new ours.voidsail --rules spheres --seed 1")
    shell("system add {examples}/lantern.toml")
    shell("ship add Monarch --hull tradesman --at Verdance --rations 600")
    shell("import {examples}/crew.csv")
    return shell


@pytest.mark.parametrize("words", COMMANDS)
def test_help_ends_with_an_example_that_parses(shell, words):
    example = shell(f"{words} --help").splitlines()[-1].strip()
    assert example.startswith(f"voidsail {words}")
    entry, rest = command_at_start(shlex.split(example.partition(" >")[0])[1:])
    assert entry is lookup.entries()[words] and "_help" not in read_values(entry, rest)


def test_the_quick_look_up_finds_every_command():
    for first in {words.split()[0] for words in COMMANDS}:
        assert set(lookup.under(first)) == {words for words in COMMANDS if words.split()[0] == first}


def test_the_first_voyage(sailing):
    assert sailing.json("route Monarch --to Mère-de-Glace")["seconds"] == 580_385
    answer = sailing.json("sail Monarch --to Mère-de-Glace --through")
    assert (answer["seconds"], answer["stopped"], answer["revision"]) == (580_385, None, 4)
    assert {"seconds", "revision", "kind", "rule", "subject", "text"} <= answer["events"][-1].keys()
    assert "at Mère-de-Glace" in sailing("status")
    assert len(sailing("log").splitlines()) < 25 < len(sailing("log --all").splitlines())
    sailing("undo")
    assert sailing.json("status")["ships"][0]["place"] == "Verdance"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("status Monrach", "did you mean Monarch?"),
        ("sail Monrach --to Anvil", "no ship 'Monrach'; did you mean Monarch?"),
        ("sail --to Verdance", "already at"),
        ("sail Anvil", "--to Anvil"),
        ("sail --to Anvil --to Cinder", "more than once"),
        ("crew list", "`status`"),
        ("crew set Pip --type undaed", "did you mean undead?"),
        ("crew effect Pip --for 1h --condition posioned", "did you mean poisoned?"),
        ("body set Anvil --orbit 250", '"250M"'),
        ("ship set --rations -601", "less than none"),
        ("schedule Feast --at 'Day 1'", "a date after"),
        ("rules set overboard.dc=12", "did you mean overboard.rail.dc?"),
        ("import {examples}/lantern.toml", "system add"),
        ("new other --from ours.voidsail", "not an export"),
        ("stauts", "did you mean status?"),
        ("ship ad", "did you mean add?"),
        ("crew hurt Deck 1", "could be"),
        ("crew hurt Pip", "needs AMOUNT"),
        ("crew hurt Pip 2d6 --dice 7", "d6 cannot show 7"),
        ("crew hurt Pip 2d6 --dice 1,2,3", "left over"),
        ("crew hurt Pip 3 --type cld", "did you mean cold?"),
        ("crew add pip", "already"),
        ("crew add X --count 10000000", "10,000"),
        ("crew add X --hp 1e3", "whole number"),
        ("crew add X --wings", "--wings"),
        ("advance 10", "unit"),
        ("advance 99999 months", "3,650 days"),
        ("advance '99999 months'", "3,650 days"),
        ("roll 1000000d6", "10,000"),
        ("ship add X --hull galeon", "did you mean galleon?"),
        ("ship set --rations nan", "limit"),
        ("new ours.voidsail", "already exists"),
        ("new no/such/folder.voidsail", "No such file"),
        ("rules set air.suply.days=3", "did you mean air.supply"),
        ("status -c missing.voidsail", "no campaign file"),
        ("system show --svg ours.voidsail", "end its name in .svg"),
    ],
)
def test_refusals_name_the_cause_and_change_nothing(sailing, folder, line, words):
    before = (folder / "ours.voidsail").read_bytes()
    assert words in sailing.refused(line)
    assert (folder / "ours.voidsail").read_bytes() == before and os.listdir() == ["ours.voidsail"]


@pytest.mark.parametrize(
    ("typed", "name"), [("odo", "Brother Ødo"), ("ZOE", "Zoë d'Aubigné"), ("'deckhand 1'", "Deckhand 1")]
)
def test_names(sailing, typed, name):
    assert [c["name"] for c in sailing.json(f"status {typed}")["creatures"]] == [name]


def test_a_duration_needs_no_quotes(sailing):
    assert sailing.json("advance 3 rounds")["seconds"] == 18


def test_stores_can_be_added_to(sailing):
    sailing("ship set --rations +1,000.5 --crystal 2d")
    sailing("ship set --rations -100 --crystal +12h")
    ship = sailing.json("status")["ships"][0]
    assert (ship["rations"], ship["helm"]["crystal"]) == (1500.5, 216_000)
    assert "ship set --rations -100 --crystal +12h" in sailing("history")


def test_slips_that_might_be_meant_get_a_warning(sailing):
    assert "did you mean wizard?" in sailing("crew add Eve --classes 'wizzard 7'")
    assert "Warning" not in sailing("crew add Max --classes 'warlord 7 / rogue 1'")
    sailing("crew move Ilsa --to Verdance")
    assert "It would leave behind Ilsa Thornwood." in sailing.json("route --to Cinder")["warnings"]


def test_a_date_and_the_players_log(sailing):
    sailing("schedule Feast --public --at 'Day 3, 18:30'")
    sailing("schedule Ambush --in 1h --secret")
    sailing("advance 3d --through")
    told = sailing.json("log --players")["events"]
    assert [(e["seconds"], e["text"]) for e in told if e["kind"] == "plot"] == [
        (2 * DAY + 18.5 * HOUR, "Feast")
    ]
    assert "Ambush" not in str(told)


def test_a_falling_ship_is_one_row_of_danger(sailing):
    sailing("sail --to Cinder --set-course")
    sailing("advance 5m")
    sailing("helm stop --why broken")
    danger = " ".join(sailing("status").split())
    assert "18 of the crew hits the ground in 36 s mend the helm: ship repair Monarch --helm Coming" in danger


def test_finding_the_campaign(shell, monkeypatch):
    assert "no campaign" in shell.refused("status")
    shell("new a --rules bubble")
    assert shell.json("rules list")["preset"] == "bubble"
    shell("new b --rules vacuum")
    assert "a.voidsail, b.voidsail" in shell.refused("status")
    assert shell.json("roll 3")["total"] == 3
    monkeypatch.setenv("VOIDSAIL_CAMPAIGN", "b.voidsail")
    assert [shell.json(line)["rules"] for line in ("status", "status -c a", "-c a.voidsail status")] == [
        "vacuum",
        "bubble",
        "bubble",
    ]


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("'2D6 + 3'", "1,6", 10),
        ("2D6 + 3", "1,6", 10),
        ("d20−2", "7", 5),
        ("1d20+-5", "7", 2),
        ("9+2d6", "2,2", 13),
        ("4d6kh3", "1,5,3,6", 14),
        ("d%", "100", 100),
        ("d20 adv", "4,17", 17),
        ("d20+1 dis", "4,17", 5),
    ],
)
def test_rolls(shell, dice, faces, total):
    assert shell.json(f"roll {dice} --dice {faces}") == {"total": total, "faces": json.loads(f"[{faces}]")}


def test_a_crew_of_three_hundred_does_not_bury_the_status(sailing):
    sailing("crew add Marine --count 300")
    sailing("crew hurt 'Marine*' 1d6")
    assert len(sailing("status").splitlines()) < 30


def test_names_cannot_steer_or_colour_the_terminal(sailing, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    sailing("crew add '[red]Eve\x1b[2J:smile:'")
    out = sailing("status")
    assert "[red]Eve\ufffd[2J:smile:" in out and "\x1b[2J" not in out


def _process(*arguments, **environment):
    command = [sys.executable, "-m", "voidsail", *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=True).stdout


def test_a_console_that_is_not_utf8(sailing):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    assert b"Brother ?do" in _process("status", **ascii_only)
    assert json.loads(_process("status", "--json", **ascii_only))["creatures"][1]["name"] == "Brother Ødo"
    assert _process("--version").decode().split() == ["voidsail", __version__]


def test_completion(sailing):
    def offered(line):
        words = f"voidsail {line}"
        command = [sys.executable, "-c", "from voidsail.cli import main; main()"]
        shell = {
            "_VOIDSAIL_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }
        out = subprocess.run(
            command, env=os.environ | shell, capture_output=True, check=True, text=True
        ).stdout
        return [one.partition(",")[2] for one in out.splitlines()]

    assert "_VOIDSAIL_COMPLETE=bash_source" in sailing("completion bash")
    assert offered("ship repr") == ["repressurise"]
    assert offered("sail Monarch --to an") == ["Anvil"]
    sailing('crew add "Bo O\'Day"')
    # Bash needs one backslash, and click's script takes another.
    assert offered("crew hurt Bo") == [r"Bo\\ O\\'Day"]


@pytest.mark.parametrize("line", ["Skiff 20", "--ship Skiff 20", "20 --ship=Skiff", "20", "10d1+10"])
def test_a_ship_is_named_first_or_by_flag_or_is_the_partys(shell, line):
    shell("new ours.voidsail")
    for name in ("Monarch", "Skiff"):
        shell(f"ship add {name} --hull tradesman")
    shell(f"ship hurt {line}")
    hurt = {one["name"]: one["max_hp"] - one["hp"] for one in shell.json("status")["ships"]}
    assert hurt == ({"Monarch": 0, "Skiff": 20} if "Skiff" in line else {"Monarch": 20, "Skiff": 0})
    assert "needs AMOUNT" in shell.refused("ship hurt Skiff")


def test_the_demo(shell, folder):
    out = shell("demo")
    assert "arrives at Mère-de-Glace" in out
    for line in out.partition("Try next")[2].strip().splitlines():
        command = line.strip().partition("  ")[0].removeprefix("voidsail ")
        if not command.startswith("serve"):
            shell(command + " --runs 5" * command.startswith("odds voyage"), typed="12\n")
    assert shell.json("demo")["file"] == "demo-2.voidsail"
