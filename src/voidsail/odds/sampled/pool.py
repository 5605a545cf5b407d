"""Many trials, shared between this process and a worker on each other core.

The workers are plain subprocesses that run this module. Those of `multiprocessing` would import the caller's
main script again, and so could not be used from one that has no `if __name__ == "__main__"`.
"""

import gc
import os
import pickle
import subprocess
import sys
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Protocol

_BATCH = 10
# About how long a worker takes to start, in seconds. One is started only for that much work again.
_START = 0.3
_PATIENCE = 0.05


# Sums over trials, which are the same however the work is split. A key is a measure, and an id, a value or 0.
Tally = Counter[tuple[str, int]]
_Z95 = 1.96


class Trials(Protocol):
    def tally(self, numbers: range) -> Tally: ...


# Sets the trials up. A job is pickled, and sent to each worker.
Job = Callable[[], Trials]


def _counted(trials: Trials, numbers: range) -> Tally:
    sums = trials.tally(numbers)
    sums["played", 0] = len(numbers)
    return sums


def margin(wins: int, runs: int) -> float:
    """Half of the 95% Wilson interval, which stays honest when one side wins nearly always."""
    share, spread = wins / runs, _Z95**2 / runs
    return float(_Z95 * (share * (1 - share) / runs + spread / (4 * runs)) ** 0.5 / (1 + spread))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _worker() -> "subprocess.Popen[bytes]":
    # The worker must find this very copy of the package, and nothing in the current folder.
    path = os.pathsep.join(folder for folder in sys.path if folder)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": path},
    )


def _feed(
    worker: "subprocess.Popen[bytes]", job: Job, batches: deque[range], done: "SimpleQueue[Tally]"
) -> None:
    """Keep a worker busy, a batch ahead. If it fails, its batches go back for this process to play."""
    assert worker.stdin and worker.stdout
    out: deque[range] = deque()
    with suppress(OSError, EOFError, pickle.PickleError), worker.stdin, worker.stdout:
        pickle.dump(job, worker.stdin)
        worker.stdin.flush()
        pickle.load(worker.stdout)  # an empty tally, which says that the worker is ready
        while out or batches:
            with suppress(IndexError):
                while len(out) < 2:
                    out.append(batches.popleft())
                    pickle.dump(out[-1], worker.stdin)
            worker.stdin.flush()
            if out:
                done.put(pickle.load(worker.stdout))
                out.popleft()
    batches.extend(out)


def sample(
    job: Job, runs: int, most_cores: int | None = None, progress: Callable[[int, int], None] | None = None
) -> Tally:
    """Run the trials and add up their tallies. Workers are started only if the job proves long enough."""
    trials, sums, done = job(), Tally(), SimpleQueue[Tally]()
    batches = deque(range(start, min(runs, start + _BATCH)) for start in range(0, runs, _BATCH))
    workers: list[subprocess.Popen[bytes]] = []
    threads: list[Thread] = []
    spare, began = min(most_cores or cores(), cores()) - 1, time.perf_counter()
    try:
        while (played := sums["played", 0]) < runs:
            if progress:
                progress(played, runs)
            to_come = (time.perf_counter() - began) * (runs - played) / played if played else 0
            with suppress(OSError):
                while spare and to_come > _START * (len(workers) + 2):
                    spare -= 1
                    workers.append(_worker())
                    threads.append(Thread(target=_feed, args=(workers[-1], job, batches, done), daemon=True))
                    threads[-1].start()
            try:
                sums.update(done.get(block=not batches, timeout=_PATIENCE))
            except Empty:
                try:
                    batch = batches.popleft()
                except IndexError:
                    continue
                sums.update(_counted(trials, batch))
    finally:
        batches.clear()
        for worker in workers:
            worker.kill()
            worker.wait()
        for thread in threads:
            thread.join()
    return sums


def _serve() -> None:
    """A worker's life: read the job, say that it is ready, and then answer each batch with its tally."""
    source, sink = sys.stdin.buffer, sys.stdout.buffer
    # A worker is short-lived, and its trials leave few cycles.
    gc.set_threshold(200_000)
    job: Job = pickle.load(source)
    trials, answer = job(), Tally()
    with suppress(EOFError):
        while True:
            pickle.dump(answer, sink)
            sink.flush()
            answer = _counted(trials, pickle.load(source))


if __name__ == "__main__":
    _serve()
