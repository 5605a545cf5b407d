import gc
import io
import json
import os
import shlex
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from voidsail import Campaign
from voidsail.cli import entry
from voidsail.store import file
from voidsail.store.file import CampaignFile

EXAMPLES = Path(__file__).parent.parent / "examples"


def pytest_collection_modifyitems(items):
    """Browser tests go together, to share a Chromium, and first, so that no core idles at the end."""
    items.sort(key=lambda item: "browser" not in item.fixturenames)


def pytest_collection_finish():
    """Each full collection of garbage would otherwise go through every module and test that is loaded."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def shipped_synchronous():
    """Waiting for the drive is a third of most tests' time, and matters only in a power cut."""
    shipped, file.SYNCHRONOUS = file.SYNCHRONOUS, "OFF"
    return shipped


@pytest.fixture(autouse=True)
def every_event_must_have_its_words(monkeypatch):
    monkeypatch.setattr("voidsail.views.log.events.STRICT", True)


@pytest.fixture(autouse=True)
def no_transaction_begins_inside_another(monkeypatch):
    """The inner one would wait for any writer, which would wait for the outer one."""
    held, begin = set(), CampaignFile.transaction

    @contextmanager
    def transaction(campaign, **options):
        key = threading.get_ident(), os.path.realpath(campaign.name)
        assert key not in held, "a transaction inside another"
        held.add(key)
        try:
            with begin(campaign, **options) as db:
                yield db
        finally:
            held.discard(key)

    monkeypatch.setattr(CampaignFile, "transaction", transaction)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder, with no campaign named in the environment."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("VOIDSAIL_CAMPAIGN", raising=False)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return tmp_path


class Shell:
    """The command line, run in this process. `{examples}` in a line stands for the examples folder."""

    def __init__(self, capsys, monkeypatch):
        self.capsys, self.monkeypatch = capsys, monkeypatch

    def raw(self, line, typed=""):
        self.monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = entry.run([word.replace("{examples}", str(EXAMPLES)) for word in shlex.split(line)])
        return status, *self.capsys.readouterr()

    def __call__(self, line, typed=""):
        """What a command that must succeed prints."""
        status, out, err = self.raw(line, typed)
        assert status == 0, f"{line}: {err}"
        return out

    def json(self, line, typed=""):
        return json.loads(self(f"{line} --json", typed))

    def refused(self, line):
        """The message of a command that must be refused."""
        status, out, err = self.raw(line)
        assert (status, out) == (2, ""), f"{line}: {out}"
        assert 1 <= len(err.splitlines()) <= 2
        return err


@pytest.fixture
def shell(folder, capsys, monkeypatch):
    return Shell(capsys, monkeypatch)


@pytest.fixture
def new(folder):
    """Makes seeded campaigns: `new("bubble", use=["air=astral"])`."""

    def make(rules="astral", seed=1, **options):
        return Campaign.new(
            folder / f"{len(list(folder.iterdir()))}.voidsail", rules=rules, seed=seed, **options
        )

    return make
