"""Starting and quitting `voidsail desktop`, and its shortcut."""

import json
import plistlib
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from voidsail import Campaign
from voidsail.web.desktop import shortcut
from voidsail.web.desktop.opening import start


@contextmanager
def started(home):
    command = [sys.executable, "-m", "voidsail", "desktop", "--folder", home, "--no-open", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        try:
            yield child, json.loads(b"".join(child.stdout.readline() for _ in range(4)))
        finally:
            child.kill()


@pytest.fixture
def pages_opened(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    return opened


def test_a_folder_has_one_shelf_until_it_is_killed_or_quit(shell, home, client, pages_opened):
    with started(home) as (_, first):
        assert shell.json("desktop --folder shelf/../shelf") == first
        assert pages_opened == [first["game_master"]] == [f"http://127.0.0.1:{first['port']}/"]
    with started(home) as (child, second):
        assert client(second["game_master"]).post("quit").status_code == 200
        assert child.wait(20) == 0


def test_starts_at_once_make_one_shelf_and_one_copy(home, game):
    with ThreadPoolExecutor(4) as pool:
        ports, links, servers = zip(*pool.map(lambda _: start(home, 0, game.path), range(4)), strict=True)
    [server] = filter(None, servers)
    with server:
        assert set(ports) == {server.port} and set(links) == {f"{server.own_link}?copied=demo-2.voidsail"}


def test_a_named_file_opens_at_its_table(shell, home, client, pages_opened):
    _, link, server = start(home, 0, home / "demo.voidsail")
    with server:
        assert client(link).get("api/status").json()["ships"][0]["name"] == "Monarch"
        assert shell.json("desktop shelf/demo.voidsail --folder shelf")["game_master"] == link
        assert pages_opened == [link]


def test_a_file_from_elsewhere_is_copied_once_and_left_alone(shell, shelf, home, game):
    def opened():
        return shell.json("desktop demo.voidsail --folder shelf --no-open")["game_master"]

    before, link = game.path.read_bytes(), opened()
    assert "copy of the file that you opened" in shelf.get(link).text
    Campaign(home / "demo-2.voidsail").note("Played on the shelf")
    assert opened() == link and game.path.read_bytes() == before
    game.note("Played elsewhere")
    assert opened().endswith("copied=demo-3.voidsail")
    for name in ("diary.voidsail", "shelf/diary.voidsail"):
        Path(name).write_text("Dear diary", encoding="utf-8")
        assert "diary.voidsail is not a voidsail" in shell.refused(f"desktop {name} --folder shelf --no-open")
    assert "there is no file" in shell.refused("desktop gone.voidsail --folder shelf --no-open")


def test_a_server_that_dies_is_reported(shell, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.serve", lambda *_: 1 / 0)
    monkeypatch.setattr("voidsail.web.server.gc", Mock())
    assert "the web server failed: ZeroDivisionError" in shell.raw("desktop --folder shelf --no-open")[2]


def test_a_failure_to_start_is_shown_in_a_page(shell, folder, pages_opened, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    (folder / "R&D").touch()
    assert "cannot keep campaigns in" in shell.refused("desktop --folder R&D --no-open")
    assert not pages_opened
    shell.refused("desktop --folder R&D")
    page = Path(url2pathname(urlsplit(pages_opened[0]).path)).read_text(encoding="utf-8")
    assert "cannot keep campaigns in" in page and "R&amp;D" in page


@pytest.mark.skipif(sys.platform == "win32", reason="the paths are those of Linux and macOS")
def test_the_shortcuts_keep_an_odd_folder_as_one_argument(shell, folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    odd = '/my "games" $5 100%'

    def made_by(maker):
        monkeypatch.setitem(shortcut._MAKERS, sys.platform, maker)
        return Path(shell.json(f"desktop --shortcut --folder '{odd}'")["shortcut"])

    entry = made_by(shortcut._for_linux)
    assert entry == folder / ".local/share/applications/voidsail.desktop"
    assert r'"desktop" "--folder" "/my \\"games\\" \\$5 100%%"' + "\n" in entry.read_text(encoding="utf-8")
    contents = made_by(shortcut._for_macos) / "Contents"
    script = contents / "MacOS" / plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    assert script.stat().st_mode & 0o100
    assert shlex.split(script.read_text(encoding="utf-8"))[6:9] == ["desktop", "--folder", odd]
