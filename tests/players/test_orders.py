"""What becomes of a player's order: it is carried out, proposed, queued, taken for a repeat, or stale."""

import pytest

from tests.helpers import state_of
from tests.players.party import at_market, in_battle, in_scene, phone, rolling
from tests.players.test_permits import TABLE, assert_refused
from tests.stage import Stage
from voidsail import Refusal, Stale, limits
from voidsail.campaign.query import Context, Options
from voidsail.catalogue import lookup
from voidsail.catalogue.players.orders import build_player_request, check_order
from voidsail.catalogue.running import submit
from voidsail.commands.request import build
from voidsail.errors import Forbidden, TooMany
from voidsail.store import history
from voidsail.store.file import CampaignFile


class Table:
    """A campaign file, with its game master's `game` and its players' orders."""

    def __init__(self, stage, folder):
        self.stage, self.game = stage, stage.saved_in(folder)

    def submit(self, who, request, revision=None):
        options = Options(revision=revision, by=self.stage[who].id)
        return dict(submit(request, Context(lambda: CampaignFile(self.game.path), options)))

    def order(self, who, words, /, revision=None, **values):
        request = build_player_request(self.stage.world(), self.stage[who].id, words, values)
        return self.submit(who, request, revision)

    def proposals(self):
        return [proposal.text for proposal in state_of(self.game).proposals]

    def phone(self, who):
        return phone(Stage(state_of(self.game)), who)


def receipt(revision, proposed=False):
    return {"revision": revision, "proposed": proposed}


@pytest.mark.parametrize("words", TABLE)
def test_each_order_is_proposed_or_carried_out_as_the_table_says(words, tmp_path):
    row = TABLE[words]
    for setting in ("propose", "on"):
        table = Table(row.stage().with_state(orders=setting), tmp_path)
        proposed = row.when == "proposal" or (row.when, setting) == ("order", "propose")
        assert table.order(row.who, words, revision=0, **row.values) == receipt(1, proposed)
        assert len(table.proposals()) == proposed
        # A phone that hears nothing sends the same order again.
        assert table.order(row.who, words, revision=0, **row.values) == receipt(1, proposed)


@pytest.mark.parametrize(
    "words", [words for words, row in TABLE.items() if row.when in ("order", "proposal")]
)
def test_a_second_proposal_is_ignored_unless_it_is_a_wound_healing_a_step_or_a_goal(words, tmp_path):
    row = TABLE[words]
    table = Table(row.stage().with_state(orders="propose"), tmp_path)
    table.order(row.who, words, revision=0, **row.values)
    added = words in ("crew hurt", "crew heal")
    revision = 2 if added or words in ("battle move", "purse goal") else 1
    assert table.order(row.who, words, revision=1, **row.values) == receipt(revision, proposed=True)
    assert len(table.proposals()) == (2 if added else 1)


def test_with_no_revision_only_the_last_order_is_taken_for_a_repeat(tmp_path):
    table = Table(in_battle(), tmp_path)
    notes = [("Pip", "Ahoy"), ("Pip", "Ahoy"), ("Bo", "Ahoy"), ("Pip", "Ahoy"), ("Pip", "Avast")]
    assert [table.order(who, "note", text=text)["revision"] for who, text in notes] == [1, 1, 2, 3, 4]
    assert [table.order("Ada", "battle move", path="F")["revision"] for _ in range(2)] == [5, 6]


@pytest.mark.parametrize("words", ["answer", "battle act", "rescue", "patch"])
def test_an_order_that_may_be_meant_twice_is_judged_again(words, tmp_path):
    row = TABLE[words]
    table = Table(row.stage(), tmp_path)
    table.order(row.who, words, **row.values)
    with pytest.raises(Refusal):
        table.order(row.who, words, **row.values)


@pytest.mark.parametrize(
    ("words", "change"),
    [
        ("answer", lambda game: game.answer(5, for_="Pip")),
        ("battle act", lambda game: game.battle.next()),
        ("battle move", lambda game: game.battle.next()),
        ("battle done", lambda game: game.battle.next()),
        ("scene back", lambda game: game.scene.skip()),
        ("note", None),
    ],
)
def test_an_order_is_stale_only_if_its_roll_turn_or_scene_has_passed(words, change, tmp_path):
    row = TABLE[words]
    table = Table(row.stage(), tmp_path)
    if change:
        change(table.game)
        with pytest.raises(Stale, match=r"^things have moved on"):
            table.order(row.who, words, revision=0, **row.values)
        with pytest.raises(Stale):
            table.order(row.who, words, revision=99, **row.values)
    table = Table(row.stage(), tmp_path)
    table.game.orders.set("on")
    assert table.order(row.who, words, revision=0, **row.values) == receipt(2)


