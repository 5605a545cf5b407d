"""Takes the pictures in docs/images from the demo campaign: `python -m tools.screenshots`."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from voidsail import Campaign
from voidsail.catalogue.demo import make_demo
from voidsail.store.file import CampaignFile
from voidsail.web.server import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
LAPTOP, TELEVISION, PHONE = (1280, 960), (1280, 720), (390, 780)
GAP, BACKDROP = 20, "#05080f"


def link(server: Server, name: str | None = None) -> str:
    """A player character's link, or the onlookers'."""
    now = server.table.snapshot()
    creature = next((c.id for c in now.state.creatures.values() if c.name == name), None)
    seat = next(seat for seat in server.table.seats(now)[1:] if seat.creature == creature)
    return f"http://127.0.0.1:{server.port}{seat.base}/"


def shoot(page: Page, url: str, size: tuple[int, int]) -> Image.Image:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(url)
    return Image.open(io.BytesIO(page.screenshot()))


def side_by_side(phones: list[Image.Image]) -> Image.Image:
    step = PHONE[0] + GAP
    row = Image.new("RGB", (GAP + step * len(phones), PHONE[1] + 2 * GAP), BACKDROP)
    for place, phone in enumerate(phones):
        row.paste(phone, (GAP + step * place, GAP))
    return row


def play(game: Campaign, server: Server, page: Page) -> dict[str, Image.Image]:
    game.advance("2d", through=True)
    game.note("A green comet keeps pace with the ship all through the night watch.", public=True)
    taken = {"television": shoot(page, link(server), TELEVISION)}

    game.orders.set("on")
    game.duty.set("Pip", "lookout")
    game.scene.draw("needle-rain")
    game.scene.reveal()
    for choice, name in ((1, "Zoë"), (3, "Ilsa"), (3, "Pip")):
        game.scene.back(choice, by=name)
    taken["bridge"] = shoot(page, server.own_link, LAPTOP)
    phones = [shoot(page, link(server, "Pip"), PHONE)]

    game.scene.choose(2, dice=[18])
    game.check("Zoë", save="dex", dc=13, ask=True)
    phones.append(shoot(page, link(server, "Zoë d'Aubigné"), PHONE))
    game.answer("pass")

    places = ["Monarch=10,10,E", "Squid=13,8,W", "Wasp=15,12,W"]
    game.battle.start("Monarch", side=["Pirates=new:squid,new:wasp"], at=places, dice=[20, 2, 1])
    taken["battle"] = shoot(page, server.own_link + "battle", LAPTOP)
    phones.append(shoot(page, link(server, "Brother Ødo"), PHONE))
    return taken | {"phones": side_by_side(phones)}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = make_demo(Path(folder) / "demo.voidsail").path
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page(reduced_motion="reduce")
        with Server(CampaignFile(path), 0) as server:
            for name, image in play(Campaign(path), server, page).items():
                image.convert("RGB").save(IMAGES / f"web-{name}.png", optimize=True)


if __name__ == "__main__":
    main()
