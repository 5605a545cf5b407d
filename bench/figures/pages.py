"""What each page and tap costs after ten years of play, against after one.

The web table runs in this process, and its processor time is measured. Every page is drawn at a new
revision, as it is after a command.
"""

import asyncio
import gc
import shutil
import sys
import time
from functools import cache, partial

import httpx

from bench.figures import figure, scratch
from voidsail import Campaign
from voidsail.catalogue.demo import make_demo
from voidsail.store.file import CampaignFile
from voidsail.web.app import ROUTES, application
from voidsail.web.table import Table

# A new page is found by itself. List it in ONLY_NOW, since 2.0 has no figure to compare it with.
PAGES = [
    route.path
    for route in ROUTES
    if route.endpoint.__module__.startswith("voidsail.web.pages.")
    and "GET" in route.methods
    and "{" not in route.path
]
ONLY_NOW = {"/character", "/abilities", "/story", "/pictures", "/scene", "/step", "/ruling"}
PORTS, LAST_MONTHS = ("Mère-de-Glace", "Verdance"), 2
PHONE, ONLOOKERS = "a phone", "the onlookers' screen"
ADDRESSES = ("/", *PAGES, PHONE, ONLOOKERS)
TAPS = {
    "an hour": ("advance", {"duration": "1h"}),
    "a day": ("advance", {"duration": "1d"}),
    "a wound": ("crew/hurt", {"name": "Zoë", "amount": "1"}),
    "a purchase": ("market/buy", {"good": "rations", "amount": "1"}),
    "a scene": ("scene/draw", {"id": "silver-hour"}),
}


def play_months(game, months):
    """Each is a game night with a voyage and dues. Every third leaves a thread."""
    for month in months:
        game.night.start(f"Month {month}")
        game.ship.set(rations=1000)
        game.purse.add("1500gp", why="a charter")
        game.note(f"What happened in month {month}?", public=True, open=month % 3 == 0)
        game.sail(to=PORTS[month % 2], through=True)
        for _ in range(4):
            game.purse.spend("5gp", why="harbour dues")
        game.advance(to=f"Day {30 * month + 60}", through=True)


def finish(game, months):
    """Add a person for each month and a crewed ship for every third, and play the last months.

    These come late only because each of them slows all later commands in 2.0, and so the setting up.
    """
    for month in range(months):
        game.crew.add(f"Trader {month}th", at=PORTS[month % 2])
        if month % 3 == 0:
            game.encounter.stage(theme="pirates", hull="wasp", name=f"Rover {month}")
    play_months(game, range(months - LAST_MONTHS, months))
    return game.path


@cache
def campaigns():
    """The demo after one year of play, and after ten. Both lie in the same port."""
    game = Campaign(make_demo(scratch("10.voidsail")).path)
    game.orders.set("on")
    play_months(game, range(12 - LAST_MONTHS))
    shorter = Campaign(shutil.copy(game.path, scratch("1.voidsail")))
    play_months(game, range(12 - LAST_MONTHS, 120 - LAST_MONTHS))
    return {1: finish(shorter, 12), 10: finish(game, 120)}


class Served:
    def __init__(self, path):
        self.table = Table(CampaignFile(path))
        transport = httpx.ASGITransport(application(self.table))
        self.client = httpx.AsyncClient(transport=transport, base_url="http://localhost")
        _, onlookers, *phones = self.table.seats(self.table.snapshot())
        self.addresses = {PHONE: f"{phones[0].base}/", ONLOOKERS: f"{onlookers.base}/"}

    def ask(self, method, address, values=None):
        """The milliseconds that the request takes."""

        async def timed():
            start = time.process_time()
            response = await self.client.request(method, self.addresses.get(address, address), data=values)
            assert response.status_code == 200, response.text
            return 1000 * (time.process_time() - start)

        return asyncio.run(timed())

    def page(self, address):
        self.ask("POST", "/command/checkpoint", {"name": "now"})
        # With any page open, a tap reads the new state before it answers. So that is counted in the taps.
        self.table.snapshot()
        return self.ask("GET", address)

    def tap(self, name):
        """A command, and the bridge after it."""
        words, values = TAPS[name]
        taken = self.ask("POST", f"/command/{words}", values) + self.ask("GET", "/")
        self.ask("POST", "/command/undo")
        return taken


@cache
def served(years):
    """The table, with its templates compiled and its commands loaded."""
    table = Served(campaigns()[years])
    for address in ADDRESSES:
        table.page(address)
    for name in TAPS:
        table.tap(name)
    return table


def set_up():
    # 2.0 prints a harmless traceback for each phone's page, as it lets go of a half-read log.
    sys.unraisablehook = lambda _: None
    served(1)
    served(10)
    # A real table does the same.
    gc.freeze()
    gc.set_threshold(5_000)


def growth(address):
    return served(10).page(address) / served(1).page(address)


def slowest_page(addresses):
    return max(map(served(10).page, addresses))


for address in ADDRESSES:
    figure(f"{address}, after ten years against one", "x", most=1.5, ratio=None, new=address in ONLY_NOW)(
        partial(growth, address)
    )

figure("the slowest page that 2.0 has too, after ten years", "ms", ratio=0.5, runs=3)(
    partial(slowest_page, [address for address in ADDRESSES if address not in ONLY_NOW])
)
figure("the slowest of the newer pages, after ten years", "ms", runs=3, new=True)(
    partial(slowest_page, ONLY_NOW)
)


@figure("the slowest tap with its page, after ten years", "ms", ratio=0.5, runs=3)
def slowest_tap():
    return max(map(served(10).tap, TAPS))
