"""Known answers for the small parsers, beside the fuzzing that only looks for crashes."""

from collections import Counter

import pytest

from voidsail import ask
from voidsail.dice.enumerator import totals
from voidsail.dice.requests import Throw
from voidsail.errors import Refusal
from voidsail.model.traits import parse_classes, write_classes
from voidsail.text.distances import parse_miles
from voidsail.text.durations import parse_duration
from voidsail.text.numbers import parse_whole


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Bard 5 and Barbarian 3.", "bard 5 / barbarian 3"),
        ("bard5 barbarian3", "bard 5 / barbarian 3"),
        ("bard 5 and3 monk", "bard 5 / monk 3"),
        ("5th-level wizard", "wizard 5"),
        ("Wizard Lvl5", "wizard 5"),
        ("Monk (2)", "monk 2"),
        ("Rogue (Arcane Trickster) 7", "rogue 7 (arcane trickster)"),
        ("Paladin 6 (Fire, and Ice) / blood hunter 1", "paladin 6 (fire, and ice) / blood hunter 1"),
    ],
)
def test_classes(text, written):
    assert write_classes(parse_classes(text)) == written


@pytest.mark.parametrize(
    "text", ["wizard", "5", "wizard -5", "wizard 5 5", "wizard 0", "wiz*rd 5", "wizard 2.5"]
)
def test_classes_that_are_refused(text):
    with pytest.raises(Refusal):
        parse_classes(text)


def test_fractions_are_exact_and_seconds_round_up():
    assert [parse_duration(text) for text in ("0.1m", "1.1h", "0.2s", "2d12h")] == [6, 3_960, 1, 216_000]
    assert (parse_miles("1.1M"), parse_whole("−1,200"), parse_whole("12.0")) == (1_100_000, -1_200, 12)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d10x10", [4], 40),
        ("2d6*100", [3, 4], 700),
        ("(2d6+2)/2", [3, 4], 4),
        ("4d6dl1", [6, 5, 4, 1], 15),
        ("7 (2d6)", [1, 2], 3),
        ("1d8+3 fire", [2], 5),
        ("1d4 × 1,000", [2], 2000),
        ("4d6dh1", [6, 5, 4, 1], 10),
        ("2d6/2+1", [3, 4], 4),
        ("10*(1d4-1)+1d6", [3, 5], 25),
    ],
)
def test_dice_as_books_write_them(text, faces, total):
    assert ask("roll", text, dice=faces)["total"] == total


@pytest.mark.parametrize(
    ("text", "rule"),
    [("(2d6+2)/3", lambda a, b: (a + b + 2) // 3), ("2d6dl1x10", lambda a, b: max(a, b) * 10)],
)
def test_their_exact_odds_are_those_of_every_fall_of_the_dice(text, rule):
    counted = Counter(rule(a, b) for a in range(1, 7) for b in range(1, 7))
    assert dict(totals(Throw("", "", text))) == pytest.approx({total: n / 36 for total, n in counted.items()})
