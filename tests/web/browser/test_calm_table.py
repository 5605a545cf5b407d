"""Odds that stay, refusals with buttons, and a pilot's confirmed move, in Chromium."""

import re

from playwright.sync_api import expect

from tests.web.browser.test_table import press

TOO_SMALL = """() => [...document.querySelectorAll(
  "#page :is(a, button, summary, select, label.tick, .battle-reach)")]
  .filter((part) => part.checkVisibility())
  .filter((part) => ["width", "height"].some((side) => part.getBoundingClientRect()[side] < 44))
  .map((part) => part.outerHTML)"""


def test_odds_stay_until_they_are_stale_and_a_refusal_has_its_button(serve, visit, game):
    page = visit(serve(game).url + "odds?of=odds+battle")
    page.route("**/command/odds/battle", lambda route: route.continue_(url=route.request.url + "?runs=2"))
    press(page, "Fight it out")
    odds = page.locator("#battle-odds")
    expect(odds).to_contain_text("Wins")
    press(page, "Real dice")
    page.reload()
    expect(odds).to_contain_text("Wins")
    expect(odds).not_to_contain_text("Stale")
    game.crew.hurt("Pip", 1000)
    expect(odds).to_contain_text("Stale")
    press(page, "Undo")
    expect(odds).not_to_contain_text("Stale")
    game.redo()
    page.goto(page.url.partition("odds?")[0] + "command/crew/heal?name=Pip&amount=1")
    page.locator("form.command button.primary").click()
    page.locator(".refusal").get_by_role("link", name="Revive").click()
    expect(page.locator("#dialog form.command")).to_have_attribute("action", re.compile("crew/revive$"))


def test_a_pilot_confirms_a_move_and_everything_is_big_enough_to_tap(serve, visit, game):
    game.orders.set("on")
    game.battle.start("Monarch", "squid", at=["Monarch=10,10,E", "Squid=15,14,W"], dice=[20, 1])
    phone = visit(serve(game).link("Brother Ødo"), width=360)
    phone.locator(".battle-current").click()
    expect(phone.locator("#station .refusal")).to_contain_text("not in reach")
    phone.locator(".battle-reach[data-hex='11,10']").click()
    assert phone.evaluate(TOO_SMALL) == []
    assert game.battle.show()["ships"][0]["hex"] == "10,10"
    press(phone, "Move there")
    expect(phone.locator(".battle-current")).to_have_attribute("data-hex", "11,10")
