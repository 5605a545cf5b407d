"""Each job that has a form of its own, done from the page where a game master would look for it."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.helpers import chart, crewed, pair, ship, state_of, who

BLOCK = """Void Eel
Large monstrosity, unaligned
Armor Class 14
Hit Points 52 (8d10 + 8)
Speed 0 ft., fly 60 ft.
STR DEX CON INT WIS CHA
17 (+3) 14 (+2) 12 (+1) 2 (-4) 10 (+0) 5 (-3)
"""


# A job is done inside the page, since each call from here costs as much as a request does.
JOB = """async ([words, boxes, sends]) => {
  const until = async (find) => {
    for (const end = Date.now() + 15000; !find(); await new Promise((go) => setTimeout(go, 50)))
      if (Date.now() > end) throw new Error(`${words}: ${document.querySelector(".refusal")?.textContent}`);
    return find();
  };
  const revision = () => Number(document.getElementById("page").dataset.revision);
  const [before, all] = [revision(), (selector) => [...document.querySelectorAll(selector)]];
  const control = all("main :is(a, button)").findLast((found) => found.textContent.includes(words));
  control.click();
  if (control.matches("a")) {
    const form = await until(() => document.querySelector("dialog[open] form.command"));
    for (const [label, value] of Object.entries(boxes)) {
      const box = all("dialog label").find((found) => found.textContent.trim() === label).control;
      if (value === true) box.click();
      else box.value = box.options ? [...box.options].find(({ text }) => text === value[0]).value : value;
    }
    if (!sends) return;
    form.querySelector(":scope > .row button").click();
  }
  await until(() => revision() === before + 1);
}"""


def answer(page, words, boxes=None):
    """Press a link or button, fill in any form by its labels, and wait until the page is one step further on.

    A list is given the words to pick, in brackets.
    """
    page.evaluate(JOB, [words, boxes or {}, True])


def send(page, box):
    revision = int(page.get_attribute("#page", "data-revision"))
    box.press("Enter")
    expect(page.locator("#page")).to_have_attribute("data-revision", str(revision + 1))


def test_every_job_is_one_step_and_needs_no_commands(serve, visit, new):
    game = new()
    chart(game, pair())
    crewed(game, at="Near")
    url, first = serve(game).url, game.status()["revision"]
    page = visit(url + "story", 360)
    answer(page, "Add a faction", {"Name": "Salters", "Players know of it": True})
    keeper = {"Name": "Orrel", "Lives at": ["Near"], "Faction": ["Salters"], "Your own notes": "A spy."}
    answer(page, "Add a shopkeeper", keeper)
    answer(page, "Add a villain", {"Name": "Vex", "Their ship's name": "Grudge", "Its hull": ["Wasp"]})
    answer(page, "Write a plan", {"Name": "Blockade", "Whose it is": ["Vex"]})
    answer(page, "Edit…: Blockade", {"Whose it is": ["Salters"]})
    expect(page.locator("#plans")).to_contain_text("Blockade · Salters")

    # An edit sends what was changed, even a box that was wiped, and leaves alone what changed meanwhile.
    page.evaluate(JOB, ["Edit…: Orrel", {"Armour class": "900", "Your own notes": ""}, False])
    form = page.locator("#dialog")
    game.crew.set("Orrel", hp=33)
    expect(page.locator("#page")).to_have_attribute("data-revision", str(first + 6))
    form.get_by_label("Armour class").press("Enter")
    expect(form.locator(".refusal")).to_contain_text("“Armour class”")
    form.locator("summary").click()
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate("async () => (await axe.run('#dialog', { preload: false })).violations.length") == 0
    form.get_by_label("Armour class").fill("15")
    send(page, form.get_by_label("Armour class"))
    assert [who(game, "Orrel")[key] for key in ("ac", "max_hp", "notes")] == [15, 33, ""]
    answer(page, "Edit…: Salters", {"Players know of it": True})
    assert next(f for f in state_of(game).factions.values() if f.name == "Salters").hidden
    answer(page, "Remove…: Salters")
    expect(page.locator("#factions")).not_to_contain_text("Salters")

    page.goto(url + "crew")
    answer(
        page, "Add a player character", {"Name": "Brann", "Class and level": "cleric 3", "Hit points": "24"}
    )
    answer(page, "Level up: Brann")
    assert who(game, "Brann")["classes"] == {"cleric": 4}
    for button, amount in (("Hurt", "9 fire"), ("Heal", "4")):
        page.get_by_label("Damage or healing: Brann").fill(amount)
        answer(page, f"{button}: Brann")
    assert who(game, "Brann")["hp"] == who(game, "Brann")["max_hp"] - 5
    answer(page, "Paste a stat block", {"Paste the whole block, from its name down": BLOCK})
    assert (who(game, "Void Eel")["hp"], who(game, "Void Eel")["offstage"]) == (52, True)

    page.goto(url + "chart")
    answer(page, "Add…: a system", {"Name": "Ember"})
    page.locator("#systems a", has_text="Ember").click()
    expect(page.locator("#worlds h2")).to_have_text("Ember")
    answer(page, "Add a world", {"Name": "Slate", "Miles from the sun": "90M", "Market": ["City"]})
    page.locator("#worlds .choices a", has_text="Slate").click()
    expect(page.locator("#picked")).to_be_visible()
    answer(page, "Add a moon", {"Name": "Chip"})
    answer(page, "Add a town", {"Name": "Quay"})
    state = state_of(game)
    ((slate,),) = [system.bodies for system in state.systems.values() if system.name == "Ember"]
    assert (slate.orbit, slate.market, slate.moons[0].name) == (90_000_000, "city", "Chip")
    assert [town.name for town in state.towns.values() if town.on == slate.id] == ["Quay"]

    page.goto(url + "port")
    answer(page, "Add a good", {"Name": "Star silk", "Gold for a ton": "750"})
    assert state_of(game).rulebook.rules.goods["star-silk"].gp == 750

    page.goto(url + "calendar")
    months = {"Its months, one to a line, each with its days": "Thaw 30\nYule 1 festival"}
    week = {"Its weekdays, with commas between": "Sailday, Netday"}
    answer(page, "Make a calendar", {"Its name": "Tides", "Today's date": "3 Thaw 412"} | months | week)
    made = state_of(game).calendar
    answer(page, "Change this one", {"Holidays, one to a line": "Lamp Night: 12 Thaw"})
    expect(page.locator("#calendar")).to_contain_text("Lamp Night 12 Thaw 412")
    assert (state_of(game).calendar.start, state_of(game).calendar.weekdays) == (made.start, made.weekdays)
    for delay in ("1d", "2d"):
        answer(page, "Schedule something", {"What happens": "The bell", "How long from now": delay})
    answer(page, "Cancel: The bell")
    state = state_of(game)
    assert [e.due_at - state.seconds for e in state.scheduled.values() if e.text == "The bell"] == [86_400]

    page.goto(url)
    page.get_by_text("Change the ship").click()
    page.get_by_label("Hit points now").fill("-20")
    send(page, page.get_by_label("Hit points now"))
    assert ship(game)["hp"] == ship(game)["max_hp"] - 20

    game.ship.add("Heron", hull="wasp", near="Monarch")
    game.ship.set("Heron", ours=True)
    page.goto(url + "battle")
    for foe in ("Grudge", "Void Eel"):
        page.locator("#peace [name=ships]").and_(page.get_by_label(foe)).check()
    answer(page, "Start the battle")
    sides = {seen["name"]: seen["side"] for seen in game.battle.show()["ships"]}
    assert sides == {"Monarch": "Monarch", "Heron": "Monarch", "Grudge": "Grudge", "Void Eel": "Grudge"}
    answer(page, "Surrender", {"Strikes their colours": ["Grudge"]})
    assert [seen["name"] for seen in game.battle.show()["ships"] if seen["out"]] == ["Grudge"]
