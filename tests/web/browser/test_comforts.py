"""What a game master would trip on, in Chromium."""

import shutil

from playwright.sync_api import expect

from tests.web.browser.test_table import drop, press, rest
from voidsail import Campaign


def test_eight_tabs_of_one_browser_all_stay_live(serve, visit, game):
    url = serve(game).url + "log"
    tabs = [visit(url)]
    for _ in range(7):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(url)
    tabs.pop().close()
    game.note("Heard by all")
    for tab in tabs:
        expect(tab.locator("main")).to_contain_text("Heard by all")


def test_hit_points_and_their_maximum_are_saved_together(serve, visit, game):
    page = visit(serve(game).url + "crew")
    points = page.get_by_label("Hit points of Pip", exact=True)
    for keys, expected in ((("30", "70"), (30, 70)), (("90", "95"), (90, 95)), (("", "100"), (95, 100))):
        points.fill(keys[0])
        page.keyboard.press("Tab")
        page.keyboard.type(keys[1])
        page.keyboard.press("Tab")
        rest(page)
        pip = game.status("Pip")["creatures"][0]
        assert (pip["hp"], pip["max_hp"]) == expected
        expect(points).to_have_value(str(expected[0]))


def test_a_dialog_leaves_its_answer_and_the_answer_leaves_the_map_clear(serve, visit, game):
    page = visit(serve(game).url + "battle")
    page.get_by_role("link", name="Stage an encounter").click()
    page.get_by_label("Who they are").select_option("pirates")
    press(page, "Prepare it")
    expect(page.locator("#report")).to_contain_text("Its secret")
    page.get_by_label("And a stranger").select_option("new:squid")
    press(page, "Start the battle")
    chart, report = (page.locator(one).bounding_box() for one in (".playable", "#report"))
    assert report["y"] >= chart["y"] + chart["height"]
    page.get_by_role("link", name="Fight it out").click()
    press(page, "Fight it out")
    expect(page.get_by_role("button", name="End the battle")).to_be_in_viewport()
    expect(page.locator("#report tr").last).to_be_in_viewport()


def test_several_dice_are_asked_for_as_a_total(serve, visit, game):
    game.crew.set("Pip", station="gunner")
    game.battle.start("Monarch", "squid", at=["Monarch=10,10,E", "Squid=15,10,W"], dice=[20, 1])
    game.battle.act("fire", "Squid", ask=True)
    game.answer("19")
    phone = visit(serve(game).link("Pip"), width=360)
    expect(phone.locator("#roll")).to_contain_text("Type the total.")
    expect(phone.get_by_role("button", name="Face")).to_have_count(0)
    phone.locator("#roll [name=roll]").fill("31")
    phone.keyboard.press("Enter")
    expect(phone.locator("#just-now")).to_contain_text("damage 31")


def test_sailing_on_from_the_chart_keeps_the_stops(serve, visit, game):
    game.sail("Monarch", to="Anvil", via=["Cinder"], set_course=True)
    page = visit(serve(game).url + "chart")
    page.locator("#worlds").get_by_role("link", name="Anvil").click()
    expect(page.locator("#route")).to_contain_text("Landing on Cinder")
    press(page, "Sail on")
    assert "Cinder" in str(game.route("Monarch"))


def test_a_file_is_dropped_on_an_open_form_or_on_the_rules(serve, visit, game):
    page = visit(serve(game).url + "rules")
    drop(page, {"house.toml": "[air.cold]\ndc = 13\n"})
    expect(page.locator("#command-answer")).to_contain_text("nothing was saved")
    press(page, "Give the order")
    assert game.rules.show("air.cold.dc")["values"][0]["value"] == 13
    page.goto(page.url.replace("rules", "crew"))
    page.get_by_role("link", name="Import").click()
    expect(page.get_by_label("Files")).to_be_visible()
    drop(page, {"new.csv": "Name,HP\nAda,31\n"})
    expect(page.locator("#command-answer")).to_contain_text("Ada joins Monarch")


def test_a_preview_saves_nothing_where_form_data_ignores_the_button(serve, visit, game):
    page = visit(serve(game).url + "command/note?text=Only+looking")
    page.evaluate(
        "() => { const Old = FormData; "
        "window.FormData = class extends Old { constructor(f) { super(f); } }; }"
    )
    revision = game.status()["revision"]
    press(page, "Preview")
    expect(page.locator("#command-answer")).to_contain_text("nothing was saved")
    assert game.status()["revision"] == revision


def test_a_click_on_the_map_fires_only_on_an_enemy(serve, visit, game):
    game.battle.start("Monarch", "wasp", "squid", side=["Us=Monarch,wasp"], at="Squid=18,20", dice=[20, 1, 1])
    page, revision = visit(serve(game).url + "battle"), game.status()["revision"]
    page.locator(".battle-ship[data-name=Wasp]").click()
    rest(page)
    assert game.status()["revision"] == revision
    expect(page.locator(".battle-foe")).to_have_attribute("data-name", "Squid")
    page.get_by_role("link", name="Surrender").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#dialog")).to_be_hidden()
    assert game.status()["revision"] == revision


def test_a_page_notices_its_file_swapped_at_the_same_revision(serve, visit, game, folder):
    other = Campaign(shutil.copy(game.path, folder / "other"))
    game.note("The first tale")
    other.note("The second tale")
    page = visit(serve(game).url + "log")
    expect(page.locator("main")).to_contain_text("The first tale")
    other.path.replace(game.path)
    expect(page.locator("main")).to_contain_text("The second tale")
