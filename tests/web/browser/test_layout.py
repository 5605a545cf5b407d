"""What is in sight, and large enough to read, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.test_table import press

SMALLEST_LETTERS = """figure => Math.min(...[...figure.querySelectorAll("text, figcaption")]
    .filter(one => one.getBoundingClientRect().width)
    .map(one => parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1)))"""


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    sides = (("x", "width"), ("y", "height"))
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


@pytest.mark.parametrize(("width", "height", "clear"), [(1366, 650, ".orders"), (360, 740, "#passing")])
def test_an_answer_covers_neither_the_map_nor_the_orders(serve, visit, game, width, height, clear):
    game.battle.start(
        "Monarch", "squid", at=["Monarch=10,10,E", "Squid=15,14,W"], auto=["Squid"], dice=[20, 1]
    )
    page = visit(serve(game).url + "battle")
    page.set_viewport_size({"width": width, "height": height})
    press(page, "Let the captain play it")
    report = page.locator("#report")
    expect(report).to_contain_text("fires on")
    assert not overlap(report, page.locator(clear))
    assert not overlap(report, page.locator(".battle-chart"))


def test_charts_and_odds_can_be_read_on_a_phone(serve, visit, game):
    served = serve(game)
    page = visit(served.link("Pip"), width=360)
    assert page.locator("#chart figure").evaluate(SMALLEST_LETTERS) >= 10
    for path in ("chart", "odds?of=odds+rescue", "odds?of=compare"):
        page.goto(served.url + path)
        assert page.locator("figure").first.evaluate(SMALLEST_LETTERS) >= 8.5, path
    assert page.locator(".wide").evaluate("table => table.scrollWidth <= table.clientWidth")


def test_a_long_form_can_be_closed_from_its_end(serve, visit, game):
    page = visit(serve(game).url + "crew", width=360)
    page.get_by_role("link", name="Edit… : Pip").click()
    page.locator("#dialog").get_by_role("link", name="More").click()
    page.get_by_label("Your own notes").scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport()


def test_a_phone_shows_a_refusal_by_the_box_and_lets_old_news_go(serve, visit, game):
    game.overboard("Ilsa", ask=True)
    phone = visit(serve(game).link("Ilsa Thornwood"), width=360)
    phone.locator("#roll [name=roll]").fill("25")
    press(phone, "Face")
    expect(phone.locator("#roll .refusal")).to_contain_text("cannot show 25")
    phone.locator("#roll [name=roll]").fill("3")
    press(phone, "Face")
    expect(phone.locator("#just-now")).to_contain_text("is overboard")
    game.advance("1m", through=True)
    game.rescue("Ilsa", now=True)
    expect(phone.locator("#just-now")).to_contain_text("is rescued")
    expect(phone.locator("#just-now > p").first).not_to_contain_text("is overboard")
