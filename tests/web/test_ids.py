"""Pages and phones act on ids, so a button never reaches something else that has a similar name."""

import re
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers import chart, crewed, pair, ship, who
from tests.web.browser.test_table import press
from tests.web.test_orders import order
from voidsail import Refusal
from voidsail.catalogue import lookup
from voidsail.commands.request import fields

# The forms that are not named after their commands.
FORMS_OF = {"resident": "crew add", "stat block": "import", "loan": "schedule"}
FORMS_OF |= {"sun": "body add", "moon": "body add", "town": "port add"}


class Buttons(HTMLParser):
    """Every value that a page would send, as (the command's words, the field, the value)."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.words, self.field = [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        address = urlsplit(own.get("action") or own.get("href") or "")
        words = re.sub(r"^(.*/(command|form)/|.*)", "", address.path).replace("/", " ")
        words = FORMS_OF.get(words, words)
        if tag == "a" and words:
            self.sent += [(words, *pair) for pair in parse_qsl(address.query)]
        elif tag == "form":
            self.words, self.start = words, len(self.sent)
        elif tag == "select":
            self.field = own.get("name")
        elif own.get("name") == "words":
            self.words = own["value"]
            self.sent[self.start :] = [(self.words, *pair) for _, *pair in self.sent[self.start :]]
        elif tag in ("input", "option") and own.get("value"):
            self.sent.append((self.words, own.get("name", self.field), own["value"]))

    def things(self):
        """The values that stand for a ship, a creature, a place or a system."""
        kinds = ("ship", "creature", "place", "system", "body", "thing")
        return [
            (words, name, value)
            for words, name, value in self.sent
            if words and any(f.name == name and f.arg.kind in kinds for f in fields(lookup.entry(words)))
        ]


def test_a_groups_buttons_act_on_that_group_alone(serve, visit, new):
    game = crewed(new())
    game.crew.add("Mage", count=3, hp=10)
    game.crew.add("Magenta", pc=True, hp=10)
    game.ship.add("Shrike", hull="wasp")
    game.crew.add("Mage", count=2, hp=10, ship="Shrike")
    page = visit(serve(game).url + "crew")

    page.get_by_label("Damage or healing: Mage", exact=True).first.fill("4")
    press(page, "Hurt : Mage", exact=True)
    hurt = [c["name"] for c in game.status()["creatures"] if c["hp"] == 6]
    assert hurt == ["Mage 1", "Mage 2", "Mage 3"]

    page.get_by_role("link", name="Remove… : Mage", exact=True).first.click()
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text("Remove Mage ×3?")
    press(page.get_by_role("dialog"), "Remove")
    assert [c["name"] for c in game.status()["creatures"]] == ["Ada", "Magenta", "Mage 4", "Mage 5"]
    assert "crew remove Mage 1, Mage 2, Mage 3" in str(game.undo())


def test_no_page_or_phone_sends_a_name(serve, game):
    game.orders.set("on")
    game.ship.add("Shrike", hull="wasp")
    game.overboard("Ilsa", dice=[1])
    game.crew.hurt("Deckhand 1", 11)
    game.scene.draw()
    served = serve(game, lan=True)
    pages = ("", "crew", "port", "ledger", "battle", "odds?of=odds+battle", "check", served.link("Pip"))

    def sent(*addresses):
        replies = [served.master.get(address).raise_for_status() for address in addresses]
        return [value for reply in replies for value in Buttons(reply.text).things()]

    worlds = re.findall(r'href="(\?[^"#]*to=\d+)"', served.master.get("chart").text)
    found = sent(*pages, *("chart" + world.replace("&amp;", "&") for world in set(worlds)))
    game.battle.start("Monarch", "Shrike", at=["Monarch=10,10", "Shrike=12,10"], dice=[20, 1])
    found += sent("battle", served.link("Pip"))
    assert {"sail", "rescue", "crew set", "body set", "battle act", "scene draw"} <= {one[0] for one in found}
    assert [one for one in found if not re.fullmatch(r"id:[-,0-9]+|new:.+|@.+", one[2])] == []


def test_a_stranger_is_new_even_if_a_ship_has_its_hulls_name(serve, game):
    game.ship.add("Wasp", hull="galleon")
    master = serve(game).master
    stranger = re.search(r'<option value="([^"]*)">Wasp<', master.get("battle").text)[1]
    master.post("command/battle/start", data={"ships": stranger}).raise_for_status()
    assert [one["hull"] for one in game.battle.show()["ships"] if not one["ours"]] == ["wasp"]


def test_an_id_names_one_thing_of_its_own_kind(new):
    game = crewed(new(), 3)
    ada, bo, cy = (who(game, name)["id"] for name in ("Ada", "Bo", "Cy"))
    monarch = ship(game)["id"]
    game.crew.add("Monarch")
    assert game.status(f"id:{monarch}")["ships"][0]["name"] == "Monarch"
    game.crew.hurt(f"id:{ada},{cy}", 1)
    assert [who(game, f"id:{key}")["hp"] for key in (ada, bo, cy)] == [29, 30, 29]
    with pytest.raises(Refusal, match="no ship has that id"):
        game.ship.remove(f"id:{ada}")
    with pytest.raises(Refusal, match="would be read as an id"):
        game.crew.add(f"id:{ada}")


def two_ports(game, *, secrets=False):
    """Two systems that each have a world called Far."""
    if secrets:
        game.ship.add("Lurker", hull="wasp", offstage=True)
    chart(game, pair("Home"))
    chart(game, pair("Away", near="Yonder"))
    crewed(game, at="Near")
    game.crew.add("Pip", pc=True, hp=20)
    game.orders.set("propose")
    return game


def places_on(phone):
    return {
        name: value for value, name in re.findall(r'<option value="(id:\d+)">([^<]*)', phone.get("").text)
    }


def test_a_phones_ids_tell_no_secret(serve, new):
    tables = [serve(two_ports(new(), secrets=secrets), lan=True) for secrets in (False, True)]
    plain, secret = (places_on(table.client(table.link("Pip"))) for table in tables)
    assert plain == secret
    assert {"Far", "Away/Far"} <= plain.keys()


def test_a_phones_order_keeps_its_meaning_while_things_change(serve, new):
    game = two_ports(new())
    served = serve(game, lan=True)
    phone = served.client(served.link("Pip"))
    far, revision = places_on(phone)["Far"], game.status()["revision"]
    game.body.hide("Near")
    order(phone, "sail", to=far, revision=revision).raise_for_status()
    order(phone, "crew hurt", amount=3).raise_for_status()
    assert order(phone, "sail", to="id:999").status_code == 409
    game.body.set("Far", name="Farther")
    game.crew.set("Pip", name="Quill")
    game.crew.add("Pippa", hp=20)
    for proposal in game.orders.list()["proposals"]:
        game.orders.accept(proposal["id"])
    assert (ship(game)["bound_for"], who(game, "Quill")["hp"], who(game, "Pippa")["hp"]) == (
        "Farther",
        17,
        20,
    )
