"""What a game master is told without having to ask."""

import pytest

from tests.helpers import built_once


@pytest.fixture
@built_once
def voyage(shell):
    shell("new ours.voidsail --rules spheres --seed 4")
    shell("system add {examples}/lantern.toml")
    shell("ship add Monarch --hull tradesman --at Verdance --rations 40")
    shell("import {examples}/crew.csv")
    return shell


@pytest.mark.parametrize("line", ["ship hire --count 12", "crew add Marine --count 12"])
def test_overcrowding_is_warned_of(voyage, line):
    assert "overcrowded" not in voyage(line.replace("12", "1"))
    assert "Warning: Monarch is overcrowded" in voyage(line)
    assert "overcrowded" not in voyage("crew move Ilsa --cabin hold")


def test_status_says_what_a_cook_does(voyage):
    assert "(with a cook, each feeds 2)" in voyage("status")
    cook = next(c["name"] for c in voyage.json("status")["creatures"] if c["station"] == "cook")
    voyage(f'crew set "{cook}" --station none')
    assert "with a cook" not in voyage("status")


def test_history_names_what_was_read(voyage):
    voyage("system add --generate")
    said = [step["command"] for step in voyage.json("history")["commands"]]
    assert {"system add lantern.toml", "import crew.csv", "system add --generate"} <= set(said)


def test_rescue_odds_say_when_no_line_is_counted(voyage):
    assert "No line is thrown" in " ".join(voyage("odds rescue Ilsa").split())
    assert "No line is thrown" not in " ".join(voyage("odds rescue Ilsa --line").split())


def test_an_action_typed_as_a_command_is_pointed_to(voyage):
    assert "`battle act fire`" in voyage.refused("battle fire Shrike")


def test_a_stop_names_the_whole_group(shell):
    shell("new ours.voidsail --rules spheres --seed 4")
    shell("ship add Monarch --hull tradesman")
    shell("crew add Hand --count 5")
    shell("overboard Hand* --dice 1,1,1,1,1")
    stops = [shell("advance 1d").partition("Stopped at")[2] for _ in range(3)]
    assert any("Hand (×5)" in stop for stop in stops), stops


def test_staged_captains_have_names_of_their_own(voyage):
    for _ in range(4):
        voyage("encounter stage --theme pirates --hull wasp")
    names = [c["name"] for c in voyage.json("status")["creatures"] if c["station"] == "captain"]
    words = " ".join(names).split()
    assert len(names) >= 4
    assert len(words) == len(set(words))
