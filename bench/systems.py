"""The generator, the table of travel times and the orrery: `python -m bench.systems`."""

import time
from collections.abc import Callable
from statistics import median

from voidsail.rules.generator.steps import Fixed
from voidsail.rules.generator.systems import from_seed
from voidsail.rulesets.mixing import rulebook
from voidsail.views.almanac import cruising_times
from voidsail.views.orrery.chart import orrery

RULES = rulebook().rules


def seconds(work: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def slowest_table(kind: str) -> float:
    systems = [from_seed(seed, RULES, Fixed(kind=kind, planets=20)) for seed in range(10)]
    return max(
        seconds(lambda bodies=system.bodies: [cruising_times(body, bodies, RULES, 0) for body in bodies])
        for system in systems
    )


def main() -> None:
    took = seconds(lambda: [from_seed(seed, RULES) for seed in range(1_000)])
    print(f"1,000 systems: {took:.2f} s (target 0.5 s)")
    for kind in ("standard", "chaotic"):
        took = slowest_table(kind)
        print(f"travel table of 20 bodies, slowest of 10 {kind} systems: {took * 1e3:.0f} ms (target 50 ms)")
    crowded = from_seed(1, RULES, Fixed(planets=20))
    print(f"orrery of 20 bodies: {seconds(lambda: orrery(crowded, RULES)) * 1e3:.0f} ms (no target)")


if __name__ == "__main__":
    main()
