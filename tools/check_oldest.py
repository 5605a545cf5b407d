"""Runs the tests that lean on a dependency against the oldest version of each that pyproject.toml allows."""

import os
import subprocess
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent
HELPERS = ("httpx", "icepool", "odfpy", "openpyxl", "pytest", "pytest-xdist", "xlwt")
TESTS = (
    *(
        "tests/cli",
        "tests/exchange",
        "tests/rulesets",
        "tests/test_docs.py::test_examples",
        "tests/test_public.py",
    ),
    *("tests/odds/test_against_icepool.py", "tests/web/test_api.py", "tests/web/test_safety.py"),
    "tests/web/test_serve.py",
)


def main():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", *oldest, *HELPERS, "-e", ROOT], check=True)
        subprocess.run([python, "-m", "pytest", "-q", "-n", "auto", *TESTS], check=True, cwd=ROOT)


if __name__ == "__main__":
    main()
