import shutil
from contextlib import ExitStack

import httpx
import pytest

from voidsail.web.desktop.opening import start


@pytest.fixture
def home(folder, demo_file):
    """The shelf's folder, with the demo in it. It is not the current folder."""
    (folder / "shelf").mkdir()
    shutil.copy(demo_file, folder / "shelf")
    return folder / "shelf"


@pytest.fixture
def client():
    with ExitStack() as stack:
        yield lambda url: stack.enter_context(httpx.Client(base_url=url, trust_env=False, verify=False))


@pytest.fixture
def shelf(home, serve, client, monkeypatch):
    """A client of a running shelf. By `serve`, even the phones' port is on loopback."""
    monkeypatch.setattr("voidsail.web.server.PORT", 0)
    with start(home, 0, None)[2] as server:
        yield client(server.own_link)
