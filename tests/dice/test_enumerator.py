import pytest
from icepool import d, d4, d6, d20

from voidsail.dice.enumerator import chance_to_pass, grades, outcomes, scores, totals
from voidsail.dice.requests import D20Test, Grade, Throw
from voidsail.errors import Refusal


def as_floats(die):
    return pytest.approx({value: float(die.probability(value)) for value in die}, rel=1e-12)


@pytest.mark.parametrize(
    ("dice", "die"),
    [
        ("2d6", 2 @ d6),
        ("20d6+3", 20 @ d6 + 3),
        ("4d6kh3", d6.highest(4, 3)),
        ("1d8-3d4kl2-1", d(8) - d4.lowest(3, 2) - 1),
        ("d20 dis", d20.lowest(2, 1)),
        ("7", d(1) + 6),
    ],
)
def test_totals_agree_with_icepool(dice, die):
    assert dict(totals(Throw("", "", dice))) == as_floats(die)


def test_a_light_ballista():
    assert chance_to_pass(D20Test("", "", 5, 15, 0, 20)) == pytest.approx(0.55)
    assert chance_to_pass(D20Test("", "", 5, 15, -1, 20)) == pytest.approx(0.3025)
    assert sum(chance for total, chance in totals(Throw("", "", "3d10")) if total >= 15) == pytest.approx(
        0.648
    )


def test_only_the_grades_that_can_come_up_are_listed():
    assert grades(D20Test("", "", 9, 10)) == ((Grade.PASS, 1.0),)
    assert dict(grades(D20Test("", "", 2, 15, margin=5))) == {
        Grade.BAD: 0.4,
        Grade.FAIL: 0.2,
        Grade.PASS: 0.4,
    }
    death_save = {Grade.FUMBLE: 0.05, Grade.FAIL: 0.4, Grade.PASS: 0.5, Grade.CRITICAL: 0.05}
    assert dict(grades(D20Test("", "", 0, 10, critical=20))) == death_save


def test_scores_with_advantage():
    assert dict(scores(D20Test("", "", 3, edge=1))) == as_floats(d20.highest(2, 1) + 3)


def test_a_rule_whose_later_dice_depend_on_its_earlier_ones():
    def rule(roll):
        if roll.test(D20Test("", "", 0, 16)).passed:
            return 0
        return sum(roll.total(Throw("", "", "1d6")) for _ in range(roll.total(Throw("", "", "1d4-1"))))

    assert outcomes(rule) == as_floats((d20 >= 16).if_else(0, (d4 - 1) @ d6))


@pytest.mark.parametrize("dice", ["10000d1000", "30d20kh3"])
def test_too_many_dice_are_refused_with_the_limit(dice):
    with pytest.raises(Refusal, match="the limit is"):
        totals(Throw("", "", dice))
