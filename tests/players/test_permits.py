"""Who may do what. The table here follows "Orders from the phones" in the docs, and covers every command."""

import re

import pytest
from msgspec import Struct

from tests.players.party import (
    at_market,
    bo_captive,
    bo_overboard,
    in_battle,
    in_scene,
    pip_punctured,
    rolling,
    under_way,
)
from tests.stage import empty
from voidsail import Refusal, limits
from voidsail.battle.actions.table import ACTIONS
from voidsail.catalogue import lookup
from voidsail.catalogue.players.orders import build_player_request, check_order
from voidsail.catalogue.players.permits import PERMITS, permit_for
from voidsail.commands.ids import swap_ids
from voidsail.commands.request import build, fields
from voidsail.errors import Forbidden


class Row(Struct):
    """When a command may be given and with which fields, and one order that is sound on a `stage`."""

    when: str
    fields: str
    stage: object
    values: dict
    who: str = "Pip"


def pip_with_a_song():
    return at_market().after("ability add", "Pip", "Song", heal=2)


def bo_dying():
    return at_market().after("crew set", "Bo", current_hp=0)


SHEET = (
    "names current_hp classes hp ac strength dexterity constitution intelligence wisdom charisma "
    "trained expert save skill ship_proficient"
)


def in_melee():
    """It is Pip's turn, and Bo is dying."""
    started = at_market().after("melee start", ["Pip", "Bo"], boarders="Thug", dice=[20, 1, 1])
    return started.after("crew set", "Bo", current_hp=0)


ABILITY = (
    "who name reach targets attack save dc half damage type heal temp_hp condition lasts advantage mend "
    "at_will concentration"
)
ACT = "action targets weapon split shot by damage type stations facts temp_hp hexes face message ship"
TABLE = {
    "answer": Row("always", "roll name id take_back", rolling, {"roll": 9}),
    "battle act": Row("order", ACT, in_battle, {"action": "fire"}),
    "battle move": Row("order", "path to face ship", in_battle, {"path": "F"}, "Ada"),
    "duty set": Row("order", "name duty work days", at_market, {"duty": "lookout"}),
    "duty clear": Row("order", "name", at_market, {}),
    "note": Row("order", "text public", at_market, {"text": "Ahoy"}),
    "rescue": Row("order", "names line fly", bo_overboard, {"names": "Bo", "line": True}),
    "patch": Row("order", "name", pip_punctured, {}),
    "ability use": Row("order", "who name targets deck weapon", pip_with_a_song, {"name": "Song"}),
    "ability add": Row("proposal", ABILITY, at_market, {"name": "Song"}),
    "ability remove": Row("proposal", "who name", pip_with_a_song, {"name": "Song"}),
    "melee aid": Row("order", "patient", in_melee, {"patient": "Bo"}),
    "melee next": Row("at once", "", in_melee, {}),
    "battle done": Row("at once", "name", in_battle, {}),
    "scene back": Row("at once", "choice by ability", in_scene, {"choice": 1}),
    "orders propose": Row("proposal", "text by", at_market, {"text": "I sing"}),
    "sail": Row("proposal", "to set_course", at_market, {"to": "Far"}),
    "market buy": Row("proposal", "good amount", at_market, {"good": "iron", "amount": 2}),
    "job take": Row("proposal", "id", at_market, {"id": "fa19"}),
    "purse goal": Row("proposal", "text amount", at_market, {"text": "a parrot", "amount": "5gp"}),
    "fish": Row("proposal", "names hours", at_market, {}),
    "crew hurt": Row("proposal", "name amount type", at_market, {"amount": 3}),
    "crew heal": Row("proposal", "name amount temporary", at_market, {"amount": 3}),
    "crew set": Row("proposal", SHEET, at_market, {"current_hp": 3}),
    "crew level": Row("proposal", "name in_class hp", at_market, {"class": "bard"}),
    "crew stabilise": Row("order", "names by", bo_dying, {"names": "Bo", "by": "Pip"}),
}


