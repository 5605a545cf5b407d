"""Actions as books and PDFs really have them."""

import pytest

from tests.helpers import alone, who
from voidsail import Refusal

HEAD = """Brute
Large giant, neutral
Armor Class 13
Hit Points 60
Speed 30 ft., ﬂy 40 ft.
STR 18 DEX 10 CON 14 INT 8 WIS 10 CHA 8
Immunities Poison; Charmed (with Mind Blank), Poisoned
Challenge 3
Actions
"""
CLUB = "Club. Melee Weapon Attack: +6 to hit. Hit: 7 (1d6 + 4) bludgeoning damage.\n"
ROCK = "Rock. Ranged Weapon Attack: +6 to hit. Hit: 20 (3d10 + 4) bludgeoning damage.\n"
BITE = "Bite. Melee Weapon Attack: +6 to hit. Hit: 15 (2d10 + 4) piercing damage.\n"


@pytest.mark.parametrize(
    ("actions", "attacks"),
    [
        (CLUB + CLUB.replace("Club", "Longsword +1"), [("Club", 1, ""), ("Longsword +1", 1, "")]),
        (CLUB.replace("Club", "+1 Maul, Two-Handed"), [("+1 Maul, Two-Handed", 1, "")]),
        (CLUB.replace("damage.", "damage, plus 2 (1d4) fire damage if it had Advantage."), [("Club", 1, "")]),
        (CLUB.replace("damage.", "damage plus 2 (1d4) magical light-\nning damage."), [("Club", 1, "1d4")]),
        ("Multiattack. It makes two melee attacks.\n" + CLUB + ROCK, [("Club", 2, ""), ("Rock", 1, "")]),
        ("Multiattack. It makes 1d4 + 1 Club attacks.\n" + CLUB, [("Club", 3, "")]),
        (
            "Multiattack. It makes three attacks, only one of which can be a bite.\n" + BITE + CLUB,
            [("Bite", 1, ""), ("Club", 2, "")],
        ),
    ],
)
def test_attacks(new, actions, attacks):
    game = alone(new())
    game.import_(text=HEAD + actions)
    brute = who(game, "Brute")
    assert [(one["name"], one["count"], one["extra"]) for one in brute["attacks"]] == attacks
    assert (brute["fly"], brute["condition_immune"]) == (40, ["poisoned"])


def test_one_of_several_breaths_has_their_recharge(new):
    game = alone(new())
    game.import_(
        text="{{monster,frame\n" + HEAD + "Breath Weapons (Recharge 5-6). It uses one of these.\n"
        "Fire Breath. Each must make a DC 14 Dexterity saving throw, taking 21 (6d6) fire damage.\n}}"
    )
    assert who(game, "Brute")["breath_weapon"]["recharge"] == 5


def test_a_monster_never_replaces_a_player_character(new):
    game = alone(new())
    game.crew.add("Brute", pc=True)
    with pytest.raises(Refusal, match="is a player character"):
        game.import_(text=HEAD + CLUB)


def test_a_roster_keeps_who_is_offstage_and_who_is_paid(new):
    game, other = alone(new(), role="passenger", wage="2gp 5sp"), new()
    game.import_(text=HEAD + CLUB.replace("Club", "Club +1"))
    game.export("crew.csv")
    other.ship.add("Monarch", hull="tradesman")
    other.import_("crew.csv")
    assert [(c["offstage"], c["role"], c["wage"]) for c in other.status()["creatures"]] == [
        (False, "passenger", 250),
        (True, "crew", 0),
    ]
    assert who(other, "Brute")["attacks"] == who(game, "Brute")["attacks"]


@pytest.mark.parametrize(
    ("typed", "total"),
    [("2d6 x 100 gp", 300), ("2d4 hours", 3), ("2d6 drop lowest", 2), ("2d4 + 2 hit points.", 5)],
)
def test_dice_with_words_after_them(shell, typed, total):
    assert shell.json(f"roll '{typed}' --dice 1,2")["total"] == total
