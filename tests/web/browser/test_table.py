"""The table as people use it, in Chromium."""

import re

from playwright.sync_api import expect

from tests.conftest import EXAMPLES
from voidsail import Campaign

HOSTILE = "<img src=x onerror=alert(1)>"


def press(page, name, **options):
    """Click a button, and wait until the page has caught up with what it did."""
    page.get_by_role("button", name=name, **options).first.click()
    settle(page)


def settle(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)


def rest(page):
    """Until the same order would no longer be taken for half of a double tap."""
    expect(page.locator("[data-busy]")).to_have_count(0)


def drop(page, files):
    carry = """files => {
        const held = new DataTransfer();
        for (const [name, text] of Object.entries(files)) held.items.add(new File([text], name));
        return held;
    }"""
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(carry, files)})


def go(page, name):
    link = page.get_by_role("navigation", name="Pages", exact=True).get_by_role("link", name=name)
    if not link.is_visible():
        page.locator("#menu summary").click()
    link.click()
    page.wait_for_load_state()


def test_from_the_first_run_to_an_arrival(serve, visit, folder):
    page = visit(serve().url)
    page.get_by_label("Spheres").check()
    page.get_by_text("Air", exact=True).click()
    expect(page.locator(".differences [open]")).to_contain_text("bubble")
    page.get_by_label("Her name").fill("Sea Wren")
    page.get_by_label("From files").set_input_files(EXAMPLES / "crew.csv")
    press(page, "Another character")
    page.get_by_label("Character's name").nth(4).fill("Ada")
    page.get_by_label("Class", exact=True).nth(4).select_option("bard")
    page.get_by_label("Level", exact=True).nth(4).select_option("3")
    page.get_by_label("None yet").check()
    page.get_by_label("Rations").fill("lots")
    press(page, "Cast off")
    expect(page.locator("#start-answer")).to_contain_text("Not done: the ship: “Rations”: ")
    page.get_by_label("Rations").fill("600")
    press(page, "Cast off")
    expect(page.get_by_role("link", name="Spheres rules")).to_be_visible()
    assert page.evaluate("scrollY") == 0
    game = Campaign(folder / "sea-wren.voidsail")
    status = game.status()
    expect(page.locator("#arrival")).to_contain_text("Arriving at")
    aboard = [creature for creature in status["creatures"] if creature["ship"]]
    assert (status["rules"], len(aboard), bool(status["systems"])) == ("spheres", 19, True)

    # The system is a random one, so it is given a world that is sure to be within reach.
    game.body.add("Landfall", primary=False, orbit="51M")
    page.get_by_role("link", name="Set a course").click()
    page.locator(".orrery").get_by_role("link", name="Landfall").press("Enter")
    expect(page.locator("#route")).to_contain_text("Landing on Landfall")
    press(page, "Sail straight through")
    expect(page.locator("#picked")).to_contain_text("Sea Wren lies here")
    assert game.status()["ships"][0]["place"] == "Landfall"


def test_overboard_to_rescue_with_rolls_from_a_phone(serve, visit, game):
    served = serve(game, lan=True)
    master, phone = visit(served.url + "crew"), visit(served.link("Ilsa Thornwood"), width=360)
    press(master, "Real dice")
    press(master, "Overboard : Ilsa")
    expect(phone.locator("#roll")).to_contain_text(
        "Your roll: Dex save, to catch the rail d20+2 against DC 15"
    )
    phone.locator("#roll [name=roll]").fill("14")
    expect(phone.get_by_role("button", name="Roll it here")).to_be_disabled()
    press(phone, "Total")
    for news in (phone.locator("#just-now"), master.locator("#report")):
        expect(news).to_contain_text("Ilsa Thornwood")
        expect(news.locator(".die")).to_contain_text("14")
        expect(news).not_to_contain_text("Waiting")
    expect(master.locator("#danger")).to_contain_text(
        "leaves the air in 2 min 24 s", use_inner_text=True, ignore_case=True
    )
    press(master, "Round")
    expect(phone.locator("#station")).to_contain_text("2 min 18 s")

    # No die that the phone rolls can catch the first line. The game master answers for the second.
    game.crew.set("Ilsa", dex_save=-20)
    expect(master.locator("#page")).to_have_attribute("data-revision", str(game.status()["revision"]))
    press(master, "Throw a line")
    press(phone, "Roll it here")
    expect(phone.locator("#log")).to_contain_text("misses the line")
    expect(master.locator("#roll")).to_have_count(0)
    expect(master.get_by_role("button", name="Throw a line")).to_have_count(0)
    rest(master)
    press(master, "Round")
    press(master, "Throw a line")
    master.locator("#roll [name=roll]").fill("pass")
    press(master, "Face")
    expect(phone.locator("#log")).to_contain_text("catches the line")
    expect(master.locator("#danger")).to_contain_text("aboard in")
    press(master, "Next event")
    expect(phone.locator("#log")).to_contain_text("Ilsa Thornwood is hauled aboard")
    expect(master.locator("#danger")).to_have_count(0)


