"""Every countdown that `status` shows is when the thing happens, whatever the house values."""

import random

import pytest

from tests.helpers import PRESETS, alone, chart, pair, times, who

# The events that each rule's countdown can end in.
ENDS = {
    "gravity.ship_fall": {"ship-struck"},
    "gravity.fall": {"fell"},
    "overboard.drift": {"adrift"},
    "exposure.envelope": {"envelope-gone"},
    "vitals.suffocation": {"breathless", "exhausted", "choked"},
}


def test_a_slow_fall_and_a_quick_cold_are_shown_as_they_are(new):
    game = alone(new("bubble"))
    chart(game, pair())
    game.rules.set("gravity.ship_fall.feet_per_round=100", "air.cold.every=10m")
    game.helm.stop()
    game.advance("61m", through=True)
    assert "a Con save every 10 min" in str(game.status())
    game.ship.set(at="Near")
    game.helm.stop(why="broken", height=1000)
    assert [one["seconds"] for one in who(game, "Sam")["countdowns"]] == [60]
    start = game.status()["seconds"]
    assert times(game.advance("5m", through=True), "ship-struck") == [start + 60]


@pytest.mark.parametrize("seed", range(32))
def test_a_countdown_is_when_the_thing_happens(new, seed):
    rng, game = random.Random(seed), new(PRESETS[seed % 4], seed=seed)
    known = {value["key"] for value in game.rules.show()["values"]}
    house = {
        key: rng.randint(30, 700)
        for key in (
            "gravity.ship_fall.feet_per_round",
            "gravity.fall.feet_per_round",
            "overboard.drift.feet_per_minute",
        )
    }
    timers = (
        "air.cold.every",
        "air.cold.after",
        "air.stale.every",
        "air.stale.after",
        "exposure.cold.every",
        "exposure.envelope.lasts",
        "vitals.suffocation.every",
        "vitals.dying.every",
        "gravity.strain.every",
    )
    house |= {key: f"{rng.randint(5, 400)}s" for key in timers}
    game.rules.set(*(f"{key}={value}" for key, value in house.items() if key in known))
    chart(game, pair(extra="temperature_f = -10"))
    alone(game, hp=400, con=rng.randint(6, 18))
    # No roll of a pilot's is to slow a fall.
    game.rules.set("gravity.ship_fall.dc=99")
    plight = seed // 4 % 4
    if plight == 0:
        game.ship.set(at="Near")
        game.helm.stop(height=rng.randint(200, 3000))
    elif plight == 1:
        game.overboard("Sam", dice=1)
    else:
        game.helm.stop() if plight == 2 else game.crew.hurt("Sam", 400)
        game.advance("7m" if plight == 2 else "1s", through=True)
        game.expose("Sam")
    checked = 0
    while checked < 8 and (shown := who(game, "Sam")["countdowns"]):
        first, now = shown[0], game.status()["seconds"]
        events = game.advance(first["seconds"], through=True)["events"]
        ending = [
            e
            for e in events
            if e["kind"] in ENDS.get(first["rule"], ()) or e["rule"] == first["rule"] not in ENDS
        ]
        assert {event["seconds"] for event in ending} == {now + first["seconds"]}, (first, events)
        checked += 1
    assert checked
