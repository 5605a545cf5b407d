"""The command line: it parses, calls the catalogue, and prints."""

import gc
import os
import sys


def main() -> None:
    # The odds' matrices are too small to repay starting NumPy's threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collecting garbage while the modules load, and again at exit, would take a fifth of a short command.
    gc.disable()
    from voidsail.cli import haste

    if "serve" not in map(str.lower, sys.argv):
        haste.defer_mechanics()
    from voidsail.cli import entry

    gc.freeze()
    gc.set_threshold(200_000)
    gc.enable()
    status = entry.main()
    gc.freeze()
    haste.leave(status)