def test_a_round_of_battle_and_undo(serve, visit, game):
    served = serve(game)
    page, phone = visit(served.url + "battle"), visit(served.link("Pip"), width=360)
    page.get_by_label("And a stranger").select_option("new:squid")
    press(page, "Start the battle")
    expect(phone.locator(".battle-ship")).to_have_count(2)
    press(page, "Undo")
    expect(phone.locator(".battle-ship")).to_have_count(0)
    game.battle.start(
        "Monarch", "squid", at=["Monarch=10,10,E", "Squid=18,10,W"], auto=["Squid"], dice=[20, 1]
    )

    page.locator('.battle-reach[data-hex="13,10"]').click()
    expect(phone.locator('.battle-ship[data-name="Monarch"]')).to_have_attribute("data-hex", "13,10")
    expect(page.get_by_role("button", name="Fire the heavy ballista")).to_contain_text("55% to hit")
    page.locator('.battle-ship[data-name="Squid"]').click()
    expect(phone.locator("#log")).to_contain_text("Monarch fires on Squid")
    page.locator("summary", has_text="Spyglass").click()
    press(page, "Squid: crew")
    expect(phone.locator(".fleet")).to_contain_text("Crew:")
    before = game.status()
    press(page, "End the turn")
    expect(page.locator("#turn")).to_contain_text("Round 2")
    assert game.status()["seconds"] == before["seconds"] + 60
    rest(page)
    press(page, "Undo")
    expect(phone.locator("#battle")).to_contain_text("Round 1")
    assert game.status() | {"revision": 0} == before | {"revision": 0}


def test_a_double_click_or_a_stale_tab_applies_nothing_twice(serve, visit, game):
    page, start = visit(serve(game).url), game.status()["seconds"]
    page.get_by_role("button", name="Hour").dblclick(delay=150)
    rest(page)
    assert game.status()["seconds"] == start + 3600
    page.route("**/api/events", lambda route: route.abort())
    page.reload()
    page.route("**/command/advance", lambda route: (game.advance("1h"), route.continue_()))
    press(page, "Hour")
    expect(page.locator("#report")).to_contain_text("the campaign has moved on")
    assert game.status()["seconds"] == start + 7200
    expect(page.locator("#date")).to_have_text(game.status()["date"].rpartition(":")[0])


def test_a_page_recovers_from_a_restart_and_from_sleep(serve, visit, game):
    first = serve(game, lan=True)
    phone = visit(first.link("Pip"), width=360)
    first.stop()
    expect(phone.locator("#adrift")).to_be_visible()
    game.note("While the server was down", public=True)
    serve(game, port=first.server.port, lan=True)
    expect(phone.locator("#log")).to_contain_text("While the server was down")
    expect(phone.locator("#adrift")).to_be_hidden()

    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(hide, True)
    game.note("While the phone slept", public=True)
    phone.evaluate(hide, False)
    expect(phone.locator("#log")).to_contain_text("While the phone slept")


def test_editing_by_keyboard_survives_a_live_update(serve, visit, game):
    page = visit(serve(game).url + "crew")
    points = page.get_by_label("Hit points of Pip", exact=True)
    points.fill("1")
    game.crew.hurt("Tock", 3)
    expect(page.get_by_label("Hit points of Tock", exact=True)).to_have_value("30")
    page.keyboard.type("7\n")
    rest(page)
    assert game.status("Pip")["creatures"][0]["hp"] == 17
    expect(points).to_be_focused()
    points.fill("999")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(page.locator("#report")).to_contain_text("the limit is 0 to 45")
    expect(points).to_have_value("17")

    amount = page.get_by_label("Damage or healing: Pip")
    amount.focus()
    page.keyboard.type("5\n")
    expect(points).to_have_value("12")
    expect(amount).to_be_focused()
    expect(amount).to_have_value("")


