"""A Windows with nothing installed, as Wine imitates it."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def empty_prefix():
    """Point `wine` at a new prefix, and give its drive C:. At the end, all that runs there is stopped."""
    with tempfile.TemporaryDirectory(prefix="voidsail-wine-") as prefix:
        os.environ.update(
            WINEPREFIX=prefix,
            WINEDEBUG="-all",
            # Wine must not ask for Mono or Gecko, nor add to this computer's own menus.
            # Its ucrtbase lacks functions that NumPy calls, so Microsoft's, which is bundled, comes first.
            WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=;ucrtbase=native,builtin",
            LC_ALL="C.UTF-8",
        )
        try:
            subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, stderr=subprocess.DEVNULL)
            yield Path(prefix, "drive_c")
        finally:
            subprocess.run(["wineserver", "--kill"], check=False)
            subprocess.run(["wineserver", "--wait"], check=False)
