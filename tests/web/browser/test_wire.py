"""Poor connections, proxies, Safari's limits, and files and forms that are in each other's way."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.test_table import drop, press

GATEWAY = {"status": 502, "content_type": "text/html", "body": "<title>502</title><h1>Bad Gateway</h1>"}
FARSIDE = 'name = "Farside"\n[[body]]\nname = "Rock"\nring = 1'


def lose_the_answer(route):
    route.fetch()
    route.abort()


def answer_for_the_table(route):
    route.fetch()
    route.fulfill(**GATEWAY)


def send_twice(route):
    route.fetch()
    route.fulfill(response=route.fetch())


def write_note(page):
    page.locator("main a[href$='command/note']").click()
    page.locator("#dialog").get_by_label("Text").fill("The bell is cracked")


def test_an_order_whose_answer_is_lost_is_reported_as_it_turned_out(serve, visit, game):
    page = visit(serve(game).url + "commands?q=note")
    for mishap in (lose_the_answer, answer_for_the_table, send_twice):
        before = game.status()["revision"]
        write_note(page)
        page.route("**/command/note", mishap, times=1)
        press(page, "Give the order")
        expect(page.locator("#dialog")).to_be_hidden()
        expect(page.locator("#report .answer")).to_have_text("Done. Only the answer was lost.")
        assert game.status()["revision"] == before + 1
        expect(page.locator("[data-busy]")).to_have_count(0)

    write_note(page)
    page.route("**/command/note", lambda route: route.fulfill(**GATEWAY), times=1)
    game.note("Someone else has moved the campaign on")
    press(page, "Give the order")
    expect(page.locator("#command-answer")).to_have_text(
        "Not done: a proxy or tunnel answered in the table's place, with status 502, "
        "and nothing was changed; try again"
    )
    expect(page.locator("#dialog").get_by_label("Text")).to_have_value("The bell is cracked")


def test_a_fault_after_the_change_is_saved_is_not_called_not_done(serve, visit, game, monkeypatch):
    page = visit(serve(game).url + "commands?q=note")
    write_note(page)
    monkeypatch.setattr("voidsail.web.pages.setup.commands.page_of", lambda _: 1 / 0)
    press(page, "Give the order")
    expect(page.locator("#command-answer")).to_contain_text("It may have been done")
    expect(page.locator("#command-answer")).not_to_contain_text("Not done")


def test_a_proxys_error_never_takes_the_place_of_the_page(serve, visit, game):
    served = serve(game)
    phone = visit(served.link("Pip"), 360)
    title = phone.title()
    phone.route("**/*", lambda route: route.fulfill(**GATEWAY | {"status": 403}))
    game.note("While the tunnel was over its limit", public=True)
    expect(phone.locator("#adrift")).to_be_visible()
    assert (phone.title(), "Bad Gateway" in phone.content()) == (title, False)
    phone.unroute("**/*")
    expect(phone.locator("#log")).to_contain_text("While the tunnel was over its limit")
    expect(phone.locator("#adrift")).to_be_hidden()


@pytest.mark.parametrize(("stream", "polls"), [("works", 0), ("is held back", 2)])
def test_an_idle_page_does_not_keep_asking(serve, visit, game, stream, polls):
    """With a silent stream it asks once, and then leaves one poll waiting."""
    served, asked = serve(game), []
    phone = visit("about:blank", fresh=True)
    phone.clock.install()
    if stream != "works":
        phone.route("**/api/events", lambda route: None)
    phone.goto(served.link("Pip"))
    if stream == "works":
        game.note("Heard on the stream", public=True)
        expect(phone.locator("#log")).to_contain_text("Heard on the stream")
    phone.on("request", lambda request: asked.append(request.url))
    for _ in range(8):
        phone.clock.run_for(1000)
        phone.wait_for_timeout(30)
    assert len([url for url in asked if "/api/revision" in url]) <= polls
    game.note("Heard at once", public=True)
    expect(phone.locator("#log")).to_contain_text("Heard at once")


def test_the_slider_and_copy_keep_within_safaris_limits(serve, visit, game):
    page = visit(serve(game).url + "chart")
    calls = page.evaluate("""() => {
        const replace = history.replaceState.bind(history), slider = document.getElementById("days");
        let calls = 0;
        history.replaceState = (...given) => { calls += 1; replace(...given); };
        for (let day = 1; day <= 150; day += 1) {
            slider.value = day;
            slider.dispatchEvent(new Event("input", {bubbles: true}));
        }
        return calls;
    }""")
    assert calls == 0
    expect(page.locator(".slider output")).to_have_text("+150")
    page.wait_for_url("**days=150")

    page.goto(serve(game, lan=True).url + "table")
    page.evaluate("""() => {
        document.execCommand = () => { window.copied = String(getSelection()); return window.copied !== ""; };
    }""")
    button = page.get_by_role("button", name="Copy : Pip")
    button.click()
    assert page.evaluate("window.copied") == button.get_attribute("data-copy")
    expect(button).to_be_focused()


def test_files_dropped_one_after_another_are_all_read(serve, visit, game):
    page = visit(serve(game).url + "table")
    answer = page.locator("#command-answer")
    drop(page, {"a.csv": "Name,HP\nAda,lots\n"})
    expect(answer).to_contain_text("Not done: a.csv")
    drop(page, {"a.csv": "Name,HP\nAda,31\n", "far.toml": FARSIDE})
    expect(answer).to_contain_text("Ada joins")
    drop(page, {"b.csv": "Name,HP\nBo,12\n", "near.toml": FARSIDE.replace("Far", "Near")})
    expect(answer).to_contain_text("Bo joins")
    expect(page.locator("#waiting-files")).to_contain_text("far.toml, near.toml")
    for said in ("Ada joins", "Farside is charted", "Nearside is charted"):
        expect(answer).to_contain_text(said)
        press(page, "Give the order" if "charted" in said else "Bring them in")
    assert {"Ada", "Bo"} <= {creature["name"] for creature in game.status()["creatures"]}
    assert [system["name"] for system in game.system.list()["systems"]][-2:] == ["Farside", "Nearside"]


def test_the_first_page_keeps_every_dropped_roster_and_its_first_system(serve, visit):
    page = visit(serve().url)
    for name in ("a.csv", "far.toml", "b.csv", "near.toml"):
        drop(page, {name: ""})
        page.wait_for_timeout(20)
    expect(page.locator("#report")).to_contain_text("drop near.toml afterwards")
    held = "id => [...document.getElementById(id).files].map((file) => file.name)"
    assert [page.evaluate(held, field) for field in ("start-crew", "start-system")] == [
        ["a.csv", "b.csv"],
        ["far.toml"],
    ]


def test_an_upload_that_cannot_be_read_is_not_called_a_lost_connection(serve, visit, game, folder):
    page = visit(serve(game).url + "command/import")
    (folder / "crew.csv").write_text("Name\nAda\n")
    page.get_by_label("Files").set_input_files(folder / "crew.csv")
    (folder / "crew.csv").unlink()
    press(page, "Give the order")
    expect(page.locator("#command-answer")).to_contain_text("Not done: crew.csv cannot be read")


def test_escape_abandons_an_edit_but_keeps_a_new_note(serve, visit, game):
    served = serve(game)
    page = visit(served.url + "crew")
    form = page.locator("#dialog")
    for _ in range(2):
        page.locator("a[href*='crew/set']").first.click()
        expect(form.get_by_label("Maximum hit points")).not_to_have_value("333")
        expect(form.get_by_label("Notes")).not_to_have_value("Abandoned")
        form.get_by_label("Maximum hit points").fill("333")
        form.get_by_label("Notes").fill("Abandoned")
        page.keyboard.press("Escape")
    page.goto(served.url + "commands?q=note")
    write_note(page)
    page.keyboard.press("Escape")
    page.locator("main a[href$='command/note']").click()
    expect(form.get_by_label("Text")).to_have_value("The bell is cracked")
