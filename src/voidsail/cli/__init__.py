"""The command line: it parses, calls the catalogue, and prints."""

import gc
import os


def main() -> None:
    # The odds' matrices are too small to repay starting NumPy's threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collecting garbage while the modules load, and again at exit, would take a fifth of a short command.
    gc.disable()
    from voidsail.cli import entry

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    try:
        entry.main()
    finally:
        gc.freeze()
