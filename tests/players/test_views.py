"""What a phone shows, and what it leaves out."""

from msgspec import convert
from msgspec.structs import replace

from tests.helpers import DAY, HOUR, pair
from tests.players.party import (
    at_market,
    bo_captive,
    bo_overboard,
    in_battle,
    in_scene,
    phone,
    pip_punctured,
    rolling,
    under_way,
)
from tests.stage import empty, in_port
from voidsail.model.creature import Fall
from voidsail.model.files.file import File
from voidsail.text.ids import Mention
from voidsail.views.documents import as_json
from voidsail.views.players.phone_ids import real_ids_for, renumbered
from voidsail.views.players.shapes import PlayersView

UNCHARTED = "an uncharted place"


def names(things):
    return [thing.name for thing in things]


def kinds(lines):
    return [line.kind for line in lines]


def with_second_system(stage):
    """The system Other has a world that is also called Near."""
    return stage.after("system add", File("other.toml", pair("Other", far="Yon").encode()))


def test_a_phone_in_port():
    view = phone(at_market())
    assert (view.seconds, view.date, view.revision) == (0, "Day 1, 00:00", at_market().revision)
    assert (names(view.ships), names(view.party)) == (["Monarch"], ["Ada", "Pip", "Cy", "Bo"])
    assert (view.system.name, names(view.system.bodies), view.system.remarks) == ("Pair", ["Near", "Far"], [])
    assert (view.character.name, view.character.duty, view.party[1].hp) == ("Pip", "mend", 20)
    assert (view.market.place, view.markets_seen, view.ledger.balance) == ("Near", [], 10_000 * 100)
    assert [entry.kind for entry in view.ledger.entries] == ["opening"]
    assert (view.waiting_for, view.roll, view.answered, view.battle, view.scene) == (None,) * 5
    ship = view.ships[0]
    assert (ship.whereabouts, ship.bound_for, ship.arrives_in, ship.crew) == ("at Near", None, None, 4 + 5)
    assert (ship.air.quality, ship.helm.pilot, ship.hold.capacity) == ("fresh", "Ada", 12)
    assert not any(secret in str(as_json(view)) for secret in ("Rat'", "Rat ", "Ghost", "Lair"))


def test_an_onlooker_has_nothing_of_their_own():
    view = phone(rolling(), None)
    assert (view.character, view.station, view.roll, view.answered, view.last_rolls) == (*[None] * 4, [])
    assert view.waiting_for == "Pip, Bo"


def test_a_roll_is_on_its_own_players_phone():
    assert [phone(rolling(), name).roll.who for name in ("Pip", "Bo")] == ["Pip", "Bo"]
    assert phone(rolling(), "Cy").roll is None


def test_a_stowaway_sees_themselves_and_has_no_orders():
    view = phone(at_market(), "Rat")
    assert (view.character.name, view.station.orders, view.station.destinations) == ("Rat", "off", [])
    assert "Rat" not in names(view.party)


def test_a_character_offstage_is_not_of_the_party_and_a_captive_sees_nothing_of_the_captor():
    assert names(phone(at_market().amended("Bo", offstage=True)).party) == ["Ada", "Pip", "Cy"]
    view = phone(bo_captive(), "Bo")
    assert (names(view.ships), view.station.duties, view.ledger.ship) == (["Monarch"], [], "Monarch")


def test_what_a_secret_check_did_is_not_shown():
    view = phone(at_market().after("check", "Pip", save="con", dc=40, secret=True, exhaustion=1))
    assert view.character.exhaustion == 0 and "checked" not in kinds(view.log)


def test_a_party_with_no_ship_or_no_purse():
    view = phone(empty().after("crew add", "Pip", pc=True, at="Near").after("orders set", "on"))
    assert (view.ships, view.ledger, view.market, view.system.name) == ([], None, None, "Pair")
    assert (view.station.duties, view.station.destinations) == ([], ["Near", "Far"])
    assert phone(empty().with_state(systems={}), None).system is None
    view = phone(empty().after("ship add", "Monarch", hull="wasp", at="Near"), None)
    assert (view.ledger, view.market) == (None, None)


def test_the_chart_is_of_the_system_that_they_are_in_and_know():
    away = with_second_system(at_market()).after("ship set", "Monarch", at="Other/Near")
    assert phone(away).system.name == "Other"
    assert phone(away).station.destinations == ["Near", "Yon", "Pair/Near", "Far"]
    assert phone(away.after("system set", "Other", hidden=True)).system is None
    assert phone(at_market().amended("Monarch", place=None, beyond=True)).system is None