def test_anothers_answer_makes_no_roll_stale_and_only_ones_own_is_taken_back(tmp_path):
    table = Table(at_market(), tmp_path)
    table.game.check(["Pip", "Bo", "Cy"], save="dex", dc=12, ask=True)
    with pytest.raises(Stale):
        table.order("Pip", "answer", revision=0, roll=9)
    table.order("Bo", "answer", revision=1)
    assert table.order("Pip", "answer", revision=1, roll=9) == receipt(3)
    for who, whose in (("Cy", "Pip"), ("Cy", "Cy"), ("Pip", "Bo"), ("Bo", "Bo")):
        with pytest.raises(Forbidden):
            table.order(who, "answer", take_back=whose)
    assert table.order("Pip", "answer", take_back="Pip") == receipt(4)
    assert table.phone("Pip").waiting_for == "Pip, Cy"
    with pytest.raises(Stale):
        table.order("Pip", "answer", roll=9, id="0.0")


def test_the_game_masters_reason_for_refusing_an_answer_is_not_sent(tmp_path):
    table = Table(at_market(), tmp_path)
    table.game.check(["Pip", "Bo"], save="dex", dc=12, ask=True)
    with pytest.raises(Refusal, match=r"^that roll cannot be taken just now"):
        table.order("Pip", "answer", roll=9, id="1.1")


def test_a_request_that_was_built_elsewhere_meets_the_same_permit(tmp_path):
    table = Table(at_market(), tmp_path)
    for words, values in (("advance", {}), ("sail", {"to": "Far", "through": True})):
        with pytest.raises(Forbidden):
            table.submit("Pip", build(lookup.entry(words), values))


def test_a_phones_ids_are_those_of_the_revision_that_it_showed(tmp_path):
    """Pip is 1, and the known places follow in the order that they were added."""
    table = Table(at_market().after("body add", "Last", orbit="700M"), tmp_path)
    table.game.body.reveal("Lair")
    for revision in (0, 1, None):
        table.order("Pip", "sail", revision=revision, to="id:4")
        assert table.proposals()[-1] == f"Set a course for {'Last' if revision == 0 else 'Lair'}"
    assert len(table.proposals()) == 2
    for revision, to in ((0, "id:5"), (99, "id:2")):
        with pytest.raises(Stale, match=r"^things have moved on"):
            table.order("Pip", "sail", revision=revision, to=to)


def test_an_order_is_signed_and_in_the_history_by_name(tmp_path):
    table = Table(at_market(), tmp_path)
    table.order("Bo", "duty set", duty="drill")
    table.order("Pip", "orders propose", text="I sing " + "la" * 40)
    assert [event["by"] for event in table.game.log()["events"]] == ["Bo", "Pip"]
    shown = str(table.game.history())
    assert "duty set Bo drill" in shown and ("proposal: I sing " + "la" * 40)[:70] in shown
    assert "la" * 27 not in shown


def test_an_order_asks_for_real_dice(tmp_path):
    table = Table(in_battle().with_state(real_dice=True), tmp_path)
    table.order("Pip", "battle act", action="fire")
    assert table.phone("Pip").waiting_for == "Pip"


def test_damage_that_could_pass_the_limit_is_a_proposal(tmp_path):
    for damage, proposed in ((0, False), ("16d6+4", False), ("16d6+5 fire", True)):
        table = Table(in_battle(), tmp_path)
        assert table.order("Pip", "battle act", action="attack", damage=damage) == receipt(1, proposed)
    strict = Table(in_battle().after("rules set", "crew.orders.most_damage=0"), tmp_path)
    assert strict.order("Pip", "battle act", action="fire") == receipt(1)


def test_proposed_steps_add_up_and_a_hex_or_a_facing_replaces_them(tmp_path):
    table = Table(in_battle().with_state(orders="propose"), tmp_path)
    for given, text in (
        ({"path": "F"}, "Go ahead"),
        ({"path": "L"}, "Move F L"),
        ({"to": "7,5"}, "Move 7,5"),
        ({"face": "SE"}, "Turn right"),
    ):
        table.order("Ada", "battle move", **given)
        assert table.proposals() == [text]
    table.game.orders.set("on")
    table.order("Ada", "battle move", path="F")
    assert table.phone("Ada").station.turn.speed_left == 6 - 1


def test_an_idea_or_an_action_lapses_with_the_turn_and_a_wound_does_not(tmp_path):
    table = Table(in_battle().with_state(orders="propose"), tmp_path)
    table.order("Pip", "orders propose", text="I sing")
    table.order("Pip", "battle act", action="fire")
    table.order("Pip", "crew hurt", amount=3)
    kept = [
        (proposal.words, proposal.command, proposal.queued) for proposal in state_of(table.game).proposals
    ]
    pip = f"id:{in_battle()['Pip'].id}"
    assert kept == [
        ("", {}, False),
        ("battle act", {"action": "fire", "by": pip}, False),
        ("crew hurt", {"name": pip, "amount": 3}, False),
    ]
    table.game.battle.next()
    assert [proposal.text for proposal in table.phone("Pip").station.proposals] == ["Take 3 damage"]
    assert table.phone("Bo").station.proposals == []


