"""Work that the bot spares the product, because no check depends on it."""

import sqlite3
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from unittest.mock import patch

from msgspec import Raw, json
from msgspec.structs import replace

from voidsail.model.values.rulebook import Rulebook
from voidsail.store import file
from voidsail.store.state import decode_state
from voidsail.views.orrery import campaign

_first_orrery = []
_NO_RULES = json.encode(Rulebook("", {}, {}, {}))


class _KeptConnection(file._Connection):
    """Stays open for the next transaction, which then need not read the file's schema again."""

    def close(self):
        for cursor in list(self._cursors):
            cursor.close()
        self.rollback()


@lru_cache(maxsize=4)
def _rulebook(data):
    return json.decode(data, type=Rulebook)


@lru_cache(maxsize=4)
def _decode(data):
    """Decodes each state once. States with equal rules share one rulebook, which is slow to read."""
    rules = bytes(json.decode(data, type=dict[str, Raw])["rulebook"])
    return replace(decode_state(data.replace(rules, _NO_RULES, 1)), rulebook=_rulebook(rules))


@contextmanager
def shortcuts():
    with ExitStack() as stack:
        connections = {}

        def connect(path):
            if path not in connections:
                connections[path] = sqlite3.connect(
                    path, isolation_level=None, check_same_thread=False, factory=_KeptConnection
                )
                connections[path].execute("PRAGMA journal_mode = MEMORY")
                stack.callback(sqlite3.Connection.close, connections[path])
            return connections[path]

        stack.enter_context(patch.object(file, "_connect", connect))
        stack.enter_context(patch("voidsail.campaign.changes.decode_state", _decode))
        stack.enter_context(patch("voidsail.web.table.decode_state", _decode))
        yield


@contextmanager
def one_orrery(seated):
    """A glance reuses the first orrery. An orrery has no offers, and is the slowest part of a page."""
    draw = campaign.orrery

    def first_only(*given, **options):
        _first_orrery[:] = _first_orrery or [draw(*given, **options)]
        return _first_orrery[0]

    with patch.object(campaign, "orrery", first_only):
        yield
    # A step that changes nothing keeps the snapshot, and the next look must not find this orrery there.
    seated.now._kept.clear()
