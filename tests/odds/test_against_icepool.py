import pytest
from icepool import d20

from tests.odds.oracle import PRESETS, Sailor
from voidsail import ask

MIXES = [
    ("bubble", {"vitals": "2014"}),
    ("astral", {"vitals": "2024"}),
    ("spheres", {"exposure": "vacuum"}),
    ("vacuum", {"vitals": "2024"}),
    ("spheres", {"exposure": "bubble"}),
]
RULES = [(preset, {}) for preset in PRESETS] + MIXES
SAILORS = [
    {"hp": 30, "con": 14},
    {"hp": 4, "con": 6},
    {"hp": 25, "con": 18, "con_save": 7, "exhaustion": 2, "resist": "cold"},
    {"hp": 21, "con": 12, "exhaustion": 4, "size": "large"},
    {"hp": 18, "breath": False},
    {"hp": 14, "construct": True},
    {"hp": 16, "immune": "exhaustion"},
    {"hp": 9, "immune": "cold"},
    {"gear": "suit"},
]


def name(value):
    return ",".join(f"{key}={one}" for key, one in value.items()) if isinstance(value, dict) else None


def both(words, preset, use, flags, **options):
    answer = ask(words, rules=preset, use=[f"{key}={one}" for key, one in use.items()], **flags, **options)
    return answer, Sailor(**PRESETS[preset] | use, **flags)


def agree(answer, expected):
    got = [point[key] for point in answer["points"] for key in ("conscious", "alive")]
    assert got == pytest.approx([chance for pair in expected for chance in pair], abs=1e-9, rel=0)


@pytest.mark.parametrize("flags", SAILORS, ids=name)
@pytest.mark.parametrize(("preset", "use"), RULES, ids=name)
def test_exposure(preset, use, flags):
    seconds = {"bubble": 420, "spheres": 840, "astral": 480, "vacuum": 150}[use.get("exposure", preset)]
    answer, sailor = both("odds exposure", preset, use, flags, for_=seconds)
    agree(answer, sailor.adrift(seconds))


@pytest.mark.parametrize(
    "flags",
    [
        {"con": 14},
        {"con": 18, "gear": "coat"},
        {"con_save": 8, "exhaustion": 1, "breath": False},
        {"resist": "cold"},
        {"immune": "exhaustion"},
        {"con_save": 9},
    ],
    ids=name,
)
@pytest.mark.parametrize(("preset", "use"), [("bubble", {}), ("spheres", {"air": "bubble"})], ids=name)
def test_a_stalled_bubble(preset, use, flags):
    answer, sailor = both("odds stalled", preset, use, flags, for_="60h")
    agree(answer, sailor.stalled(60))


@pytest.mark.parametrize("line", [False, True])
@pytest.mark.parametrize(
    "flags",
    [{"hp": 11, "con": 8, "dex": 12}, {"hp": 14, "dex": 4, "exhaustion": 3, "breath": False}],
    ids=name,
)
@pytest.mark.parametrize(
    ("preset", "use"),
    [
        *((preset, {}) for preset in PRESETS),
        ("astral", {"vitals": "2024"}),
        ("bubble", {"gravity": "spheres"}),
    ],
    ids=name,
)
def test_rescue(preset, use, flags, line):
    answer, sailor = both("odds rescue", preset, use, flags, pilot_bonus=1, line=line, hull="tradesman")
    got = answer["rail"], answer["conscious"], answer["alive"]
    assert got == pytest.approx(sailor.rescued(pilot=1, line=line, keel=120), abs=1e-9, rel=0)


@pytest.mark.parametrize(("bonus", "against"), [(3, 1), (0, 0), (-2, 9), (19, 0), (-30, 5)])
def test_a_duel(bonus, against):
    lead = (d20 + bonus - d20 - against).reroll([0], depth="inf")
    win = ask("odds duel", bonus=bonus, against=against)["win"]
    assert win == pytest.approx(float(lead.probability(">", 0)), abs=1e-9)


def test_compare_gives_each_presets_own_odds():
    points = ask("compare", hp=12, con=8, for_="7m")["points"]
    assert list(points) == list(PRESETS)
    for preset, variants in PRESETS.items():
        agree({"points": points[preset]}, Sailor(**variants, hp=12, con=8).adrift(420))
