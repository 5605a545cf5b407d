from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.helpers import built_once
from voidsail.model.creature import Creature, Vitals
from voidsail.model.traits import Traits
from voidsail.odds.exact import stepping, survival
from voidsail.odds.exact.sandbox import Sandbox
from voidsail.rulesets import mixing

HARDY = "--hp 30 --con 14"


def six_places(*chances):
    return pytest.approx(chances, abs=5.1e-7)


@pytest.mark.parametrize(
    ("line", "seconds", "conscious", "alive"),
    [
        (f"exposure --rules bubble {HARDY}", 180, 0.980324, 1),
        (f"exposure --rules bubble {HARDY}", 210, 0.983874, 0.986559),
        (f"exposure --rules bubble {HARDY}", 216, 0, 0),
        ("exposure --rules bubble --hp 11 --con 12", 120, 0.158951, 0.960652),
        ("exposure --rules bubble --hp 30 --no-breath", 300, 0.156504, 0.839891),
        (f"exposure --rules astral {HARDY}", 246, 1, 1),
        (f"exposure --rules astral {HARDY}", 252, 0, 1),
        (f"exposure --rules astral {HARDY}", 282, 0, 0.522417),
        (f"exposure --rules spheres {HARDY}", 492, 0, 1),
        (f"exposure --rules vacuum {HARDY}", 18, 0.6, 1),
        (f"exposure --rules vacuum {HARDY}", 42, 0, 0.278014),
        ("stalled --rules bubble --con 14", 12 * 3600, 0.363801, 0.363801),
        ("stalled --rules bubble --con 14 --gear coat", 24 * 3600, 0.355039, 0.355039),
    ],
)
def test_worked_cases(shell, line, seconds, conscious, alive):
    point = shell.json(f"odds {line} --for {seconds}s")["points"][-1]
    assert point["seconds"] == seconds
    assert (point["conscious"], point["alive"]) == six_places(conscious, alive)


@pytest.mark.parametrize(
    ("flag", "conscious", "alive"), [("", 0.777415, 0.867442), ("--line", 0.964386, 0.978791)]
)
def test_the_worked_rescue(shell, flag, conscious, alive):
    answer = shell.json(f"odds rescue --rules bubble --hp 11 --con 12 --dex 12 --pilot-bonus 3 {flag}")
    assert (answer["rail"], answer["conscious"], answer["alive"]) == six_places(0.35, conscious, alive)
    assert sum(one["chance"] for one in answer["returns"]) == pytest.approx(1)


def test_the_worked_duel(shell):
    assert (shell.json("odds duel --bonus 3 --against 1")["win"],) == six_places(0.599476)
    assert "59.9%" in shell("odds duel --bonus 3 --against 1")


def test_a_tether_always_holds(shell):
    answer = shell.json("odds rescue --rules vacuum --gear tether")
    assert (answer["rail"], answer["conscious"], answer["alive"]) == (1, 1, 1)


def test_points_are_the_multiples_of_the_interval(shell):
    assert [point["seconds"] for point in shell.json("odds exposure --for 25s --every 7s")["points"]] == [
        7,
        14,
        21,
    ]
    assert len(shell.json("odds exposure --for 10d")["points"]) == 14_400


def test_the_earliest_counts_a_chance_too_small_to_show(shell):
    # Fifty rolls of 12 drop it, and two death saves later it can be dead.
    answer = shell.json("odds exposure --rules bubble --hp 600 --no-breath --for 1h --every 1h")
    assert answer["points"][0]["alive"] == 1
    assert answer["passes_out"] == {"earliest": 3000, "median": None, "nine_in_ten": None}
    assert answer["dies"]["earliest"] == 3012


def test_milestones_do_not_depend_on_the_points(shell):
    answer = shell.json(f"odds exposure --rules vacuum {HARDY} --every 5m")
    assert answer["passes_out"] == {"earliest": 18, "median": 24, "nine_in_ten": 24}
    assert answer["dies"]["median"] == 42


@pytest.mark.parametrize(
    ("preset", "traits"),
    [("bubble", Traits(max_hp=60, breathes=False)), ("vacuum", Traits(con_save=14, breathes=False))],
)
def test_time_costs_nothing_once_the_outcome_is_settled(monkeypatch, preset, traits):
    def work(seconds):
        sandbox = Sandbox.bare(mixing.rulebook(preset), Creature(1, "", traits, Vitals(traits.max_hp)))
        survival.exposure(sandbox, seconds)
        return sandbox.budget.outcomes, sandbox.budget.steps

    monkeypatch.setattr(stepping, "BEFORE_LOADING", stepping.BEFORE_ARRAYS)
    assert work(3 * 3600) == work(300_000_000)


def test_house_rules_need_no_code(shell):
    Path("house.toml").write_text('[exposure.cold]\ndamage = "2d4kh1+6"\nevery = "10s"\n', encoding="utf-8")
    line = "--house house.toml --for 10s --every 10s"
    # Only a 4 on either die deals the 10 that drops it.
    assert shell.json(f"odds exposure --rules bubble {line}")["points"][0]["conscious"] == 9 / 16
    points = shell.json(f"compare {line}")["points"]
    assert (points["bubble"][0]["conscious"], points["astral"][0]["conscious"]) == (9 / 16, 1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("odds stalled --rules astral", "air=bubble"),
        ("odds stalled --rules vacuum", "air=bubble"),
        ("odds exposure --for 100d --every 1s", "limit is 50,000"),
        ("odds exposure --rules bubble --hp 100000 --no-breath --for 3000d", "limit is 2,000 hit points"),
        ("odds exposure --every 0s", "--every"),
        ("odds exposure --for 10", "unit"),
        ("odds exposure --hp 5 --current-hp 6", "limit is 0 to 5"),
        ("odds exposure Ilsa", "no campaign"),
        ("odds rescue --hull caravle", "did you mean caravel"),
    ],
)
def test_refusals(shell, line, words):
    assert words in shell.refused(line)


@pytest.fixture
@built_once
def aboard(shell):
    shell("new ours.voidsail --rules bubble --seed 1")
    shell("ship add Monarch --hull tradesman")
    shell('crew add Ilsa --hp 30 --con 14 --dex 18 --classes "wizard 5" --station pilot')
    shell('crew add Odo --dex 16 --classes "cleric 2" --station pilot')
    return shell


def test_flags_alter_only_a_copy(aboard):
    before = aboard.json("status")
    assert aboard.json("odds exposure ilsa") == aboard.json(f"odds exposure {HARDY}")
    flags = "--con 8 --current-hp 9 --exhaustion 2 --pc"
    assert aboard.json(f"odds exposure ilsa {flags}") == aboard.json(f"odds exposure --hp 30 {flags}")
    assert aboard.json("odds exposure ilsa --rules vacuum") == aboard.json(
        f"odds exposure {HARDY} --rules vacuum"
    )
    assert aboard.json("status") == before


def test_the_relief_turns_back_for_the_pilot(aboard):
    assert aboard.json("odds rescue Ilsa") == aboard.json(f"odds rescue {HARDY} --dex 18 --pilot-bonus 3")
    assert "Odo turns back at +3" in aboard("odds rescue Ilsa")


def test_a_rescue_under_way_is_followed(aboard):
    aboard("expose Odo")
    aboard("rescue Odo --turn-back --dice 20")
    aboard("advance 20s")
    # One minute's cold, of which 10 or more drops him.
    assert aboard.json("odds rescue Odo")["returns"] == [
        {"seconds": 40, "chance": 1, "conscious": pytest.approx(30 / 36), "alive": 1}
    ]


def test_compare_starts_afresh(aboard):
    aboard("expose Ilsa")
    aboard("advance 50s")
    assert aboard.json("odds exposure Ilsa")["dies"]["median"] == 216 - 50
    assert aboard.json("compare Ilsa") == aboard.json(f"compare {HARDY}")


def test_the_dead(aboard):
    aboard("crew set Odo --state dead")
    assert aboard.json("odds exposure Odo --for 6s")["points"] == [{"seconds": 6, "conscious": 0, "alive": 0}]
    assert "already" in aboard("odds stalled Odo")
    assert aboard.json("odds rescue Odo")["alive"] == 0


def test_the_answer_for_people(shell):
    lines = [" ".join(line.split()) for line in shell(f"odds exposure {HARDY}").splitlines()]
    assert "dies 4 min 24 s 4 min 48 s 5 min 12 s" in lines
    assert "not within 1 min" in shell(f"odds exposure {HARDY} --for 1m")
    assert shell(f"compare {HARDY}").isascii()


@pytest.mark.parametrize(
    ("words", "panels"), [("odds exposure", 1), ("odds stalled", 1), ("odds rescue", 1), ("compare", 4)]
)
def test_a_chart_is_safe_in_a_page(aboard, words, panels):
    name = "<img src=x onerror=alert(1)>"
    aboard(f"crew add '{name}'")
    aboard(f"{words} '{name}' --svg chart.svg")
    elements = list(ElementTree.parse("chart.svg").iter())
    assert {one.tag.partition("}")[2] for one in elements} == {"svg", "g", "rect", "path", "text"}
    assert not any("style" in one.attrib for one in elements)
    assert any(name in (one.text or "") for one in elements)
    assert sum(one.get("class") == "odds-panel" for one in elements) == panels


def test_a_chart_draws_the_curve(shell):
    shell(f"odds exposure --rules vacuum {HARDY} --for 1m --svg chart.svg")
    path = next(one for one in ElementTree.parse("chart.svg").iter() if one.get("class") == "odds-conscious")
    # The plot is 614 by 260 from (70, 92). At 18 s of 60 the chance drops to 0.6, and at 24 s to 0.
    assert path.get("d") == "M70 92.0H254.2V196.0H315.6V352.0H684"
