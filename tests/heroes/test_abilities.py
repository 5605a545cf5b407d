"""Abilities, by the worked cases and against icepool."""

from fractions import Fraction

import pytest
from icepool import d, d20, highest, lowest

from tests.helpers import rolls, ship, state_of, who
from voidsail import Refusal
from voidsail.battle.abilities.landing import land
from voidsail.battle.abilities.targets import Target
from voidsail.model.abilities import Ability
from voidsail.rules.creature.abilities import hexes_reached
from voidsail.world.world import World

ROLLS_28 = [4, 4, 4, 4, 3, 3, 3, 3]
ROLLS_14 = [2, 2, 2, 2, 2, 2, 1, 1]


def lost(game, *names):
    return [(c := who(game, name))["max_hp"] - c["hp"] for name in names]


def hull_lost(game, name="Shrike"):
    return ship(game, name)["max_hp"] - ship(game, name)["hp"]


def next_own_turn(game):
    game.battle.next()
    game.battle.next()


def test_reach_in_hexes(party):
    rules = state_of(party).rulebook.rules
    assert [hexes_reached(feet, rules) for feet in (5, 29, 30, 60, 150, 240, 600)] == [0, 0, 1, 1, 1, 2, 5]


@pytest.mark.parametrize(("faces", "damage"), [(ROLLS_28, 28), (ROLLS_14, 0)])
def test_a_hull_fails_its_save_and_keeps_its_threshold(meet, faces, damage):
    game = meet()
    game.ability.use("Ilsa", "Fireball", "Shrike", dice=faces)
    assert hull_lost(game) == damage


def test_a_fireball_on_a_deck_is_rolled_once_for_all(meet):
    game = meet()
    game.crew.set("Sable", classes="rogue 7")
    game.ability.use("Ilsa", "Fireball", "Shrike", deck=True, dice=[3, 18, 2, *ROLLS_28])
    assert lost(game, "Quill", "Rook", "Sable", "Zed") == [28, 14, 14, 0]
    assert hull_lost(game) == 0


def test_who_is_caught_on_a_deck_takes_none_of_the_given_dice(meet):
    game = meet()
    game.ability.add("Ilsa", "Sleet", reach=150, targets=2, save="con", dc=15, damage="1d6")
    game.ability.use("Ilsa", "Sleet", "Shrike", deck=True, dice=[1, 1, 5])
    assert sorted(lost(game, "Quill", "Rook", "Sable")) == [0, 5, 5]


def test_healing_raises_the_dying(party):
    party.crew.hurt("Pip", 60)
    party.crew.hurt("Pip", 1, critical=True)
    assert who(party, "Pip")["death_saves"]["failures"] == 2
    party.ability.use("Ilsa", "Cure", "Pip", dice=[4])
    pip = who(party, "Pip")
    assert (pip["state"], pip["hp"], pip["death_saves"]["failures"]) == ("conscious", 7, 0)


def test_the_usual_attack_follows_the_level_until_a_ranged_one_is_at_will(party):
    def usual(name):
        return [
            (a["attack"], a["damage"], a["reach"]) for a in who(party, name)["abilities"] if a["estimated"]
        ]

    assert usual("Ilsa") == [(7, "4d8+8", 120)]
    for level, expected in {4: (5, "1d8+3"), 5: (6, "2d8+6"), 16: (8, "4d8+8"), 17: (9, "6d8+10")}.items():
        party.crew.set("Pip", classes=f"rogue {level}")
        assert usual("Pip") == [(*expected, 120)]
    party.ability.add("Pip", "Dagger", attack=5, damage="1d4", at_will=True)
    assert usual("Pip")
    party.ability.add("Pip", "Bow", reach=80, attack=5, damage="1d6", at_will=True)
    assert not usual("Pip")
    party.crew.add("Sam")
    assert who(party, "Sam")["abilities"] == []


