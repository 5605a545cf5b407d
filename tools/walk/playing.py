"""Playing a script. This is the only module of the walk that knows any private name of the product."""

import asyncio
import io
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

import httpx

from voidsail.cli.entry import run
from voidsail.web import server
from voidsail.web.app import application
from voidsail.web.desktop.server import ShelfServer

HERE = Path(__file__).parent
PRESETS = ("bubble", "spheres", "astral", "vacuum")
PAGES = ("/", "/chart", "/crew", "/sheet", "/port", "/ledger", "/battle", "/calendar", "/log")
_SUCCEEDS = {"": {True}, "!": {False}, "?": {True, False}}


@dataclass
class Step:
    """A line and what came of it. `status` is an exit status, or that of HTTP if there is a `route`."""

    line: str
    status: int
    out: str
    err: str = ""
    route: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    mark: str = ""

    @property
    def succeeded(self):
        return self.status in (0, 200)

    @property
    def as_marked(self):
        return self.status < 500 and self.succeeded in _SUCCEEDS[self.mark]

    @property
    def document(self):
        return json.loads(self.out) if self.out.startswith("{") else None


def plays():
    """Each script with each rule set that it is played under."""
    for path in sorted(HERE.glob("scripts/*.txt")):
        varies = "{rules}" in path.read_text(encoding="utf-8")
        yield from ((path.stem, rules) for rules in (PRESETS if varies else [""]))


class Walker:
    """One folder, and the web table if a script has started it."""

    def __init__(self, folder, *, as_json):
        self.folder, self.as_json = folder, as_json
        self.app, self.links = None, {}

    def serve(self, started):
        """In place of listening, keep the table for requests made in this process."""
        started.socket.close()
        started.table.origin = "http://127.0.0.1:8643"
        self.app = application(started.table)

    def _files(self):
        found = (path for path in self.folder.iterdir() if path.is_file() and path.suffix != ".voidsail")
        return {path.name: (stat.st_ino, stat.st_mtime_ns) for path in found if (stat := path.stat())}

    def command(self, line):
        words, _, typed = line.partition(" < ")
        before, out, err = self._files(), io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
        answers = io.StringIO("".join(f"{answer}\n" for answer in shlex.split(typed)))
        with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "stdin", answers):
            status = run([*shlex.split(words), *["--json"] * self.as_json])
        out.flush()
        written = sorted(name for name, _ in self._files().items() - before.items())
        files = {name: (self.folder / name).read_bytes() for name in written}
        step = Step(line, status, out.buffer.getvalue().decode(), err.getvalue(), files=files)
        if words.startswith("serve") and (links := step.document):
            self.links = {"master": links["game_master"], "onlookers": links["onlookers"]} | links["players"]
        return step

    async def _send(self, request):
        response = await httpx.ASGITransport(self.app).handle_async_request(request)
        await response.aread()
        return response

    def request(self, line):
        method, seat, path, *pairs = shlex.split(line)
        base = re.sub(r"^http://[^/]*|/$", "", self.links[seat])
        values = dict(pair.split("=", 1) for pair in pairs)
        request = httpx.Request(method, f"http://127.0.0.1{base}{path}", data=values or None)
        response = asyncio.run(self._send(request))
        return Step(line, response.status_code, response.text, route=f"{method} {path.partition('?')[0]}")

    def pages(self):
        for path in PAGES:
            yield self.request(f"GET master {path}")
        for seat in list(self.links)[1:3]:
            yield self.request(f"GET {shlex.quote(seat)} /")
            yield self.request(f"GET {shlex.quote(seat)} /api/player")

    def _posted_job(self):
        return Walker(self.folder, as_json=True).command("job list").document["posted"][0]["id"]

    def play(self, script, *, rules="", seed=1, pages=True):
        """Requests are made only with `as_json`, since their links come from the JSON of `serve`."""
        text = (HERE / "scripts" / f"{script}.txt").read_text(encoding="utf-8")
        job = None
        for marked in text.replace("{rules}", rules).replace("{seed}", str(seed)).splitlines():
            mark = marked[:1] if marked[:1] in "!?" else ""
            line = marked.removeprefix(mark).strip()
            if not line or line.startswith("#"):
                continue
            if "{job}" in line:
                job = job or self._posted_job()
                line = line.replace("{job}", job)
            if line == "PAGES":
                yield from self.pages() if pages and self.as_json else ()
                continue
            if not line.startswith(("GET ", "POST ")):
                step = self.command(line)
            elif self.as_json and (pages or " /api/" in line or line.startswith("POST ")):
                step = self.request(line)
            else:
                continue
            step.mark = mark
            yield step


@contextmanager
def walker(*, as_json=True):
    """It touches neither the user's campaign nor their settings, and nothing listens beyond loopback."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        shutil.copytree(HERE.parent.parent / "examples", home / "walk" / "examples")
        shutil.copytree(HERE / "files", home / "walk" / "files")
        made = Walker(home / "walk", as_json=as_json)
        own = ("VOIDSAIL_CAMPAIGN", "FORCE_COLOR")
        environment = {name: value for name, value in os.environ.items() if name not in own}
        for context in (
            chdir(made.folder),
            patch.dict(os.environ, environment | {"COLUMNS": "100"}, clear=True),
            patch("click.get_app_dir", lambda name: home / name),
            patch("ifaddr.get_adapters", list),
            patch.object(server, "EVERYWHERE", "127.0.0.1"),
            patch.object(server.Server, "run", lambda started, **_: made.serve(started)),
            patch.object(ShelfServer, "run", lambda started, **_: (started.stop(), started.socket.close())),
        ):
            stack.enter_context(context)
        yield made