def admit(stage, who, words, /, **values):
    """The request that an order becomes, and its words for the game master."""
    world, player = stage.world(), stage[who]
    request = swap_ids(build_player_request(world, player.id, words, values), lambda _: f"id:{player.id}")
    return PERMITS[words].admit(world, player, request)


def assert_admitted(stage, who, words, values, text, /, **becomes):
    """In `becomes`, `#Pip` stands for Pip's id."""

    def by_id(value):
        return f"id:{stage[value[1:]].id}" if isinstance(value, str) and value.startswith("#") else value

    request = build(lookup.entry(words), {name: by_id(value) for name, value in becomes.items()})
    assert admit(stage, who, words, **values) == (request, text)


def assert_refused(stage, who, words, start, kind=Forbidden, /, **values):
    with pytest.raises(kind, match="^" + re.escape(start)):
        check_order(stage.world(), stage[who].id, words, values, dict)


def is_permitted(world, player, words, given=()):
    try:
        return bool(permit_for(lookup.entry(words), given, world, player))
    except Forbidden:
        return False


def test_no_other_command_is_permitted():
    world, pip = at_market().world(), at_market()["Pip"].id
    assert {words for words in lookup.entries() if is_permitted(world, pip, words)} == set(TABLE)
    with pytest.raises(Forbidden, match=r"^that is not yours"):
        build_player_request(world, pip, "no such command", {})
    assert_refused(at_market(), "Pip", "advance", "that is not yours")


def test_no_other_field_is_permitted():
    world, pip = at_market().world(), at_market()["Pip"].id
    for words, row in TABLE.items():
        names = [field.attribute for field in fields(lookup.entry(words))]
        assert {name for name in names if is_permitted(world, pip, words, [name])} == set(row.fields.split())
        for name in {*names, "dice", "relative"} - set(row.fields.split()):
            with pytest.raises(Forbidden):
                build_player_request(world, pip, words, row.values | {name: "1"})


def test_a_field_may_go_by_its_flag_and_an_empty_one_is_not_given():
    assert admit(at_market(), "Pip", "sail", to="Far", through=None, **{"set-course": True})
    assert admit(rolling(), "Pip", "answer", roll=9, **{"for": "Pip"})


def test_only_a_player_character_of_the_party_gives_orders_and_only_if_they_are_on():
    away = at_market().amended("Bo", offstage=True)
    for setting in ("off", "propose", "on"):
        world = away.with_state(orders=setting).world()
        for name in ("Pip", "Sam", "Rat", "Bo"):
            permitted = {words for words in TABLE if is_permitted(world, away[name].id, words)}
            assert permitted == (set(TABLE) if name == "Pip" and setting != "off" else {"answer"})
        assert not any(is_permitted(world, away["Monarch"].id, words) for words in TABLE)
    assert_refused(away.with_state(orders="off"), "Pip", "note", "the game master has not", text="Ahoy")
    assert_refused(away, "Sam", "note", "that is not yours", text="Ahoy")


def test_no_order_can_name_another_creature():
    for words, row in TABLE.items():
        stage = row.stage()
        real_ids = {"id:2": stage["Cy"].id}
        check_order(stage.world(), stage[row.who].id, words, row.values, dict)
        for field in fields(lookup.entry(words)):
            if field.arg.kind != "creature" or field.attribute not in row.fields.split():
                continue
            for other in ("Cy", "Rat", "@all", "id:2"):
                values = row.values | {field.attribute: [row.who, other] if field.many else other}
                with pytest.raises(Forbidden):
                    check_order(stage.world(), stage[row.who].id, words, values, real_ids.copy)


