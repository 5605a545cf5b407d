"""A story that is written and played in the browser alone."""

from playwright.sync_api import expect

from tests.helpers import chart, crewed, pair, state_of


def press(place, name):
    place.get_by_role("button", name=name).click()


def add_item(place, what, name, /, **boxes):
    """Add an effect or a condition, and fill in its boxes by their keys."""
    place.get_by_label(f"Add {what}").first.select_option(name)
    item = place.get_by_role("group", name=name).last
    for key, value in boxes.items():
        item.locator(f"input[data-key={key}]").fill(value)
    return item


def test_a_villains_plan_is_written_heard_of_and_foiled(serve, visit, new):
    game = new()
    chart(game, pair() + 'market = "town"')
    crewed(game, pilots=3, at="Near", rations=100)
    # With every shipped port scene seen, the next draw in port must be the new one.
    for scene in game.scene.list(theme="port")["scenes"]:
        game.scene.draw(scene["id"])
    game.scene.skip()
    page = visit((url := serve(game).url) + "story")
    villain = plan = page.get_by_role("dialog")
    page.get_by_role("link", name="Add a villain").click()
    for label, text in {
        "Name": "Vex",
        "Their ship's name": "Grudge",
        "Or a new faction": "Red Sails",
    }.items():
        villain.get_by_label(label, exact=True).fill(text)
    villain.get_by_label("Its hull").select_option("wasp")
    press(villain, "Add the villain")
    expect(page.locator("#factions")).to_contain_text("Grudge, Vex")
    page.get_by_role("link", name="Write a plan").click()
    plan.get_by_label("Name").fill("The blockade")
    plan.get_by_label("Whose it is").select_option(label="Vex")
    press(plan, "Add the plan")
    for after in ("1d", "20d", "30d"):
        page.get_by_role("link", name="Add a step").click()
        page.get_by_label("How long").fill(after)
        page.get_by_label("What happens").fill("Vex closes in.")
        if after == "1d":
            page.get_by_label("News that").fill("No grain has come.")
            add_item(page, "an effect", "fact", name="siege", set="1")
        press(page, "Save the step")

    page.get_by_role("link", name="Write a scene").click()
    page.get_by_label("Title").fill("The spy")
    page.get_by_label("Theme").select_option("port")
    page.get_by_label("Words to read").fill("A clerk has dropped a letter.")
    page.get_by_text("More: conditions").click()
    add_item(
        page.get_by_role("group", name="It is drawn only when"),
        "a condition",
        "fact",
        fact="siege",
        at_least="1",
    )
    first, second = page.locator(".choice").all()
    first.get_by_label("What the party does").fill('Read it, "quietly"')
    second.get_by_label("What the party does").fill("Walk on")
    foil = add_item(first, "an effect", "plan")
    foil.get_by_role("combobox").select_option(label="The blockade")
    press(page, "Save the scene")
    expect(page.locator("#editor .refusal")).to_contain_text("give just one of")
    page.reload()
    foil.get_by_label("Or foil it").check()
    expect(page.locator("#card")).to_contain_text("not so now")
    expect(page.locator("#card")).to_contain_text("the plan The blockade is foiled")
    press(page, "Save the scene")
    page.get_by_label("A name for your own story").fill("Vex's war")
    with page.expect_download() as download:
        press(page.locator("#export-story"), "Export")
    chart(other := new(seed=2), pair())
    crewed(other).story.start(download.value.path())
    other.scene.draw("the-spy")
    assert other.scene.show()["choices"][0]["success"]["stakes"] == ["the plan The blockade is foiled"]
    assert [ship.name for ship in state_of(other).ships.values()] == ["Monarch", "Grudge"]

    page.goto(url + "chart")
    page.locator("#worlds").get_by_role("link", name="Far").click()
    press(page, "Sail straight through")
    expect(page.locator("#report")).to_contain_text("No grain has come.")
    page.goto(url)
    press(page, "A scene in port")
    press(page, 'Read it, "quietly"')
    expect(page.locator("#scene")).to_be_hidden()
    (plan,) = state_of(game).plans.values()
    assert (plan.state, len(plan.taken), len(plan.steps)) == ("foiled", 1, 3)
