"""The start of a campaign with no preparation. The benchmark `year` plays whole years."""

from msgspec.structs import replace

from bench.year import loops, years
from tests.helpers import DAY


def test_a_story_is_told_in_the_first_months_and_the_checks_can_fail():
    year = years.play(3, seed=1, until=80 * DAY)
    assert not year.lost and not year.faults and len(year.witness.seen) > 20
    table = year.table
    table.state = replace(table.state, facts={})
    year.witness.judge_story(table.state)
    for _ in range(2):
        table.do("scene draw", id="already-paid")
        table.do("scene rule", text="They leave")
    table.do("crew add", name="Wick", count=2, description="A boy.")
    table.do("crew add", name="Pilgrim", count=15, role="passenger")
    assert set(year.faults) == {"endings", "scenes", "people", "passengers"}


def test_hopping_between_a_world_and_its_moon_earns_nothing():
    assert loops.best_gain(loops.hop_to_a_moon, 11, seed=1) <= 0
