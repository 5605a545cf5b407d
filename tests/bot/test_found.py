"""Faults that the bot has found, each with the right outcome."""

import re

import pytest
from msgspec.structs import replace

from tests.bot.playing import replay
from tests.helpers import EXAMPLES, alone, chart, pair, ship, state_of
from tests.ledger.port import in_port
from tests.seated import MASTER, Seated
from tests.twins import Twins
from voidsail import Refusal, limits
from voidsail.text.message import cause_in, message
from voidsail.views.offers.bridge import ship_changes


def test_a_hold_that_has_shrunk_says_that_it_is_overloaded(new):
    game = in_port(new())
    game.cargo.add("iron", tons=10)
    game.ship.set("Monarch", current_hp=0)
    game.ship.lash(now=True)
    remarks = {remark["rule"]: remark["text"] for remark in ship(game)["remarks"]}
    assert remarks["ledger.hold"] == "overloaded by 4 tons, so nothing more can be stowed"
    game.cargo.remove("iron", tons=4)
    assert "ledger.hold" not in [remark["rule"] for remark in ship(game)["remarks"]]


def test_a_card_promises_no_melee_when_nobody_can_fight(new, tmp_path):
    game = new()
    game.ship.add("Monarch", hull="tradesman")
    (path := tmp_path / "raid.toml").write_text(
        '[scenes.raid]\nread = "A raid."\n'
        'choice = [{ label = "Fight", success.effects = [{ melee = { name = "Bravo" } }] },'
        ' { label = "Run" }]'
    )
    game.scene.load(path)
    assert "nobody is there to fight the boarders" in str(game.scene.draw("raid"))


def test_the_log_can_be_read_after_a_story_starts(new):
    game = in_port(new())
    game.story.start(EXAMPLES / "story.toml")
    assert "The story The salt tithe starts" in str(game.log())


def test_the_dying_are_not_asked_to_offer_an_ability(new):
    game = in_port(new())
    game.crew.add("Wren", pc=True, hp=9)
    game.ability.add("Wren", "Song", heal="1d4")
    game.orders.set("on")
    game.scene.draw(theme="port")
    game.scene.reveal()
    assert "Offer it" in Seated(game.path).draw("Wren")
    game.crew.hurt("Wren", 9)
    assert "Offer it" not in Seated(game.path).draw("Wren")


def test_coming_round_is_not_offered_as_the_next_event(new):
    game = new()
    game.system.add(EXAMPLES / "lantern.toml")
    game.ship.add("Monarch", hull="tradesman", at="Verdance")
    game.crew.add("Wren", pc=True, hp=9, at="Verdance")
    game.crew.set("Wren", state="stable")
    assert "Nothing notable is in sight" in Seated(game.path).draw(MASTER)
    with pytest.raises(Refusal, match="nothing notable"):
        game.advance()


def test_a_scene_cannot_be_played_from_the_story_page_in_a_fight(new):
    game = in_port(new())
    game.scene.load(EXAMPLES / "scenes.toml")
    greyed = re.compile(r'disabled title="In a melee the clock goes by rounds[^>]*>Play it now')
    assert not greyed.search(Seated(game.path).draw(MASTER, "/story"))
    game.crew.add("Wren", pc=True, hp=90)
    game.melee.start(boarders="Thug")
    assert greyed.search(Seated(game.path).draw(MASTER, "/story"))


def test_a_story_that_cannot_start_says_why_on_its_button(new):
    game = in_port(new())
    assert "there is already a plan" not in Seated(game.path).draw(MASTER, "/story")
    game.plan.add("Wind in the sky")
    assert "there is already a plan" in Seated(game.path).draw(MASTER, "/story")


def test_redo_is_greyed_until_something_is_undone(new):
    game = in_port(new())
    assert 'disabled title="There is nothing to redo' in Seated(game.path).draw(MASTER)
    game.undo()
    assert "nothing to redo" not in Seated(game.path).draw(MASTER)


def test_a_rest_for_nobody_does_not_tell_whether_a_stowaway_is_aboard(new):
    game = new()
    game.ship.add("Monarch", hull="tradesman")
    twins = Twins.of(game)
    twins.second.crew.add("Rat", hidden=True)
    twins.both(lambda game: game.rest())


def test_the_hit_points_of_the_dead_cannot_be_typed_over(new):
    game = in_port(new())
    game.crew.add("Odo", hp=5)
    assert "readonly" not in Seated(game.path).draw(MASTER, "/crew")
    game.crew.hurt("Odo", 500)
    assert Seated(game.path).draw(MASTER, "/crew").count("readonly") == 1


def test_a_battle_is_offered_only_with_ships_that_can_fight(new):
    game = in_port(new())
    game.ship.add("Heron", hull="wasp", at="Near")
    game.crew.add("Skipper", ship="Heron", hp=5)
    assert "Heron" in Seated(game.path).draw(MASTER, "/battle").partition("Beat to quarters")[2]
    game.crew.hurt("Skipper", 5)
    assert "Heron" not in Seated(game.path).draw(MASTER, "/battle").partition("Beat to quarters")[2]


def test_a_picture_goes_on_the_person_who_shares_a_name_with_a_place(new):
    game = alone(new())
    chart(game, pair(near="Sam"))
    game.picture.add(text="Wanted.", of="Sam")
    game.picture.add(text="A rock.", of="Pair/Sam")
    state = state_of(game)
    (system,) = state.systems.values()
    assert [picture.of for picture in state.pictures.values()] == [*state.creatures, system.bodies[0].id]


def test_rations_that_are_not_counted_are_offered_as_a_number(new):
    state = state_of(alone(new()))
    offers = ship_changes(replace(state.ships[state.party], rations=None))
    assert [blank.example for offer in offers for blank in offer.blanks if blank.name == "rations"] == ["0"]


def test_the_log_keeps_a_refusals_cause_without_its_commands():
    refusal = message("{} has acted[[ (see --by)]]; use another station, or `battle next`", "Pip; the Bold")
    assert cause_in(refusal) == "Pip; the Bold has acted"


def test_the_twins_can_be_stocked_alike():
    replay('{"seed": 1242}\n["game master", "system stock", {"system": "id:1"}]')


def test_a_player_with_too_many_proposals_is_offered_only_what_needs_no_approval(new):
    game = in_port(new())
    game.crew.add("Wren", pc=True, hp=9)
    game.ability.add("Wren", "Song", heal="1d4")
    game.ability.add("Wren", "Sting", attack=3, damage="1d4", reach=30)
    game.orders.set("on")
    for number in range(limits.PROPOSALS - 1):
        game.orders.propose(f"Idea {number}", by="Wren")
    assert "Use Sting" in Seated(game.path).draw("Wren")
    game.orders.propose("One more", by="Wren")
    phone = Seated(game.path).draw("Wren")
    assert "Use Song" in phone and "Use Sting" not in phone


def test_a_ship_with_only_a_stowaway_is_crewed_for_a_battle_as_an_empty_one_is(new):
    game = new()
    game.ship.add("Monarch", hull="wasp")
    twins = Twins.of(game)
    twins.second.crew.add("Rat", hidden=True)
    for twin in (twins.first, twins.second):
        twin.battle.start(["Monarch", "wasp"])
    first, second = (state_of(twin).creatures.values() for twin in (twins.first, twins.second))
    assert [hand.name for hand in first] == [hand.name for hand in second if not hand.hidden]
