"""No command loses a file that is there."""

import os
import subprocess
import sys

import pytest

from tests.helpers import EXAMPLES, alone
from voidsail import Refusal
from voidsail.model.files.secrecy import SECRET_MARK

WRITERS = [
    "export out.toml --players",
    "export out.json",
    "system show --svg out.svg",
    "generate --out out.toml",
    "odds exposure --for 6s --svg out.svg",
    "compare --for 6s --svg out.svg",
]


@pytest.fixture
def game(new):
    game = new()
    game.system.add(EXAMPLES / "lantern.toml")
    return alone(game)


@pytest.mark.parametrize("line", WRITERS)
def test_a_file_that_exists_is_replaced_only_when_asked(game, shell, folder, line):
    path = folder / next(word for word in line.split() if word.startswith("out."))
    path.write_text("mine", encoding="utf-8")
    path.chmod(0o640)
    mode = path.stat().st_mode
    assert "--replace" in shell.refused(line)
    assert path.read_text(encoding="utf-8") == "mine"
    shell(f"{line} --replace")
    assert path.stat().st_size > 100 and path.stat().st_mode == mode
    assert len(os.listdir(folder)) == 2


def test_an_ending_that_does_not_fit_and_a_campaign_are_refused_even_then(game, shell, folder):
    assert ".svg" in shell.refused("system show --svg backup.json --replace")
    (folder / "old.json").write_bytes(game.path.read_bytes())
    assert "never overwritten" in shell.refused("export old.json --replace")


def test_a_file_is_synced_before_it_takes_its_name(game, folder, monkeypatch):
    named = []
    monkeypatch.setattr(os, "fsync", lambda _: named.append((folder / "log.md").exists()))
    game.export(folder / "log.md")
    # The second is of the folder, which Windows cannot open.
    assert named == ([False] if sys.platform == "win32" else [False, True])


def test_no_backup_is_written_that_could_not_be_restored(game, folder, monkeypatch):
    monkeypatch.setattr("voidsail.store.dump.LARGEST_BYTES", 1_000)
    with pytest.raises(Refusal, match="copying its file"):
        game.export(folder / "all.json")
    assert not (folder / "all.json").exists()


@pytest.mark.parametrize("ending", ["json", "md", "csv", "toml", "svg"])
def test_an_export_says_whether_it_is_the_game_masters(game, folder, ending):
    game.export(folder / f"own.{ending}")
    assert SECRET_MARK in (folder / f"own.{ending}").read_text(encoding="utf-8")
    if ending in ("md", "toml", "svg"):
        game.export(folder / f"theirs.{ending}", players=True)
        assert SECRET_MARK not in (folder / f"theirs.{ending}").read_text(encoding="utf-8")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no full device here")
def test_a_saved_command_whose_output_is_lost_is_no_refusal(game):
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [sys.executable, "-m", "voidsail", "note", "x"], stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, game.log()["events"][-1]["text"]) == (1, "Note: x")
    assert b"was carried out" in done.stderr
