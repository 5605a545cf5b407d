"""Scenes, a voyage's odds, the calendar and recaps, on the web table."""

import re

from playwright.sync_api import expect

from tests.helpers import EXAMPLES
from tests.web.test_access import check
from tests.web.test_secrets import sent_to
from voidsail.rehearsal import odds

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(page, name):
    page.evaluate(DROP, [name, (EXAMPLES / name).read_text(encoding="utf-8")])


def test_a_scene_from_a_dropped_file_to_the_log(serve, visit, game):
    game.orders.set("on")
    served = serve(game, lan=True)
    master, phone = visit(served.url), visit(served.link("Pip"), 360)
    drop(master, "scenes.toml")
    expect(master.locator("#dialog")).to_contain_text("the scene lighthouse")
    master.locator("#dialog button.primary").click()
    expect(master.locator("#latest")).to_contain_text("the scene lighthouse")
    game.scene.draw("lighthouse")
    expect(master.locator("#scene")).to_contain_text("The rock is real")
    player = served.client(served.link("Pip"))
    assert "lighthouse" not in sent_to(player)
    master.get_by_role("button", name="Show the players").click()
    phone.get_by_role("button", name="Feel your way in").click()
    expect(master.locator("#scene")).to_contain_text("1 for it: Pip")
    sent, chance = sent_to(player), game.scene.show()["choices"][1]["chance"]
    assert "run aground" in sent
    for word in (
        "real, and invisible",
        "solid nothing",
        "kettle",
        "hull (then",
        "6 h lost",
        "Perception check 14",
        f'"chance":{chance},"check',
    ):
        assert word not in sent, word
    check(master)
    check(phone)
    master.get_by_role("button", name="Do as he says").click()
    expect(phone.locator("#log")).to_contain_text("The lighthouse: Do as he says")
    expect(phone.locator("#scene")).to_have_count(0)


def test_a_voyages_odds_are_one_button_beside_the_route(serve, visit, game, monkeypatch):
    # With no encounters, ten voyages end as a thousand would.
    whole = odds.voyage_odds
    monkeypatch.setattr(odds, "voyage_odds", lambda job, _, *rest: whole(job, 10, *rest))
    game.rules.set("travel.encounter.percent=0")
    page = visit(serve(game).url + "chart")
    page.locator("#worlds").get_by_role("link", name="Anvil").click()
    page.get_by_role("button", name="The odds of this voyage").click()
    expect(page.locator("#route")).to_contain_text("It arrives 100.0%", timeout=60_000)
    expect(page.locator("#route svg")).to_be_visible()


def test_the_month_and_the_recap(serve, visit, game):
    served = serve(game)
    page = visit(served.url)
    page.evaluate("addEventListener('copy', () => { window.copied = String(getSelection()) })")
    expect(page.locator("#threads")).to_contain_text("Who was the envoy")
    page.get_by_role("button", name="Copy for the players").click()
    assert page.evaluate("window.copied").splitlines() == game.recap(players=True)["lines"]
    page.goto(served.url + "calendar")
    drop(page, "calendar.toml")
    expect(page.locator("#dialog")).to_contain_text("Dates follow")
    page.locator("#dialog").get_by_label("Today").fill("3 Seed 412")
    page.locator("#dialog button.primary").click()
    expect(page.locator(".month")).to_contain_text("Launching Day")
    expect(page.locator(".month")).to_contain_text("arrives at Anvil")
    page.get_by_role("link", name="Schedule on 20 Seed 412 LC").click()
    page.locator("#dialog").get_by_label("What happens").fill("The comet")
    page.locator("#dialog button.primary").click()
    expect(page.get_by_role("link", name="Schedule on 20 Seed 412 LC")).to_contain_text("The comet")
    check(page)
    page.get_by_role("link", name="Later").click()
    expect(page.locator("h1")).to_have_text("Lampnight 412 LC")


def test_a_scene_opens_on_the_bridge_and_the_ship_then_sails_on(serve, visit, game):
    game.rules.set("travel.encounter.percent=100")
    page = visit(serve(game).url + "crew")
    page.get_by_role("button", name="Sail on").click()
    page.get_by_role("button", name="Skip it").click()
    expect(page.locator("#page .primary")).to_have_text("Sail on")


def test_copy_takes_the_night_that_is_shown(serve, game):
    """Night 2 has news only for the game master, so the players' own latest recap is still night 1's."""
    game.night.start()
    game.note("The envoy is a spy")
    page = serve(game).master.get("calendar").text
    assert re.findall(r'data-copy="(Night [0-9]+)', page) == ["Night 2", "Night 2"]


def test_a_story_is_started_exported_and_dropped_on_a_page_again(serve, visit, game):
    page = visit(serve(game).url + "story")
    page.get_by_role("button", name="Start : The crooked lane").click()
    expect(page.locator("#stories")).to_contain_text("Scenes settled: 0 of 12")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export : The crooked lane").click()
    game.undo()
    expect(page.get_by_role("button", name="Start : The crooked lane")).to_be_visible()
    page.evaluate(DROP, ["story.toml", saved.value.path().read_text(encoding="utf-8")])
    expect(page.locator("#dialog")).to_contain_text("The story The crooked lane starts")
    page.locator("#dialog button.primary").click()
    expect(page.locator("#plans")).to_contain_text("Bend the lane")
