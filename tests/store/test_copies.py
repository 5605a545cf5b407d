"""The copy that is kept before a migration."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import ROOT
from voidsail import Campaign
from voidsail.errors import Refusal

FORMATS = ROOT / "tests" / "formats"
# Writes to a campaign, but stops to be killed: a few pages into the copy, or late in the migration.
STALLING = """
import sys
from voidsail.store import file

def stall(*_):
    print("now", flush=True)
    sys.stdin.read()

def migrate(db, found, migrate=file._migrate):
    db.execute("PRAGMA cache_size = 1")
    migrate(db, found)
    db.execute("CREATE TABLE spilt AS SELECT zeroblob(100000)")
    stall()

def backup(db, copy, backup=file._Connection.backup):
    copy.execute("PRAGMA cache_size = 1")
    backup(db, copy, pages=8, progress=stall)

if sys.argv[2] == "copy":
    file._Connection.backup = backup
else:
    file._migrate = migrate
with file.CampaignFile(sys.argv[1]).transaction(write=True):
    pass
"""


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def older(folder, version=2):
    path = Path(shutil.copy(FORMATS / f"{version}.voidsail", folder / "ours.voidsail"))
    return path, contents(path)


def backups(folder):
    return {path.name: contents(path) for path in folder.glob("backups/*.voidsail")}


def test_the_first_change_keeps_one_copy_and_overwrites_none(shell, folder):
    _, first = older(folder, 1)
    shell("status")
    assert not (folder / "backups").exists()
    shell.refused("crew hurt Nobody 1")
    shell("note one")
    shell("note two")
    assert backups(folder) == {"ours.voidsail": first}
    _, second = older(folder, 2)
    shell("note three")
    assert backups(folder) == {"ours.voidsail": first, "ours.2.voidsail": second}


def test_with_nowhere_to_keep_a_copy_nothing_is_migrated(folder):
    path, before = older(folder)
    (folder / "backups").write_text("in the way", encoding="utf-8")
    with pytest.raises(Refusal, match=r"until a copy is kept: cannot use .*backups"):
        Campaign(path).note("one")
    assert contents(path) == before


@pytest.mark.parametrize("during", ["copy", "migration"])
def test_a_kill_loses_nothing(folder, during):
    path, before = older(folder)
    untouched = path.read_bytes()
    command = [sys.executable, "-c", STALLING, path, during]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"now"
        child.kill()
    assert (path.read_bytes() == untouched) == (during == "copy")
    assert backups(folder) == ({} if during == "copy" else {"ours.voidsail": before})
    assert contents(path) == before
    Campaign(path).note("carried on")
    assert backups(folder) == {"ours.voidsail": before}
