"""From a dropped file to the players' screens, and into a backup."""

from playwright.sync_api import expect

from tests.pictures.drawings import saved

GIVE = """(element, [kind, name, bytes]) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(bytes)], name, { type: "image/png" }));
  const given = { bubbles: true, cancelable: true, dataTransfer: files, clipboardData: files };
  element.dispatchEvent(kind === "drop" ? new DragEvent(kind, given) : new ClipboardEvent(kind, given));
}"""


def test_a_picture_goes_from_a_drop_to_every_screen(game, serve, visit):
    served = serve(game)
    page, phone, television = visit(served.url), visit(served.link("Pip"), 360), visit(served.link())
    ship = page.locator(".panel.ship")
    ship.locator("h1").evaluate(GIVE, ["drop", "ours.png", list(saved())])
    ship.get_by_role("button", name="Show the players").click()
    expect(television.locator(".story-screen img")).to_have_js_property("naturalWidth", 60)
    phone.locator("#pictures a").click()
    phone.get_by_label("Larger").click()
    assert phone.locator("#viewer img").bounding_box()["width"] == 2 * 360

    ship.locator("input[type=file]").set_input_files(
        {"name": "photo.heic", "mimeType": "image/heic", "buffer": b"\0\0\0\x18ftypheic"}
    )
    expect(page.locator("#report")).to_contain_text("export it from Photos as a JPEG")
    page.locator(".brand").hover()
    page.locator("body").evaluate(GIVE, ["paste", "image.png", list(saved(colour="red"))])
    expect(page.locator("#report")).to_contain_text("Added to the pictures")
    assert [(p["of"], p["shown"]) for p in game.picture.list()["pictures"]] == [
        ("Monarch", True),
        (None, False),
    ]

    game.picture.hide("Monarch")
    expect(phone.locator("#viewer")).to_be_hidden()
    game.picture.show(game.picture.add(text="Tell nobody.\n" * 99)["id"])
    expect(television.locator(".handout")).to_be_in_viewport(ratio=1)
