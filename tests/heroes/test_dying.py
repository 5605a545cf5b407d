"""The stop before a player character's death save in a ship battle, and first aid from a phone."""

from random import Random

import pytest

from tests.helpers import rolls, state_of, who
from tests.seated import MASTER, Seated
from tests.twins import Twins
from voidsail import Refusal
from voidsail.battle import turns
from voidsail.odds.sampled.battle import lined_up
from voidsail.odds.sampled.trial import Trials
from voidsail.world.world import World


@pytest.fixture
def stopped(party, meet):
    """Pip is dying, and the battle has stopped before his first save. Two deckhands are aboard too."""
    party.crew.add("Deckhand", count=2)
    party.orders.set("on")
    meet(hexes=12).crew.hurt("Pip", 60)
    party.battle.next()
    assert "Pip is about to make a death save" in party.battle.next()["stopped"]
    return party


def can_try(game):
    return {patient["who"]: patient["can_try"] for patient in game.battle.show()["dying"]}


def failures(game):
    return who(game, "Pip")["death_saves"]["failures"]


def test_each_helper_has_one_chance_before_each_save(stopped):
    assert (stopped.status()["seconds"], failures(stopped)) == (0, 0)
    assert can_try(stopped) == {"Pip": ["Ada", "Ilsa", "a hand"]}
    stopped.crew.stabilise("Pip", by="Ilsa", dice=[9])
    stopped.crew.stabilise("Pip", by="Deckhand 2", dice=[9])
    assert can_try(stopped) == {"Pip": ["Ada"]}
    before = state_of(stopped)
    for helper, cause in (("Ilsa", "already tried"), ("Deckhand 1", "a hand has"), ("Quill", "within reach")):
        with pytest.raises(Refusal, match=cause):
            stopped.crew.stabilise("Pip", by=helper)
    with pytest.raises(Refusal, match="already tried"):
        stopped.ability.use("Ilsa", "Cure", "Pip")
    assert state_of(stopped) == before
    assert len(rolls(stopped.battle.next(dice=[5]))) == 1
    assert (stopped.status()["seconds"], failures(stopped)) == (6, 1)
    assert can_try(stopped) == {"Pip": ["Ada", "Ilsa", "a hand"]}
    stopped.crew.stabilise("Pip", by="Ilsa", dice=[10])
    assert (who(stopped, "Pip")["state"], can_try(stopped)) == ("stable", {})
    stopped.undo(2)
    assert (can_try(stopped), failures(stopped)) == ({"Pip": ["Ada"]}, 0)


def test_healing_of_7_after_two_failed_saves_costs_no_action(stopped):
    stopped.battle.next(dice=[1])
    assert failures(stopped) == 2
    for ability, target, cause in (("Fireball", "Shrike", "only healing"), ("Cure", "Ada", "only a dying")):
        with pytest.raises(Refusal, match=cause):
            stopped.ability.use("Ilsa", ability, target)
    stopped.ability.use("Ilsa", "Cure", "Pip", dice=[4])
    pip = who(stopped, "Pip")
    assert (pip["state"], pip["hp"], failures(stopped)) == ("conscious", 7, 0)
    assert stopped.battle.next()["seconds"] == 60
    stopped.battle.act("spyglass")


def test_the_first_save_of_the_next_round_has_its_stop_too(party, meet):
    party.rules.set("vitals.dying.successes=12")
    meet(hexes=12).crew.hurt("Pip", 60)
    party.battle.next()
    party.battle.next()
    assert [party.battle.next(dice=[15])["seconds"] for _ in range(10)] == list(range(6, 66, 6))
    assert party.battle.show()["turn"]["ship"] == "Monarch"
    party.battle.next()
    assert (rolls(party.battle.next()), list(can_try(party))) == ([], ["Pip"])