def test_the_chart_has_moons_and_remarks_and_no_secret():
    stage = (
        at_market()
        .after("body add", "Pebble", moon_of="Far")
        .after("body set", "Far", description="Green hills", secret="xyzzy", notes="xyzzy", size="F")
        .after("body hide", "Far", facts="size")
        .after("system set", "Pair", description="Two lamps", notes="xyzzy")
    )
    system = phone(stage).system
    assert names(system.bodies[1].moons) == ["Pebble"] and "(F)" not in system.bodies[1].nature
    assert (system.remarks, system.bodies[1].remarks) == (["Two lamps"], ["Green hills"])
    assert "xyzzy" not in str(as_json(system))


def test_the_local_time_would_tell_a_hidden_length_of_day():
    stage = at_market().after("body set", "Near", day_hours="30")
    assert phone(stage).local == "00:00 of a 30-hour day"
    assert phone(stage.after("body hide", "Near", facts="day_hours")).local is None
    assert phone(stage.after("calendar set", "gregorian")).calendar is not None


def test_destinations_are_the_known_worlds_ports_and_towns():
    stage = (
        at_market()
        .after("port add", "Haven")
        .after("port add", "Den", hidden=True)
        .after("port add", "Quay", on="Far")
        .after("port add", "Cave", on="Far", hidden=True)
    )
    places = phone(stage).station.destinations
    assert [(place, place.id) for place in places] == [("Near", 2), ("Far", 3), ("Haven", 4), ("Quay", 5)]


def test_a_phones_ids_count_only_what_its_player_can_name():
    def named(stage, who, *others):
        wanted = {f"id:{number}": stage[name].id for number, name in enumerate((who, *others), 1)}
        return real_ids_for(stage.world(), stage[who].id) == wanted

    assert named(at_market(), "Pip", "Near", "Far")
    assert named(in_battle(), "Pip", "Near", "Far", "Monarch", "Hulk")
    assert named(in_battle().amended("Hulk", offstage=True), "Pip", "Near", "Far", "Monarch")
    assert named(in_battle().amended("Pip", ship=in_battle()["Ghost"].id), "Pip", "Near", "Far")
    assert named(in_battle().after("crew move", "Pip", to="Near"), "Pip", "Near", "Far")
    assert named(bo_overboard(), "Pip", "Near", "Far", "Bo")
    assert named(bo_overboard().amended("Bo", hidden=True), "Pip", "Near", "Far")
    assert real_ids_for(at_market().world(), 999) == {}
    assert phone(bo_overboard()).station.rescues[0].arguments["names"][0].id == 4
    assert phone(in_battle()).station.turn.actions[0].args["targets"][0].id == 5
    battle = phone(in_battle()).battle
    assert ([ship.id for ship in battle.ships], battle.turn.id) == ([1, 2], 1)
    assert phone(in_battle().after("battle next")).battle.turn.id == 2


def test_where_a_ship_is():
    def where(stage):
        return phone(stage).ships[0].whereabouts

    adrift = at_market().amended("Monarch", place=None)
    assert where(at_market().after("ship set", "Monarch", at="Lair")) == f"at {UNCHARTED}"
    assert [where(under_way()), where(under_way().after("ship hold"))] == ["under way", "in open space"]
    assert [where(adrift), where(adrift.amended("Monarch", beyond=True))] == [
        "in open space",
        "in the Astral Sea",
    ]
    assert (
        phone(in_port("spheres").amended("Monarch", place=None, beyond=True), None).ships[0].whereabouts
        == "in the Flow"
    )
    fall = Fall(at_market()["Near"].id, height=5_000, next_at=6, fallen=500)
    assert where(adrift.amended("Monarch", fall=fall)) == "falling, 4,500 ft up"


def test_a_course_to_a_hidden_place_has_no_name_and_no_time():
    ship = phone(under_way()).ships[0]
    assert (ship.bound_for, ship.arrives_in) == ("Far", under_way()["Monarch"].course.arrives_at - 6 * HOUR)
    view = phone(at_market().after("sail", to="Lair", set_course=True))
    assert (view.ships[0].bound_for, view.ships[0].arrives_in) == (UNCHARTED, None)
    assert kinds(view.coming) == ["payday"]
    taken = (
        in_battle()
        .after("battle surrender", "Monarch")
        .after("ship take", "Monarch")
        .after("sail", "Hulk", to="Far", set_course=True)
    )
    assert phone(taken).ships[0].bound_for == "wherever its captor goes"


