"""Builds the Windows installer, on Linux."""

import io
import shutil
import subprocess
import tempfile
from importlib.metadata import distributions
from pathlib import Path

from PIL import Image

from tools.windows.parts import HERE, ROOT, add_python, add_wheels
from voidsail import __version__
from voidsail.web.html import assets

INSTALLER = ROOT / "dist" / f"voidsail-{__version__}-setup.exe"
LICENCE_NAMES = ("licen", "copying", "notice")
# SQLite is in the public domain, and has no licence to carry.
NO_LICENCE = "libsqlite"


def licence_files(python_licences, packages):
    """Each part's licences, by its name and version: a list of the name to give a file, and the file."""
    parts = {"nsis": [("copyright.txt", Path("/usr/share/doc/nsis-common/copyright"))]}
    for name, folder in python_licences.items():
        if not name.startswith(NO_LICENCE):
            parts[name] = [(path.relative_to(folder), path) for path in folder.rglob("*") if path.is_file()]
    for wheel in distributions(path=[str(packages)]):
        parts[f"{wheel.name}-{wheel.version}"] = [
            (Path(*file.parts[1:]), file.locate())
            for file in wheel.files
            if file.parts[0].endswith(".dist-info") and file.parts[1].lower().startswith(LICENCE_NAMES)
        ]
    return parts


def add_licences(folder, parts):
    for part, files in parts.items():
        if not files:
            raise SystemExit(f"{part} comes with no licence, so it cannot be bundled")
        for name, source in files:
            (folder / part / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, folder / part / name)
    sections = [
        *((ROOT / name).read_text(encoding="utf-8") for name in ("LICENSE", "NOTICE")),
        "voidsail comes with these parts, each under its own licence. Those licences are installed in "
        "%LOCALAPPDATA%\\Programs\\voidsail\\licences. It also has SQLite, which is in the public domain.\n",
        "\n".join(sorted(parts, key=str.lower)),
    ]
    (folder / "README.txt").write_text("\n".join(sections), encoding="utf-8-sig", newline="\r\n")


def add_icon(path):
    picture = subprocess.check_output(["rsvg-convert", "--width", "256", assets.FOLDER / "rose.svg"])
    Image.open(io.BytesIO(picture)).save(path)


def gather(files):
    """Lay out in `files` all that is installed."""
    program = files / "program"
    python_licences = add_python(program)
    add_wheels(program, ROOT)
    add_licences(files / "licences", licence_files(python_licences, program / "Lib" / "site-packages"))
    add_icon(program / "voidsail.ico")
    shutil.copy(HERE / "start.pyw", program)
    # With this file, Python ignores any other Python's settings and packages on the computer.
    (program / "python311._pth").write_bytes(b"DLLs\r\nLib\r\nLib\\site-packages\r\n")
    (files / "voidsail.cmd").write_bytes(b'@"%~dp0program\\python.exe" -m voidsail %*\r\n')


def pack(files):
    size = sum(path.stat().st_size for path in files.rglob("*") if path.is_file())
    values = {"VERSION": __version__, "FILES": files, "KILOBYTES": size // 1024, "OUTPUT": INSTALLER}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    INSTALLER.parent.mkdir(exist_ok=True)
    subprocess.run(["makensis", "-V2", "-WX", *defines, HERE / "installer.nsi"], check=True)


def main():
    with tempfile.TemporaryDirectory() as files:
        gather(Path(files))
        pack(Path(files))
    print(f"{INSTALLER.relative_to(ROOT)}: {INSTALLER.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
