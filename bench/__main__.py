"""Measures each figure for this checkout and for the earlier release, in turns, and prints both."""

import argparse
import pkgutil
import statistics
import subprocess
import sys
import time
from importlib import import_module
from operator import truediv

from bench import figures, release

TOPICS = [module.name for module in pkgutil.iter_modules(figures.__path__) if module.name != "__main__"]
SOURCE = {"Python": (".py",), "pages": (".html", ".js", ".css"), "rules and scenes": (".toml",)}
GENERATED = "src/voidsail/catalogue/index.py"


class WorkerStopped(Exception):
    """A worker met an error, which it has printed."""


def start_worker(python, checkout, topic):
    command = [python, "-m", "bench.figures", topic]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=checkout, stdin=pipe, stdout=pipe, encoding="utf-8")


def sample(workers, name):
    """A sample from each of the workers, which all measure at the same time."""
    for worker in workers:
        print(name, file=worker.stdin, flush=True)
    return [float(reply(worker)) for worker in workers]


def reply(worker):
    if not (line := worker.stdout.readline()):
        raise WorkerStopped(f"{worker.args[0]} stopped")
    return line


def summary(now, before=None):
    """The earlier release's median, this one's, and the median ratio of samples that were taken in a row.

    A machine's speed drifts, and that ratio cancels the drift better than the ratio of the medians.
    """
    if before is None:
        return None, statistics.median(now), None
    ratio = statistics.median(map(truediv, now, before)) if all(before) else None
    return statistics.median(before), statistics.median(now), ratio


def measure(figure, workers):
    """A figure's `summary`. The workers take turns at going first, so that a busy moment costs them alike."""
    if figure.runs == 1:
        return summary(*([value] for value in sample(workers, figure.name)))
    samples = {worker: [] for worker in workers}
    # A figure that seems to be at fault is measured as often again, in case that was only noise.
    for _ in range(2):
        for run in range(figure.runs):
            for worker in reversed(workers) if run % 2 else workers:
                samples[worker] += sample([worker], figure.name)
        result = summary(*samples.values())
        if not faults(figure, *result):
            break
    return result


def faults(figure, before, now, ratio):
    found = []
    if figure.most is not None and not figure.least <= now <= figure.most:
        found.append("MISSED")
    if before is not None and figure.ratio is not None:
        # With no ratio, the earlier release had a sample of 0.
        is_worse = now > 0 if ratio is None else ratio > figure.ratio
        if is_worse:
            found.append("WORSE")
    return found


def say_number(value):
    if value is None:
        return "-"
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def say_target(figure):
    parts = []
    if figure.most is not None:
        parts.append(f"{figure.least:g} to {figure.most:g}" if figure.least else f"{figure.most:g}")
    if figure.ratio is not None and not figure.new:
        parts.append(f"ratio {figure.ratio:g}")
    return ", ".join(parts)


def print_row(name, before, now, ratio, unit, remark=""):
    ratio = "-" if ratio is None else f"{ratio:.2f}"
    print(f"{say_number(before):>8} {say_number(now):>8} {unit:<5} {ratio:>5}  {name}  {remark}", flush=True)


def run_topic(topic):
    """Print the topic's figures, and yield those that are at fault."""
    figures.FIGURES.clear()
    print(f"\n{import_module(f'bench.figures.{topic}').__doc__.splitlines()[0]} ({topic})")
    with (
        start_worker(release.PYTHON, release.CHECKOUT, topic) as theirs,
        start_worker(sys.executable, release.ROOT, topic) as ours,
    ):
        # Nothing is timed until both have finished setting up.
        for worker in (theirs, ours):
            reply(worker)
        for figure in figures.FIGURES.values():
            result = measure(figure, [ours] if figure.new else [ours, theirs])
            found = faults(figure, *result)
            target = say_target(figure)
            verdict = f"[{target}] {' '.join(found) or 'ok'}" if target else ""
            print_row(figure.name, *result, figure.unit, verdict)
            yield from (f"{fault}: {figure.name}" for fault in found)


def count_lines(checkout, endings):
    paths = (path for path in (checkout / "src").rglob("*") if path.suffix in endings)
    return sum(len(path.read_bytes().splitlines()) for path in paths if path != checkout / GENERATED)


def main():
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"only these, of: {', '.join(TOPICS)}")
    topics = parser.parse_args().topics or TOPICS
    if unknown := set(topics) - set(TOPICS):
        parser.error(f"there is no topic {min(unknown)}; choose from {', '.join(TOPICS)}")
    release.prepare()
    print(f"{release.COMMIT:>8} {'now':>8} {'':<5} ratio  figure  [target]")
    at_fault = []
    for topic in dict.fromkeys(topics):
        start = time.perf_counter()
        try:
            at_fault += run_topic(topic)
        except WorkerStopped as error:
            at_fault.append(f"UNFINISHED: {topic}, as {error}")
        print(f"That took {time.perf_counter() - start:.0f} s.")
    print("\nThe source, without its generated files.")
    for name, endings in (SOURCE | {"all": sum(SOURCE.values(), ())}).items():
        before, now = count_lines(release.CHECKOUT, endings), count_lines(release.ROOT, endings)
        print_row(name, before, now, now / before, "lines")
    print("", *at_fault or ["Every figure meets its target."], sep="\n")


if __name__ == "__main__":
    main()
