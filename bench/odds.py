"""Exact odds: beside icepool in one process, as the duration grows, and as whole commands."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache

from icepool import Die, d6, d20

import voidsail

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
    "compare --hp 200 --no-breath --for 3h --svg chart.svg",
)
TOO_LARGE = (
    "odds exposure --rules bubble --hp 100000 --no-breath --for 3650d",
    "odds exposure --rules bubble --for 3650d --every 1s",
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


def best(work: Callable[[], object], times: int = 7) -> float:
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return min(taken)


def whole(line: str, status: int) -> float:
    def run() -> None:
        done = subprocess.run(
            [sys.executable, "-m", "voidsail", *line.split()], capture_output=True, cwd=folder
        )
        assert done.returncode == status, done.stderr

    with tempfile.TemporaryDirectory() as folder:
        return best(run, 3)


def main() -> None:
    pairs = zip(by_voidsail(HIT_POINTS, MINUTES), by_icepool(HIT_POINTS, MINUTES), strict=True)
    gap = max(abs(one - other) for ours, theirs in pairs for one, other in zip(ours, theirs, strict=True))
    ours, theirs = (
        best(lambda: by_voidsail(HIT_POINTS, MINUTES)),
        best(lambda: by_icepool(HIT_POINTS, MINUTES), 3),
    )
    print(f"600 hp for 3 h: voidsail {ours * 1000:.0f} ms, icepool {theirs * 1000:.0f} ms")
    print(
        f"  {theirs / ours:.1f} times as fast (target 5, toward 50); they differ by {gap:.0e} (target 1e-09)"
    )
    for most, minutes in ((600, 1), (600, 18), (2_000, 18)):
        ratio = best(lambda: by_voidsail(most, 10 * minutes)) / best(lambda: by_voidsail(most, minutes))  # noqa: B023
        print(f"{most} hp, {10 * minutes} min against {minutes}: {ratio:.1f} times the cost (target 12)")
    settled = best(lambda: by_voidsail(HIT_POINTS, 10 * MINUTES, 10)) / ours
    print(f"600 hp, 30 h against 3, when it is settled: {settled:.2f} times the cost (target 1)")
    for line in COMMANDS:
        print(f"{whole(line, 0):.2f} s (target 0.5)  {line}")
    for line in TOO_LARGE:
        print(f"{whole(line, 2):.2f} s to refuse  {line}")


if __name__ == "__main__":
    main()
