"""A fight at a tap, in Chromium."""

from playwright.sync_api import expect

from tests.web.browser.test_table import press


def test_an_encounter_is_staged_at_one_tap_and_fought_at_another(serve, visit, game):
    url = serve(game).url
    page = visit(url)
    expect(page.locator("#staging")).to_have_count(0)
    game.encounter(theme="dragon")
    press(page, "Deadly")
    expect(page.locator("#report")).to_contain_text("a deadly battle")
    page.goto(url + "battle")
    press(page, "Easy")
    expect(page.locator("#report")).to_contain_text("an easy battle")
    press(page, "Fight Dragon")
    expect(page.locator(".playable")).to_be_visible()
    enemies = [ship["name"] for ship in game.battle.show()["ships"] if ship["side"] == "Enemy"]
    assert enemies and all(name.startswith("Dragon") for name in enemies)
