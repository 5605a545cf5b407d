"""An entry among the computer's applications, which opens the shelf."""

import os
import plistlib
import re
import shlex
import sys
from pathlib import Path

from voidsail.errors import Refusal
from voidsail.web.html import assets


def _desktop_string(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", "\\n")


def _exec_argument(word: str) -> str:
    """One argument of a desktop entry's `Exec`, where quotes, `$` and `%` have meanings of their own."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'


def _for_linux(command: list[str]) -> Path:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    path = data / "applications" / "voidsail.desktop"
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        "Name=voidsail",
        "Comment=Run fantasy space voyages at the game table",
        f"Exec={_desktop_string(' '.join(map(_exec_argument, command)))}",
        f"Icon={_desktop_string(str(assets.FOLDER / 'rose.svg'))}",
        "Terminal=false",
        "Categories=Game;RolePlaying;",
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(os.fsencode("\n".join(lines) + "\n"))
    return path


def _for_macos(command: list[str]) -> Path:
    path = Path.home() / "Applications" / "voidsail.app"
    script = path / "Contents" / "MacOS" / "voidsail"
    script.parent.mkdir(parents=True, exist_ok=True)
    # macOS does not start an application that is still running, so the script ends at once.
    script.write_bytes(os.fsencode(f"#!/bin/sh\nnohup {shlex.join(command)} >/dev/null 2>&1 &\n"))
    script.chmod(0o755)
    about = {
        "CFBundleExecutable": script.name,
        "CFBundleIdentifier": "local.voidsail",
        "CFBundleName": "voidsail",
        "CFBundlePackageType": "APPL",
        "LSUIElement": True,
    }
    (path / "Contents" / "Info.plist").write_bytes(plistlib.dumps(about))
    return path


_MAKERS = {"linux": _for_linux, "darwin": _for_macos}


def add(folder: Path | None) -> Path:
    """Write the entry, in place of any earlier one, and return its path."""
    if (make := _MAKERS.get(sys.platform)) is None:
        raise Refusal("--shortcut is for Linux and macOS")
    # With -P, no stray Python file in the folder that it starts in is taken for a library.
    command = [sys.executable, "-P", "-m", "voidsail", "desktop"]
    try:
        return make([*command, "--folder", str(folder)] if folder else command)
    except OSError as error:
        raise Refusal(f"cannot write {error.filename or 'the shortcut'}: {error.strerror}") from None
