"""One evening on a laptop and a phone, for `make webkit` and `make firefox`.

This file's name keeps it out of `make test`. Screenshots are left in `.evening`.
"""

from pathlib import Path

import pytest
from selenium.webdriver.common.keys import Keys
from starlette.responses import Response

from tests.helpers import EXAMPLES, ROOT
from tests.pictures.drawings import saved, written
from tests.web.evening.browsers import Firefox, WebKit, Window, soon
from tests.web.evening.relay import Relay
from voidsail.web import server
from voidsail.web.access import network

LAPTOP, PHONE = (1280, 720), (375, 667)
PLAYER = "Brother Ødo"  # who is at the helm
SCRIPTS = {
    "/watch.js": Path(__file__).with_name("watch.js").read_bytes(),
    "/fault.js": b"throw new Error('planted')",
}


def watched(app):
    """The table, with `watch.js` at the head of each page."""

    async def serve(scope, receive, send):
        async def add_script(message):
            if message["type"] == "http.response.start":
                message["headers"] = [pair for pair in message["headers"] if pair[0] != b"content-length"]
            elif message.get("body", b"").startswith(b"<!doctype html>"):
                message["body"] = message["body"].replace(
                    b"<head>", b'<head><script src="/watch.js"></script>'
                )
            await send(message)

        script = SCRIPTS.get(scope["path"])
        await (Response(script, media_type="text/javascript") if script else app)(scope, receive, add_script)

    return serve


@pytest.fixture
def table(serve, game, monkeypatch):
    application = server.application
    monkeypatch.setattr(server, "application", lambda table: watched(application(table)))
    monkeypatch.setattr(network, "lan_addresses", lambda: [network.Address("127.0.0.1", "Wi-Fi")])
    return serve(game)


@pytest.fixture(params=[WebKit, Firefox], ids=["webkit", "firefox"])
def windows(request, tmp_path_factory):
    (pictures := ROOT / ".evening" / request.param.__name__.lower()).mkdir(parents=True, exist_ok=True)
    with request.param(tmp_path_factory.mktemp("profile")) as browser:
        print(browser.name, browser.capabilities["browserVersion"])
        both = Window(browser, LAPTOP, pictures / "laptop"), Window(browser, PHONE, pictures / "phone")
        yield both
        for window in both:
            window.look("last")


def copied(master, button):
    """Press a Copy button, and paste into a note."""
    master.tap(button, "[data-copy]")
    master.tap("Bridge")
    master.tap("Note", "#latest a")
    text = master.paste("#dialog textarea")
    master.see("#dialog textarea").clear()
    master.tap(selector="#dialog .close")
    master.lose("#dialog")
    return text


def let_phones_join(master, table):
    master.open(table.url)
    master.look("bridge")
    master.tap("Menu")
    master.look("menu")
    master.tap("Phones, TV and files")
    master.tap("Let phones join")
    master.see("[aria-label^='QR code'] svg")
    master.look("codes")
    master.tap(selector="#orders [value=on]")
    return copied(master, PLAYER)


def roll(master, phone):
    master.tap("Check…")
    master.tap(PLAYER, "#dialog label")
    master.pick("#check-roll", "Intelligence save")
    master.type("#check-dc", Keys.BACKSPACE, Keys.BACKSPACE, "17")
    master.see("#check-odds", "%")
    master.look("check")
    master.tap("Call it")
    phone.see("#roll", "Your roll: Int save")
    phone.type("#roll input[required]", "2")
    phone.look("roll")
    phone.tap("Face")
    phone.see("#just-now", "vs 17")
    master.see("#report", f"{PLAYER} fails the Int save")
    phone.look("rolled")


def scene(master, phone, game):
    game.scene.load(EXAMPLES / "scenes.toml")
    game.scene.draw("lighthouse")
    master.see("#scene", "The rock is real")
    master.tap("Show the players", "#scene button")
    phone.tap("Do as he says")
    master.see("#scene", f"1 for it: {PLAYER}")
    assert not phone.all("body", "The rock is real")
    master.look("scene")
    phone.look("scene")
    master.tap("Do as he says")
    phone.see("#log", "You go a long way round")
    phone.lose("#scene")