def test_an_order_that_comes_while_a_roll_waits_is_carried_out_after_it(tmp_path):
    table = Table(in_battle().with_state(orders="propose"), tmp_path)
    table.order("Ada", "battle move", path="L")
    table.game.orders.set("on")
    table.game.check("Bo", save="dex", dc=12, ask=True)
    for revision in (4, 5):
        assert table.order("Ada", "battle move", revision=revision - 1, path="F") == receipt(revision)
    assert table.order("Ada", "battle move", revision=4, path="F") == receipt(5)
    table.order("Pip", "duty clear")
    assert table.proposals() == ["Turn left", "Go ahead", "Go ahead"]
    table.order("Bo", "answer", roll=9)
    assert (table.proposals(), table.phone("Ada").station.turn.speed_left) == (["Turn left"], 6 - 2)


def test_each_player_has_only_so_many_proposals_open(tmp_path):
    nearly = rolling()
    for number in range(limits.PROPOSALS - 1):
        nearly = nearly.after("orders propose", f"Idea {number}", by="Pip")
    full, pip = nearly.after("orders propose", "One more", by="Pip"), nearly["Pip"].id
    check_order(nearly.world(), pip, "crew hurt", None, dict)
    check_order(full.world(), full["Bo"].id, "crew hurt", None, dict)
    check_order(full.world(), pip, "duty clear", None, dict)
    check_order(full.with_state(pending=None).world(), pip, "battle move", None, dict)
    assert_refused(full, "Pip", "crew hurt", f"you have {limits.PROPOSALS} proposals", TooMany, amount=1)
    with pytest.raises(TooMany):
        check_order(full.world(), pip, "battle move", None, dict)
    with pytest.raises(TooMany):
        Table(full, tmp_path).order("Pip", "crew hurt", amount=1)


def test_a_player_with_too_many_proposals_can_still_do_what_needs_no_approval():
    stage = (
        at_market().after("ability add", "Pip", "Jab", damage=2).after("ability add", "Pip", "Song", heal=2)
    )
    jab = {"name": "Jab", "targets": "Bo"}
    check_order(stage.world(), stage["Pip"].id, "ability use", jab, dict)
    for number in range(limits.PROPOSALS):
        stage = stage.after("orders propose", f"Idea {number}", by="Pip")
    check_order(stage.world(), stage["Pip"].id, "ability use", {"name": "Song"}, dict)
    assert_refused(stage, "Pip", "ability use", "you have", TooMany, **jab)


def test_an_answer_is_shown_until_the_others_are_in(tmp_path):
    stage = at_market().after("crew set", "Pip", dexterity=14)
    for typed, said in (("9", "11 (rolled 9)"), ("=11", "11"), ("pass", "pass")):
        table = Table(stage, tmp_path)
        table.game.check(["Pip", "Bo", "Cy"], save="dex", dc=12, ask=True)
        table.order("Pip", "answer", roll=typed)
        own = table.phone("Pip").answered
        assert (own.label, own.said, own.can_take_back) == ("Dex save", said, True)
        assert table.phone("Bo").answered is None
    table.order("Bo", "answer")
    assert table.phone("Bo").answered.said.isdigit() and not table.phone("Bo").answered.can_take_back
    table.game.undo()
    table.game.answer(for_="Bo")
    assert table.phone("Bo").answered.said == "roll, left to the dice"


def test_a_choice_shows_who_backs_it(tmp_path):
    table = Table(in_scene(), tmp_path)
    table.order("Bo", "scene back", choice=2)
    assert [choice.backers for choice in table.phone("Pip").scene.choices] == [[], ["Bo"], []]


def test_the_receipt_for_a_repeat_has_the_latest_revision_after_an_undo(tmp_path):
    table = Table(at_market(), tmp_path)
    table.order("Pip", "fish")
    table.game.note("Oops")
    revision = table.game.undo()["revision"]
    assert table.order("Pip", "fish", revision=revision) == receipt(revision, proposed=True)


def test_a_proposal_is_called_one_in_the_history(tmp_path):
    table = Table(at_market(), tmp_path)
    table.order("Pip", "fish")
    with CampaignFile(table.game.path).transaction() as db:
        assert history.step(db, 1).typed == "proposal: Fish for 1 hour"


def test_an_ability_can_be_used_twice_lapses_with_the_turn_and_needs_consent_to_harm_a_friend(tmp_path):
    stage = (
        at_market().after("ability add", "Pip", "Song", heal=2).after("ability add", "Pip", "Jab", damage=2)
    )
    table = Table(stage, tmp_path)
    assert [table.order("Pip", "ability use", name="Song") for _ in range(2)] == [receipt(1), receipt(2)]
    assert table.order("Pip", "ability use", name="Jab", targets="Bo") == receipt(3, proposed=True)
    table = Table(in_battle().after("ability add", "Pip", "Song", heal=2), tmp_path)
    table.game.battle.next()
    with pytest.raises(Stale):
        table.order("Pip", "ability use", revision=0, name="Song")
