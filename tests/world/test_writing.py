"""Scenes, steps and villains that are written with no file, and the editor's pages."""

import pytest

from tests.helpers import built_once, chart, crewed, pair, state_of, who
from tests.seated import MASTER, Seated
from voidsail.errors import Refusal
from voidsail.rulesets.scenes import library
from voidsail.scenes import table
from voidsail.views.story.drafts import scene_boxes
from voidsail.world.world import World

CHOICES = ['label = "Run", success = {effects = [{hull = "10%"}]}', "label=Wait"]


@pytest.fixture
@built_once
def game(new):
    chart(game := new(), pair())
    return crewed(game, at="Near")


def own_scenes(game):
    return library.house_scenes(state_of(game).rulebook)


def test_a_new_scene_never_replaces_another(game):
    for read in ("First", "Second"):
        game.scene.write(title="Hermit", read=read, choice=CHOICES)
    assert {name: scene.read for name, scene in own_scenes(game).items()} == {
        "hermit-2": "First",
        "hermit-3": "Second",
    }


def test_a_changed_scene_is_played_and_the_shipped_one_comes_back(game):
    game.scene.write("hermit", read="{who} waves.", cast="who=Ada", choice=CHOICES, play=True)
    assert game.scene.show()["read"] == "Ada waves."
    game.scene.remove("hermit")
    game.scene.draw("hermit")
    assert not own_scenes(game) and "Ada" not in game.scene.show()["read"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"title": ""}, "needs a title"),
        ({"choice": CHOICES[:1]}, "number of choices"),
        ({"cast": ["a=Ada", "a=Ada"]}, "given twice"),
        ({"cast": "Ada"}, "both a role and who plays it"),
        ({"when": "alive=Adda"}, "did you mean Ada"),
        ({"choice": ["Run", "Wait"]}, "as in label=Wait"),
    ],
)
def test_a_mistake_is_refused_by_its_cause(game, given, cause):
    with pytest.raises(Refusal, match=cause):
        game.scene.write(**{"title": "Hail", "read": "It rings.", "choice": CHOICES} | given)


def test_the_editors_boxes_hold_every_effect_of_every_shipped_scene(game):
    world = World(state_of(game))
    for scene in library.all_scenes(world.state.rulebook).values():
        choices = scene_boxes(world, scene)["choice"]
        boxed = [choice[end]["effects"] for choice in choices for end in ("success", "failure")]
        for effects, outcome in zip(boxed, scene.outcomes, strict=True):
            assert table.read_stored(effects, world.rules) == table.read_stored(outcome.effects, world.rules)


def test_only_a_plans_next_step_is_played_at_once(game):
    game.plan.add("Siege")
    game.plan.step("Siege", "First", after="9d")
    with pytest.raises(Refusal, match="step 1 of Siege must happen first"):
        game.plan.step("Siege", "Second", after="9d", play=True)
    game.plan.rewrite("Siege", 1, effect='fact={name="siege", set=2}', play=True)
    assert state_of(game).facts == {"siege": 2}


def test_a_villain_waits_unseen_with_a_crew_and_a_faction(game):
    seen = Seated(game.path).draw("onlookers")
    game.villain.add("Vex", hull="wasp", ship="Grudge", new_faction="Red Sails", classes="rogue 6", hp=44)
    state, vex = state_of(game), who(game, "Vex")
    (faction,), ship = state.factions, state.ships[state.creatures[vex["id"]].ship]
    assert (vex["station"], vex["hp"], ship.name, ship.offstage) == ("captain", 44, "Grudge", True)
    assert state.members == {vex["id"]: faction, ship.id: faction}
    assert sum(c.ship == ship.id for c in state.creatures.values()) >= ship.hull.min_crew
    after = Seated(game.path).draw("onlookers")
    assert len(after) == len(seen) and not any(name in after for name in ("Vex", "Grudge", "Red Sails"))


def test_a_fact_that_a_step_will_set_can_be_picked(game):
    game.plan.add("Siege")
    game.plan.step("Siege", "First", after="9d", effect='fact={name="hunger", set=1}')
    assert '<option value="hunger">' in Seated(game.path).draw(MASTER, "/scene")


def test_a_villain_is_exported_and_fought_in_another_campaign(game, new, folder):
    game.villain.add("Vex", hull="wasp", ship="Grudge", new_faction="Red Sails", classes="rogue 6", hp=44)
    fight = 'label = "Fire", success = {effects = [{stage = "Grudge"}, {battle = true}]}'
    game.scene.write(title="Toll", read="{vex} hails.", cast="vex=Vex", choice=[fight, "label=Pay"])
    game.export(folder / "toll.toml", story="The toll")
    chart(other := new(seed=2), pair())
    crewed(other).story.start(folder / "toll.toml")
    for campaign in (game, other):
        campaign.advance("3d")
        campaign.scene.draw("toll")
        assert campaign.scene.show()["read"] == "Vex hails."
        campaign.scene.choose(1)
        state = state_of(campaign)
        assert {state.ships[fighter.ship].name for fighter in state.battle.fighters} == {"Monarch", "Grudge"}
        assert (who(campaign, "Vex")["hp"], len(state.members)) == (44, 2)
