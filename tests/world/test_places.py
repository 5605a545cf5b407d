"""Stocking, arrival cards and patrons."""

import itertools
import shutil
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.helpers import EXAMPLES, ROOT, chart, state_of
from tests.seated import MASTER, Seated
from tests.twins import Twins
from voidsail import Campaign, Refusal
from voidsail.catalogue import fitting_out
from voidsail.commands.base import apply
from voidsail.commands.story.scene import Choose
from voidsail.model.ledger import Job
from voidsail.play.ledger import markets
from voidsail.play.places import cards, patrons, stocking
from voidsail.play.story import factions
from voidsail.rules.ledger import postings
from voidsail.rulesets import places
from voidsail.rulesets.places import Setting
from voidsail.world.world import World

GP, DAY = 100, 86_400
LINES = "sight", "person", "trouble", "rumour"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    game = Campaign.new(tmp_path_factory.mktemp("places") / "stocked.voidsail", seed=4)
    game.rules.set("travel.encounter.percent=0")
    game.system.add(EXAMPLES / "lantern.toml")
    game.ship.add("Monarch", hull="tradesman", at="Verdance", min_crew=1)
    game.crew.add("Ilsa", pc=True, classes="wizard 5", station="pilot", hp=30)
    game.purse.open("500gp")
    game.system.stock()
    return game


@pytest.fixture
def stocked(original, folder):
    return Campaign(shutil.copy(original.path, folder / "ours.voidsail"))


def lines_of(card):
    return [card[line] for line in LINES]


def errands(game):
    return [job for job in game.job.list()["posted"] if job["patron"]]


@pytest.mark.parametrize("flags", [{"empty": True}, {"generate": True, "kind": "void"}, {"generate": True}])
def test_any_system_is_stocked_once(new, flags):
    game = new()
    game.system.add(name="Ours", **flags)
    game.system.stock()
    world = World(before := state_of(game))
    known = [market for market in markets.all_markets(world) if world.knows(market.seat)]
    known = [market for market in known if world.atlas.system[market.id].name == "Ours"]
    assert "city" in {market.size for market in known}
    assert sum(body.hidden for body in world.atlas.bodies.values()) == 1
    holders = {factions.holder_of(world, market) for market in known}
    assert len(holders) == 3 and None not in holders
    assert {market.seat for market in known} == {person.body for person in world.creatures.values()}
    game.system.stock()
    assert state_of(game) == before


def test_stocking_changes_nothing_that_was_stated(new):
    game = new()
    chart(game, 'name = "Ours"\n[[body]]\nname = "Hamlet"\nring = 2\nmarket = "village"\ncolour = "blue"')
    game.faction.add("The Cabal")
    game.body.set("Hamlet", faction="The Cabal")
    world = World(before := state_of(game))
    stocking.stock_system(world, system := next(iter(before.systems.values())))
    assert world.state.systems[system.id].bodies[0] == system.bodies[0]
    assert before.members.items() <= world.state.members.items()
    assert before.factions.items() <= world.state.factions.items()
    game.system.set(hidden=True)
    with pytest.raises(Refusal, match="reveal it before"):
        game.system.stock()


def test_a_card_opens_once_as_it_was_foreseen_and_tells_players_only_its_sight(stocked):
    foreseen = stocked.arrival.show("Cinder")
    stocked.sail("Monarch", to="Cinder", through=True)
    card = stocked.arrival.show()
    assert lines_of(card) == lines_of(foreseen) and card["reached"] and not foreseen["reached"]
    assert state_of(stocked).local.open
    twins = Twins.of(stocked)
    twins.second.arrival.set(person="A spy.", trouble="Eels.", rumour="More eels.")
    twins.both(lambda game: game.arrival.reveal())
    assert stocked.log(players=True)["events"][-1]["text"] == card["sight"]
    stocked.sail("Monarch", to="Verdance", through=True)
    stocked.sail("Monarch", to="Cinder", through=True)
    assert not state_of(stocked).local.open and lines_of(stocked.arrival.show()) == lines_of(card)