@pytest.mark.parametrize(
    ("traits", "condition", "save", "face", "taken"),
    [
        ({"classes": "monk 7"}, None, "dex", 20, 0),
        ({"classes": "monk 7"}, None, "dex", 1, 10),
        ({"classes": "monk 7"}, None, "con", 20, 10),
        ({"classes": "rogue 6 / monk 6"}, None, "dex", 20, 10),
        ({"classes": "rogue 9", "evasion": False}, None, "dex", 1, 21),
        ({"evasion": True, "resist": "fire"}, None, "dex", 1, 5),
        ({"evasion": True}, "stunned", "dex", None, 21),
    ],
)
def test_evasion(party, traits, condition, save, face, taken):
    party.crew.add("Sam", hp=50)
    party.crew.set("Sam", condition=condition, **traits)
    party.check("Sam", save=save, dc=15, damage=21, type="fire", half=True, dice=[face] if face else [])
    assert lost(party, "Sam") == [taken]


def test_evasion_counts_against_a_breath(party):
    party.monster.add("Wyrm", kind="dragon")
    party.crew.set("Wyrm", breath_weapon="Flame Dex 30 20 fire")
    party.crew.add("Sam", hp=60, station="engineer")
    party.battle.start("Monarch", "Wyrm", at=["Monarch=10,10,E", "Wyrm=12,10,W"], dice=[1, 20])
    party.ability.use("Wyrm", "Flame", "Monarch")
    assert lost(party, "Pip", "Sam") == [10, 20]
    next_own_turn(party)
    with pytest.raises(Refusal, match="no breath to use now"):
        party.ability.use("Wyrm", "Flame", "Monarch")


def test_a_natural_20_doubles_the_dice_on_a_creature_but_not_on_a_hull(meet):
    game = meet()
    game.ability.add("Ilsa", "Rays", reach=120, targets=3, attack=5, damage="1d6+14")
    answer = game.ability.use("Ilsa", "Rays", "Quill", "Shrike", "Rook", dice=[20, 20, 7, 1, 2, 6])
    assert (lost(game, "Quill", "Rook"), hull_lost(game)) == ([1 + 2 + 14, 0], 6 + 14)
    assert not any(event["rule"] == "combat.critical" for event in answer["events"])


def test_a_weapon_is_a_target_with_its_own_armour(meet):
    game = meet()
    mounted = state_of(game).ships[ship(game, "Shrike")["id"]].weapons[0].weapon
    assert mounted.ac < 17
    game.ability.add("Ilsa", "Ray", reach=120, attack=0, damage=9)
    game.ability.use("Ilsa", "Ray", "Shrike", weapon=1, dice=[mounted.ac])
    assert state_of(game).ships[ship(game, "Shrike")["id"]].weapons[0].damage == 9
    assert hull_lost(game) == 0


def test_a_monster_dies_at_no_hit_points_and_ends_the_battle(party):
    party.monster.add("Eel", kind="dragon")
    party.crew.set("Eel", hp=20)
    party.ability.add("Pip", "Sword", damage=20)
    party.battle.start("Monarch", "Eel", at=["Monarch=10,10,E", "Eel=11,10,W"], dice=[20, 1])
    party.ability.use("Pip", "Sword")
    assert (who(party, "Eel")["state"], party.battle.show()["winner"]) == ("dead", "Monarch")


def test_every_other_effect_lands_and_is_undone(party):
    party.ship.hurt("Monarch", 30)
    party.ability.add("Ilsa", "Boon", temp_hp=5, condition="invisible", advantage=True, **{"for": "1m"})
    party.ability.add("Ilsa", "Mending", mend="2d6")
    before = state_of(party)
    party.ability.use("Ilsa", "Boon", "Pip")
    party.ability.use("Ilsa", "Mending", dice=[3, 4])
    pip = who(party, "Pip")
    assert (pip["temp_hp"], pip["conditions"], pip["favoured"]) == (5, ["invisible"], True)
    assert (hull_lost(party, "Monarch"), party.status()["seconds"]) == (30 - 7, before.seconds)
    party.undo()
    party.undo()
    assert state_of(party) == before


def test_advantage_waits_for_the_next_open_d20(party):
    party.ability.add("Ilsa", "Help", advantage=True)
    party.ability.use("Ilsa", "Help", "Pip")
    chance = party.odds.check("Pip", save="wis", dc=15)["creatures"][0]["pass"]
    assert chance == pytest.approx(float((highest(d20, d20) >= 15).probability(True)))
    faces = [
        len(rolls(party.check("Pip", save="wis", dc=15, secret=secret))[0]["faces"])
        for secret in (True, False, False)
    ]
    assert faces == [1, 2, 1]


