"""Starting a story, telling it, and writing it out again."""

import json
import tomllib

import pytest
from msgspec.structs import replace

from tests.helpers import DAY, EXAMPLES, built_once, chart, crewed, pair, state_of, times
from tests.scenes.stagehand import load, scene
from tests.seated import MASTER, Seated
from tests.twins import Twins
from voidsail import Refusal
from voidsail.exchange.stories.figures import gear_keys
from voidsail.model.ledger import Fitting
from voidsail.play.places import cards
from voidsail.views.story.cards import scene_card
from voidsail.world.world import World

SALT = (EXAMPLES / "story.toml").read_text(encoding="utf-8")
SCENE = "low-in-the-air"


def party(game):
    chart(game, pair())
    game.body.set("Far", market="town")
    game.body.set("Near", market="village")
    crewed(game, pilots=3, at="Near", rations=900).crew.add("Kit", hp=30, pc=True)
    game.purse.open("100gp")
    return game


@pytest.fixture
@built_once
def game(new):
    return party(new("spheres"))


def start(game, text=SALT, encoding="utf-8"):
    (path := game.path.with_name("story.toml")).write_bytes(text.encode(encoding))
    return game.story.start(path)


def exported(game, name="The salt tithe"):
    game.export(path := game.path.with_name("out.toml"), story=name, replace=True)
    return path.read_text(encoding="utf-8")


def plan(game):
    return next(iter(state_of(game).plans.values()))


def test_the_sample_is_played_to_each_of_its_ends_and_undone_exactly(game):
    before = state_of(game)
    revision = game.status()["revision"]
    places = start(game)["places"]
    assert places["port"] == "Far" and places["lair"] not in str(game.system.show(players=True))
    assert "Its port is Far." in str(game.log())
    assert "Bread at Far has doubled" in str(game.advance("11d", through=True)["events"])
    hungry = game.status()["revision"]

    def ending(label, **options):
        game.scene.draw(theme="trader")
        labels = [choice["label"] for choice in game.scene.show()["choices"]]
        return game.scene.choose(labels.index(label) + 1, **options)

    ending("Follow the trail of grain", dice=[20])
    assert plan(game).due_at == 37 * DAY and places["lair"] in str(game.system.show(players=True))
    assert [met.name for met in state_of(game).met.values()] == ["Dame Orrel"]
    game.undo(to=hungry)
    assert ending("Follow the trail of grain", dice=[1])["seconds"] == 11 * DAY + 6 * 3_600
    game.undo(to=hungry)
    game.faction.set("The Brine Court", standing=1)
    ending("Ask for a share")
    assert game.status()["ships"][0]["purse"] == 20_000
    game.undo(to=hungry)
    ending("Run out the guns")
    state = state_of(game)
    assert [state.ships[fighter.ship].name for fighter in state.battle.fighters] == [
        "Monarch",
        "Long Keeping",
    ]
    assert [(faction.standing, faction.hidden) for faction in state.factions.values()] == [(-2, False)]
    game.crew.set("Dame Orrel", state="dead")
    assert plan(game).state == "foiled"
    game.undo(to=hungry)
    game.advance("20d", through=True)
    assert plan(game).state == "done" and "Far has a new harbour master" in str(game.log(players=True))
    game.undo(to=revision)
    assert state_of(game) == before


def test_a_scene_that_is_ten_days_overdue_opens_under_way_and_comes_again_if_skipped(game):
    start(game)
    game.advance("10d", through=True)
    game.sail(to="Far")
    assert game.status()["scene"]["id"] == SCENE and game.status()["seconds"] == 10 * DAY + DAY // 2
    game.sail()
    drawn = [game.scene.draw(theme="storm") and game.status()["scene"]["id"], game.scene.skip() and None]
    drawn.append(game.encounter() and game.status()["scene"]["id"])
    assert drawn[0] != SCENE and drawn[2] == SCENE


def test_a_port_scene_opens_on_arrival(game):
    start(game, 'name = "Quay"\n' + scene("", head='theme = "port"'))
    game.advance("10d")
    assert times(done := game.sail(to="Far"), "scene-opened") == times(done, "arrived") != []


