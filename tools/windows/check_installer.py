"""Uses the installer under Wine as a game master would, from an empty prefix to uninstalling."""

import os
import re
import shutil
import subprocess
import time
from contextlib import closing

import httpx

from tools.windows.build import INSTALLER
from tools.windows.wine import empty_prefix
from voidsail import Campaign, __version__

# Every path then has a space and an accent. Wine's shortcuts lose letters that are outside the code page.
USER = "Zoë Ødo"
SHIP = "Łódź"
CLASSES = (".voidsail", "voidsail.campaign")
APPS = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\voidsail"
PATIENCE = 600
web = httpx.Client(trust_env=False, timeout=PATIENCE)


def step(words):
    print(words, flush=True)


def wait_for(what, condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return found


def answers(link):
    try:
        return web.get(link).is_success
    except httpx.TransportError:
        return False


def press(link, **options):
    return web.post(link, **options).raise_for_status()


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths}


class Computer:
    def __init__(self, drive):
        self.drive, self.home = drive, drive / "users" / USER
        self.installed = self.home / "AppData/Local/Programs/voidsail"
        self.shortcut = self.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/voidsail.lnk"
        # The browser only notes the link that it is given.
        self.opened, browser = drive / "opened.txt", drive / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" > "{self.opened}"\n', encoding="utf-8")
        browser.chmod(0o755)
        assert not self.run("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", browser)

    def named(self, path):
        return "\\".join(("C:", *path.relative_to(self.drive).parts))

    def run(self, *command):
        """The exit status."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.call(["wine", *command], cwd=self.home, timeout=PATIENCE, **quiet)

    def read(self, *command):
        return subprocess.check_output(
            ["wine", *command], cwd=self.home, input=b"", stderr=subprocess.DEVNULL
        )

    def double_click(self, path):
        """The link that the browser is then opened on."""
        self.opened.write_bytes(b"")
        assert not self.run("start", self.named(path))
        return wait_for("the browser", lambda: self.opened.read_text(encoding="utf-8").strip())

    def pythons(self):
        """The Python programs that are running."""
        return re.findall(r"python\w*", self.read("wmic", "process", "get", "name").decode("utf-16"))


def let_a_phone_join(table):
    """The first player's link, once the ship's page has opened from it."""
    press(f"{table}table/phones")
    link = re.findall(r'data-copy="(http://[^"]+/t/\w+/)"', web.get(f"{table}table").text)[1]
    assert SHIP in web.get(link).raise_for_status().text
    assert web.get(link.partition("/t/")[0]).status_code == 403
    step(f"  A phone has joined at {link}")
    return link


def first_night(computer):
    step("Open the shelf from the Start menu")
    shelf = computer.double_click(computer.shortcut)
    assert USER in web.get(shelf).text
    assert computer.pythons() == ["pythonw"], "only pythonw has no console"
    assert computer.double_click(computer.shortcut) == shelf

    step("Make a campaign, and let a phone join")
    table = press(f"{shelf}new").json()["address"]
    press(f"{table}start/new", data={"ship": SHIP, "hull": "tradesman"})
    press(f"{table}api/crew/add", json={"name": "Ødo", "pc": True})
    phone = let_a_phone_join(table)
    press(f"{table}api/night/start")

    step("Work out odds")
    assert press(f"{table}api/compare", json={"name": "Ødo", "for": "10m"}).json()
    battle = {"a": "tradesman", "b": "nautiloid", "runs": 100}
    assert press(f"{table}api/odds/battle", json=battle).json()["runs"] == 100

    step("Quit")
    press(f"{shelf}quit")
    wait_for("voidsail to stop", lambda: not computer.pythons())
    return phone


def upgrade(computer, campaign, phone):
    step("Double-click the campaign")
    # Windows shows a user's own classes in HKCR, where Explorer looks. Wine does not.
    for name in CLASSES:
        assert not computer.run("reg", "copy", rf"HKCU\Software\Classes\{name}", rf"HKCR\{name}", "/s", "/f")
    table = computer.double_click(campaign)
    assert SHIP in web.get(table).text

    step("Upgrade while it runs")
    fresh = files_in(computer.installed)
    # What an earlier version would have left: a file that has since gone, and one that has changed.
    package = computer.installed / "program/Lib/site-packages/voidsail"
    for name in ("gone.py", "__init__.py"):
        (package / name).write_bytes(b"raise SystemExit('stale')")
    assert computer.run(INSTALLER, "/S") == 0
    assert not answers(table)
    assert files_in(computer.installed) == fresh

    step("Play on, with the same key on the phone")
    again = let_a_phone_join(computer.double_click(campaign))
    # The port may differ, as this computer's other programs share the ports.
    assert again.partition("/t/")[2] == phone.partition("/t/")[2], (phone, again)
    assert (
        "Ødo"
        in computer.read(
            computer.named(computer.installed / "voidsail.cmd"),
            "status",
            "--json",
            "-c",
            computer.named(campaign),
        ).decode()
    )


def uninstall(computer, campaign):
    step("Uninstall while it runs")
    before = files_in(campaign.parent)
    strays = [computer.installed / folder / "stray.voidsail" for folder in ("", "program/Lib")]
    for stray in strays:
        shutil.copy(campaign, stray)
    assert computer.run(computer.named(computer.installed / "uninstall.exe"), "/S") == 0
    # The uninstaller starts a copy of itself, and does not wait for it.
    wait_for("the uninstaller", lambda: not (computer.installed / "uninstall.exe").exists())
    assert {path for path in computer.installed.rglob("*") if path.is_file()} == set(strays)
    assert not computer.shortcut.exists() and not computer.pythons()
    for key in (APPS, *(rf"HKCU\Software\Classes\{name}" for name in CLASSES)):
        assert computer.run("reg", "query", key) == 1, key
    assert files_in(campaign.parent) == before
    assert Campaign(campaign).status()["ships"][0]["name"] == SHIP


def main():
    os.environ["USER"] = USER
    with empty_prefix() as drive, closing(web):
        computer = Computer(drive)
        step("Install")
        assert computer.run(INSTALLER, "/S") == 0
        assert __version__.encode() in computer.read("reg", "query", APPS, "/v", "DisplayVersion")
        assert (computer.installed / "licences/README.txt").is_file()
        phone = first_night(computer)
        (campaign,) = (computer.home / "voidsail").glob("*.voidsail")
        upgrade(computer, campaign, phone)
        uninstall(computer, campaign)
    step("The campaign is still there.")


if __name__ == "__main__":
    main()
