"""A page is quiet unless it is asked for the workings, and a phone leads with its own player's news."""

import re

import pytest

from tests.bot.wording import read
from tests.seated import MASTER, Seated
from voidsail.text.money import in_gold
from voidsail.web.html.wording import for_page


def section(page, name):
    return re.search(rf'<section id="{name}".*?</section>', page, re.DOTALL)[0]


def news(game, who):
    seated = Seated(game.path)
    return seated.get_all(who, ["/api/player"])[0].json()["for_you"]


@pytest.mark.parametrize(
    ("copper", "quiet"),
    [(995, "9 gp 9 sp 5 cp"), (1000, "10 gp"), (1049, "10 gp"), (1050, "11 gp"), (-305_322, "-3,053 gp")],
)
def test_a_sum_over_ten_gold_is_rounded_to_gold(copper, quiet):
    assert for_page(in_gold(copper)) == quiet


def test_the_workings_are_shown_only_to_a_game_master_who_asks(serve, game):
    game.purse.add("12gp 3sp")
    game.advance("1d", through=True)
    served = serve(game)
    workings = (r'class="rule"', r"\d\d gp \d [sc]p", r"\d\d:\d\d:\d\d</", r'<li class="dim')

    def shown(client):
        page = client.get("").text
        # The orrery's own title and the text that is copied from a recap are not on the screen.
        page = re.sub(r"<svg.*?</svg>|data-copy=\"[^\"]*", "", page, flags=re.DOTALL)
        return [mark for mark in workings if re.search(mark, page)]

    assert shown(served.master) == []
    assert re.search(workings[1], served.master.get("ledger").text)
    phone = served.client(served.link("Pip"))
    for client in (served.master, phone):
        client.cookies["voidsail-workings"] = "on"
    assert shown(served.master) == list(workings)
    assert 'class="rule"' not in phone.get("").text


def test_the_bridge_has_one_gold_button(game):
    def gold():
        page = Seated(game.path).draw(MASTER)
        return [read(text).split()[:2] for text in re.findall(r'class="[^"]*\bprimary\b[^>]*>([^<]*)', page)]

    assert gold() == [["Sail", "on"]]
    game.scene.draw("needle-rain")
    assert gold() == [["Show", "the"]]
    game.scene.skip()
    game.battle.start("galleon")
    assert gold() == [["To", "the"]]
    game.crew.hurt("Pip", game.status("Pip")["creatures"][0]["hp"])
    assert gold() == [["First", "aid"]]
    assert "First aid by" in section(Seated(game.path).draw(MASTER, "/battle"), "danger")


def test_no_gold_button_away_from_the_bridge_skips_a_scene_or_passes_weeks(game):
    def gold(path, **query):
        page = Seated(game.path).draw(MASTER, path, **query)
        return [read(text).strip() for text in re.findall(r'class="[^"]*\bprimary\b[^>]*>([^<]*)', page)]

    goal = (
        next(ship.course for ship in Seated(game.path).now.state.ships.values() if ship.course).stops[-1].id
    )
    assert gold("/chart", to=goal) == ["Sail on"]
    assert gold("/battle") == []
    game.scene.draw("needle-rain")
    assert gold("/chart", to=goal) == ["To the scene"]


def test_a_crew_in_high_gravity_is_one_row_and_a_town_is_on_the_phones(game):
    game.body.set("Anvil", gravity="high")
    game.port.add("Slagside", on="Anvil", description="Chimneys without end.", secret="A cult rules it.")
    game.ship.set(at="Slagside")
    seated = Seated(game.path)
    danger = section(seated.draw(MASTER, "/crew"), "danger")
    assert (danger.count("<article"), "and 17 more" in danger) == (1, True)
    phone = seated.draw("Pip")
    assert (phone.count("Chimneys without end."), "A cult" in phone, 'id="peril-' in phone) == (
        2,
        False,
        False,
    )


def test_a_follower_shows_its_leaders_progress(game):
    game.ship.add("Tender", hull="tradesman")
    game.ship.hire("Tender", count=10)
    game.ship.join("Monarch", "Tender")
    game.ship.follow("Tender", "Monarch")
    game.sail(to="Cinder", set_course=True)
    game.advance("3h", through=True)
    seated = Seated(game.path)
    ships = {ship.name: key for key, ship in seated.now.state.ships.items()}
    leader, follower = (
        re.search(r'<svg x="([\d.]+)%', seated.draw(MASTER, ship=ships[name]))[1]
        for name in ("Monarch", "Tender")
    )
    assert leader == follower != "0.0"


def test_just_now_leads_with_the_players_own_hurt_and_counts_the_rest(game):
    game.crew.hurt("Pip,Deckhand 1-9", 1)
    own = news(game, "Pip")
    assert [line["text"].split(" (")[0] for line in own["lead"]] == ["Pip takes 1 damage"]
    assert own["summary"] == "and 9 hands are hurt"
    assert news(game, "Ilsa Thornwood")["summary"] == "and Pip and 9 hands are hurt"


def test_the_dead_have_no_controls(game):
    game.orders.set("on")
    assert "<form" in section(Seated(game.path).draw("Pip"), "station")
    game.crew.hurt("Pip", 1000)
    assert "<form" not in section(Seated(game.path).draw("Pip"), "station")


def test_the_battle_page_keeps_its_wheel_and_tells_what_a_phone_did(game):
    game.orders.set("on")
    game.battle.start("Monarch", "squid", at=["Monarch=10,10,E", "Squid=19,10,W"], dice=[20, 1])
    game.battle.move(to="16,10")
    seated = Seated(game.path)
    assert seated.give("Pip", "battle act", {"action": "fire", "targets": "Squid"}).is_success
    turn = section(seated.draw(MASTER, "/battle"), "turn")
    assert len(re.findall(r'name="path"[^>]*disabled', turn)) == 3
    assert ("ordered by Pip" in turn, "lit hex" in turn) == (True, False)


def test_a_melee_lists_no_blow_from_before_it(game):
    game.note("The cook sings.")
    game.melee.start(boarders="Pirate")
    blows = section(Seated(game.path).draw(MASTER, "/battle"), "blows")
    assert ("A melee begins" in blows, "The cook sings" in blows) == (True, False)
