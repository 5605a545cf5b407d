"""Importing again changes only what has changed in the file."""

import json

import pytest

from tests.exchange import made_up
from tests.helpers import who


@pytest.fixture
def game(new):
    game = new()
    game.ship.add("Monarch", hull="tradesman")
    return game


def bring(game, text, **options):
    path = game.path.with_name("file")
    path.write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
    return str(game.import_(path, **options))


ROSTER = "Name,HP,AC,Resistances,Notes,Race\nAda,20,12,fire,Owes money.,Elf\nBo,9,10,,,"


def test_an_unchanged_file_changes_nothing(game):
    bring(game, ROSTER)
    game.crew.set("Ada", hp=25, resist="cold", save="con=+5", notes="A spy.", name="Adelaide")
    game.crew.remove("Bo")
    before = game.status()["creatures"]
    assert "stay away, unless picked by name: Bo" in bring(game, ROSTER)
    assert game.status()["creatures"] == before
    bring(game, ROSTER, pick="Bo")
    assert who(game, "Bo")["max_hp"] == 9


def test_where_both_changed_the_file_wins_and_no_note_is_lost(game):
    bring(game, ROSTER)
    game.crew.set("Ada", hp=25, ac=15, resist=["fire", "cold"], notes="A spy.")
    said = bring(game, ROSTER.replace("20,12,fire,Owes money.,Elf", "30,12,acid,Paid up.,Orc"))
    ada = who(game, "Ada")
    assert (ada["max_hp"], ada["ac"], ada["resist"], ada["notes"]) == (
        30,
        15,
        ["cold", "acid"],
        "A spy.\nPaid up.\nRace: Orc",
    )
    assert "the file wins. Yours had max hp 25." in said


def test_a_character_renamed_on_its_site_is_the_same_character(game):
    document = made_up.beyond_character()
    character = document.get("data") or document
    character["id"] = 77
    bring(game, document)
    character["name"] = "Another Name"
    bring(game, document)
    assert [c["name"] for c in game.status()["creatures"]] == ["Another Name"]


def test_a_ship_keeps_its_name_and_refit_and_its_hull_is_no_house_value(game):
    document = made_up.foundry_ship()
    bring(game, document)
    assert game.status()["house_rules"] == 0
    game.ship.set(document["name"], name="Ours")
    game.ship.disarm("Ours", "1")
    before = game.status()["ships"]
    bring(game, document)
    game.rules.set("hulls.wasp.hp=1")
    game.rules.set(reset="hulls")
    assert game.status()["ships"] == before
    assert game.rules.hulls()["hulls"][-1]["origin"] == "imported"


def test_an_encoding_that_is_not_unicode_is_named_and_can_be_given(game):
    path = game.path.with_name("crew.csv")
    path.write_bytes("Name;HP\nИван;9\nДядя;\n".encode("cp1251"))  # noqa: RUF001
    said = str(game.import_(path, dry_run=True))
    assert "1251 text, not Unicode" in said and "newcomer with none stated: Дядя" in said
    game.import_(path, encoding="cp1252")
    assert game.status()["creatures"][0]["name"] == "Èâàí"
