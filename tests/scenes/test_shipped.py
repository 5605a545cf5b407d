"""The product's own scenes."""

from collections import Counter

import msgspec
import pytest

from tests.helpers import PRESETS
from tests.scenes.stagehand import every_ending, play_ending, stage
from voidsail.dice.notation import parse_dice
from voidsail.events.scenes import SceneSaid
from voidsail.model.scenes import Beast, Chase, Fighting, HullDamage, Later, Next, Ordeal, Stage
from voidsail.rulesets import mixing
from voidsail.rulesets.scenes import library
from voidsail.rulesets.scenes.effects import POSTS
from voidsail.store import delta
from voidsail.views.log.events import describe

BOOK = mixing.rulebook()
SCENES = library.every(BOOK)
THEMES = [theme.name for theme in BOOK.rules.travel.encounter.themes]


def test_every_theme_and_place_has_enough():
    assert {scene.theme for scene in SCENES.values()} == {*THEMES, "port", None}
    for theme in THEMES:
        assert len(library.of_theme(BOOK, theme, "system")) >= 3, theme
        assert library.of_theme(BOOK, theme, "sea") and library.of_theme(BOOK, theme, "flow"), theme
    places = Counter(scene.where for scene in SCENES.values())
    assert min(len(library.of_theme(BOOK, "port", "system")), places["sea",], places["flow",]) >= 6


def test_each_is_short_has_a_secret_and_can_be_reached():
    reached = {name for scene in SCENES.values() for name in library.sequels(scene)}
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
    assert sum(isinstance(e, Later) for scene in SCENES.values() for e in scene.effects) >= 15


def test_no_dice_could_wreck_a_ship_or_drop_a_character_of_22_hit_points():
    for scene in SCENES.values():
        for outcome in (end for choice in scene.choices for end in (choice.success, choice.failure)):
            wounds = [e.call.damage for e in outcome.effects if isinstance(e, Ordeal) and e.call.damage]
            assert sum(parse_dice(dice).bounds[1] for dice in wounds) < 22, scene.id
            assert not any(isinstance(e, HullDamage) and e.dice for e in outcome.effects), scene.id


def stored(state):
    """Less the rules, which are most of it, and which no scene changes."""
    return msgspec.json.decode(msgspec.json.encode(msgspec.structs.replace(state, rulebook=None)))


@pytest.mark.parametrize("purse", [False, True])
@pytest.mark.parametrize("hull", ["flitter", "citadel"])
@pytest.mark.parametrize("rules", PRESETS)
def test_every_ending_plays_and_undoes(new, rules, hull, purse):
    start = stage(new(rules), hull, purse)
    before = stored(start)
    for scene, number, passed in every_ending(start):
        done, choice = play_ending(start, scene, number, passed), scene.choices[number - 1]
        outcome, end = choice.failure if passed is False else choice.success, done.state
        texts = [describe(event, end.calendar) for event in done.events]
        assert [e.facts["text"] for e in done.events if e.is_a(SceneSaid)] == [outcome.say], texts
        assert not end.ships[end.party].wrecked and not any(
            c.pc and c.vitals.dead for c in end.creatures.values()
        )
        assert bool(end.scene) == any(isinstance(e, Next | Chase) for e in outcome.effects), texts
        foe = any(isinstance(e, Stage | Beast) for e in outcome.effects)
        assert bool(end.battle) == (foe and Fighting() in outcome.effects), texts
        assert end.dangling() is None
        # As the history does it.
        after = stored(end)
        delta.patch(after, delta.diff(before, after), "was")
        assert end.rulebook is start.rulebook and after == before