def test_a_line_is_rolled_again_rewritten_or_kept(stocked):
    first = stocked.arrival.show()
    stocked.arrival.roll("trouble")
    second = stocked.arrival.show()
    assert [line for line in LINES if first[line] != second[line]] == ["trouble"]
    stocked.arrival.keep("trouble")
    stocked.arrival.keep("person")
    state = state_of(stocked)
    assert [(note.text, note.public) for note in state.notes.values()] == [(second["trouble"], False)]
    assert state.creatures[state.local.patrons[-1]].name == first["name"]
    with pytest.raises(Refusal, match="kept already"):
        stocked.arrival.keep("person")
    stocked.arrival.set(person="Old Meg, who is secretly a heron.")
    with pytest.raises(Refusal, match="give their name"):
        stocked.arrival.keep("person")
    stocked.arrival.keep("person", name="Old Meg")
    meg = list(state_of(stocked).creatures.values())[-1]
    assert (meg.name, meg.description, meg.notes) == ("Old Meg", "", "Old Meg, who is secretly a heron.")


def test_no_person_or_trouble_comes_twice_and_rumours_are_true(stocked):
    stocked.system.add(generate=True, seed=3, planets=8)
    world = World(state_of(stocked))
    dealt = [cards.stored(world, body) for body in list(world.atlas.bodies.values())]
    people = [
        *((c.name, c.told) for c in dealt),
        *((c.name, c.description) for c in world.creatures.values()),
    ]
    for column in (*zip(*people, strict=True), [card.trouble for card in dealt]):
        assert max(Counter(column).values()) == 1
    assert any("The Drowned Bell, 420 million miles" in card.rumour for card in dealt)
    by_name = {body.name: markets.market_at(world, body.id) for body in world.atlas.bodies.values()}
    trades = [truth.words for truth in cards.rumours.truths(world, None) if truth.kind == "trade"]
    assert trades
    for words in trades:
        good = words["good"].replace(" ", "-")
        assert good in by_name[words["source"]].exports and good in by_name[words["place"]].imports


def test_every_setting_has_its_lines_and_a_dead_world_no_innkeeper():
    sorts = places.table("settings")
    grounds = {*sorts["kinds"], *sorts["terrains"], "sun", "any"}
    lives, sizes = [*sorts["colours"], "none"], ("none", "village", "city")
    for setting in itertools.starmap(Setting, itertools.product(grounds, lives, sizes, (True, False))):
        folk = places.fitting("people", "people", setting)
        assert places.fitting("sights", "land", setting).lines and folk.she and folk.he
        assert places.fitting("troubles", "troubles", setting).lines, setting
        assert any("innkeeper" in told for told, _ in folk.she) == (setting.market != "none")


def test_a_patrons_pay_is_the_worked_case(stocked):
    world = World(state_of(stocked))
    market = markets.market_of(world, world.party_ship)
    job = replace(markets.dealings(world, market).errands[0], pay=postings.patrons_pay(2, 5, world.rules))
    markets.record_dealings(world, market, errands=(job,))
    assert [job.pay for job in patrons.on_offer(world, market)] == [180 * GP]
    assert [job["pay"] for job in errands(stocked)] == [
        18 * GP * j["tons"] * j["days"] for j in errands(stocked)
    ]


def test_a_patrons_job_brings_a_scene_on_the_way_and_standing_at_its_end(stocked):
    job, other = errands(stocked)
    assert job["patron"] != other["patron"] and job["reason"] != other["reason"]
    stocked.job.take(job["id"])
    stocked.advance(f"{job['days']}d")
    assert not state_of(stocked).scene
    stocked.sail("Monarch", to=job["to"])
    assert stocked.status()["scene"]["id"].startswith("errand-")
    stocked.scene.skip()
    load = job["text"].partition(" (")[0]
    assert load[0].islower()
    assert f"Monarch delivers {load}. The job for {job['patron']} is done." in str(stocked.sail(through=True))
    state = state_of(stocked)
    assert state.ships[state.party].purse.balance == 500 * GP + job["pay"] and not state.scheduled
    assert sorted(faction.standing for faction in state.factions.values()) == [0, 0, 1]


@pytest.mark.parametrize("in_port", ["1h", "1d", "3d"])
def test_an_errands_scene_comes_a_third_of_the_way_however_long_the_ship_lay_in_port(stocked, in_port):
    job = errands(stocked)[0]
    stocked.job.take(job["id"])
    stocked.advance(in_port, through=True)
    left, voyage = World(state_of(stocked)).now, stocked.route("Monarch", to=job["to"])["seconds"]
    said = str(stocked.sail("Monarch", to=job["to"]))
    assert 0.28 < (World(state_of(stocked)).now - left) / voyage < 0.34
    assert f"A scene opens: {stocked.status()['scene']['title']}." in said


