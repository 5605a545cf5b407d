"""Timing and reporting, shared by the benchmarks."""

import os
import shutil
import statistics
import subprocess
import sys
import time

VOIDSAIL = shutil.which("voidsail", path=os.path.dirname(sys.executable)) or "voidsail"


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def process(*command, **environment):
    """A function that runs this command to its end."""
    return lambda: subprocess.run(
        command, check=True, stdout=subprocess.DEVNULL, env=os.environ | environment
    )


def medians(runs, *works):
    """The median time of each, run in turns so that a busy moment costs them all alike."""
    rounds = [[timed(work) for work in works] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def report(what, figure, most, unit):
    verdict = "ok" if figure <= most else "MISSED"
    print(f"{what:<66} {figure:>8.2f} {unit:<3} target {most:g} {unit}  {verdict}")