def test_a_roll_is_answered_only_by_its_own_player():
    assert_admitted(rolling(), "Bo", "answer", {"roll": 9, "id": "7.1"}, "", roll="9", name="#Bo", id="7.1")
    assert_admitted(rolling(), "Bo", "answer", {"roll": "=40", "name": "bo"}, "", roll="=40", name="#Bo")
    assert_refused(rolling(), "Bo", "answer", "d20+0 comes to", Refusal, roll="=41")
    with pytest.raises(Refusal, match="limit is 200 "):
        admit(rolling(), "Bo", "answer", roll="9" * 201)
    for stage in (rolling(), at_market()):
        assert_refused(stage, "Cy", "answer", "no roll of yours", roll=9)
        assert_refused(stage, "Pip", "answer", "you have no answer", take_back="Pip")


def test_each_action_is_for_the_holder_or_second_of_its_station():
    for who, station in (("Ada", "pilot"), ("Pip", "gunner"), ("Cy", "gunner")):
        for name, action in ACTIONS.items():
            try:
                said = admit(in_battle(), who, "battle act", action=name)[1]
            except Refusal as refusal:
                said = str(refusal)
            theirs = action.station == station or name == "attack"
            assert said.startswith("that is another station's") != theirs, (who, name)


def test_an_action_is_kept_with_ids_and_says_what_it_will_do():
    hailing = in_battle().after("crew remove", "Mage").after("crew set", "Pip", station="magic-officer")
    for stage, given, text, kept in (
        (in_battle(), {"action": "fire"}, "Fire the heavy ballista at Hulk", {}),
        (in_battle(), {"action": "fire", "weapon": 1}, "Fire the light ballista at Hulk", {}),
        (
            in_battle(),
            {"action": "fire", "ship": "monarch"},
            "Fire the heavy ballista at Hulk",
            {"ship": None},
        ),
        (in_battle(), {"action": "grapple", "targets": "hul"}, "Grapple Hulk", {"targets": "#Hulk"}),
        (in_battle(), {"action": "attack", "damage": 5}, "Attack Hulk, by Pip, for 5", {}),
        (hailing, {"action": "hail", "message": "Ahoy"}, "Hail: Ahoy", {}),
    ):
        assert_admitted(stage, "Pip", "battle act", given, text, **given | kept, by="#Pip")
    assert_refused(in_battle(), "Ada", "battle act", "", Refusal, action="attack")


def test_a_ship_that_players_do_not_know_of_is_no_target():
    for stage, target in ((in_battle(), "Ghost"), (in_battle().amended("Hulk", offstage=True), "Hulk")):
        assert_refused(stage, "Pip", "battle act", "no ship in this", Refusal, action="fire", targets=target)


def test_nobody_acts_out_of_turn_or_unconscious_or_for_another_ship():
    for words in ("battle act", "battle move", "battle done"):
        row = TABLE[words]
        down = in_battle().after("crew set", row.who, state="unconscious")
        for stage in (at_market(), in_battle().after("battle next"), down):
            assert_refused(stage, row.who, words, "it is not your ship's turn", **row.values)
        if "ship" in row.fields:
            assert_refused(in_battle(), row.who, words, "that is not yours", ship="Hulk", **row.values)
    assert_admitted(in_battle(), "Bo", "battle done", {}, "", name="#Bo")


def test_only_the_pilot_moves_and_only_as_far_as_the_ship_can():
    assert_refused(in_battle(), "Pip", "battle move", "only the pilot", path="F")
    with pytest.raises(Refusal, match="Speed"):
        admit(in_battle(), "Ada", "battle move", path="F7")
    for given, text, path in (
        ({"path": "F", "ship": "Monarch"}, "Go ahead", ["F"]),
        ({"path": "R"}, "Turn right", ["R"]),
        ({"face": "NE"}, "Turn left", ["L"]),
        ({"path": "F F L"}, "Move F2 L", ["F2", "L"]),
        ({"to": "7,5"}, "Move 7,5", ["F2"]),
    ):
        assert_admitted(in_battle(), "Ada", "battle move", given, text, path=path)


