"""The form that writes a character's sheet, in Chromium."""

import re

from playwright.sync_api import expect

from tests.helpers import who
from tests.web.browser.test_table import press


def test_the_figures_on_the_form_are_those_that_are_rolled(serve, visit, game):
    def shown():
        read = "boxes => boxes.map(box => Number(box.value || box.placeholder))"
        return form.locator("[data-bonus]").evaluate_all(read)[:-1]

    def stored():
        status = who(game, "Wrenna")
        return [*status["saves"].values(), *status["skills"].values()]

    page = visit(serve(game).url + "crew")
    page.get_by_role("link", name="Add a player character").click()
    form = page.locator("#dialog")
    for label, text in {
        "Name": "Wrenna",
        "Class and level": "Rogue 5 / bard 3",
        "Dex": "17",
        "Wis": "9",
    }.items():
        form.get_by_label(label, exact=True).fill(text)
    expect(form.get_by_label("Dex save", exact=True)).to_be_checked()
    form.get_by_label("Int save", exact=True).uncheck()
    form.get_by_label("Expert at Stealth").check()
    form.get_by_label("Perception bonus").fill("+7")
    expect(form.get_by_label("Stealth bonus")).to_have_attribute("placeholder", "+9")
    figures = shown()
    press(page, "Add them")
    assert stored() == figures

    press(page, re.compile("Level up: rogue.*Wrenna"))
    assert who(game, "Wrenna")["skills"]["stealth"] == 3 + 2 * 4
    game.crew.set("Wrenna", save_bonus=1)
    page.get_by_role("link", name=re.compile("Edit.*Wrenna")).click()
    form.get_by_label("Cha save bonus").fill("4")
    form.get_by_label("Perception", exact=True).check()
    figures = shown()
    form.get_by_role("button", name="Save").click()
    expect(form).to_be_hidden()
    assert stored() == figures
    assert (who(game, "Wrenna")["saves"]["cha"], who(game, "Wrenna")["skills"]["perception"]) == (4, -1 + 4)
