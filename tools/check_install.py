"""Installs a wheel and then a git URL, or else the URL given, outside the checkout, and uses each."""

import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent


def fetch(url, data=None):
    with build_opener(ProxyHandler({})).open(url, data, timeout=60) as response:
        return response.read().decode()


def check_page(link, words):
    page = fetch(link)
    assets = re.findall(r'"/(static/[^"]+)"', page)
    assert words in page and assets and all(fetch(link + asset) for asset in assets)


@contextmanager
def serving(command, folder):
    """The running process, and the game master's link."""
    command = [*command, "--no-open", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            answer = "".join(takewhile(lambda line: line != "}\n", server.stdout)) + "}"
            yield server, json.loads(answer)["game_master"]
        finally:
            server.terminate()


def use(voidsail, folder):
    log = subprocess.check_output([voidsail, "demo", "demo.voidsail", "--json"], cwd=folder)
    assert any(event["kind"] == "arrived" for event in json.loads(log)["events"])
    with serving([voidsail, "serve"], folder) as (_, table):
        assert json.loads(fetch(f"{table}api/status"))["ships"][0]["name"] == "Monarch"
    with serving([voidsail, "desktop", "--folder", "."], folder) as (server, shelf):
        check_page(shelf, "demo.voidsail")
        check_page(json.loads(fetch(f"{shelf}open?name=demo.voidsail", b""))["address"], "Monarch")
        fetch(f"{shelf}quit", b"")
        assert server.wait(30) == 0


def wheel(folder):
    build = [sys.executable, "-m", "build", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the checkout as it is now, with what has yet to be committed."""
    repository = folder / "voidsail.git"
    subprocess.run(["git", "init", "--quiet", "--bare", repository], check=True)
    git = ["git", "--git-dir", repository, "--work-tree", ".", "-c", "user.name=check", "-c", "user.email="]
    for words in (["add", "--all"], ["commit", "--quiet", "--no-gpg-sign", "--message", "Check"]):
        subprocess.run([*git, *words], check=True, cwd=ROOT)
    return f"git+{repository.as_uri()}"


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        pip = [scripts / "python", "-m", "pip", "--quiet"]
        for source in sys.argv[1:] or (wheel(folder), git_url(folder)):
            # Compiling every module of every library would take most of the time.
            install = ["install", "--no-compile", "-c", ROOT / "constraints.txt", source]
            subprocess.run([*pip, *install], check=True, cwd=folder)
            use(scripts / "voidsail", tempfile.mkdtemp(dir=folder))
            subprocess.run([*pip, "uninstall", "--yes", "voidsail"], check=True, cwd=folder)
            print(f"{source} installs, and runs the demo, the web table and the shelf.")


if __name__ == "__main__":
    main()
