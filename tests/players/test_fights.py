"""What a player may do and see in a melee, with abilities, for the dying, and on their own sheet."""

from functools import cache

from msgspec.structs import replace

from tests.players.party import at_market, bo_captive, in_battle, phone, under_way
from tests.players.test_permits import admit, assert_admitted, assert_refused, bo_dying, in_melee
from voidsail import Refusal
from voidsail.catalogue.players.permits import PERMITS
from voidsail.commands.abilities.use import UseAbility
from voidsail.views.players.phone_ids import real_ids_for
from voidsail.views.players.rescues import rescues


def with_vitals(stage, name, **changes):
    return stage.amended(name, vitals=replace(stage[name].vitals, **changes))


@cache
def singing(stage=at_market):
    return stage().after("ability add", "Pip", "Song", heal=2, reach="600 ft")


def test_only_whoever_has_the_turn_ends_it_or_gives_first_aid():
    assert_admitted(in_melee(), "Pip", "melee next", {}, "End their turn", turn="#Pip", before_saves=True)
    kept = {"patient": "#Bo", "turn": "#Pip"}
    assert_admitted(in_melee(), "Pip", "melee aid", {"patient": "bo"}, "Give first aid to Bo", **kept)
    for stage, who in ((in_melee(), "Bo"), (in_melee(), "Ada"), (at_market(), "Pip")):
        assert_refused(stage, who, "melee next", "it is not your turn in a melee")
        assert_refused(stage, who, "melee aid", "it is not your turn in a melee", patient="Bo")


def test_a_death_save_cannot_be_skipped():
    owing = in_melee().with_state(melee=replace(in_melee().state.melee, owes_save=True))
    assert_refused(owing, "Pip", "melee next", "your death save comes first")


def test_first_aid_is_for_dying_friends_in_the_melee():
    for name in ("Thug", "Ada", "Rat"):
        assert_refused(in_melee(), "Pip", "melee aid", "no friend in this melee called", patient=name)
    assert_refused(in_melee().after("crew heal", "Bo", 3), "Pip", "melee aid", "", Refusal, patient="Bo")


def test_a_phone_in_a_melee():
    pip, ada = phone(in_melee()), phone(in_melee(), "Ada")
    (patient,) = pip.station.melee_turn.patients
    real_ids = real_ids_for(in_melee().world(), in_melee()["Pip"].id)
    assert (patient, real_ids[f"id:{patient.id}"]) == ("Bo", in_melee()["Bo"].id)
    assert (pip.station.rescues, pip.station.sheet, pip.station.pressed) == ([], None, True)
    assert ada.station.melee_turn is None and ada.station.sheet is not None
    figures = {member.name: member.figures for place in pip.melee.order for member in place.members}
    assert figures["Thug"] is None and figures["Pip"].hp == 20


def test_first_aid_is_offered_for_characters_first_and_then_those_nearest_to_death():
    stage = bo_dying().after("crew set", "Cy", current_hp=0)
    stage = with_vitals(with_vitals(stage, "Bo", failures=1), "Sam", hp=0, failures=2)
    aid = phone(stage).station.rescues
    assert [rescue.who for rescue in aid] == ["Bo", "Cy", "Sam"]
    assert aid[0].text == "give first aid (Medicine, DC 10)"
    given = {"names": "Bo", "by": "Pip"}
    assert_admitted(stage, "Pip", "crew stabilise", given, f"For Bo: {aid[0].text}", names="#Bo", by="#Pip")
    real_ids = real_ids_for(stage.world(), stage["Pip"].id)
    assert real_ids[f"id:{aid[2].arguments['names'][0].id}"] == stage["Sam"].id
    assert phone(stage, "Bo").station.rescues == []


def test_a_phone_knows_nothing_of_dying_strangers_or_stowaways():
    for stage, name in ((at_market(), "Rat"), (bo_captive(), "Pirate")):
        dying = with_vitals(stage, name, hp=0)
        assert phone(dying).station == phone(stage).station
        assert real_ids_for(dying.world(), stage["Pip"].id) == real_ids_for(stage.world(), stage["Pip"].id)


def test_a_phone_is_pressed_by_a_fight_or_a_dying_character():
    calm = (at_market(), with_vitals(at_market(), "Sam", hp=0), bo_dying().after("orders set", "off"))
    assert not any(phone(stage).station.pressed for stage in calm)
    assert phone(bo_dying()).station.pressed and phone(in_battle()).station.pressed


def test_abilities_and_the_sheet_are_for_the_living_while_orders_are_on():
    station = phone(singing()).station
    assert ("Song" in [usable.ability.name for usable in station.abilities], station.sheet.hp) == (True, 20)
    for stage in (singing().after("orders set", "off"), with_vitals(singing(), "Pip", hp=0, dead=True)):
        assert (phone(stage).station.abilities, phone(stage).station.sheet) == ([], None)
    assert phone(in_battle()).station.sheet is None


def test_an_ability_lists_only_what_is_in_sight_by_the_phones_own_ids():
    stage = singing(bo_captive)
    song = next(usable for usable in phone(stage).station.abilities if usable.ability.name == "Song")
    real_ids = real_ids_for(stage.world(), stage["Pip"].id)
    aimed = [target for aim in song.aims for target in aim.args.get("targets", ())]
    assert "Sam" in [*song.creatures, *aimed] and not {"Rat", "Pirate"} & {*song.creatures, *aimed}
    assert all(real_ids[f"id:{target.id}"] == stage[target].id for target in (*song.creatures, *aimed))