def test_the_slider_the_odds_and_house_rules(serve, visit, game):
    page = visit(serve(game).url + "chart")
    today = game.status()["seconds"] // 86_400 + 1
    page.get_by_label("Days ahead").fill("30")
    expect(page.locator(".orrery-date").first).to_contain_text(f"Day {today + 30},")
    go(page, "Odds")
    page.get_by_label("Who").select_option("Pip")
    expect(page.locator("#exact figure svg")).to_contain_text("Pip")
    go(page, "Rules")
    page.get_by_label("Search the rules").fill("fur coat")
    dc = page.locator('[id="rule-air.cold"]').get_by_label("dc")
    dc.fill("14")
    dc.press("Enter")
    expect(page.get_by_role("link", name="House (1)")).to_be_visible()
    assert game.rules.show("air.cold.dc")["values"] == [
        {"key": "air.cold.dc", "value": 14, "origin": "house"}
    ]
    press(page, "Reset")
    expect(dc).to_have_value("10")
    dc.fill("hard")
    dc.press("Enter")
    expect(page.locator("#report")).to_contain_text("air.cold.dc: ")


def test_a_dropped_file_is_imported_and_an_export_is_downloaded(serve, visit, game):
    page = visit(serve(game).url + "table")
    before = game.status()["revision"]
    drop(
        page,
        {"new.csv": "Name,HP\nAda,31\n", "far.toml": 'name = "Farside"\n[[body]]\nname = "Rock"\nring = 1'},
    )
    for done, said in enumerate(("Farside is charted", "Ada joins Monarch")):
        expect(page.locator("#command-answer")).to_contain_text(said)
        assert game.status()["revision"] == before + done
        press(page, ("Give the order", "Bring them in")[done])
    expect(page.locator("#report")).to_contain_text("Ada joins Monarch")
    drop(page, {"many.csv": "Name,HP\n" + "".join(f"{letter}ob,9\n" for letter in "BCDFGHJKLMNR")})
    press(page, "Bring them in")
    expect(page.locator("#report").get_by_text("Bob joins")).to_be_in_viewport()
    expect(page.locator("#report").get_by_text("Read many.csv")).not_to_be_in_viewport()
    drop(page, {"bad.csv": "Name,HP\nBo,lots\n"})
    expect(page.locator("#command-answer")).to_contain_text(re.compile("^Not done: bad.csv.*row 2"))
    page.keyboard.press("Escape")
    with page.expect_download() as started:
        press(page, "The roster")
    assert started.value.suggested_filename == "demo-crew.csv"
    assert "Ada" in started.value.path().read_text(encoding="utf-8")


def test_a_hostile_name_stays_text_everywhere(serve, visit, game):
    name = f"{HOSTILE}\"'></title></text>{HOSTILE}"
    game.ship.set(name=f"S{name}", notes=name)
    game.crew.set("Ilsa", name=f"C{name}", notes=name, condition=[name], cabin=name)
    game.body.set("Anvil", name=f"B{name}", description=name, notes=name)
    game.system.set(name=f"Y{name}")
    game.schedule(name, in_="1d")
    game.checkpoint(name)
    game.expose(f"C{name}")
    game.ship.add(f"E{name}", hull="squid")
    game.battle.start(f"S{name}", f"E{name}", dice=[20, 1])
    game.note(name, public=True)
    served = serve(game)
    system = next(iter(served.server.table.snapshot().state.systems.values()))
    anvil = next(body.id for body in system.bodies if body.description == name)
    page = visit(served.link(f"C{name}"))
    for path in (
        None,
        "",
        f"chart?to={anvil}",
        "crew",
        "sheet",
        "battle",
        "odds",
        "log",
        "table",
        f"command/{name}",
    ):
        if path is not None:
            page.goto(served.url + path)
        expect(page.locator("main")).to_contain_text(HOSTILE[:12])
        assert page.locator("[onerror], img[src=x]").count() == 0, path
    page.goto(served.url + "commands")
    page.get_by_role("link", name="Status").click()
    press(page, "Show")
    expect(page.locator("#command-answer")).to_contain_text(HOSTILE)
    page.get_by_label("Name").fill(HOSTILE + "?")
    press(page, "Show")
    expect(page.locator("#command-answer .refusal")).to_contain_text(HOSTILE)
    assert page.locator("[onerror], img[src=x]").count() == 0
