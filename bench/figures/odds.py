"""Exact odds: beside icepool in one process, as the duration grows, and as whole commands."""

from functools import cache, partial

import numpy  # noqa: F401 (loaded before the timing starts, as icepool is)
from icepool import Die, d6, d20

import voidsail
from bench.figures import figure, timed, whole

HIT_POINTS, MINUTES = 600, 180
# The hardest questions about a creature of 200 hit points.
COMMANDS = (
    "odds exposure --rules bubble --hp 200 --con 20 --for 10m",
    "odds exposure --rules bubble --hp 200 --no-breath --resist cold --for 24h",
    "odds exposure --rules vacuum --hp 200 --no-breath --con-save 13 --for 24h",
    "odds stalled --rules bubble --hp 200 --no-breath --con-save 8 --gear coat --for 3650d",
    "odds rescue --rules vacuum --hp 200 --no-breath --line",
    "odds rescue --rules astral --hp 200 --line",
    "odds duel --bonus 3 --against 1",
    "compare --hp 200 --no-breath --for 3h --svg chart.svg --replace",
)
TOO_LARGE = (
    "odds exposure --rules bubble --hp 100000 --no-breath --for 3650d",
    "odds exposure --rules bubble --for 3650d --every 1s",
    "odds exposure --rules vacuum --hp 2000 --no-breath --con-save 13 --for 3650d",
)


def by_icepool(most: int, minutes: int) -> list[tuple[float, float]]:
    """A state is hit points, successes and failures, and a whole minute is one cached transition."""
    dead, stable, cold = (0, 0, 3), (0, 3, 0), 2 @ d6

    def saved(state: tuple[int, int, int], face: int) -> tuple[int, int, int]:
        _, successes, failures = state
        if face == 20:
            return 1, 0, 0
        if face >= 10:
            return stable if successes == 2 else (0, successes + 1, failures)
        failures += 2 if face == 1 else 1
        return dead if failures >= 3 else (0, successes, failures)

    @cache
    def death_save(state: tuple[int, int, int]) -> object:
        return state if state[0] or state in (dead, stable) else d20.map(lambda face: saved(state, face))

    def frozen(state: tuple[int, int, int], damage: int) -> tuple[int, int, int]:
        hp, _, failures = state
        if state == dead or damage - hp >= most:
            return dead
        return (max(0, hp - damage), 0, 0) if hp else (0, 0, failures + 1)

    @cache
    def minute(state: tuple[int, int, int]) -> Die:
        if state[0]:
            return cold.map(lambda damage: frozen(state, damage))
        # Five saves always decide it, so no creature is still dying when the cold next strikes.
        saves = Die([state]).map(death_save, repeat=5, star=False)
        return saves.map(frozen, cold, star=False).simplify()

    die, points = Die([(most, 0, 0)]), []
    for _ in range(minutes):
        die = die.map(minute, star=False)
        every = die.denominator()
        points.append(
            (sum(ways for state, ways in die.items() if state[0]) / every, 1 - die.quantity(dead) / every)
        )
    return points


def by_voidsail(most: int, minutes: int, every: int = 1) -> list[tuple[float, float]]:
    answer = voidsail.ask(
        "odds exposure", rules="bubble", hp=most, breath=False, for_=f"{minutes}m", every=f"{every}m"
    )
    return [(point["conscious"], point["alive"]) for point in answer["points"]]


@figure("600 hp for 3 h, the most that a chance differs from icepool's", "", most=1e-9, runs=1, ratio=None)
def gap():
    pairs = zip(by_voidsail(HIT_POINTS, MINUTES), by_icepool(HIT_POINTS, MINUTES), strict=True)
    return max(abs(ours - theirs) for pair in pairs for ours, theirs in zip(*pair, strict=True))


@figure("600 hp for 3 h, in process", "s", runs=15)
def three_hours():
    return timed(by_voidsail, HIT_POINTS, MINUTES)


@figure("600 hp for 3 h, against icepool", "x", most=0.2, runs=3)
def against_icepool():
    return three_hours() / timed(by_icepool, HIT_POINTS, MINUTES)


def ten_times_as_long(most: int, minutes: int) -> float:
    return timed(by_voidsail, most, 10 * minutes) / timed(by_voidsail, most, minutes)


for most, minutes in ((600, 1), (600, 18), (2_000, 18)):
    name = f"{most:,} hp for {10 * minutes} min, against {minutes} min"
    figure(name, "x", most=12, runs=7)(partial(ten_times_as_long, most, minutes))


@figure("600 hp for 30 h, against 3 h when it is settled", "x", runs=15)
def once_settled():
    return timed(by_voidsail, HIT_POINTS, 10 * MINUTES, 10) / three_hours()


for line in COMMANDS:
    figure(line, "s", most=0.5, runs=9)(partial(whole, *line.split()))
for line in TOO_LARGE:
    figure(f"refusing {line}", "s", runs=9)(partial(whole, *line.split(), status=2))
