"""What a player may aim an ability at."""

from functools import cache

from msgspec.structs import replace

from tests.players.party import at_market, in_battle
from tests.players.test_permits import admit, assert_admitted, assert_refused
from tests.seated import MASTER, Seated
from voidsail import Refusal
from voidsail.catalogue.players.permits import PERMITS
from voidsail.views.players.station import station

USE = "ability use"


@cache
def armed():
    stage = in_battle().amended("Hulk", weapons=in_battle()["Monarch"].weapons[:1])
    return stage.after("ability add", "Pip", "Bolt", damage="2d6", attack=5, reach="600 ft")


def spied_on():
    battle = armed().state.battle
    hulk = replace(battle.fighters[1], learned=(("weapons", "a light ballista"),))
    return armed().with_state(battle=replace(battle, fighters=(battle.fighters[0], hulk)))


def test_a_use_is_kept_with_ids_and_one_at_an_enemy_needs_no_consent():
    given, kept = {"name": "bolt", "targets": "hul"}, {"who": "#Pip", "name": "Bolt", "targets": "#Hulk"}
    assert_admitted(armed(), "Pip", USE, given, "Use Bolt on Hulk", **kept)
    assert not PERMITS[USE].needs_approval(armed().state, admit(armed(), "Pip", USE, **given)[0])
    assert_refused(armed(), "Pip", USE, "no target in sight", Refusal, name="Bolt", targets="Ghost")
    singer = at_market().after("ability add", "Pip", "Song", heal=2)
    kept = {"who": "#Pip", "name": "Song", "targets": "#Pip"}
    assert_admitted(singer, "Pip", USE, {"name": "Song"}, "Use Song on Pip", **kept)


def test_a_weapon_is_a_target_only_once_a_spyglass_has_shown_it():
    aim = {"name": "Bolt", "targets": "Hulk", "weapon": "Light Ballista"}
    assert_refused(armed(), "Pip", USE, "you know of no such weapon on Hulk", Refusal, **aim)
    assert admit(spied_on(), "Pip", USE, **aim)[0].weapon == "light-ballista"
    assert_refused(spied_on(), "Pip", USE, "name the one", Refusal, **aim | {"targets": ["Hulk", "Monarch"]})


def test_a_proposal_names_every_target():
    stage = at_market().after("crew add", "Tar", count=10)
    stage = stage.after("ability add", "Pip", "Hymn", heal=2, targets=10)
    tars = [f"Tar {number}" for number in range(1, 11)]
    assert admit(stage, "Pip", USE, name="Hymn", targets=tars)[1] == f"Use Hymn on {', '.join(tars)}"
    assert admit(stage.after("ability add", "Pip", "Knack"), "Pip", USE, name="Knack")[1] == "Use Knack"


def test_the_map_no_longer_counts_once_another_command_has_decided_the_battle():
    battle = armed().state.battle
    far_off = replace(battle.fighters[1], hex=(30, 5))
    stage = armed().with_state(battle=replace(battle, fighters=(battle.fighters[0], far_off)))
    assert_refused(stage, "Pip", USE, "Hulk is 27 hexes", Refusal, name="Bolt", targets="Hulk")
    stage = stage.after("crew remove", "Pirate")
    assert not stage.state.battle.over
    [bolt, *_] = station(stage.world(), stage["Pip"]).abilities
    assert "Hull of Hulk" in [aim.label for aim in bolt.aims]
    assert stage.after(USE, "Pip", "Bolt", "Hulk").state.battle.over


def test_nobody_has_yet_to_act_once_another_command_has_decided_the_battle(folder):
    stage = armed().after("orders set", "on")
    assert "Yet to act" in Seated(stage.saved_in(folder).path).draw(MASTER, "/battle")
    (later := folder / "later").mkdir()
    decided = stage.after("crew remove", "Pirate").saved_in(later)
    assert "Yet to act" not in Seated(decided.path).draw(MASTER, "/battle")
