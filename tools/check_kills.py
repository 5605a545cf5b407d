"""Kills a migration and each kind of backup at every write to the disk: `python -m tools.check_kills [N]`.

With N, only every Nth write of a page is tried; every other call that changes the disk still is.
strace sends the SIGKILL as the system call begins, so this runs only on Linux.
"""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import traceback
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from voidsail import Campaign
from voidsail.store.file import CampaignFile
from voidsail.web.desktop.nights import NIGHTS_KEPT
from voidsail.web.desktop.shelf import Shelf
from voidsail.web.table import Home, Table

FORMATS = Path(__file__).parent.parent / "tests" / "formats"
OURS = "ours.voidsail"
# Each pattern takes in the forms that the call has on other processors.
WRITE = "/^pwrite"
CALLS = (WRITE, "/^mkdir", "/^f(data)?sync", "/^ftruncate", "/^link", "/^rename", "/^unlink")


def older(version):
    return lambda folder: shutil.copy(FORMATS / f"{version}.voidsail", folder / OURS)


def eleventh_night(folder):
    game = Campaign.new(folder / OURS)
    for _ in range(NIGHTS_KEPT):
        game.night.start()
        back_up(folder)
    game.night.start()


def migrate(folder):
    Campaign(folder / OURS).note("The first change")


def back_up(folder):
    shelf = Shelf(folder)
    Table(CampaignFile(folder / OURS), home=Home(folder, "", shelf.nights.keep, shelf.from_export)).snapshot()
    assert not shelf.nights.troubles


def restore(folder):
    shelf = Shelf(folder)
    shelf.restore(min(backup.key for backup in shelf.backups()))


def add(folder):
    with (FORMATS / "2-export.json").open("rb") as export:
        Shelf(folder).add("sent.json", export)


CASES = {
    "migrating format 1": (older(1), migrate),
    "migrating format 2": (older(2), migrate),
    "a night's backup": (eleventh_night, back_up),
    "restoring a backup": (eleventh_night, restore),
    "adding a file": (older(2), add),
}


def offered(folder):
    """All that is in each file that the shelf offers."""
    shelf, found = Shelf(folder), set()
    for file in (*shelf.campaigns(), *shelf.backups()):
        assert not file.fault(), file.fault()
        with closing(sqlite3.connect(file.path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)], file.key
            found.add((db.execute("PRAGMA user_version").fetchone(), *db.iterdump()))
    return found


def is_killed(work, folder, call, number):
    """Do the work in a child, which dies at that call unless it finishes first."""
    waiting, go = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.close(go)
            if os.read(waiting, 1):
                work(folder)
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    os.close(waiting)
    strace = ["strace", "-o", os.devnull, "-p", str(child), "-e", f"inject={call}:signal=KILL:when={number}"]
    with subprocess.Popen(strace, stderr=subprocess.PIPE, text=True) as tracer:
        assert "attached" in (line := tracer.stderr.readline()), line
        os.write(go, b"!")
        os.close(go)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL), status
    return status != 0


def check(scratch, prepare, work, every):
    """The number of kills. After each, nothing is lost, every file is whole, and the work can be redone."""
    first, folder = scratch / "first", scratch / "shelf"
    first.mkdir()
    prepare(first)
    work(shutil.copytree(first, folder))
    before, after, kills = offered(first), offered(folder), 0
    for call in CALLS:
        for number in count(1, every if call == WRITE else 1):
            shutil.rmtree(folder)
            if not is_killed(work, shutil.copytree(first, folder), call, number):
                break
            kills += 1
            assert before & after <= offered(folder) <= before | after, (call, number)
            work(folder)
            assert before & after <= offered(folder), (call, number)
    assert kills
    return kills


def main(every):
    for name, (prepare, work) in CASES.items():
        with TemporaryDirectory() as scratch:
            kills = check(Path(scratch).resolve(), prepare, work, every)
        print(f"{name}: {kills} kills lost nothing", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
