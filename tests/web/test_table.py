"""A table opens its file only when that may have changed, and never shows an old revision."""

import gc
import weakref
from types import SimpleNamespace

import pytest

from tests.seated import Seated
from voidsail.store.file import CampaignFile
from voidsail.web import table as tables


@pytest.fixture
def clock(monkeypatch):
    """The table's clock, which moves a little whenever it is read."""
    clock = SimpleNamespace(now=1.0)

    def read():
        clock.now += 1e-6
        return clock.now

    monkeypatch.setattr(tables, "time", SimpleNamespace(perf_counter=read))
    return clock


@pytest.mark.parametrize(("written_at", "gap"), [(4_000_000_000, 1.9), (4_010_000_000, 0.016)])
def test_a_change_that_leaves_the_files_time_as_it_was_is_seen(game, clock, monkeypatch, written_at, gap):
    table = tables.Table(CampaignFile(game.path))
    monkeypatch.setattr(table.named, "stamp", lambda: (1, 1, written_at, written_at))
    table.snapshot()
    clock.now += gap
    before = table.snapshot().revision
    game.note("Within the same tick")
    clock.now += 60
    assert table.snapshot().revision == before + 1


def test_a_file_at_rest_is_not_opened_until_it_changes(game, clock, monkeypatch):
    table = tables.Table(CampaignFile(game.path))
    table.snapshot()
    clock.now += 3
    before = table.snapshot()
    with monkeypatch.context() as patch:
        patch.delattr(CampaignFile, "transaction")
        assert table.snapshot() is before
    game.note("Later")
    assert table.snapshot().revision == before.revision + 1


def test_an_old_revision_is_freed_without_the_garbage_collector(game):
    game.orders.set("on")
    seated = Seated(game.path)
    gc.disable()
    try:
        seated.draw("Pip")
        old = weakref.ref(seated.now)
        game.note("Later")
        seated.look()
        assert old() is None
    finally:
        gc.enable()
