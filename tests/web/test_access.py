"""Every page, for a screen reader, a keyboard, a small phone and a printer."""

import re

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

LONG = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
# Only the rules whose breach is grave are run. The whole report would be slow to carry out of the page.
GRAVE = """async () => {
  const slight = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
  const rules = Object.fromEntries(slight.map((rule) => [rule.id, { enabled: false }]));
  const report = await axe.run({ rules, resultTypes: ["violations"], preload: false });
  return report.violations.map((breach) => [breach.id, breach.nodes[0].html]);
}"""


def check(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(GRAVE) == [], page.url
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
    page.set_viewport_size({"width": 1280, "height": 800})


def test_the_first_page(serve, visit):
    page = visit(serve().url)
    page.locator("summary").first.click()
    check(page)


def test_every_page_of_a_campaign(serve, visit, game):
    game.ship.add(LONG, hull="squid")
    game.crew.add(LONG, pc=True)
    game.expose("Ilsa", LONG)
    served = serve(game, lan=True)
    page = visit(served.url + "battle")
    check(page)
    game.battle.start("Monarch", LONG, at=["Monarch=10,10,E", f"{LONG}=13,10,W"], dice=[20, 1])
    game.overboard("Zoë", ask=True)
    paths = (
        "",
        "chart?to=5",
        "crew",
        "character",
        "battle",
        "odds",
        "rules",
        "log",
        "commands",
        "table",
        "sheet",
        "nowhere",
    )
    for url in (*(served.url + path for path in paths), served.link("Zoë d'Aubigné"), served.link(LONG)):
        page.goto(url)
        check(page)
    page.goto(served.url + "crew")
    page.get_by_role("link", name="Add someone").click()
    page.get_by_text("More", exact=True).click()
    check(page)


def test_the_tab_key_reaches_every_control(serve, visit, game):
    game.battle.start("Monarch", "squid", dice=[20, 1])
    page = visit(serve(game).url + "battle")
    page.evaluate("document.addEventListener('focusin', (event) => { event.target.dataset.reached = '' })")
    controls = page.locator("#page :is(a, button, summary, input, select):not(:disabled)").filter(
        visible=True
    )
    for _ in range(controls.count() + 1):
        page.keyboard.press("Tab")
    assert controls.and_(page.locator(":not([data-reached])")).count() == 0
    page.get_by_role("button", name="Turn left").press("Space")
    expect(page.locator(".logbook")).to_contain_text("Monarch moves.")


def test_the_chart_and_the_ship_sheet_print_in_ink(serve, visit, game):
    served = serve(game)
    for path, sheets in (("chart", 1), ("sheet", 2)):
        page = visit(served.url + path)
        page.emulate_media(media="print")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(page.locator(".orrery-paper")).to_be_visible()
        assert page.locator(".orrery-screen, button, nav").filter(visible=True).count() == 0
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets
