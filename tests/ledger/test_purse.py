"""Money, wages, shares and morale."""

import csv

import pytest

from tests.helpers import DAY, GP, ship, times
from tests.ledger.port import balance, in_port
from voidsail import Refusal


@pytest.mark.parametrize(
    ("typed", "copper"),
    [
        ("250gp", 25_000),
        ("1,200 gp", 120_000),
        ("3 gp 5 sp", 350),
        ("2.5gp", 250),
        ("7", 700),
        ("1 PP 1 ep", 1_050),
        ("3 gold", 300),
    ],
)
def test_money_as_people_type_it(shell, typed, copper):
    shell("new ours.voidsail")
    shell("ship add Monarch --hull tradesman")
    shell(f"purse open {typed}")
    assert shell.json("purse show")["balance"] == copper


def test_dice_in_a_sum_are_rolled(new):
    game = in_port(new(), purse=0)
    game.purse.add("2d6*100gp", dice=[3, 4])
    assert balance(game) == 70_000


@pytest.mark.parametrize("typed", ["-5gp", "lots", "0.001gp", "3 gp 5", "99999999999gp", "0", "nan"])
def test_a_bad_amount_is_refused(new, typed):
    game = in_port(new())
    with pytest.raises(Refusal):
        game.purse.add(typed)
    assert balance(game) == 10_000_000


# Twelve trained hands at 4 gp for the month, and three green ones at 2 gp for a quarter of it.
FIRST_WAGES = 12 * 4 * GP + 3 * 2 * GP // 4


def first_payday(game):
    game.ship.hire("Monarch", count=12)
    game.advance("21d", through=True)
    game.ship.hire("Monarch", count=3, quality="green")
    return game.advance("7d", through=True)


def test_the_first_payday(new):
    game = in_port(new(), "100gp")
    first_payday(game)
    assert [(e["seconds"], e["amount"], e["kind"]) for e in game.purse.show()["entries"]][1:] == [
        (28 * DAY, -FIRST_WAGES, "wages")
    ]


def test_arrears_are_paid_from_the_next_money_in(new):
    game = in_port(new(), "30gp")
    assert times(first_payday(game), "arrears") == [28 * DAY]
    assert (balance(game), game.purse.show()["arrears"], ship(game)["morale"]) == (
        0,
        FIRST_WAGES - 30 * GP,
        -2,
    )
    game.purse.add("100gp")
    assert (balance(game), game.purse.show()["arrears"]) == ((30 + 100) * GP - FIRST_WAGES, 0)


def test_shares(new):
    game = in_port(new(), "1000gp")
    game.crew.add("Hero", count=5, pc=True)
    game.crew.add("Hand", count=3)
    game.purse.share("1000gp")
    assert balance(game) == 1_000 * GP % (5 + 1)
    assert set(game.purse.show()["shares"].values()) == {1_000 * GP // (5 + 1)}
    assert ship(game)["morale"] == 2
    game.purse.add("1000gp")
    game.purse.share("1000gp")
    assert ship(game)["morale"] == 2
    game.advance("14d")
    assert ship(game)["morale"] == 1


def test_only_credit_takes_a_purse_below_zero(new):
    game = in_port(new(), "10gp")
    with pytest.raises(Refusal, match=r"12 gp.*has 10 gp: 2 gp too little"):
        game.purse.spend("12gp")
    game.purse.spend("12gp", on_credit=True)
    assert balance(game) == -200


def test_a_loan_ends_with_its_total(new):
    game = in_port(new(), "1000gp")
    game.schedule("The loan", pay="100gp", total="250gp", every="7d")
    game.advance("7d", through=True)
    assert [debt["left"] for debt in game.purse.show()["debts"]] == [15_000]
    game.advance("60d", through=True)
    assert [e["amount"] for e in game.purse.show()["entries"]] == [100_000, -10_000, -10_000, -5_000]
    assert [coming["what"] for coming in game.status()["coming"]] == ["A downtime scene waits"]


def test_unpaid_hands_desert_at_the_next_market(new):
    game = in_port(new(), purse=0)
    game.crew.add("Hand", count=2)
    game.rules.set("crew.morale.arrears=-3")
    game.advance("28d", through=True)
    assert len(times(game.sail(to="Far", through=True, dice=[5, 6]), "deserted")) == 1


def test_a_ship_with_no_purse_pays_nothing(new):
    game = in_port(new(), purse=None)
    game.crew.add("Hand", count=5)
    assert times(game.advance("60d"), "entry") == []
    assert (balance(game), ship(game)["morale"], game.route(to="Far")["costs"]) == (None, 0, None)
    with pytest.raises(Refusal, match="has no purse"):
        game.market.buy("iron", 1)


def test_route_warns_of_a_payday_and_a_late_job(new):
    game = in_port(new(), "1gp", rations=1000)
    game.crew.add("Hand", count=7)
    game.advance("27d", through=True)
    game.job.add(to="Far", pay="1gp", within="1d")
    route = game.route(to="Far")
    assert route["costs"]["wages"] == 7 * (400 * route["seconds"] // (28 * DAY))
    assert any("27 gp short for payday" in text for text in route["warnings"])
    assert any("late" in text for text in route["warnings"])


def test_no_text_in_the_exported_ledger_is_a_formula(new, folder):
    game = in_port(new(), "10gp")
    game.purse.spend("2.5gp", why="=SUM(A1), “naïve”")
    game.purse.spend("1gp", why="xyzzy", secret=True)
    game.export("ledger.csv", ledger=True, players=True)
    rows = list(csv.reader((folder / "ledger.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[2:] for row in rows[2:]] == [
        ["-2.50", "expense", "'=SUM(A1), “naïve”", "7.50"],
        ["-1.00", "expense", "", "6.50"],
    ]
