"""How soon a command's effect is on 20 screens.

The time runs from sending the command until each screen has heard of it, and has its new page.
The server is a process of its own. The clients are one game master and 19 players, on loopback.
"""

import asyncio
import json
import statistics
import subprocess
import tempfile
import time
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

from bench.figures import VOIDSAIL, figure
from voidsail import Campaign
from voidsail.catalogue.demo import make_demo

CLIENTS = 20
COMMANDS = 40


class Connection:
    """HTTP at its barest, so that the clients take little of the machine from the server."""

    async def open(self, link):
        self.url = urlsplit(link)
        self.reader, self.writer = await asyncio.open_connection(self.url.hostname, self.url.port)
        return self

    def send(self, method, path):
        self.writer.write(
            f"{method} {self.url.path}{path} HTTP/1.1\r\nHost: {self.url.netloc}\r\n\r\n".encode()
        )

    async def fetch(self, method, path):
        self.send(method, path)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return await self.reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))


async def screen(link, shown):
    """Does as a page's script does."""
    stream, pages = await Connection().open(link), await Connection().open(link)
    stream.send("GET", "api/events")
    last = None
    while line := await stream.reader.readline():
        if line.startswith(b"data: ") and line != last:
            last, page = line, await pages.fetch("GET", "")
            assert b'data-revision="%d"' % int(line[6:]) in page
            shown.put_nowait(time.perf_counter())


async def measure(links, game, way):
    shown = asyncio.Queue()
    master = await Connection().open(links["game_master"])
    seats = [
        links["game_master"],
        *islice(cycle([*links["players"].values(), links["onlookers"]]), CLIENTS - 1),
    ]
    ways = {
        "through the API": lambda: master.fetch("POST", "api/advance?duration=1h"),
        "from another process": lambda: asyncio.to_thread(game.advance, "1h"),
    }
    phone, lines = await Connection().open(next(iter(links["players"].values()))), count()
    ways["from a player's phone"] = lambda: phone.fetch(
        "POST", f"api/player/order?words=note&text={next(lines)}"
    )
    async with asyncio.TaskGroup() as group:
        screens = [group.create_task(screen(link, shown)) for link in seats]
        for _ in screens:
            await shown.get()
        slowest = []
        for _ in range(COMMANDS):
            start = time.perf_counter()
            await ways[way]()
            slowest.append(max([await shown.get() for _ in screens]) - start)
        for task in screens:
            task.cancel()
    return 1000 * statistics.quantiles(slowest, n=20)[-1]


def delay(way):
    with tempfile.TemporaryDirectory() as folder:
        game = Campaign(make_demo(Path(folder, "demo.voidsail")).path)
        game.ship.set(rations=1000)
        game.orders.set("on")
        game.sail(to="Cinder", set_course=True)
        command = [VOIDSAIL, "serve", "-c", game.path, "--port", "0", "--no-open", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                links = json.loads(b"".join(iter(server.stdout.readline, b"}\n")) + b"}")
                return asyncio.run(measure(links, game, way))
            finally:
                server.terminate()


for way in ("through the API", "from another process", "from a player's phone"):
    figure(f"a command {way}, 95th percentile", "ms", most=200, runs=4)(partial(delay, way))
