"""Pictures outlast undo, export and restore, and players can fetch only those that they were shown."""

import json
import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from tests.helpers import EXAMPLES, built_once, state_of
from tests.pictures.drawings import saved, written
from tests.seated import MASTER, ONLOOKERS, Seated
from tests.twins import Twins, reply_of, sent_to_players
from voidsail import Campaign, Refusal


@pytest.fixture
@built_once
def game(new):
    game = new()
    game.system.add(EXAMPLES / "lantern.toml")
    game.ship.add("Monarch", hull="tradesman", at="Verdance")
    game.crew.add("Pip", pc=True)
    game.crew.add("Vex", at="Anvil")
    return game


def fetch(game, id, who=MASTER):
    return Seated(game.path).get_all(who, [f"/api/picture/{id}"])[0]


def listed(game, **options):
    return [(p["title"], p["of"], p["shown"]) for p in game.picture.list(**options)["pictures"]]


def test_a_picture_can_be_of_anything_and_players_get_only_the_names_that_they_know(game, folder):
    game.faction.add("The Cabal")
    game.scene.load(EXAMPLES / "scenes.toml")
    for of in ("Monarch", "Vex", "Anvil", "Cabal", "polite-notice", None):
        game.picture.show(game.picture.add(written(folder, "the traitor.png"), of=of)["id"])
    assert [of for _, of, _ in listed(game)][:4] == ["Monarch", "Vex", "Anvil", "The Cabal"]
    assert listed(game)[-1] == ("the traitor", None, True)
    nameless = ("A picture", None, True)
    known = [("Monarch", "Monarch", True), nameless, ("Anvil", "Anvil", True), *[nameless] * 3]
    assert listed(game, players=True) == known
    sent = "".join(sent_to_players(game).values())
    assert [secret for secret in ("traitor", "Vex", "Cabal") if secret in sent] == []
    game.meet("Vex")
    assert listed(game, players=True)[1] == ("Vex", "Vex", True)
    with closing(sqlite3.connect(game.path)) as db:
        assert db.execute("SELECT count(*) FROM images").fetchone() == (1,)


def test_a_secret_picture_is_one_that_does_not_exist(game, folder):
    twins = Twins.of(game)
    secret = twins.second.picture.add(written(folder, "a.png", saved(colour="red")), of="Monarch")["id"]
    assert fetch(twins.second, secret).status_code == 200
    for who in ("Pip", ONLOOKERS):
        assert fetch(twins.second, secret, who).status_code == 404
        assert reply_of(fetch(twins.second, secret, who)) == reply_of(fetch(twins.first, secret, who))
    path = written(folder, "b.png")
    twins.both(lambda game: game.picture.show(game.picture.add(path, of="Monarch")["id"]))
    twins.second.picture.remove(secret)
    twins.assert_same()


def test_showing_can_be_taken_back(game, folder):
    id = game.picture.add(written(folder, "a.png", saved(size=(1_280, 100))), title="Chart")["id"]
    for step, status in ((game.picture.show, 200), (game.picture.hide, 404), (game.picture.show, 200)):
        step("chart")
        assert fetch(game, id, "Pip").status_code == status
    assert Image.open(BytesIO(fetch(game, id, "Pip").content)).size == (1_280, 100)
    assert Image.open(BytesIO(fetch(game, f"{id}?size=small", "Pip").content)).size == (640, 50)
    game.undo()
    assert fetch(game, id, "Pip").status_code == 404
    assert fetch(game, "list").json()["pictures"][0]["id"] == id


def test_a_picture_is_on_screen_until_play_moves_on(game):
    id = game.picture.add(text="Tell nobody.")["id"]
    for step in (game.picture.away, lambda: game.advance("1m")):
        game.picture.show(id)
        game.note("A secret, which takes nothing down.")
        assert game.picture.list()["pictures"][0]["on_screen"]
        step()
        assert not game.picture.list()["pictures"][0]["on_screen"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text), indent=2),
    ],
)
def test_a_restored_campaign_has_even_the_pictures_that_undo_needs(game, folder, edit):
    page = game.picture.add(text="<b>Tell</b> nobody, Zoë.")["id"]
    id = game.picture.add(written(folder, "a.png", saved(size=(701, 9))))["id"]
    before = fetch(game, id).content
    game.picture.remove(id)
    assert game.export("all.json")["bytes"] == (folder / "all.json").stat().st_size
    written(folder, "edited.json", edit((folder / "all.json").read_text(encoding="utf-8")).encode())
    copy = Campaign.new("copy", from_="edited.json")
    assert fetch(copy, id).status_code == 404
    copy.undo()
    assert fetch(copy, id).content == before
    got = fetch(copy, page)
    assert (got.text, got.headers["content-type"]) == (
        "<b>Tell</b> nobody, Zoë.",
        "text/plain; charset=utf-8",
    )


def test_pictures_do_not_count_toward_an_exports_limit_and_a_cut_one_is_refused(game, folder, monkeypatch):
    plain = game.export("plain.json")["bytes"]
    monkeypatch.setattr("voidsail.store.dump.LARGEST_BYTES", plain + 3_000)
    Image.effect_noise((200, 200), 90).save(folder / "noise.png")
    game.picture.add(folder / "noise.png")
    assert game.export("all.json")["bytes"] > plain + 30_000
    assert listed(Campaign.new("copy", from_="all.json")) == [("noise", None, False)]
    whole = (folder / "all.json").read_bytes()
    swapped = whole[:-999] + whole[-999:-900].swapcase() + whole[-900:]
    for data in (whole[:-3], whole[:-999], whole[: whole.index(b"\n")], swapped):
        with pytest.raises(Refusal, match="not a whole campaign export"):
            Campaign.new("cut", from_=written(folder, "cut.json", data))
    assert not (folder / "cut.voidsail").exists()


def test_a_damaged_picture_is_found_out_and_adding_it_again_mends_it(game, folder):
    id = game.picture.add(path := written(folder, "a.png"))["id"]
    with closing(sqlite3.connect(game.path)) as db, db:
        db.execute("UPDATE images SET data = x'00'")
    with pytest.raises(Refusal, match="a picture fails its checksum"):
        game.export("all.json")
    game.picture.add(path)
    assert fetch(game, id).status_code == 200


def test_damage_beside_the_pictures_still_stops_a_write(game, folder):
    game.picture.add(written(folder, "a.png"))
    with closing(sqlite3.connect(game.path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moves'").fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    with game.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * 20)
    with pytest.raises(Refusal, match="damaged"):
        game.note("This is never saved.")


def test_a_systems_name_wins_over_a_scenes_title(game, folder):
    (system,) = game.status()["systems"]
    game.system.set(system, name="Please wait your turn")
    game.picture.add(written(folder, "a.png"), of="Please wait your turn")
    state = state_of(game)
    assert [(picture.of, picture.scene) for picture in state.pictures.values()] == [(*state.systems, "")]


def test_a_refused_or_dry_run_stores_nothing(game, folder, monkeypatch):
    path, before = written(folder, "a.png"), game.path.read_bytes()
    game.picture.add(path, dry_run=True)
    with pytest.raises(Refusal, match="no ship, person, place, faction or scene"):
        game.picture.add(path, of="Nobody")
    monkeypatch.setattr("voidsail.limits.PICTURES", 0)
    with pytest.raises(Refusal, match="the number of pictures"):
        game.picture.add(path)
    assert game.path.read_bytes() == before
