"""An evening for a game master and five phones."""

import time

from playwright.sync_api import expect

from tests.web.test_access import check

POSTS = {"Ann": "pilot", "Ben": "gunner", "Cal": "engineer", "Dee": "magic-officer", "Eve": "cook"}
AT_ONE_INSTANT = "(button, at) => { setTimeout(() => button.click(), at - Date.now()) }"


def together(buttons):
    for button in buttons:
        expect(button).to_be_visible()
    at = time.time() * 1000 + 500
    for button in buttons:
        button.evaluate(AT_ONE_INSTANT, at)


def test_a_voyage_a_save_and_a_battle(serve, visit, new):
    game = new("astral")
    game.rules.set("travel.encounter.percent=0")
    game.system.add(generate=True, seed=3)
    game.ship.add("Monarch", hull="galleon")
    for name, station in POSTS.items():
        game.crew.add(name, station=station, classes="wizard 9" if name == "Ann" else None, hp=60, pc=True)
    game.crew.add("Hand", count=25)
    served = serve(game, lan=True)
    master, phones = visit(served.url + "table"), {name: visit(served.link(name), 360) for name in POSTS}

    def caught_up():
        for page in (master, *phones.values()):
            expect(page.locator("#page")).to_have_attribute("data-revision", str(game.status()["revision"]))
            expect(page.locator(".refusal")).to_have_count(0)

    master.get_by_role("radio", name="On Players take").check()
    duties = dict(zip(POSTS, ("Navigate", "Lookout", "Mend", "Drill", "Hearten"), strict=True))
    together([phones[name].get_by_role("button", name=f"{duty} ·") for name, duty in duties.items()])
    for name, phone in phones.items():
        expect(phone.locator("#station")).to_contain_text(f"Your duty: {duties[name].lower()}")
    game.sail(to="edge", set_course=True)
    game.advance("8d", ask=True, through=True)
    together([phone.get_by_role("button", name="Roll it here") for phone in phones.values()])
    expect(master.locator("#date")).to_contain_text("Day 9")
    assert sum(event["kind"] == "duty-checked" for event in game.log()["events"]) >= 5
    caught_up()

    master.get_by_role("link", name="Check…").click()
    expect(master.locator("#check-odds")).to_contain_text("30%")
    master.get_by_label("Damage on a failure").fill("5")
    check(master)
    master.get_by_role("button", name="Call it").click()
    for number, phone in enumerate(phones.values()):
        phone.locator("#roll [name=roll]").fill(str(12 + number))
    first, *others = phones.values()
    first.get_by_role("button", name="Face").click()
    expect(first.locator("#own-answer")).to_be_visible()
    caught_up()
    expect(others[0].locator("#roll [name=roll]")).to_have_value("13")
    together([phone.get_by_role("button", name="Face") for phone in others])
    expect(phones["Eve"].locator("#own-answer")).to_contain_text("Your Dex save: 16")
    expect(phones["Ann"].locator("#roll")).to_contain_text("to keep hold of the helm")
    game.answer("pass")
    for name, phone in phones.items():
        expect(phone.locator("#just-now")).to_contain_text(f"{name} {'passes' if name > 'Cal' else 'fails'}")
    assert [c["hp"] for c in game.status()["creatures"][:5]] == [55, 55, 55, 60, 60]

    start = game.battle.start("Monarch", "citadel", at=["Monarch=10,10,E", "Citadel=15,10,W"], dice=[20, 1])
    caught_up()
    check(phones["Ann"])
    phones["Dee"].locator("#own-turn summary").first.click()
    actions = [
        phones[name].locator("#own-turn button").filter(visible=True).first for name in list(POSTS)[1:]
    ]
    together([phones["Ann"].get_by_role("button", name="Ahead"), *actions])
    expect(phones["Ben"].locator("#just-now")).to_contain_text("ordered by", use_inner_text=True)
    for phone in phones.values():
        expect(phone.locator("body")).not_to_have_attribute("data-busy", "")
    together([phone.get_by_role("button", name="I am done") for phone in phones.values()])
    expect(master.locator("#done .good")).to_have_count(5)
    caught_up()
    orders = {(event["revision"], event["by"]) for event in game.log(since=start["revision"])["events"]}
    assert sorted(by for _, by in orders) == sorted([*POSTS] * 2)
