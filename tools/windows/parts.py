"""Python for Windows and the libraries, each at its pinned version."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
UNUSED = shutil.ignore_patterns(
    *("__pycache__", "ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo"),
    *("_test*.pyd", "_tkinter.pyd", "*.ico"),
)


def add_python(folder):
    """Put Python in `folder`, and return the folder of each package's licences, by its name and version."""
    if not shutil.which("micromamba"):
        raise SystemExit("micromamba fetches Python for Windows; install it, and put it on the PATH")
    with tempfile.TemporaryDirectory() as scratch:
        whole = Path(scratch, "python")
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", whole, "--platform", "win-64"]
        source = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *source, "--no-deps", "--file", HERE / "python.txt"], check=True)
        for name in ("DLLs", "Lib"):
            shutil.copytree(whole / name, folder / name, ignore=UNUSED)
        # Windows looks for a DLL beside the program, and so needs no conda environment to find it.
        for path in (*whole.glob("*.exe"), *whole.glob("*.dll"), *whole.glob("Library/bin/*.dll")):
            shutil.copy(path, folder)
        packages = [json.loads(path.read_bytes()) for path in whole.glob("conda-meta/*.json")]
    return {
        f"{package['name']}-{package['version']}": Path(package["extracted_package_dir"], "info", "licenses")
        for package in packages
        # micromamba adds pip unasked, in a folder that is not copied.
        if package["name"] != "pip"
    }


def add_wheels(folder, *requirements):
    """Install into the Python in `folder`."""
    packages = folder / "Lib" / "site-packages"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", packages]
    windows = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
    subprocess.run([*install, *windows, "-c", ROOT / "constraints.txt", *requirements], check=True)
    # The scripts are Linux's, and the note says where on this computer voidsail was built.
    shutil.rmtree(packages / "bin")
    next(packages.glob("voidsail-*/direct_url.json")).unlink()
