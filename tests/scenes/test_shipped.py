"""The product's own scenes."""

import re
from collections import Counter

import pytest

from tests.helpers import PRESETS, state_of
from tests.scenes.stagehand import FRAIL, every_ending, is_ruin, play_ending, stage, stored, undoes
from voidsail.battle.effects import Hull
from voidsail.dice.notation import parse_dice
from voidsail.events.story.scenes import SceneSaid
from voidsail.play.effects.people import Check
from voidsail.play.effects.stores import Cargo, Coin
from voidsail.play.effects.story import Next, Schedule
from voidsail.rulesets import mixing, stories
from voidsail.rulesets.scenes import library
from voidsail.rulesets.scenes.reading import read_scenes
from voidsail.rulesets.scenes.values import POSTS
from voidsail.scenes import house, table
from voidsail.scenes.effects import Battle, Chase, Monster, Stage
from voidsail.views.log.events import describe

BOOK = mixing.rulebook()
SCENES = library.all_scenes(BOOK)
WITH_STORIES = [
    *SCENES.values(),
    *(
        s
        for name in stories.shipped_names()
        for s in read_scenes(stories.shipped(name)["scenes"], str).values()
    ),
]
THEMES = [theme.name for theme in BOOK.rules.travel.encounter.themes]


def outcomes(scene):
    return [outcome for choice in scene.choices for outcome in (choice.success, choice.failure)]


def effects(outcome):
    return table.read(outcome.effects, BOOK.rules, lambda: [scene.id for scene in WITH_STORIES])


def test_every_theme_and_place_has_enough():
    assert {scene.theme for scene in SCENES.values()} - {"surface", "downtime"} == {*THEMES, "port", None}
    for theme in THEMES:
        assert len(library.of_theme(BOOK, theme, "system")) >= 3, theme
        assert library.of_theme(BOOK, theme, "sea") and library.of_theme(BOOK, theme, "flow"), theme
        lasting = [s for s in library.of_theme(BOOK, theme, "system") if not (s.once or s.when or s.cast)]
        assert len(lasting) >= 2 and any(not scene.where for scene in lasting), theme
    places = Counter(scene.where for scene in SCENES.values())
    assert min(len(library.of_theme(BOOK, "port", "system")), places["sea",], places["flow",]) >= 6


def test_each_is_the_same_when_it_is_read_alone():
    assert {name: library.lookup(BOOK, name) for name in SCENES} == SCENES
    assert library.lookup(BOOK, "polite") is None


def test_each_is_short_has_a_secret_and_can_be_reached():
    reached = {name for scene in SCENES.values() for name in house.sequels(scene, BOOK.rules)}
    for scene in SCENES.values():
        # 165 words a minute is an easy pace for reading aloud.
        assert len(scene.read.split()) <= 55, scene.id
        assert scene.secret and scene.title and bool(scene.theme) != (scene.id in reached), scene.id
        assert all(one.success.say and bool(one.failure.say) == bool(one.check) for one in scene.choices), (
            scene.id
        )


def test_checks_are_spread_and_some_scenes_come_back():
    checks = [choice for scene in SCENES.values() for choice in scene.choices if choice.check]
    posts = Counter(choice.by for choice in checks)
    assert posts.keys() >= set(POSTS) - {"forgemaster", "captain"}
    assert max(posts.values()) < len(checks) / 4
    assert len({choice.check.skill for choice in checks}) >= 18
    every = [effect for scene in SCENES.values() for end in outcomes(scene) for effect in effects(end)]
    assert sum(isinstance(effect, Schedule) for effect in every) >= 15


def test_no_dice_could_wreck_a_ship_or_kill_a_frail_character_outright():
    """A character dies outright of twice their hit points, and a tier multiplies damage by its number."""
    for scene in WITH_STORIES:
        for outcome in outcomes(scene):
            wounds = [e.call.damage for e in effects(outcome) if isinstance(e, Check) and e.call.damage]
            most = sum(parse_dice(dice).bounds[1] for dice in wounds)
            assert all(most * tier < 2 * hp for tier, hp in enumerate(FRAIL.values(), 1)), scene.id
            assert not any(isinstance(e, Hull) and e.dice for e in effects(outcome)), scene.id


def test_each_scales_and_so_names_no_sum():
    number = r"\d+|hundred|thousand|\w+ty|\w+teen|ten|dozen|five"
    a_sum = re.compile(rf"\b({number}) ?(gold|silver|copper|coins|[gsc]p)\b|\bpenny\b|\bDC\b", re.IGNORECASE)
    for scene in WITH_STORIES:
        said = [*(choice.label for choice in scene.choices), *(end.say for end in outcomes(scene))]
        assert scene.scale and not a_sum.search(" ".join([scene.read, scene.secret, *said])), scene.id


def test_downtime_gives_no_coin_or_cargo():
    for scene in (scene for scene in WITH_STORIES if scene.theme == "downtime"):
        every = [effect for end in outcomes(scene) for effect in effects(end)]
        assert all(e.lost for e in every if isinstance(e, Coin)), scene.id
        assert all(e.tenths < 0 for e in every if isinstance(e, Cargo)), scene.id


@pytest.mark.parametrize("name", stories.shipped_names())
def test_every_ending_of_a_story_plays_and_undoes(new, name):
    stage(game := new(), "tradesman", purse=True, level=1)
    game.story.start(name)
    before = stored(start := state_of(game))
    for ending in every_ending(start, library.house_scenes(start.rulebook)):
        end = play_ending(start, *ending).state
        assert undoes(before, end) and not is_ruin(end) and end.dangling_reference() is None, ending


@pytest.mark.parametrize("hull", ["flitter", "citadel"])
@pytest.mark.parametrize("rules", PRESETS)
def test_every_ending_plays_and_undoes(new, rules, hull):
    # Each hull meets each tier, and each rule set and each hull is played with a purse and without.
    number, large = PRESETS.index(rules), hull == "citadel"
    start = stage(new(rules), hull, (number + large) % 2 == 1, list(FRAIL)[(number + 2 * large) % 4])
    before = stored(start)
    for scene, number, passed in every_ending(start):
        done, choice = play_ending(start, scene, number, passed), scene.choices[number - 1]
        outcome, end = choice.failure if passed is False else choice.success, done.state
        brought, _ = table.read_stored(outcome.effects, BOOK.rules)
        texts = [describe(event, end.calendar) for event in done.events]
        assert [e.facts["text"] for e in done.events if e.is_a(SceneSaid)] == [outcome.say], texts
        assert not is_ruin(end), texts
        assert bool(end.scene) == any(isinstance(e, Next | Chase) for e in brought), texts
        foe = any(isinstance(e, Stage | Monster) for e in brought)
        assert bool(end.battle) == (foe and Battle() in brought), texts
        assert end.dangling_reference() is None
        assert end.rulebook is start.rulebook and undoes(before, end)
