"""The campaign file survives what the world does to it."""

import errno
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import msgspec
import pytest

from tests.helpers import ROOT, alone, state_of, symlink
from tools.format_sample import shape, unused
from voidsail import Campaign, Refusal, Stale
from voidsail.rulesets import mixing
from voidsail.store import file, log, migrations, schema
from voidsail.store.file import CampaignFile
from voidsail.store.state import read_state, write_state

# Runs a command, and dies without any clean-up just as SQLite is about to run its nth statement.
# The tiny cache makes half-written pages reach the file itself.
DIE_AT = """
import os, sys
from voidsail.cli import entry
from voidsail.store import file

connect, left = file._connect, [int(sys.argv[1])]

def count(_):
    left[0] -= 1
    if not left[0]:
        os._exit(9)

def doomed(path):
    db = connect(path)
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(count)
    return db

file._connect = doomed
sys.exit(entry.run(sys.argv[2:]))
"""


def dying(statement, *arguments):
    command = [sys.executable, "-c", DIE_AT, str(statement), *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode


def test_death_at_any_statement_of_a_write_leaves_it_as_before(new):
    game = alone(new())
    before, journals = (state_of(game), game.log()), 0
    for statement in (*range(4, 20, 5), 250, *range(512, 600)):
        if dying(statement, "crew", "add", "Hand", "--count", "500", "-c", game.path) == 0:
            break
        journals += os.path.exists(f"{game.path}-journal")
        assert (state_of(game), game.log()) == before
    assert journals and len(state_of(game).creatures) == 501


def test_death_while_making_a_campaign_leaves_none(folder):
    assert dying(8, "new", folder / "ours.voidsail") == 9
    assert not list(folder.glob("*.voidsail"))


def test_commands_at_once_all_take_effect(new):
    game = alone(new(), hp=100)
    command = [sys.executable, "-m", "voidsail", "crew", "hurt", "Sam", "1", "-c", str(game.path)]
    others = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: game.crew.hurt("Sam", 1), range(40)))
    assert [other.wait() for other in others] == [0] * 4
    assert game.status()["creatures"][0]["hp"] == 56


def test_a_write_based_on_an_old_revision_is_refused(new):
    game = alone(new())
    revision = game.status()["revision"]
    game.note("once", revision=revision)
    with pytest.raises(Stale):
        game.note("twice", revision=revision)


def _other_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def _newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text("Dear diary"), "not a voidsail campaign"),
        (lambda path: path.write_bytes(b""), "not a voidsail campaign"),
        (_other_database, "not a voidsail campaign"),
        (_newer, "newer voidsail"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b'"name":"Sam"', b'"name":"Pam"')),
            "damaged",
        ),
    ],
)
@pytest.mark.parametrize("command", ["status", "log", "note hello", "undo"])
def test_a_bad_file_is_refused_by_name_and_left_alone(shell, new, spoil, words, command):
    path = alone(new()).path
    spoil(path)
    before = path.read_bytes()
    message = shell.refused(command)
    assert path.name in message and words in message
    assert path.read_bytes() == before and os.listdir() == [path.name]


def test_scribbles_anywhere_give_an_answer_or_a_refusal(shell, new):
    game = alone(new())
    sound, rng, refused = game.path.read_bytes(), random.Random(1), 0
    for _ in range(60):
        at = rng.randrange(len(sound) - 600)
        game.path.write_bytes(sound[:at] + rng.randbytes(600) + sound[at + 600 :])
        statuses = [
            shell.raw(line)[0] for line in ("status", "log", "history", "undo", "note hi", "export a.json")
        ]
        assert set(statuses) <= {0, 2}, at
        refused += 2 in statuses
    assert refused


