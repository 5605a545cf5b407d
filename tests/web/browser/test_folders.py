"""A folder of notes, dropped on a page or chosen in the form."""

from playwright.sync_api import expect

from tests.exchange import notes


def test_a_folder_is_dropped_or_chosen(serve, visit, game, folder):
    written = {
        "a/Eel.md": notes.YAML,
        "b/Eel.md": notes.SHIP,
        "Log.md": "Rain.",
        "map.png": "",
        ".trash/x.md": notes.EEL,
    }
    for name, text in written.items():
        (folder / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "vault" / name).write_text(text, encoding="utf-8")
    read = "Read 3 notes (stat block): 1 ship, 1 creature added."
    page = visit(serve(game).url + "crew")
    # Only the browser's own kind of drop can hold a folder.
    data = {"items": [], "files": [str(folder / "vault")], "dragOperationsMask": 1}
    browser = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 400, "data": data})
    expect(page.locator("#dialog")).to_contain_text(read)
    page.reload()
    page.get_by_text("Import…").click()
    page.get_by_label("Or a folder of notes").set_input_files(folder / "vault")
    expect(page.locator("#dialog")).to_contain_text(read)
    page.locator("#dialog button.primary").click()
    expect(page.locator("main")).to_contain_text("Rope Eel")