def test_a_duty():
    project = {"duty": "project", "work": "a map", "days": 3}
    assert_admitted(
        at_market(), "Bo", "duty set", project, "Work on a map, for 3 days", name="#Bo", **project
    )
    assert_admitted(
        at_market(), "Bo", "duty set", {"duty": "drill"}, "Take the duty drill", name="#Bo", duty="drill"
    )
    assert_admitted(at_market(), "Pip", "duty clear", {}, "Give up their duty", name="#Pip")
    assert_refused(at_market(), "Bo", "duty set", "", Refusal, duty="project")


def test_a_players_note_is_always_public_and_their_words_are_limited():
    given = {"text": "Ahoy", "public": False}
    assert_admitted(at_market(), "Pip", "note", given, "Write in the log: Ahoy", text="Ahoy", public=True)
    assert_admitted(at_market(), "Pip", "orders propose", {"text": "I sing"}, "I sing", text="I sing")
    assert_refused(at_market(), "Pip", "orders propose", "say what you want", text=" ")
    for words in ("note", "orders propose"):
        with pytest.raises(Refusal, match="too long"):
            admit(at_market(), "Pip", words, text="a" * (limits.ORDER_TEXT + 1))


def test_a_rescue_is_one_that_is_open_to_that_player():
    line, fly = {"names": "Bo", "line": True}, {"names": "Bo", "fly": True}
    text = "For Bo: throw a line (Dex save, DC 10)"
    assert_admitted(bo_overboard(), "Pip", "rescue", line, text, names="#Bo", line=True)
    assert_admitted(bo_overboard(), "Bo", "rescue", {"fly": True}, "For Bo: fly back", names="#Bo", fly=True)
    assert_admitted(pip_punctured(), "Pip", "patch", {}, "For Pip: patch the suit (DC 15)", name="#Pip")
    both = bo_overboard().amended("Pip", punctured=True)
    assert_admitted(both, "Pip", "rescue", line, text, names="#Bo", line=True)
    for stage, who, values in (
        (bo_overboard(), "Bo", line),
        (bo_overboard(), "Pip", fly),
        (bo_overboard().amended("Bo", hidden=True), "Pip", line),
        (bo_overboard().after("crew set", "Pip", role="prisoner"), "Pip", line),
        (bo_overboard().after("crew set", "Bo", state="unconscious"), "Bo", fly),
    ):
        assert_refused(stage, who, "rescue", "you cannot make that rescue", **values)


def test_a_course_never_runs_the_clock_and_leads_only_to_a_known_place():
    monarch, far = (f"id:{at_market()[name].id}" for name in ("Monarch", "Far"))
    sail = lookup.entry("sail")
    course = sail(ship=monarch, to=far, set_course=True, keep_stops=True)
    assert admit(at_market(), "Pip", "sail", to="far") == (course, "Set a course for Far")
    onward = sail(ship=monarch, set_course=True, keep_stops=True)
    assert admit(under_way().after("ship hold"), "Pip", "sail") == (onward, "Sail on")
    assert_refused(under_way().after("crew remove", "Ada"), "Pip", "sail", "", Refusal)
    assert_refused(at_market(), "Pip", "sail", "no place on your chart", Refusal, to="Lair")
    assert_refused(at_market(), "Pip", "sail", "say where to")
    ashore = empty().after("crew add", "Pip", pc=True, at="Near").after("orders set", "on")
    assert_refused(ashore, "Pip", "sail", "you have no ship", to="Far")


