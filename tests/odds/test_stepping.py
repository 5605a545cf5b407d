import pytest

from tests.helpers import alone, freeze
from voidsail import Refusal, ask
from voidsail.odds.exact import budget, matrices, stepping

QUESTIONS = [
    ("odds exposure", {"rules": "bubble", "hp": 40, "breath": False, "for_": "25m"}),
    ("odds exposure", {"rules": "vacuum", "hp": 20, "breath": False, "con_save": 6, "for_": "301s"}),
    ("odds stalled", {"rules": "bubble", "con_save": 7, "gear": "coat", "for_": "70h"}),
    ("odds rescue", {"rules": "bubble", "hp": 9, "line": True}),
    ("odds rescue", {"rules": "vacuum", "hp": 20, "breath": False, "line": True}),
]


def numbers(value):
    value = list(value.values()) if isinstance(value, dict) else value
    if isinstance(value, list):
        return [one for part in value for one in numbers(part)]
    return [-1 if value is None else value]


@pytest.mark.parametrize("few", [0, 300])
@pytest.mark.parametrize(("words", "flags"), QUESTIONS)
def test_arrays_give_what_plain_steps_do(monkeypatch, words, flags, few):
    def answer(plain_moves):
        monkeypatch.setattr(stepping, "BEFORE_ARRAYS", plain_moves)
        monkeypatch.setattr(stepping, "BEFORE_LOADING", plain_moves)
        return numbers(ask(words, **flags))

    assert answer(few) == pytest.approx(answer(10**9), abs=1e-11, rel=0)


@pytest.mark.parametrize(
    ("words", "flags"),
    [
        ("odds exposure", {"rules": "vacuum", "hp": 60, "breath": False, "con_save": 13, "for_": "3601s"}),
        ("odds stalled", {"rules": "bubble", "breath": False, "con_save": 8, "gear": "coat", "for_": "30d"}),
    ],
)
def test_strides_give_what_plain_steps_do(monkeypatch, words, flags):
    taken, strides = [], matrices.strides
    monkeypatch.setattr(matrices, "strides", lambda *given: taken.append(given) or strides(*given))
    monkeypatch.setattr(stepping, "BEFORE_ARRAYS", 300)
    quick = numbers(ask(words, **flags))
    monkeypatch.setattr(stepping, "BEFORE_ARRAYS", 10**9)
    assert quick == pytest.approx(numbers(ask(words, **flags)), abs=1e-11, rel=0)
    assert len(taken) == 1


@pytest.mark.parametrize(("exposure", "hurt"), [("bubble", "0"), ("bubble", "8"), ("vacuum", "8")])
def test_setting_hourly_saves_aside_changes_nothing(new, monkeypatch, exposure, hurt):
    game = alone(new("bubble", use=[f"exposure={exposure}"]), hp=8, con_save=4, breath=False)
    game.rules.set("air.cold.every=69s")
    freeze(game)
    game.crew.hurt("Sam", hurt)

    def answers():
        return numbers([game.odds.exposure("Sam", for_="3m", every="2s"), game.odds.rescue("Sam", line=True)])

    quick = answers()
    monkeypatch.setattr(stepping, "_hourly_saves", lambda *_: {})
    assert quick == pytest.approx(answers(), abs=1e-11, rel=0)


@pytest.mark.parametrize("exposure", ["bubble", "vacuum"])
def test_a_freezing_system_adds_little_work(new, monkeypatch, exposure):
    game = alone(new("bubble", use=[f"exposure={exposure}"]), hp=200, con_save=5, breath=False)
    mild = game.odds.exposure("Sam", for_="24h")
    freeze(game)
    monkeypatch.setattr(budget, "MOST_OUTCOMES", 10_000)
    # It is dead long before the first hour's save.
    assert game.odds.exposure("Sam", for_="24h")["dies"] == mild["dies"]


@pytest.mark.parametrize(("limit", "words"), [("MOST_OUTCOMES", "outcomes"), ("MOST_STEPS", "steps")])
def test_work_past_a_limit_is_refused(monkeypatch, limit, words):
    monkeypatch.setattr(budget, limit, 1_000)
    with pytest.raises(Refusal, match=f"limit is 1,000 {words}"):
        ask("odds exposure", rules="bubble", hp=600, breath=False, for_="3h")