@pytest.mark.parametrize(("once", "opens"), [("true", True), ("false", False)])
def test_a_scene_of_ones_own_that_follows_a_plans_step_is_told_as_a_storys_is(game, once, opens):
    game.rules.set("travel.encounter.percent=0")
    game.plan.add("Blockade")
    game.plan.step("Blockade", "Ships gather.", after="10d", effect=['fact={name="fleet", set=1}'])
    load(game, scene("", head=f'theme = "storm"\nonce = {once}\nwhen = [{{ Fact = "Fleet", at_least = 1 }}]'))
    game.advance("10d", through=True)
    assert times(game.sail(to="Far"), "scene-opened") == ([10 * DAY + DAY // 2] if opens else [])


def test_the_pages_say_what_a_scene_waits_for_and_what_news_was_heard(game):
    start(game)
    assert "Not drawn now: only when “famine” is at least 1" in Seated(game.path).draw(MASTER, "/story")
    game.plan.hurry("granaries")
    seated = Seated(game.path)
    assert "Not drawn now" not in seated.draw(MASTER, "/story")
    assert "Bread at Far has doubled" in seated.draw(MASTER, "/port").partition('id="heard"')[2]
    world = World(state_of(game))
    (unfinished,) = scene_card(world, world.party_ship, "new", {"when": [{"fact": "famine"}]}).when
    assert unfinished.holds is None and "give at_least or at_most" in unfinished.words


def test_players_learn_nothing_of_a_story_until_it_shows_itself(game):
    twins = Twins.of(game)
    start(twins.second, SALT.replace('news = "', '# news = "'))
    twins.both(lambda twin: twin.advance("11d", through=True))


def test_an_export_is_the_story_as_it_begins_whatever_has_happened_and_starts_elsewhere(game, new):
    start(game)
    fresh = exported(game)
    game.plan.hurry("granaries")
    game.faction.set("The Brine Court", standing=3, public=True)
    game.ship.set("Long Keeping", name="Short Weight")
    game.crew.remove("Dame Orrel")
    assert exported(game) == fresh.replace("Long Keeping", "Short Weight").replace(
        'hp = 44\nclasses = "rogue 6"\n', ""
    ).replace('at = "{lair}"\n', 'at = "{lair}"\nclasses = "rogue 6"\nhp = 44\n')
    start(other := party(new("astral")), fresh)
    assert exported(other) == fresh


def test_what_was_made_at_the_table_is_exported_with_all_that_it_names(game, new):
    game.faction.add("The Guild", standing=-1)
    game.crew.add(
        "Vex", at="Far", faction="The Guild", dex=16, skill=["stealth=+7"], type="undead", breath=True
    )
    game.ship.add("Shrike", hull="wasp", offstage=True, hp=99)
    game.monster.add("Old Smoke", kind="dragon")
    game.faction.add("Gone")
    game.plan.add("Blockade", of="Vex", wait=True)
    game.plan.step("Blockade", "Ships gather.", after="3d", effect=['place={name="Far", market="none"}'])
    effects = '{ stage = "Shrike" }, { monster = "Old Smoke" }, { meet = "Gone" }, { next = "after" }'
    load(game, scene(effects, head='theme = "storm"\ncast = { home = "Far" }') + scene("", "after", ""))
    game.faction.remove("Gone")
    story = tomllib.loads(text := exported(game, "Vex returns"))
    assert story["places"] == {"far": "market"} and story["plan"][0]["start"] is False
    assert len(story["scenes"]["own"]["choice"][0]["success"]["effects"]) == 3
    start(other := party(new("spheres")), text)
    ours, theirs = ({c.name: c.traits for c in state_of(g).creatures.values()} for g in (game, other))
    assert (ours["Vex"], ours["Old Smoke"]) == (theirs["Vex"], theirs["Old Smoke"])
    assert other.status("Shrike")["ships"][0]["hp"] == 99
    assert tomllib.loads(exported(other, "Vex returns")) == story


def test_abilities_fittings_and_weapons_go_with_an_export_which_says_what_cannot(game, new):
    game.villain.add("Vex", hull="wasp", ship="Grudge", new_faction="The Guild")
    game.ability.add("Vex", "Fireball", reach=150, targets=4, save="dex", dc=15, half=True, damage="8d6 fire")
    game.ability.add("Vex", "Sting", attack=0, damage=2, condition="poisoned", for_="1m", at_will=True)
    game.plan.add("Blockade", of="Vex")
    text = exported(game, "Vex returns").replace("at_will = true", 'at_will = true, extra = "1d6 cold"')
    gear = 'hull = "wasp"\nfittings = ["frame"]\nweapons = ["heavy-cannon"]'
    gear += '\ngravity = "low"\nguided = true\nopens_portals = true'
    start(second := party(new("spheres")), text.replace('hull = "wasp"', gear))
    start(third := party(new("spheres")), exported(second, "Vex returns"))
    fireball, sting = next(c.abilities for c in state_of(game).creatures.values() if c.name == "Vex")
    villain = next(c for c in state_of(third).creatures.values() if c.name == "Vex")
    assert villain.abilities == (fireball, replace(sting, extra="1d6", extra_type="cold"))
    ships = [next(s for s in state_of(g).ships.values() if s.name == "Grudge") for g in (second, third)]
    assert ships[0].hull == ships[1].hull and [fitting.name for fitting in ships[1].fittings] == ["frame"]
    assert [mounted.name for mounted in ships[1].weapons] == ["heavy-cannon"]
    assert (ships[1].gravity, ships[1].guided, ships[1].opens_portals) == ("low", True, True)
    homemade = replace(ships[1], fittings=(Fitting("figurehead"),), weapons=())
    assert gear_keys(homemade, state_of(third).rulebook.rules) == (
        {"weapons": []},
        ["the figurehead of Grudge"],
    )


def test_an_exports_words_name_the_place_that_is_cast_elsewhere(game, new):
    game.crew.add("Duke of Far", at="Far")
    game.plan.add("Blockade", of="Duke of Far")
    game.plan.step("Blockade", "The Duke of Far starves Far's Farmers, far away.", after="3d")
    (other := party(new("spheres"))).body.set("Far", name="Yonder")
    start(other, exported(game, "Hunger"))
    assert "The Duke of Far starves Yonder's Farmers, far away." in str(other.plan.list())


def test_braces_that_are_near_no_role_are_plain_text(game):
    start(game, SALT.replace("a mitten", "a {mitten}"))
    assert "Dame Orrel waves a {mitten}" in str(game.scene.draw(SCENE))


def test_places_are_made_if_none_fits(game):
    places = start(game, 'name = "Far afield"\n[places]\na = "any"\nb = "city"\nc = "market"\nd = "any"')[
        "places"
    ]
    assert len(set(places.values())) == 4 and places["c"] == "Far"
    assert [
        body.market for body in next(iter(state_of(game).systems.values())).bodies if body.name == places["b"]
    ] == ["city"]


def test_a_place_that_is_described_is_the_storys_own(game):
    game.body.add("Nest", orbit="200M", hidden=True, description="A bird's nest.")
    lair = {"kind": "hidden", "name": "The Pans", "air": True, "description": "Salt.", "secret": "Tears."}
    written = "".join(f"{key} = {json.dumps(value)}\n" for key, value in lair.items())
    assert start(game, f'name = "Salt"\n[places.lair]\n{written}')["places"] == {"lair": "The Pans"}
    made = next(iter(state_of(game).systems.values())).bodies[-1]
    assert (made.name, made.hidden, made.breathable, made.market) == ("The Pans", True, True, "none")
    card = cards.look(World(state_of(game)), made)
    assert (card.sight, card.trouble, card.name) == ("Salt.", "Tears.", "")
    assert tomllib.loads(exported(game, "Salt"))["places"] == {"lair": lair}
    with pytest.raises(Refusal, match="places: lair: description is missing"):
        start(game, 'name = "Pepper"\n[places.lair]\nkind = "hidden"')


def test_another_encoding_and_line_ending_read_the_same(game):
    text = SALT.replace("vinegar", "café vinegar")
    start(game, text)
    clean = state_of(game)
    game.undo()
    start(game, text.replace("\n", "\r\n"), "utf-16")
    assert state_of(game) == clean


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        (
            'captain = "Dame Orrel"',
            'captain = "Dame Orel"',
            r"ship 1 \(Long Keeping\): captain: .* mean Dame Orrel",
        ),
        ('at = "lair"', 'at = "liar"', r"person 1 \(Dame Orrel\): at: no \w+ 'liar'; did you mean lair"),
        (
            "{dame} waves",
            "{dam} waves",
            r"scene low-in-the-air: read: no role \{dam\}; did you mean \{dame\}",
        ),
        ("Fish have", "{lairs} has", r"choice 1: failure: say: no role \{lairs\}"),
        ("grain at {port}", "grain at {prot}", r"plan 1 .*: step 1: text: .* did you mean \{port\}"),
        ("Small, cheerful", "From {liar}", r"person 1 .*: description: .* did you mean \{lair\}"),
        ("hp = 44", 'abilities = [{ name = "Hex", save = "wis" }]', "person 1 .*: abilities: number 1: .*dc"),
        ('hull = "wasp"', 'hull = "wasp"\nfittings = ["fram"]', "ship 1 .*: fittings: .* did you mean frame"),
        ("hp = 44", 'hp = "many"', r"person 1 \(Dame Orrel\): hp: "),
        (
            '"famine", set = 1',
            '"famine"',
            r"plan 1 .*: step 1: effects: number 1: fact: give either set or add",
        ),
        (
            'name = "Empty the granaries", d',
            'name = "Empty the granary", d',
            "choice 1: success: .* mean Empty the",
        ),
        ('{ delay = "6h" }', '{ next = "low-in-the-ear" }', "failure: .* did you mean low-in-the-air"),
        (
            '{ delay = "6h" }',
            '{ hull = "5", target = "Long Keping" }',
            "target: .* did you mean Long Keeping",
        ),
        ('lair = "hidden"', 'lair = "hiden"', "places: lair: .* did you mean hidden"),
        ("[[ship]]", '[[person]]\nname = "dame orrel"\n[[ship]]', "person 2 .*: it is given twice"),
    ],
)
def test_a_mistake_is_refused_by_its_place_and_nothing_is_loaded(game, right, wrong, said):
    before = state_of(game)
    with pytest.raises(Refusal, match=f"story.toml: .*{said}"):
        start(game, SALT.replace(right, wrong))
    assert state_of(game) == before