def test_saves_that_fall_apart_each_have_a_stop_and_fresh_chances(party, meet):
    party.crew.hurt("Pip", 60)
    party.advance("2s")
    meet(hexes=12).crew.hurt("Ada", 40)
    party.battle.next()
    party.battle.next()
    party.crew.stabilise("Pip", by="Ilsa", dice=[2])
    party.crew.stabilise("Ada", by="Ilsa", dice=[2])
    assert can_try(party) == {"Pip": [], "Ada": []}
    assert party.battle.next(dice=[15])["seconds"] == 6
    assert can_try(party) == {"Pip": ["Ilsa"], "Ada": []}
    assert party.battle.next(dice=[15])["seconds"] == 2 + 6
    assert can_try(party) == {"Pip": ["Ilsa"], "Ada": ["Ilsa"]}


def test_with_real_dice_the_helper_and_the_dying_roll_their_own(stopped):
    stopped.real_dice("on")
    assert stopped.crew.stabilise("Pip", by="Ilsa")["pending"]["who"] == "Ilsa"
    stopped.answer("3")
    assert stopped.battle.next()["pending"]["who"] == "Pip"
    answer = stopped.answer("3")
    assert (answer["seconds"], answer["pending"], failures(stopped)) == (6, None, 1)
    assert can_try(stopped) == {"Pip": ["Ada", "Ilsa", "a hand"]}


def test_the_captain_has_everyone_try_before_the_save(stopped):
    events = stopped.battle.auto(dice=[2, 3, 4, 5])["events"]
    assert [event["kind"] for event in events] == ["first-aid"] * 3 + ["death-save", "save-coming"]
    stopped.battle.auto(dice=[2, 12])
    assert who(stopped, "Pip")["state"] == "stable"


def test_a_simulated_battle_has_first_aid(party):
    """Ilsa's first aid cannot fail, so Pip never has to make a save."""
    party.crew.set("Ilsa", medicine=9)
    party.crew.hurt("Pip", 60)
    party.ship.add("Shrike", hull="galleon")
    party.crew.add("Zed", ship="Shrike", classes="wizard 5", station="pilot")
    world = World(state_of(party))
    ours, theirs = world.ships
    pip = next(creature.id for creature in world.creatures.values() if creature.name == "Pip")
    trials = Trials(lined_up(world, [ours], [theirs]), 1)
    for seed in range(20):
        fight = trials.begin(Random(seed))
        while fight.round == 1:
            turns.end_turn(fight)
            turns.next_turn(fight)
        assert fight.world.creatures[pip].vitals.state == "stable"


def test_every_page_and_phone_shows_the_stop(stopped):
    table = Seated(stopped.path)
    for path in ("/battle", "/crew"):
        page = table.draw(MASTER, path)
        for words in ("First aid by Ada", "First aid by Deckhand 1", "Cure by Ilsa", "Roll the death save"):
            assert words in page
    assert "can still come from: Ada, Ilsa, a hand" in table.draw("Pip")
    assert "Give first aid" in table.draw("Ilsa")
    reply = table.give("Ilsa", "ability use", {"name": "Cure", "targets": "Pip"})
    assert (reply.json()["proposed"], who(stopped, "Pip")["state"]) == (False, "conscious")


def test_first_aid_is_an_order_from_any_shipmates_phone(party):
    party.orders.set("on")
    party.crew.set("Ada", medicine=-20)
    party.crew.set("Ilsa", medicine=20)
    party.crew.hurt("Pip", 60)
    table = Seated(party.path)

    def give(player, **values):
        return table.give(player, "crew stabilise", {"names": "Pip"} | values).status_code

    assert [give("Ada"), give("Ada", by="Ilsa"), give("Pip", by="Pip")] == [403] * 3
    assert [give("Ada", by="Ada"), give("Ada", by="Ada")] == [200, 403]
    assert (give("Ilsa", by="Ilsa"), who(party, "Pip")["state"]) == (200, "stable")


def test_a_stowaway_neither_helps_nor_is_offered_help(party, meet):
    party.orders.set("on")
    twins = Twins.of(meet(hexes=12))
    twins.second.crew.add("Wick", hidden=True, medicine=9)
    twins.second.crew.add("Moth", hidden=True, current_hp=0)
    for game in (twins.first, twins.second):
        game.crew.hurt("Pip", 60)
        game.battle.next()
        game.battle.next()
    twins.assert_same()