def test_an_errands_scene_is_not_offered_as_the_next_event_in_port(stocked):
    stocked.job.take(errands(stocked)[0]["id"])
    for creature in state_of(stocked).creatures.values():
        if creature.ship:
            stocked.crew.remove(f"id:{creature.id}")
    assert "Nothing notable is in sight" in Seated(stocked.path).draw(MASTER)


def test_downtime_is_announced_to_the_game_master_alone_until_it_is_played(stocked):
    def announced():
        return [due["secret"] for due in stocked.status()["coming"] if "downtime" in due["text"]]

    stocked.advance("13d", through=True)
    assert announced() == []
    stocked.advance("1d", through=True)
    assert announced() == [True] and "downtime" not in Seated(stocked.path).draw("Ilsa")
    stocked.scene.draw(theme="downtime")
    assert announced() == []


def test_the_bridge_leads_from_a_patrons_job_to_its_course(stocked):
    job = errands(stocked)[0]
    stocked.story.start("a-thread-of-sky")
    bridge = Seated(stocked.path).draw(MASTER)
    assert f'name="id" value="{job["id"]}"' in bridge and "Stock this system" not in bridge
    assert "A hidden colony" in bridge and "A hidden colony" not in Seated(stocked.path).draw("Ilsa")
    stocked.job.take(job["id"])
    stocked.yard.fit("figurehead", cost="1gp", change=["ac=+1"])
    seated = Seated(stocked.path)
    goal = seated.now.state.ships[seated.now.state.party].jobs[0].to
    assert f'to={goal}">Set a course for {job["to"]}<' in seated.draw(MASTER)
    assert "Wait for the work" in seated.draw(MASTER, "/chart", to=goal)


def test_a_campaign_of_the_last_release_is_offered_stocking_and_changes_only_when_asked(folder):
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "2.voidsail", folder))
    before, seated = state_of(game), Seated(game.path)
    pages = [seated.draw(MASTER, path) for path in ("/", "/chart", "/port")]
    assert all("Stock this system" in page for page in pages) and "Follow the party" in pages[0]
    assert state_of(game) == before and not (before.factions or before.local.patrons)
    game.system.stock("Lantern")
    bridge = Seated(game.path).draw(MASTER)
    assert "Stock this system" not in bridge and "Follow the party" in bridge


def test_a_job_that_is_given_up_earns_nothing_and_is_not_posted_again(stocked):
    first = errands(stocked)
    stocked.job.take(first[0]["id"])
    stocked.job.drop(first[0]["id"])
    state = state_of(stocked)
    assert errands(stocked) == first[1:] and not state.scheduled
    assert state.ships[state.party].purse.balance == 500 * GP
    assert sorted(faction.standing for faction in state.factions.values()) == [-1, 0, 0]
    reasons = [job["reason"] for job in first]
    for _ in range(3):
        stocked.advance("28d", through=True)
        reasons += [job["reason"] for job in errands(stocked)]
    assert len(set(reasons)) == 8
    assert len({job["patron"] for job in (*first, *errands(stocked))}) == 3


def test_every_choice_of_every_errand_plays(original):
    start, outcomes = state_of(original), Counter()
    for name in places.errands():
        world = World(start)
        goal = max(world.atlas.bodies)
        patrons.open_scene(
            world, world.party_ship, Job("x", goal, 0, 1, errand=name, patron=start.local.patrons[0])
        )
        opened = world.freeze()
        assert "{patron}" not in opened.scene.text and "{goal}" not in opened.scene.text
        for number, choice in enumerate(places.errands()[name].scene["choice"], 1):
            for faces in ([1], [20]) if "check" in choice else ([],):
                after = apply(opened, Choose(number), faces=faces).state
                assert not any(creature.vitals.dead for creature in after.creatures.values())
                outcomes[f"errand-{name}" in after.settled] += 1
    assert set(outcomes) == {True}


def test_a_ready_made_character_has_the_usual_hit_points(original):
    rules = state_of(original).rulebook.rules
    # A d6 or d10, whole at first and then 4 or 6 a level, with +2 for Constitution.
    assert [fitting_out.ready_made(*hero, rules)["hp"] for hero in (("wizard", 1), ("Fighter", 5))] == [8, 44]
