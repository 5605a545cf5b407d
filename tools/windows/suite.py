"""Runs the tests under Wine, on the installer's Python. Any arguments go to pytest."""

import shutil
import subprocess
import sys

from tools.windows.parts import ROOT, add_python, add_wheels
from tools.windows.wine import empty_prefix

# This Windows has no Chromium, and Wine cannot load grimp, which the layout's tests need.
LEFT_OUT = ("--ignore=tests/web/browser", "--ignore=tests/test_layout.py")


def prepare(drive):
    """Put Python and a copy of the checkout on the drive, and return the copy."""
    python, checkout, wheels = drive / "python", drive / "voidsail", drive / "wheels"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    add_python(python)
    # odfpy is published only as source, and pip reads pytest's need of colorama as if for Linux.
    wheel = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", wheels]
    subprocess.run([*wheel, "-c", ROOT / "constraints.txt", "odfpy"], check=True)
    add_wheels(python, "--find-links", wheels, f"{ROOT}[dev]", "colorama")
    # As in an editable install, the code that runs is the checkout's.
    packages = python / "Lib" / "site-packages"
    shutil.rmtree(packages / "voidsail")
    (packages / "voidsail.pth").write_text("C:\\voidsail\\src\n", encoding="ascii")
    return checkout


def main():
    with empty_prefix() as drive:
        pytest = ["wine", "C:\\python\\python.exe", "-m", "pytest", *LEFT_OUT, *sys.argv[1:]]
        return subprocess.run(pytest, cwd=prepare(drive), check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
