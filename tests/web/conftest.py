"""A real server on a loopback port of its own, and a real Chromium."""

import os
import shutil
from contextlib import ExitStack
from functools import cache

import httpx
import pytest

from voidsail import Campaign
from voidsail.catalogue.demo import make_demo
from voidsail.errors import Refusal
from voidsail.store.file import CampaignFile
from voidsail.web.access import seats
from voidsail.web.server import Server

# With no graphics card, the backdrop, shadows and masks are slow to paint. None of them affects the layout.
PLAIN_PAINT = """{
  const plain = new CSSStyleSheet();
  plain.replaceSync(`body::before { visibility: hidden }
    *, ::before { box-shadow: none !important; mask: none !important; filter: none !important }`);
  document.adoptedStyleSheets = [plain];
}"""
# A test's page is gone before optimising its scripts or collecting its garbage can pay.
V8_FLAGS = "--max-optimized-bytecode-size=0,--no-maglev,--single-threaded-gc,--min-semi-space-size=32"
FEW_PROCESSES = [
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    "--in-process-gpu",
    "--disable-gpu",
]
_playwright = ExitStack()
_last_port = [0]


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    return make_demo(tmp_path_factory.mktemp("demo") / "demo.voidsail").path


@pytest.fixture
def game(folder, demo_file):
    """A copy of the demo: Monarch is under way, with four player characters aboard."""
    return Campaign(shutil.copy(demo_file, folder))


class Served:
    def __init__(self, server, stack):
        self.server, self.stack = server, stack
        self.origin, self.url = f"http://127.0.0.1:{server.port}", server.own_link
        self.master = self.client(self.url)

    def client(self, url):
        return self.stack.enter_context(httpx.Client(base_url=url, trust_env=False, verify=False))

    def link(self, name=None):
        """A player character's link, or the onlookers'."""
        now = self.server.table.snapshot()
        creature = next((c.id for c in now.state.creatures.values() if c.name == name), None)
        seat = next(seat for seat in self.server.table.seats(now)[1:] if seat.creature == creature)
        return f"{self.origin}{seat.base}/"

    def stop(self):
        self.stack.close()
        self.server.wait(5)


def _server_on_the_last_port(file, **options):
    """The browser then has the table's scripts and styles in its cache, from the test before."""
    try:
        server = Server(file, _last_port[0], **options)
    except Refusal:
        server = Server(file, 0, **options)
    _last_port[0] = server.port
    return server


@pytest.fixture
def serve(folder, monkeypatch, tmp_path_factory):
    """Starts servers. Even one that asks for links, as with --lan, listens only on loopback."""
    settings = tmp_path_factory.mktemp("settings")
    monkeypatch.setattr(seats.click, "get_app_dir", lambda name: settings / name)
    monkeypatch.setattr("voidsail.web.server.EVERYWHERE", "127.0.0.1")
    started = []
    with ExitStack() as everything:

        def start(game=None, port=0, **options):
            stack = everything.enter_context(ExitStack())
            file = game and CampaignFile(game.path)
            server = (
                Server(file, port, **options)
                if port or started
                else _server_on_the_last_port(file, **options)
            )
            started.append(server)
            return Served(stack.enter_context(server), stack)

        yield start


@cache
def _launched():
    from playwright.sync_api import sync_playwright

    chromium = (
        os.environ.get("VOIDSAIL_CHROMIUM")
        or shutil.which("chromium-headless-shell")
        or shutil.which("chromium")
    )
    if not chromium:
        give_up = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        give_up("the browser tests need `chromium` on PATH, or its path in $VOIDSAIL_CHROMIUM")
    _playwright.callback(_launched.cache_clear)
    playwright = _playwright.enter_context(sync_playwright())
    _playwright.callback(_profile.cache_clear)
    return playwright.chromium.launch(
        executable_path=chromium, args=[f"--js-flags={V8_FLAGS}", *FEW_PROCESSES]
    )


def _new_profile(browser):
    """A blank page keeps the profile's process alive, so that later pages need not start and warm one."""
    context = browser.new_context(reduced_motion="reduce", ignore_https_errors=True)
    context.add_init_script(PLAIN_PAINT)
    context.new_page()
    return context


@cache
def _profile(browser, number):
    """The profile for each test's first visit, or its second, and so on."""
    return _new_profile(browser)


@pytest.fixture
def browser():
    return _launched()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """One Chromium serves a whole run of browser tests. No other test can use asyncio until it is stopped."""
    try:
        return (yield)
    finally:
        if nextitem is None or "browser" not in nextitem.fixturenames:
            _playwright.close()


@pytest.fixture
def visit(browser, serve):
    """Opens a page in a profile of its own. A script error, alert or breach of the policy fails the test.

    Later tests use the profiles again, so a test that changes one, as by setting its clock, asks for `fresh`.
    """
    from playwright.sync_api import expect

    expect.set_options(timeout=15_000)
    contexts, faults, own = [], [], ExitStack()

    def open_page(url, width=1280, fresh=False):
        contexts.append(
            own.enter_context(_new_profile(browser)) if fresh else _profile(browser, len(contexts))
        )
        page = contexts[-1].new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages[1:]:
            page.close()
        context.clear_cookies()
    own.close()
    assert not faults