@pytest.mark.parametrize(
    ("pragma", "words"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_full_disk_or_a_read_only_file_loses_nothing(shell, new, monkeypatch, pragma, words):
    game, connect = alone(new()), file._connect
    before = game.path.read_bytes()

    def hampered(path):
        db = connect(path)
        db.execute(f"PRAGMA {pragma}")
        return db

    monkeypatch.setattr(file, "_connect", hampered)
    assert words in shell.refused("crew add Hand --count 900")
    assert "Sam" in shell("status")
    assert game.path.read_bytes() == before


def test_an_older_format_is_read_untouched_and_migrated_by_the_first_write(new, monkeypatch):
    game = alone(new())
    before = game.path.read_bytes()

    def rename(db):
        revision, head, state = read_state(db)
        write_state(db, revision, head, state.replace(b'"Sam"', b'"Samuel"'))

    monkeypatch.setattr(schema, "FORMAT", later := schema.FORMAT + 1)
    monkeypatch.setitem(migrations.STEPS, later, (rename,))
    assert game.status()["creatures"][0]["name"] == "Samuel"
    with pytest.raises(Refusal):
        game.crew.hurt("Nobody", 1)
    assert game.path.read_bytes() == before
    game.crew.hurt("Samuel", 1)
    monkeypatch.undo()
    with pytest.raises(Refusal, match=f"format {later}"):
        game.status()


def test_a_rule_value_added_later_comes_from_the_variant(new):
    state = state_of(new("bubble", use=["air=spheres"]))
    tree = msgspec.json.decode(msgspec.json.encode(state))
    del tree["rulebook"]["rules"]["air"]["supply"]["days"]
    assert mixing.completed(tree["rulebook"])["rules"] == state.rulebook.values


@pytest.mark.parametrize("exported", [False, True])
@pytest.mark.parametrize("version", range(1, schema.FORMAT + 1))
def test_a_file_and_an_export_of_every_format_open_whole(folder, version, exported):
    samples = ROOT / "tests" / "formats"
    if exported:
        game = Campaign.new(folder / "restored.voidsail", from_=samples / f"{version}-export.json")
    else:
        game = Campaign(shutil.copy(samples / f"{version}.voidsail", folder))
    expected = msgspec.json.decode((ROOT / "tests" / "formats" / f"{version}.json").read_bytes())
    status, log = game.status(), game.log()["events"]
    assert (status["seconds"], len(log)) == (expected["seconds"], expected["events"])
    assert status["pending"]["who"] == expected["pending"]
    assert {c["name"]: [c["state"], c["hp"], c["where"]] for c in status["creatures"]} == expected[
        "creatures"
    ]
    assert {s["name"]: [s["hp"], s["rations"], s["bound_for"]] for s in status["ships"]} == expected["ships"]
    assert all(event["text"] != f"{event['subject']}: {event['kind']}" for event in log)
    game.undo(to="0")
    assert game.status()["ships"] == []
    game.picture.add(text="Every format can take a picture.")
    game.export(folder / "again.json")
    kinds = [image["media"] for image in msgspec.json.decode((folder / "again.json").read_bytes())["images"]]
    assert kinds == (["image/png", "text/plain", "text/plain"] if version >= 3 else ["text/plain"])
    game.undo(to=status["revision"])
    assert game.status() | {"revision": 0} == status | {"revision": 0}
    game.answer(rest=True)
    assert game.status()["pending"] is None


def test_storing_anything_new_takes_a_new_format():
    listed = (ROOT / "tests" / "formats" / f"{schema.FORMAT}.fields").read_text(encoding="utf-8").split()
    assert shape() == listed, "raise FORMAT if it has been released; then run python -m tools.format_sample"


def test_the_sample_of_this_format_uses_all_that_is_stored():
    samples = ROOT / "tests" / "formats"
    assert unused(samples / f"{schema.FORMAT}.voidsail") == [], (
        "add them to tools/format_sample.py, and run it"
    )
    assert {"melee", "Melee", "stories"} <= set(unused(samples / "2.voidsail"))


def test_a_field_that_is_not_known_is_never_dropped(new):
    game = new()
    with CampaignFile(game.path).transaction(write=True) as db:
        revision, head, data = read_state(db)
        write_state(db, revision, head, msgspec.json.encode(msgspec.json.decode(data) | {"treasure": 9}))
    with pytest.raises(Refusal, match="treasure"):
        game.note("This would have saved the state without it.")


def test_a_path_through_a_link_leads_where_the_system_says(shell, folder):
    (folder / "far" / "inner").mkdir(parents=True)
    symlink(folder / "link", folder / "far" / "inner")
    near, far = (Campaign.new(folder / place / "a.voidsail") for place in (".", "far"))
    shell("note one -c link/../a.voidsail")
    Campaign("link/../a.voidsail").note("two")
    assert (len(near.log()["events"]), len(far.log()["events"])) == (0, 2)


@pytest.mark.parametrize("name", ["what?mode=rwc#.voidsail", "100%25 é.voidsail"])
def test_opening_never_makes_a_file(folder, name, monkeypatch):
    if sys.platform == "win32":
        name = name.replace("?", "")  # no file there has one in its name
    game = Campaign.new(folder / name)
    game.note("kept")
    assert os.listdir(folder) == [name]
    game.path.unlink()
    monkeypatch.setattr(CampaignFile, "exists", lambda _: True)  # as if it went just after it was looked for
    with pytest.raises(Refusal, match="cannot be opened"):
        game.status()
    assert os.listdir(folder) == []


def test_a_file_that_is_damaged_while_it_is_open_is_not_written_to(new):
    game = new()
    for _ in range(30):
        game.note("words " * 300)
    with closing(sqlite3.connect(game.path)) as db:
        page = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moves'").fetchone()[0]
    data = bytearray(game.path.read_bytes())
    data[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    game.path.write_bytes(data)
    os.utime(game.path, (1, 1))
    with pytest.raises(Refusal, match="damaged"):
        game.note("more")
    assert game.path.read_bytes() == data


def test_a_write_reaches_the_drive_itself(new, monkeypatch, shipped_synchronous):
    monkeypatch.setattr(file, "SYNCHRONOUS", shipped_synchronous)
    extra = 3
    with CampaignFile(new().path).transaction(write=True) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert db.execute("PRAGMA synchronous").fetchone() == (extra,)


@pytest.mark.parametrize("write", [False, True])
@pytest.mark.parametrize("fails", [False, True])
def test_a_half_read_log_does_not_keep_the_file_locked(new, monkeypatch, write, fails):
    game = alone(new())
    monkeypatch.setattr(file, "_WAIT_SECONDS", 0)
    with suppress(IndexError), CampaignFile(game.path).transaction(write=write) as db:
        reader = log.latest(db)
        next(reader)
        if fails:
            raise IndexError
    game.undo()
    assert game.status()["creatures"] == []
    # Reading on is a fault in the code, and is not reported as damage to the file.
    with pytest.raises(sqlite3.ProgrammingError), CampaignFile(game.path).transaction():
        list(reader)


def test_a_folder_or_a_broken_link_is_not_called_missing(shell, folder):
    (folder / "old.voidsail").mkdir()
    assert "old.voidsail is a folder" in shell.refused("status -c old.voidsail")
    assert "it is a folder" in shell.refused("new ours.voidsail --from old.voidsail")
    shell("new ours.voidsail")
    assert shell.json("status")["ships"] == []
    symlink(folder / "far.voidsail", "stick/far.voidsail")
    for command in ("status", "serve --port 0 --no-open"):
        assert "a link to stick/far.voidsail, which is not there" in shell.refused(
            f"{command} -c far.voidsail"
        )


def test_a_campaign_in_a_forbidden_folder_is_not_called_missing(shell, new, monkeypatch):
    path, stat = new().path, os.stat

    def forbidden(name, **options):
        if os.fspath(name).endswith(".voidsail"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(name, **options)

    monkeypatch.setattr(os, "stat", forbidden)
    assert shell.refused(f"status -c {path.name}") == f"voidsail: cannot use {path.name}: Permission denied\n"


def test_a_locked_campaign_is_not_called_damaged(shell, new, monkeypatch):
    monkeypatch.setattr(file, "_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(new().path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "is locked by another program" in shell.refused("status")
