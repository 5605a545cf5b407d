"""Runs the tests under Wine, on the installer's Python. Any arguments go to pytest."""

import shutil
import subprocess
import sys

from tools.windows.parts import ROOT, add_python, add_wheels
from tools.windows.wine import empty_prefix

LEFT_OUT = (
    # This Windows has no Chromium.
    "--ignore=tests/web/browser",
    # Wine 8 lacks bcryptprimitives.dll, without which neither grimp nor python-calamine loads.
    "--ignore=tests/test_layout.py",
    "--ignore=tests/exchange/test_workbook.py",
    "--deselect=tests/exchange/test_fuzz.py::test_workbooks",
    # These check the source with ruff and mypy, which do not run from the wheels as they are unpacked here.
    "--ignore=tests/test_typing.py",
    "--deselect=tests/test_docs.py::test_the_index_and_the_stub_have_not_drifted",
)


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
        # Under Wine, Python cannot start if its output is one of Linux's files, so it gets a pipe.
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(pytest, cwd=prepare(drive), **streams) as tests:
            while output := tests.stdout.read1():
                sys.stdout.buffer.write(output)
                sys.stdout.flush()
        return tests.returncode


if __name__ == "__main__":
    sys.exit(main())
