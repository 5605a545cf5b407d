"""Trading from the Port page."""

from playwright.sync_api import expect


def test_buying_selling_and_the_yard(serve, visit, game):
    game.undo(to="in-port")
    game.purse.add("9000gp")
    good = game.market.show()["goods"][0]["name"]
    served = serve(game)
    page, phone = visit(served.url + "port"), visit(served.link("Pip"), 360)
    page.get_by_label(f"Buy: {good}").fill("2.5")
    page.get_by_role("button", name=f"Buy {good}").click()
    expect(page.locator("#hold")).to_contain_text("2.5 of 12 tons")
    expect(page.get_by_label(f"Buy: {good}")).to_have_value("")
    expect(phone.locator("#hold-1")).to_contain_text(good)
    page.get_by_role("button", name=f"Sell {good}").click()
    expect(page.locator("#hold")).to_contain_text("It is empty")
    expect(page.locator("#yard")).to_contain_text("hit points 200 → 225")
    page.get_by_role("button", name="Fit : frame").click()
    page.get_by_role("button", name="Wait for the work").click()
    expect(page.locator("#yard")).to_contain_text("has the frame already")
    page.goto(served.url + "ledger")
    expect(page.locator("#entries li").first).to_contain_text("-2,500 gp")


def test_saving_for_a_wonder_from_a_phone_and_buying_it(serve, visit, game):
    game.undo(to="in-port")
    game.body.set(game.market.show()["place"], market="city")
    game.orders.set("on")
    dear = game.yard.show()["wonders"][-1]
    served = serve(game)
    page, phone = visit(served.url + "port"), visit(served.link("Pip"), 360)
    phone.locator("#wonders li").last.get_by_role("button").click()
    page.get_by_role("button", name="Accept").first.click()
    expect(phone.locator("#goal")).to_contain_text(f"Saving for {dear['title']}")
    game.purse.add("20000gp")
    expect(phone.locator("#goal")).to_contain_text("There is enough!")
    page.locator("#wonders .kept").get_by_role("button", name="Buy").click()
    page.get_by_role("button", name="Wait for the work").click()
    expect(phone.locator("#wonders-1")).to_contain_text(dear["does"])
    expect(phone.locator("#goal")).to_have_count(0)


def test_passing_rations_from_the_bridge(serve, visit, game):
    game.undo(to="in-port")
    game.ship.set("Monarch", rations=100)
    game.ship.add("Heron", hull="wasp", near="Monarch", rations=0)
    page = visit(serve(game).url)
    page.get_by_label("Rations for Heron").fill("40")
    page.get_by_role("button", name="Give to Heron").click()
    expect(page.locator("#rations")).to_contain_text("Monarch has 60.")
    expect(page.locator("#rations li")).to_contain_text("40 aboard")
