"""Monsters, boarders, prizes and staged ships."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.captain.arena import lined_up, random_turn, rulebook
from tests.helpers import PRESETS, crewed, rolls, ship, state_of, times, who
from voidsail import Refusal
from voidsail.battle import gathering, turns
from voidsail.battle.fight import Fight
from voidsail.captain.play import play_turn
from voidsail.world.world import World

MONSTERS = list(rulebook().rules.monsters)


def test_a_threshold_applies_to_each_of_a_monsters_hits(new):
    game = crewed(new())
    game.monster.add("Wyrm", kind="space-eel")
    game.crew.set("Wyrm", fly=80, attack=["Bite +5 1d20 piercing x1", "Claw +5 1d20 slashing x1"])
    game.battle.start("Monarch", "Wyrm", at=["Monarch=10,10,E", "Wyrm=11,10"], dice=[1, 20])
    assert game.battle.show()["ships"][0]["speed"] == 8
    game.battle.act("maul", dice=[19, 14, 19, 15])
    assert ship(game)["max_hp"] - ship(game)["hp"] == 15


def beaten(game, hands=13, pilots=2):
    crewed(game, pilots, min_crew=10).crew.add("Hand", count=hands)
    game.purse.open("100gp")
    game.ship.add("Shrike", hull="wasp")
    game.crew.add("Pirate", count=3, ship="Shrike")
    game.purse.open("50gp", ship="Shrike")
    game.battle.start("Monarch", "Shrike")
    game.battle.surrender("Shrike")
    return game


def test_a_prize_gets_the_crew_that_can_be_spared(new):
    game = beaten(new())
    before = state_of(game)
    game.ship.take("Shrike")
    aboard = [(c["role"], c["station"]) for c in game.status("Shrike")["creatures"]]
    assert aboard.count(("crew", "pilot")) == 1 and aboard.count(("crew", None)) == 4
    assert aboard.count(("prisoner", None)) == 3 and ship(game)["purse"] == 15_000
    with pytest.raises(Refusal, match="taken already"):
        game.ship.take("Shrike")
    game.undo()
    assert state_of(game) == before


def test_with_no_spare_pilot_a_prize_is_towed(new):
    game = beaten(new(), pilots=1)
    game.ship.take("Shrike")
    assert [one.tug for one in state_of(game).ships.values()] == [None, 1]


def test_salvage_saves_what_there_is_room_for_once(new):
    game = crewed(new(), cargo=3)
    game.ship.add("Hulk", hull="galleon")
    game.cargo.add("wine", tons=7.5, ship="Hulk")
    game.ship.hurt("Hulk", 9999)
    assert game.ship.salvage("Hulk")["seconds"] == 3_600 and ship(game)["hold"]["used"] == 3
    with pytest.raises(Refusal, match="sifted already"):
        game.ship.salvage("Hulk")


@pytest.mark.parametrize("seed", range(5))
def test_a_staged_ship_is_what_its_theme_says(new, seed):
    game = crewed(new(seed=seed))
    for name, theme in (("Hulk", "a wreck that calls"), ("Hush", "silent"), ("Tub", "trader")):
        game.encounter.stage(theme=theme, name=name)
    hulk, hush, tub = (ship(game, name) for name in ("Hulk", "Hush", "Tub"))
    assert 4 * hulk["hp"] <= hulk["max_hp"] and not hulk["helm"]["running"]
    assert hush["air"]["quality"] == "deadly"
    assert all(one["state"] == "dead" for one in game.status("Hush")["creatures"])
    assert tub["hold"]["used"] == tub["hold"]["capacity"]


def test_player_characters_take_the_stations_before_hands(new):
    game = crewed(new())
    game.crew.add("Hand", count=9)
    game.crew.add("Kit", pc=True, station="captain")
    game.battle.start("Monarch", "wasp", dice=[20, 1])
    assert "Kit" in str(game.battle.show())


def test_oil_starts_a_fire_whatever_the_threshold(new):
    game = crewed(new())
    game.crew.add("Hand", count=12)
    game.ship.refit("Monarch", "light-trebuchet")
    game.battle.start("Monarch", "galleon", at=["Monarch=10,10,E", "Galleon=13,10,W"], dice=[20, 1])
    game.battle.act("fire", shot="oil", dice=[19, 1, 1, 1])
    assert state_of(game).battle.fighters[1].fires == 1


def test_the_hands_fight_until_a_side_yields(new):
    game = crewed(new())
    game.crew.add("Hand", count=30, hp=20)
    game.battle.start("Monarch", "wasp", at=["Monarch=10,10,E", "Wasp=11,10,W"], dice=[20, 1])
    game.battle.act("grapple", agreed=True)
    for _ in range(20):
        if not state_of(game).battle.over:
            game.battle.melee(roll=True)
    game.ship.take("Wasp")
    assert who(game, "Ada")["hp"] == 30


@pytest.mark.parametrize("kind", MONSTERS)
@pytest.mark.parametrize("preset", PRESETS[1:3])
def test_random_battles_with_monsters_and_reinforcements_end(kind, preset):
    state = lined_up("wasp", kind, book=rulebook(preset))
    for seed in range(3):
        random, steps = Random(seed), 0
        fight = Fight(World(replace(state, secret=f"{seed:032}")), state.battle)
        turns.roll_initiative(fight)
        turns.next_turn(fight)
        while not fight.over:
            steps += 1
            if steps in (3, 6):
                (other,) = gathering.gather(fight.world, [random.choice([*MONSTERS, "squid"])])
                fight = turns.reinforce(fight, turns.Entry(other.id, random.choice("abc")), auto=False)
            (play_turn(fight) if random.random() < 0.5 else random_turn(fight, random))
            turns.next_turn(fight)
            spots = [one.hex for one in fight.fighters.values() if one.out != "fled"]
            assert len(set(spots)) == len(spots)
        assert fight.round <= fight.rules.end.rounds


def test_nobody_is_sent_unasked_into_the_deadly_air_of_a_hulk(new):
    game = crewed(new("spheres"), 2)
    game.crew.add("Hand", count=12)
    game.encounter.stage(theme="silent wreck", hull="wasp", name="Hulk")
    game.ship.reveal("Hulk")
    taken = game.ship.take("Hulk")
    assert game.status("Hulk")["creatures"] == []
    assert times(taken, "coin-found") == [0]


def test_the_die_that_picks_a_victim_does_not_count_a_stowaway(new):
    game = crewed(new())
    game.crew.add("Hand", count=5)
    game.crew.add("Rat", hidden=True)  # the engineer and the cook are below
    game.battle.start("Monarch", "space-eel", at=["Monarch=10,10,E", "Space eel=11,10"], dice=[1, 20])
    assert {
        roll["sides"] for roll in rolls(game.battle.act("maul", deck=True)) if roll["label"] == "who"
    } == {3}