def test_a_use_takes_the_place_of_the_stations_action(meet):
    game = meet()
    game.ability.use("Ilsa", "Fireball", "Shrike")
    game.battle.act("fire")
    for refused in (
        lambda: game.ability.use("Ilsa", "Cure"),
        lambda: game.battle.act("spyglass"),
        lambda: game.ability.use("Pip", "Usual attack"),
    ):
        with pytest.raises(Refusal, match="acted in this turn"):
            refused()
    game.battle.next()
    with pytest.raises(Refusal, match="not the turn of Monarch"):
        game.ability.use("Ada", "Usual attack", "Shrike")
    with pytest.raises(Refusal, match="only a player character has the usual attack"):
        game.ability.use("Zed", "Usual attack", "Monarch")
    game.battle.next()
    game.ability.use("Ilsa", "Cure")


def test_those_on_a_ship_that_has_surrendered_can_help_but_not_harm(meet):
    game = meet()
    game.battle.join("new:wasp", side="Monarch")
    game.battle.surrender("Monarch")
    game.crew.hurt("Pip", 10)
    game.ability.use("Ilsa", "Cure", "Pip", dice=[1])
    assert lost(game, "Pip") == [10 - 4]
    with pytest.raises(Refusal, match="out of the battle"):
        game.ability.use("Ilsa", "Fireball", "Shrike")


def test_whoever_is_below_comes_on_deck_until_the_next_turn_but_not_the_pilot(meet):
    def caught():
        answer = game.ability.use("Zed", "Fog", "Monarch", deck=True)
        return {event["subject"] for event in answer["events"] if event["kind"] == "afflicted"}

    game = meet()
    game.ability.add("Zed", "Fog", reach=120, targets=10, condition="deafened", **{"for": "6s"})
    game.ability.use("Ilsa", "Cure")
    game.ability.use("Ada", "Usual attack")
    game.battle.next()
    assert caught() == {"Ilsa", "Pip"}
    next_own_turn(game)
    assert caught() == {"Pip"}


@pytest.mark.parametrize(("preset", "allowed"), [("spheres", False), ("astral", True)])
def test_a_pilot_whom_the_helm_holds_cannot_concentrate(party, meet, preset, allowed):
    party.rules.set(rules=preset)
    game = meet()
    game.ability.add("Ada", "Haste", advantage=True, concentration=True)
    if allowed:
        game.ability.use("Ada", "Haste", "Pip")
    else:
        with pytest.raises(Refusal, match="concentrating on the helm"):
            game.ability.use("Ada", "Haste", "Pip")
    assert who(game, "Pip")["favoured"] is allowed


def test_a_touch_reaches_a_grappled_ship_and_no_other(meet):
    game = meet()
    with pytest.raises(Refusal, match="reaches only a grappled ship"):
        game.ability.use("Ilsa", "Cure", "Quill")
    game.battle.act("grapple", "Shrike", agreed=True)
    game.crew.hurt("Quill", 10)
    game.ability.use("Ilsa", "Cure", "Quill", dice=[1])
    assert lost(game, "Quill") == [10 - 4]


def test_someone_adrift_is_as_far_off_as_status_says(party):
    party.crew.set("Pip", gear="charm")
    party.overboard("Pip", dice=[1])
    party.advance("3m", through=True)
    feet = who(party, "Pip")["feet_from_ship"]
    party.ability.add("Ilsa", "Short", reach=feet - 1, temp_hp=1)
    party.ability.add("Ilsa", "Long", reach=feet, temp_hp=2)
    with pytest.raises(Refusal, match=f"Pip is {feet} ft away"):
        party.ability.use("Ilsa", "Short", "Pip")
    party.ability.use("Ilsa", "Long", "Pip")
    assert who(party, "Pip")["temp_hp"] == 2


