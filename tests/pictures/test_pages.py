"""Silhouettes, and what the onlookers' screen shows at each moment."""

import re

from tests.pictures.drawings import written
from tests.seated import MASTER, ONLOOKERS, Seated
from voidsail.rulesets import files
from voidsail.views.pictures.silhouettes import outline_of, silhouette


def test_each_shipped_hull_has_a_drawing_of_its_own():
    hulls = [*files.shared_file("hulls")["hulls"], "false-merchantman"]
    assert len({silhouette(outline_of(hull), "gold", "black") for hull in hulls}) == len(hulls)
    assert outline_of("false-merchantman") == outline_of("plain")


def test_the_onlookers_screen_follows_play(new, folder):
    game = new()
    for name, hull in (("Monarch", "galleon"), ("Shrike", "wasp")):
        game.ship.add(name, hull=hull)
        game.crew.add(
            f"Pilot of {name}", ship=name, classes="wizard 5", station="pilot", pc=hull == "galleon"
        )
    seated = Seated(game.path)

    def screen():
        seated.look()
        page = seated.draw(ONLOOKERS)
        main = page[page.index('id="television"') : page.index("</main>")]
        assert not re.search("<(a|button|input|select|summary)[ >]", main)
        return re.search(r'data-scene="(\w+)"', main)[1], set(re.findall(r"/api/picture/(\w+)", main))

    foe = game.picture.add(written(folder, "a.png"), of="Shrike")["id"]
    assert screen() == ("voyage", set())
    game.scene.draw("five-pirates")
    view = game.picture.add(folder / "a.png", of="five-pirates")["id"]
    game.scene.reveal()
    assert screen() == ("story", set())
    game.picture.show(view)
    game.picture.away()
    assert screen() == ("story", {view})
    game.scene.skip()
    game.battle.start("Monarch", "Shrike")
    assert screen() == ("battle", set())
    assert f'href="{seated.seats[MASTER].base}/api/picture/{foe}' in seated.draw(MASTER, "/battle")
    game.picture.show(foe)
    game.picture.away()
    assert screen() == ("battle", {foe})
    game.battle.end()
    game.crew.add("Boarder", ship="Monarch")
    game.melee.start(against="Boarder")
    assert screen() == ("melee", set())
