"""The stories that come with the product can be told to an end, whatever the party chooses."""

from collections import Counter

import pytest

from tests.seated import MASTER, Seated
from tests.story.test_stories import party
from voidsail.rulesets import stories

STORIES = {name: stories.shipped(name) for name in stories.shipped_names()}


def outcomes(choice):
    return [choice[end].get("effects", []) for end in ("success", "failure") if end in choice]


def after(facts, effects):
    facts = Counter(facts)
    for change in (effect["fact"] for effect in effects if "fact" in effect):
        facts[change["name"]] = change.get("set", facts[change["name"]] + change.get("add", 0))
    return facts


def holds(conditions, facts, villain_lives):
    """Whether the conditions hold for a party that goes nowhere in particular, and has no friends."""
    return all(
        when.get("at_least", -99) <= facts[when["fact"]] <= when.get("at_most", 99)
        if "fact" in when
        else "alive" in when and villain_lives != when.get("not", False)
        for when in conditions
    )


def ends(story, facts, villain_lives=True, met=()):
    """Each ending that play can reach from here, with the number of scenes that were met on the way."""
    if endings := [value for name, value in facts.items() if name.endswith(" ending") and value]:
        return {(endings[0], len(met))}
    found = {
        end
        for name, scene in story["scenes"].items()
        if "theme" in scene and name not in met and holds(scene["when"], facts, villain_lives)
        for later in {
            frozenset(after(facts, effects).items())
            for choice in scene["choice"]
            if holds(choice.get("when", ()), facts, villain_lives)
            for effects in outcomes(choice)
        }
        for end in ends(story, Counter(dict(later)), villain_lives, (*met, name))
    }
    assert found, f"the story is stuck after {met}"
    return found


@pytest.mark.parametrize("name", STORIES)
def test_every_path_reaches_an_end_through_half_of_the_scenes(name):
    story = STORIES[name]
    reached = ends(story, Counter())
    assert 8 <= len(story["scenes"]) <= 12 and len(story["faction"]) == 2
    assert len({ending for ending, _ in reached}) >= 2
    assert min(met for _, met in reached) >= len(story["scenes"]) / 2


@pytest.mark.parametrize("name", STORIES)
def test_a_story_ends_if_its_villain_dies_or_wins(name):
    story = STORIES[name]
    too_late = after(Counter(), story["plan"][0]["step"][-1]["effects"])
    for facts, villain_lives in ((Counter(), False), (too_late, False), (too_late, True)):
        assert min(met for _, met in ends(story, facts, villain_lives)) == 1


def test_someone_who_waits_on_an_airless_rock_is_not_exposed(new):
    events = party(new("spheres")).story.start("A thread of sky")["events"]
    assert "Wren Teal belongs" in str(events) and "exposed" not in str(events)


@pytest.mark.parametrize("name", STORIES)
def test_a_party_that_found_nothing_out_still_has_a_choice(name):
    for key, scene in STORIES[name]["scenes"].items():
        assert sum("when" not in choice for choice in scene["choice"]) >= 2, key


def test_a_card_says_once_what_every_choice_does(new):
    game = party(new("spheres"))
    game.story.start("The crooked lane")
    card = str(game.scene.draw("lane-clear-weather"))
    page = Seated(game.path).draw(MASTER)
    assert card.count("chapter becomes 1") == card.count("bearings becomes 1") == 1
    assert page.count("chapter” becomes 1") == page.count("bearings” becomes 1") == 1
    assert "Whatever they choose: the fact crooked lane chapter becomes 1; the players meet" in card
    assert "Whatever they choose: “crooked lane chapter” becomes 1; the players meet" in page


def test_the_bridge_offers_the_next_story_when_one_has_ended(new):
    game = party(new("spheres"))
    game.story.start("The crooked lane")
    game.scene.draw("lane-clear-weather")
    game.scene.choose(3)
    game.plan.foil("Bend the lane")
    assert "The story has ended" not in Seated(game.path).draw(MASTER)
    game.fact.set("crooked lane chapter", 99)
    assert "<strong>A thread of sky</strong> could be next" in Seated(game.path).draw(MASTER)
    assert [story["ended"] for story in game.story.list()["stories"]] == [True, False, False]
    game.story.start("A thread of sky")
    assert "The story has ended" not in Seated(game.path).draw(MASTER)