def test_bad_input_is_refused_with_its_cause_and_changes_nothing(meet, shell):
    game = meet(hexes=2)
    before = state_of(game)
    for line, cause in {
        "use Ilsa Fireball Nobody": "no target called",
        "use Ilsa Meteor Shrike": "no ability of Ilsa called",
        "use Ilsa Fireball Shrike": "Shrike is 2 hexes away, and Fireball reaches 1 hex",
        "use Ilsa Cure Pip Ada": "takes 1 target, not 2",
        "use Ilsa Fireball Pip Pip": "only an attack can name a target twice",
        "use Ilsa Cure Monarch": "does nothing to a ship",
        "use Ilsa Fireball Pip --deck": "Pip is no ship",
        "use Ilsa Fireball Monarch --deck --weapon 1": "not both",
        "use Ilsa Fireball Monarch --weapon sling": "no weapon on Monarch",
        "use Ilsa Cure Pip --dice 9": "a d8 cannot show 9",
        "add Ilsa X --damage 8x": "cannot read the dice",
        "add Ilsa X --heal -4": "negative",
        "add Ilsa X --attack 5 --save dex --dc 12": "not both",
        "add Ilsa X --save dex": "--save and --dc go together",
        "add Ilsa X --damage 1d6 --half": "--half needs",
        "add Ilsa X --condition stunned": "give both",
        "add Ilsa X --targets 11": "10",
        "add Ilsa X --reach far": "--reach",
        "remove Ilsa Fire": "only part of a name",
        "remove Ilsa 'usual attack'": "an estimate",
    }.items():
        assert cause in shell.refused(f"ability {line} -c '{game.path}'"), line
    assert state_of(game) == before


def test_a_creature_remembers_thirty_and_a_namesake_is_replaced(party):
    for number in range(28):
        party.ability.add("Ilsa", f"Trick {number}")
    with pytest.raises(Refusal, match="up to 30"):
        party.ability.add("Ilsa", "Another")
    party.ability.add("Ilsa", "fireball", reach="60 ft", damage="9d6 cold")
    first = who(party, "Ilsa")["abilities"][0]
    assert (first["reach"], first["damage"], first["type"], first["save"]) == (60, "9d6", "cold", None)
    party.ability.remove("Ilsa", "Fireball")
    assert who(party, "Ilsa")["abilities"][0]["name"] == "Cure"


def test_real_dice_ask_for_all_the_saves_and_then_the_damage(party):
    def asked():
        return [(roll["who"], roll["label"]) for roll in party.status()["waiting"]]

    party.ability.use("Ilsa", "Fireball", "Pip", "Ada", ask=True)
    assert asked() == [("Pip", "Dex save"), ("Ada", "Dex save")]
    party.answer("3", name="Ada")
    party.answer("3", name="Pip")
    assert asked() == [("Ilsa", "damage")]
    party.answer("=28")
    assert lost(party, "Pip", "Ada") == [14, 28]


def _every_outcome(state, ability, target, faces):
    """The share of the given faces that leave the target with each loss of hit points."""
    user, victim = (next(c for c in state.creatures.values() if c.name == name) for name in ("Ilsa", target))
    shares = {}
    for given in faces:
        world = World(state, given)
        land(world, user, ability, [Target(victim.id)])
        loss = victim.vitals.hp - world.creatures[victim.id].vitals.hp
        shares[loss] = shares.get(loss, 0) + Fraction(1, len(faces))
    return shares


def _shares(die):
    return {loss: die.probability(loss) for loss in die if die.probability(loss)}


@pytest.mark.parametrize("condition", [None, "poisoned"])
def test_an_attack_agrees_with_icepool(party, condition):
    party.crew.set("Ilsa", condition=condition, notes="x")
    party.crew.set("Ada", ac=16)
    twenty = (
        [(a, b) for a in range(1, 21) for b in range(1, 21)] if condition else [(a,) for a in range(1, 21)]
    )
    faces = [(*first, x, y) for first in twenty for x in (1, 2) for y in (1, 2)]
    found = _every_outcome(state_of(party), Ability("Ray", attack=5, damage="1d2+3"), "Ada", faces)
    roll = lowest(d20, d20) if condition else d20
    assert found == _shares(roll.map(lambda n: 2 @ d(2) + 3 if n == 20 else d(2) + 3 if n + 5 >= 16 else 0))


@pytest.mark.parametrize(("target", "passed", "failed"), [("Ada", 2, 1), ("Pip", 99, 2)])
def test_a_save_agrees_with_icepool(party, target, passed, failed):
    party.crew.set(target, dex=16, trained="none")
    faces = [(n, x, y) for n in range(1, 21) for x in range(1, 5) for y in range(1, 5)]
    found = _every_outcome(
        state_of(party), Ability("Burst", save="dex", dc=15, half=True, damage="2d4"), target, faces
    )
    assert found == _shares(d20.map(lambda n: 2 @ d(4) // (passed if n + 3 >= 15 else failed)))
