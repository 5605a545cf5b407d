"""The shelf's buttons."""

from playwright.sync_api import expect

from voidsail.web.desktop.opening import start


def test_a_campaign_is_copied_and_the_shelf_is_quit(visit, game, folder):
    _, link, server = start(folder, 0, None)
    with server:
        page = visit(link, width=360)
        page.get_by_role("button", name="Copy").click()
        expect(page.locator("h2.name")).to_have_text(["demo-copy", "demo"])
        page.locator("[name=file]").set_input_files({"name": "a.json", "mimeType": "", "buffer": b"{}"})
        page.get_by_role("button", name="Add").click()
        expect(page.get_by_role("alert")).to_contain_text("a.json is not a whole campaign")
        page.get_by_role("button", name="Quit").click()
        expect(page.locator("main")).to_contain_text("voidsail has quit", use_inner_text=True)