def test_what_is_coming_is_in_order_and_leaves_out_secrets():
    stage = (
        under_way()
        .after("schedule", "Feast", delay="1h", public=True)
        .after("schedule", "Mutiny", delay="2h")
    )
    assert kinds(phone(stage).coming) == ["scheduled", "arrival", "payday"]
    stage = at_market().after("body hide", "Far", facts="breathable").after("sail", to="Far", set_course=True)
    assert "air" in kinds(phone(stage).coming)


def test_jobs_debts_and_threads_keep_their_secrets():
    stage = (
        at_market()
        .after("job add", to="Lair", pay="10gp", within="1h")
        .after("yard fit", "figurehead", cost=1, note="xyzzy")
        .after("schedule", "Loan", pay="1gp", total="5gp", every="7d", public=True)
        .after("schedule", "Blackmail", pay="1gp", total="5gp", every="7d")
        .after("purse spend", "1gp", why="xyzzy", secret=True)
        .after("note", "Who rang?", open=True, public=True)
        .after("note", "xyzzy", open=True)
        .after("advance", "8d", through=True)
    )
    view = phone(stage)
    assert [(job.to, job.pay) for job in view.ships[0].jobs] == [(UNCHARTED, 10 * 100 // 2)]
    assert [debt.text for debt in view.ledger.debts] == ["Loan"]
    assert [thread.text for thread in view.threads] == ["Who rang?"]
    assert view.ships[0].fittings == ["figurehead"] and "xyzzy" not in str(as_json(view))


def test_the_prices_of_the_market_that_they_left_are_remembered():
    view = phone(under_way())
    assert (view.market, [seen.place for seen in view.markets_seen]) == (None, ["Near"])


def test_a_scene_is_on_the_phones_once_it_is_shown():
    assert phone(under_way().after("scene draw", "needle-rain")).scene is None
    view = phone(in_scene())
    assert (view.scene.title, view.scene.choices[0].label) == ("Needle rain", "Go round")
    assert "scene-shown" in kinds(view.log) and view.just_now == []
    assert kinds(phone(in_scene().with_state(scene=None)).just_now) == ["scene-shown"]


def test_with_orders_off_nothing_is_on_offer():
    for stage in (in_battle(), pip_punctured()):
        station = phone(stage.with_state(orders="off")).station
        assert (station.orders, station.turn, station.rescues, station.destinations) == ("off", None, [], [])
    station = phone(pip_punctured().with_state(orders="propose")).station
    assert (station.orders, [rescue.command for rescue in station.rescues]) == ("propose", ["patch"])
    # With no bonus, 6 faces in 20 meet the navigator's DC of 15.
    assert (station.duties[0].name, station.duties[0].chance) == ("navigate", 6 / 20)


def test_a_turn_is_offered_to_the_fit_crew_of_the_ship_whose_turn_it_is():
    ada, pip, cy = (phone(in_battle(), name).station.turn for name in ("Ada", "Pip", "Cy"))
    seen = [(turn.posts, turn.pilots, turn.speed_left, turn.done) for turn in (ada, pip, cy)]
    assert seen == [(["pilot"], True, 6, False), (["gunner"], False, 0, False), (["gunner"], False, 0, False)]
    assert {action.station for action in ada.actions} == {"pilot"}
    assert {action.station for action in pip.actions} == {"gunner", "deck"}
    assert phone(in_battle().after("battle done", "Pip")).station.turn.done
    for stage in (
        in_battle().after("battle next"),
        in_battle().after("crew set", "Pip", state="unconscious"),
        in_battle().after("battle surrender", "Hulk"),
    ):
        assert phone(stage).station.turn is None


def test_a_phones_chance_to_hit_does_not_tell_the_enemys_armour():
    def attacks(ac):
        return as_json(phone(in_battle().after("ship set", "Hulk", ac=ac)).station.turn.actions)

    assert attacks(5) == attacks(25)


def test_rescues_are_for_oneself_or_with_a_line():
    def offered(stage, name):
        return [(rescue.who, *rescue.arguments) for rescue in phone(stage, name).station.rescues]

    assert offered(bo_overboard(), "Pip") == [("Bo", "names", "line")]
    assert offered(bo_overboard(), "Bo") == [("Bo", "names", "fly")]
    assert offered(pip_punctured(), "Pip") == [("Pip", "name")]
    assert offered(pip_punctured(), "Bo") == []


def test_a_thing_that_a_phone_has_no_number_for_is_taken_for_no_other():
    assert renumbered(Mention("Ghost", 7), {}).id == 0


def test_a_ship_that_is_out_of_the_battle_has_no_turn():
    battle = in_battle().state.battle
    fighters = (replace(battle.fighters[0], out="surrendered"), battle.fighters[1])
    assert phone(in_battle().with_state(battle=replace(battle, fighters=fighters))).station.turn is None


def test_the_chart_is_of_today_and_gives_no_figure_for_a_hidden_size():
    stage = at_market().after("body add", "Pebble", moon_of="Far").after("body set", "Far", year_days="100")
    far = phone(stage.after("body hide", "Far", facts="size").with_state(seconds=25 * DAY)).system.bodies[1]
    assert "at 90°" in far.orbit and "(" not in far.nature
    assert type(far.moons[0]) is type(far)


def test_the_turn_of_a_ship_that_is_out_of_sight_is_no_other_ships():
    battle = phone(in_battle().after("battle next").amended("Hulk", offstage=True)).battle
    assert [ship.id for ship in battle.ships] == [1] and (battle.turn is None or battle.turn.id == 0)


def test_the_unconscious_cannot_save_themselves():
    hanging = at_market().amended("Pip", where="hanging")
    senseless = hanging.amended("Pip", vitals=replace(hanging["Pip"].vitals, knocked_out="overruled"))
    assert [len(phone(stage).station.rescues) for stage in (hanging, senseless)] == [1, 0]


def test_a_public_thread_says_when_it_is_due():
    (thread,) = phone(at_market().after("note", "Who rang?", open=True, public=True, due="Day 3")).threads
    assert thread.due_in == 2 * DAY


def test_a_phone_is_sent_only_the_fields_that_its_documents_list():
    """Reading it back drops any other field, as of a game master's document that was passed on whole."""
    for stage in (rolling(), in_scene().after("cargo add", "iron", tons=1, note="Stolen")):
        sent = as_json(phone(stage))
        assert as_json(convert(sent, PlayersView)) == sent


def test_an_onlooker_is_nobody_whatever_the_ids_and_rolls():
    stage = at_market().after("check", "Pip", save="dex", dc=12)
    pending = replace(rolling().state.pending, answered=rolling().state.pending.waiting)
    first = {1: replace(stage["Sam"], id=1, name="First")}
    view = phone(stage.with_state(pending=pending, creatures=first | stage.state.creatures), None)
    assert (view.character, view.answered, view.last_rolls) == (None, None, [])


def test_a_town_is_on_its_own_world_and_its_secret_is_told_once_it_is_revealed():
    stage = at_market().after("port add", "Quay", on="Far", description="Tar", notes="xyzzy", secret="Eels")
    stage = stage.after("port add", "Cave", on="Far", hidden=True)
    revealed = stage.after("body reveal", "Quay", facts="secret")
    for shown, remarks in ((stage, ["Tar"]), (revealed, ["Tar", "Eels"])):
        near, far = phone(shown).system.bodies
        assert (near.towns, as_json(far.towns)) == ([], [{"name": "Quay", "remarks": remarks}])


def test_the_place_where_they_lie_is_described_unless_it_or_its_description_is_hidden():
    def described(stage, place):
        return phone(stage.amended("Monarch", place=place and stage[place].id)).ships[0].place_description

    stage = (
        at_market()
        .after("body set", "Near", description="Hills")
        .after("body set", "Lair", description="Bones")
    )
    stage = stage.after("port add", "Quay", on="Near", description="Tar")
    assert [described(stage, place) for place in ("Near", "Quay", "Lair", None)] == ["Hills", "Tar", "", ""]
    hidden = stage.after("body hide", "Near", facts="description")
    assert [described(hidden, place) for place in ("Near", "Quay")] == ["", "Tar"]


def test_the_sight_of_an_arrival_is_on_the_phones_once_it_is_shown():
    opened = at_market().after("arrival set", "Near", sight="Red roofs").after("arrival open")
    assert [phone(stage).sight for stage in (opened, opened.after("arrival reveal"))] == [None, "Red roofs"]


def test_a_wonder_is_for_sale_in_a_city_until_it_is_aboard():
    wonder = phone(at_market()).wonders[0].name
    view = phone(at_market().after("yard fit", wonder).after("advance", "1d", through=True))
    assert names(view.ships[0].wonders) == [wonder] and wonder not in names(view.wonders)
