"""A progress bar, on a terminal, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_PATIENCE = 0.4


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """Give a `report(done, total)`, which shows a bar after `_PATIENCE` seconds. None with no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    shown: list[Callable[[int, int], None]] = []
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            if not shown and time.monotonic() - started > _PATIENCE:
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                task = bar.add_task("Working", total=total)
                shown.append(lambda done, total: bar.update(task, completed=done, total=total))
            for update in shown:
                update(done, total)

        yield report
