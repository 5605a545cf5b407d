"""One class for each effect; targets; and scenes that wait their turn."""

import re
import shutil
import sys
from typing import final

import pytest

from tests.helpers import GP, HOUR, ROOT, ship, state_of, times, who
from tests.scenes.stagehand import load, play, scene
from tools.reference import effects_page
from voidsail import Campaign, Refusal
from voidsail.battle import effects as hulls
from voidsail.commands.story.effects import read_typed_effects
from voidsail.play.effects.base import Field, Targeted
from voidsail.rulesets.tables import whole
from voidsail.scenes import table
from voidsail.world.world import World


@final
class Holes(Targeted, frozen=True, tag="holes"):
    """Shipworm bores so many holes."""

    count: int

    @classmethod
    def form(cls, rules):
        return [Field("How many", "2")]

    @classmethod
    def read(cls, value, rules):
        return cls(whole(1, 3)(value))

    def words(self, world, occasion):
        return f"then {self.ship(world, occasion).holes + self.count} holes"

    def do(self, world, occasion):
        target = self.ship(world, occasion)
        world.amend(target, holes=target.holes + self.count)


@pytest.fixture
def with_holes(monkeypatch):
    """As though the class had been written in a module of effects."""
    monkeypatch.setattr(hulls, "Holes", Holes, raising=False)
    table.kinds.cache_clear()
    yield
    table.kinds.cache_clear()


def test_a_class_is_all_that_a_new_effect_needs(game, with_holes):
    load(game, scene('{ check = { save = "dex", dc = 9 } }, { holes = 1 }'))
    game.scene.draw("own")
    assert game.scene.show()["choices"][0]["success"]["stakes"][1] == "then 1 holes"
    assert game.scene.choose(1, ask=True)["pending"]
    game.answer(20)
    game.orders.propose("I let the worms out", by="Kit")
    game.orders.accept(1, effect=["holes=1"])
    assert ship(game)["holes"] == 2
    assert '| `holes = "2"` | Shipworm bores so many holes. |  | yes |' in effects_page()


def test_every_effect_in_the_source_is_in_the_table():
    """An effect in a file that `kinds` does not list would be passed over without a word."""
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    tags = re.findall(r'^class \w+\((?:Effect|Switch|Targeted)\b.*tag="(.+)"', source, re.MULTILINE)
    assert sorted(tags) == sorted(table.kinds())


def test_every_effect_is_marked_and_its_example_can_be_typed(game):
    modules = {sys.modules[kind.__module__] for kind in table.kinds().values()}
    classes = [kind for module in modules for kind in vars(module).values() if hasattr(kind, "rehearse")]
    assert {kind for kind in classes if sys.modules[kind.__module__] in modules} == {*table.kinds().values()}
    examples = [line.split("`")[1] for line in effects_page().splitlines() if re.match(r"\| `\w+ =", line)]
    game.faction.add("The Guild")
    game.plan.add("The blockade")
    game.body.set("Far", name="Anvil")
    world = World(state_of(game))
    assert [type(read_typed_effects(world, [text])[0]) for text in examples] == list(table.kinds().values())


@pytest.fixture
def fight(game):
    """A battle with two wasps of 100 hit points, of which Near Sting is the nearer, and an idea of Kit's."""
    for name in ("Near Sting", "Far Sting"):
        game.ship.add(name, hull="wasp")
    sides, hexes = ["Foes=Near Sting,Far Sting"], ["Monarch=5,5", "Near Sting=7,5", "Far Sting=12,5"]
    game.battle.start("Monarch", side=sides, at=hexes)
    game.orders.propose("I cut the spar loose", by="Kit")
    return game


@pytest.mark.parametrize(
    ("ruling", "left"),
    [
        ({"effect": ["hull=10%", "critical=false, target=Far"]}, [180, 100, 100]),
        ({"effect": ["hull=10%, target=Far Sting"]}, [200, 100, 90]),
        ({"effect": ["hull=7 Target = far"]}, [200, 100, 93]),
        ({"effect": ['hull = "10%", target = "@other"', "hull=5"]}, [195, 90, 100]),
        ({"effect": ["hull=10%", "coin=5gp"], "target": "Far"}, [200, 100, 90]),
        ({"effect": ["hull=10%, target=Monarch"], "target": "Far", "deals": 30}, [180, 100, 70]),
    ],
)
def test_a_ruling_hits_its_target(fight, ruling, left):
    fight.orders.accept(1, **ruling)
    assert [own["hp"] for own in fight.status()["ships"]] == left
    assert ship(fight)["purse"] == ((100 + 5) * GP if "coin=5gp" in ruling["effect"] else 100 * GP)


def test_a_ruling_that_wrecks_every_enemy_ends_the_battle(fight):
    fight.orders.accept(1, effect=["hull=100, target=@other"] * 2)
    assert fight.battle.show()["over"]


@pytest.mark.parametrize(
    ("ruling", "said"),
    [
        ({"effect": ["hull=5, target=Stong"]}, "no ship or monster 'Stong'"),
        ({"effect": ["hull=5, target=@foe"]}, "no target '@foe'"),
        ({"effect": ["chart=true, target=Far"]}, "chart: it takes no target"),
        ({"effect": ["hull"]}, "write an effect and its value"),
        ({"effect": ["target=Far"]}, "a target goes with its effect"),
        ({"effect": ["coin=5"], "target": "Far"}, "--target is for --deals, hull or critical"),
        ({"deals": 5, "target": "Stong"}, "Stong"),
    ],
)
def test_a_wrong_target_is_refused_before_anyone_rolls(fight, ruling, said):
    with pytest.raises(Refusal, match=said):
        fight.orders.accept(1, skill="stealth", dc=10, ask=True, **ruling)
    assert fight.status()["pending"] is None and fight.orders.list()["proposals"]