def test_a_player_writes_and_forgets_only_their_own_abilities():
    assert admit(singing(), "Pip", "ability remove", name="song")[1] == "Forget the ability Song"
    assert admit(singing(), "Pip", "ability add", name="Jab", damage=2)[1].startswith(
        "Have the ability Jab: "
    )
    assert_refused(singing(), "Bo", "ability remove", "", Refusal, name="Song")
    for words in ("ability use", "ability add", "ability remove"):
        assert_refused(singing(), "Bo", words, "that is not yours", who="Pip", name="Song")


def test_harm_needs_consent_except_to_an_enemy_in_the_fight():
    stage = in_battle().after("ability add", "Pip", "Jab", damage=2, reach="600 ft")
    for target, needed in (("Hulk", False), ("Bo", True)):
        use = admit(stage, "Pip", "ability use", name="Jab", targets=target)[0]
        assert PERMITS["ability use"].needs_approval(stage.state, use) is needed


def test_a_proposal_for_a_sheet_says_all_that_it_would_change():
    def words(command, **values):
        return admit(at_market(), "Ada", command, **values)[1]

    assert words("crew set", ac=15) == "Change their sheet: AC 15"
    assert words("crew set", ac=15, current_hp=3) == "Change their hit points to 3, and their sheet: AC 15"
    assert (
        words("crew level", hp=5, **{"class": "wizard"})
        == f"Gain a level: wizard 11, with {30 + 5} hit points"
    )
    assert_refused(at_market(), "Ada", "crew set", "that changes nothing", Refusal, ac=10)
    assert_refused(at_market(), "Ada", "crew set", "that is not yours", names=["Ada", "Pip"], ac=15)
    assert_refused(at_market(), "Ada", "crew level", "that is not yours", name="Pip")


def test_a_melee_suspends_the_ships_turn_unless_it_is_part_of_the_battle():
    for resumes in (False, True):
        stage = in_battle().with_state(melee=replace(in_melee().state.melee, resumes=resumes))
        assert (phone(stage).station.turn is not None) is resumes


@cache
def with_a_bolt():
    stage = in_battle().after("ship add", "Hulda", hull="wasp", offstage=True)
    return stage.after("ability add", "Pip", "Bolt", damage="2d6", attack=5, reach="600 ft")


def test_a_target_is_never_confused_with_something_unseen():
    assert admit(with_a_bolt(), "Pip", "ability use", name="Bolt", targets="hul")[1] == "Use Bolt on Hulk"


def test_in_a_battle_an_ability_waits_for_the_ships_turn():
    def aims(stage):
        return [aim for usable in phone(stage).station.abilities for aim in usable.aims]

    waiting = with_a_bolt().after("battle next")
    assert aims(with_a_bolt()) and not aims(waiting)
    assert_refused(waiting, "Pip", "ability use", "", Refusal, name="Bolt", targets="Hulk")
    unaimed = UseAbility(f"id:{waiting['Pip'].id}", "Bolt")
    assert not PERMITS["ability use"].needs_approval(with_a_bolt().state, unaimed)


def test_an_offered_job_is_taken_for_the_players_own_ship_and_names_no_hidden_place():
    stage = under_way().after("ship add", "Gnat", hull="wasp", near="Monarch")
    stage = stage.after("scene draw", "needle-rain")
    stage = stage.after("scene rule", "A letter", effect='job = { to = "Lair", pay = "9gp" }')
    code = stage.state.job_offers[0].job.id
    order, text = admit(stage.amended("Bo", ship=stage["Gnat"].id), "Bo", "job take", id=code)
    assert (order.ship, "Lair" in text) == (f"id:{stage['Gnat'].id}", False)
    assert [job.to for job in phone(stage).job_offers] == ["an uncharted place"]


def test_having_an_ability_takes_no_id_from_a_phone():
    real_ids = real_ids_for(singing().world(), singing()["Pip"].id)
    assert real_ids["id:1"] == singing()["Pip"].id and singing()["Far"].id in real_ids.values()


def test_the_latest_news_of_a_melee_is_its_blows_since_it_began():
    stage = in_melee().after("crew hurt", "Pip", 1).after("melee next").after("crew hurt", "Pip", 2)
    shown = [line.kind for line in phone(stage).just_now]
    assert shown.count("damage") >= 2 and not {"melee-turn", "initiative", "orders-set"} & set(shown)
    short = (
        at_market().after("melee start", ["Pip"], boarders="Thug", dice=[20, 1]).after("crew hurt", "Pip", 1)
    )
    assert [line.kind for line in phone(short).just_now] == ["damage"]


def test_first_aid_is_not_offered_for_a_stranger_or_a_stowaway_within_reach():
    for stage, who, name in ((bo_captive(), "Bo", "Pirate"), (at_market(), "Pip", "Rat")):
        dying = with_vitals(stage, name, hp=0)
        assert rescues(dying.world(), dying[who]) == []


def test_a_phone_lists_six_of_the_dying():
    stage = at_market().after("crew add", "Tar", count=7).after("crew set", "Tar*", state="dying")
    assert len(phone(stage).station.rescues) == 6