def test_a_purchase_a_goal_or_a_job_is_for_the_players_own_ship():
    iron, text = {"good": "iron", "amount": 2}, "Buy 2 tons of iron, at 198 gp a ton"
    assert_admitted(at_market(), "Pip", "market buy", iron, text, good="iron", amount="2", ship="#Monarch")
    consort = (
        at_market()
        .after("ship add", "Gnat", hull="wasp", at="Near")
        .after("crew move", "Bo", to="Gnat")
        .after("purse open", "400gp", ship="Gnat")
    )
    assert_admitted(consort, "Bo", "market buy", iron, text, good="iron", amount="2", ship="#Gnat")
    goal, text = {"text": "a parrot", "amount": "5gp"}, "Save 5 gp for a parrot"
    assert_admitted(consort, "Bo", "purse goal", goal, text, ship="#Gnat", **goal)
    text = "Take the job fa19: 1 ton of freight to Far, for 6 gp"
    assert_admitted(at_market(), "Pip", "job take", {"id": "FA19"}, text, id="fa19", ship="#Monarch")
    assert_refused(at_market(), "Pip", "job take", "that job is not posted", Refusal, id="zz99")
    full = at_market().after("cargo add", "iron", tons=11.1)
    assert_refused(full, "Pip", "job take", "1 ton of cargo will not fit", Refusal, id="fa19")
    assert_refused(under_way(), "Pip", "market buy", "your ship lies at no market", Refusal, **iron)
    with pytest.raises(Refusal, match="too long"):
        admit(at_market(), "Pip", "market buy", good="iron", amount="0" * limits.NAME + "1")


def test_a_captive_gives_no_order_for_the_captors_ship():
    """A refusal would tell what is in its purse and its hold."""
    laden = bo_captive().after("cargo add", "iron", tons=20, ship="Hulk")
    for words in ("market buy", "job take", "purse goal", "sail"):
        assert admit(laden, "Bo", words, **TABLE[words].values)[0].ship == f"id:{laden['Monarch'].id}"
    poor = laden.after("purse spend", "7699cp", ship="Hulk")
    assert_refused(poor, "Bo", "fish", "you cannot fish")


def test_fishing():
    assert_admitted(at_market(), "Pip", "fish", {"hours": 3}, "Fish for 3 hours", names="#Pip", hours=3)
    ashore = at_market().after("crew move", "Pip", to="Near")
    assert_admitted(ashore, "Pip", "fish", {"names": ["Pip", "pip"]}, "Fish for 1 hour", names="#Pip")
    assert_refused(under_way(), "Pip", "fish", "nobody can fish", Refusal)


def test_a_change_of_hit_points():
    for words, given, text in (
        ("crew hurt", {"amount": "2d6", "type": "fire"}, "Take 2d6 fire damage"),
        ("crew hurt", {"amount": 3}, "Take 3 damage"),
        ("crew heal", {"amount": 3}, "Gain 3 hit points"),
        ("crew heal", {"amount": 3, "temporary": True}, "Gain 3 temporary hit points"),
        ("crew heal", {}, "Gain all their hit points"),
    ):
        assert_admitted(at_market(), "Pip", words, given | {"name": "Pip"}, text, name="#Pip", **given)
    for typed, text in (("-3", "Change their hit points -3"), ("0", "Change their hit points to 0")):
        given = {"current_hp": typed}
        assert_admitted(at_market(), "Pip", "crew set", given | {"names": "Pip"}, text, names="#Pip", **given)
    assert_refused(at_market(), "Pip", "crew set", "that changes nothing", Refusal)


def test_only_a_scene_that_is_shown_can_be_backed():
    assert_admitted(in_scene(), "Pip", "scene back", {"choice": 2, "by": "Pip"}, "", choice=2, by="#Pip")
    for stage in (under_way(), under_way().after("scene draw", "needle-rain")):
        assert_refused(stage, "Pip", "scene back", "no scene is being shown", choice=1)


def test_sailing_on_is_for_the_players_own_ship():
    consort = under_way().after("ship add", "Gnat", hull="wasp", near="Monarch")
    assert_refused(consort.amended("Bo", ship=consort["Gnat"].id), "Bo", "sail", "say where to")