def picture(master, phone, folder):
    master.upload(".ship input[type=file]", written(folder, "ours.jpg", saved("JPEG", size=(900, 600))))
    # The picture moves its buttons as it arrives.
    soon(lambda: master.see(".ship img").get_property("naturalWidth"))
    master.tap("Show the players", ".ship button")
    master.look("picture")
    soon(lambda: phone.see(".just-shown img").get_property("naturalWidth") == 900)
    phone.look("picture")
    phone.tap(selector=".just-shown a")
    phone.tap("+", "#viewer button")
    assert phone.see("#viewer img").rect["width"] == 2 * PHONE[0]
    phone.look("viewer")
    phone.tap("Close", "#viewer button")
    phone.lose("#viewer")


def battle(master, phone, game):
    game.ship.add("Shrike", hull="wasp", min_crew=1)
    game.crew.add("Pirate", count=2, ship="Shrike", hp=10, initiative=-50)
    game.battle.start("Monarch", "Shrike", at=["Monarch=10,10,E", "Shrike=13,10,W"], dice=[20, 1])
    master.tap("To the battle")
    phone.tap(selector=".battle-reach[data-hex='11,10']")
    phone.look("battle")
    phone.tap("Move there")
    master.see(".battle-ship[data-name=Monarch][data-hex='11,10']")
    master.look("battle")
    master.point_at(".battle-ship[data-name=Shrike] .battle-target")
    phone.see("#log", "Monarch fires on Shrike")
    master.look("fired")
    master.tap(selector=".battle-reach[data-hex='12,10']")
    phone.see(".battle-ship[data-name=Monarch][data-hex='12,10']")
    master.tap("End the turn")
    master.see("#turn h1", "Shrike")
    master.tap("End the turn")
    phone.see("#battle", "Round 2")


def melee(master, phone, game):
    game.crew.set(PLAYER, initiative=50)
    game.ability.add(PLAYER, "Blast", reach=150, damage="30")
    game.battle.act("grapple", "Shrike", dice=[20])
    master.tap("Board, and fight hand to hand")
    phone.see("#own-melee-turn", "Your turn")
    phone.look("melee")
    phone.tap("Pirate 1", "#own-melee-turn button")
    phone.see("#melee", "1 down")
    phone.tap("End my turn")
    master.pick("[aria-label='Give Pip a condition']", "Prone")
    phone.see("#melee", "prone")
    master.look("melee")
    master.type(".foe .member:not(.down) [placeholder=Damage]", "10", Keys.ENTER)
    master.tap("Take the prize: Shrike")
    phone.see("#just-now", "takes Shrike as a prize")


def wake(phone, game, wifi):
    phone.run("window.isSamePage = true")
    wifi.cut()
    phone.see("#adrift")
    game.note("While the Wi-Fi was down", public=True)
    phone.look("adrift")
    assert not phone.all("#log", "While the Wi-Fi was down")
    wifi.mend()
    phone.see("#log", "While the Wi-Fi was down")
    phone.lose("#adrift")
    game.note("And afterwards", public=True)
    phone.see("#log", "And afterwards")
    assert phone.run("return window.isSamePage")


def recap(master):
    master.tap("Story", "nav a")
    master.tap("Calendar and nights")
    told = master.see("[data-copy]", "Copy for the players").get_attribute("data-copy")
    master.look("recap")
    assert "\n" in told
    assert copied(master, "Copy for the players") == told


def plant_a_fault(window):
    """Show that an error would have been noticed."""
    assert window.faults() is None
    window.run("document.head.appendChild(document.createElement('script')).src = '/fault.js'")
    assert "planted" in soon(window.faults)
    window.run("delete sessionStorage.faults")


def test_an_evening(table, windows, game, folder):
    master, phone = windows
    link = let_phones_join(master, table)
    with Relay(table.server.table.port) as wifi:
        phone.open(wifi.through(link))
        phone.see("#you h1", PLAYER)
        phone.look("joined")
        roll(master, phone)
        scene(master, phone, game)
        picture(master, phone, folder)
        battle(master, phone, game)
        melee(master, phone, game)
        wake(phone, game, wifi)
        recap(master)
        plant_a_fault(phone)