def test_a_scene_aims_at_what_it_staged(game):
    events = play(game, '{ monster = "dragon" }, { hull = "20%", morale = 1, target = "@other" }')["events"]
    staged = next(event["facts"] for event in events if event["kind"] == "monster-added")
    dragon = who(game, "Dragon")
    assert dragon["hp"] == staged["left"] - dragon["max_hp"] // 5 and ship(game)["morale"] == 0
    game.ship.add("Shrike", hull="wasp", offstage=True)
    game.ship.hire("Shrike")
    play(game, '{ rations = "+1d", battle = true, target = "Shrike" }, { hull = "5", target = "Shrike" }')
    assert [(own["name"], own["hp"]) for own in game.status()["ships"] if own["in_battle"]] == [
        ("Monarch", 200),
        ("Shrike", 95),
    ]


def test_a_scenes_coin_says_where_it_changed_hands(game):
    def reason():
        return next(
            e["facts"]["reason"] for e in play(game, '{ coin = "5gp" }')["events"] if e["kind"] == "entry"
        )

    assert reason() == "on the voyage"
    game.body.set("Near", market="town")
    game.ship.set(at="Near")
    assert reason() == "in port"


def due(*names):
    return ", ".join(f'{{ schedule = {{ text = "Due", in = "1h", scene = "{name}" }} }}' for name in names)


def open_one(game):
    return (game.status()["scene"] or {}).get("id")


def test_scenes_that_fall_due_in_a_delay_open_in_turn(game):
    play(game, due("knocking", "hatbox") + ', { delay = "2h" }, { next = "the-cheese" }')
    assert (game.status()["seconds"], open_one(game)) == (3 * HOUR, "the-cheese")
    game.scene.choose(1)
    assert open_one(game) == "knocking"
    game.scene.skip()
    assert open_one(game) == "hatbox"
    game.scene.rule("They sing")
    assert open_one(game) is None


def test_a_scene_that_falls_due_leaves_an_open_one_open(game):
    play(game, due("knocking"))
    game.scene.draw("hermit")
    assert times(game.advance("2h"), "scene-missed") == [2 * HOUR] and open_one(game) == "hermit"
    assert game.sail()["seconds"] == 2 * HOUR and open_one(game) == "knocking"


def test_an_encounter_leaves_an_open_scene_open(game):
    game.ship.set(at="Near")
    game.sail(to="Far", set_course=True)
    game.scene.draw("hermit")
    game.rules.set("travel.encounter.percent=100")
    assert times(game.advance("1d"), "encounter") and open_one(game) == "hermit"


@pytest.mark.parametrize(
    "then", [lambda g: g.advance("1h"), lambda g: g.scene.draw(), lambda g: g.scene.draw("knocking")]
)
def test_a_scene_that_the_clock_ran_through_opens_next_and_once(game, then):
    play(game, due("knocking"))
    assert "`scene draw knocking` opens it" in str(game.advance("2h", through=True)) and not open_one(game)
    assert then(game)["seconds"] == 3 * HOUR and open_one(game) == "knocking"
    game.scene.skip()
    assert open_one(game) is None


def test_a_scene_waits_for_the_end_of_a_battle(game):
    play(game, due("knocking") + ', { delay = "2h" }, { stage = "wasp" }, { battle = true }')
    assert game.status()["in_battle"] and not open_one(game)
    game.battle.end()
    game.sail()
    assert open_one(game) == "knocking"


EVERY_EFFECT = """
{ hull = "10%" }, { mend = "5%" }, { hull = "2d6+1" }, { critical = true }, { delay = "1d 90m" },
{ check = { who = "@all", save = "con", dc = 12, damage = "2d6 fire", half = true, group = true } },
{ check = { skill = "stealth", dc = 0, exhaustion = 1, condition = "prone", for = "2d", overboard = true } },
{ rations = "-3d" }, { air = "+12h" }, { coin = "-2d6*10gp" }, { cargo = { good = "iron", tons = 1.3 } },
{ cargo = { good = "any", tons = -0.7 } }, { morale = -2 }, { chart = true }, { battle = true },
{ aboard = { name = "Monk", role = "crew", count = 2 } }, { stage = "armed" }, { monster = "dragon" },
{ schedule = { text = "Later", in = "3w", scene = "all" } }, { chase = { escape = "all", caught = "hatbox" } }
"""


def test_a_format_2_scene_and_its_waiting_roll_play_on(folder):
    """The house scene `all` has every effect. A roll waits in a delay, with a battle and a repair to come."""
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "2-scenes.voidsail", folder))
    game.answer(20, rest=True)
    assert game.status()["in_battle"] and ship(game)["hp"] == 200 - 40 + 10
    game.undo(to="open")
    old = game.scene.show()["choices"][0]
    game.scene.draw("all")
    assert game.scene.show()["choices"][0] == old
    load(game, scene(EVERY_EFFECT, "all"))
    game.scene.draw("all")
    assert game.scene.show()["choices"][0] == old and len(old["success"]["stakes"]) == 20
