"""The people and factions of the shipped scenes: each is made once, and can come back."""

import shutil
from collections import Counter
from random import Random

import tomli_w
from msgspec import json

from tests.helpers import ROOT, state_of
from tests.scenes.stagehand import load, play_ending, stage
from tests.twins import sent_to_players
from voidsail import Campaign
from voidsail.commands.base import apply
from voidsail.commands.story.scene import Choose, Draw
from voidsail.model.story.scenes import decode_scene
from voidsail.play.effects import conditions
from voidsail.play.effects.memory import Fact
from voidsail.play.story import casting, stock
from voidsail.rulesets import mixing
from voidsail.rulesets.scenes import library
from voidsail.scenes import house, table, writing
from voidsail.world.world import World

BOOK = mixing.rulebook()
SCENES = library.all_scenes(BOOK)
PEOPLE = [entry.name for entry in stock.entries("people").values()]
COMPANY, OFFICE, CRAKE = "The Thursday Company", "The Office of Lanes", "Captain Isaude Crake"


def fits(game, name):
    world = World(state_of(game))
    return not casting.why_not(world, world.party_ship, SCENES[name])


def settle(game, name, number, passed=None):
    """Play a choice, with its check made or failed. Gives its stakes, as the card had them."""
    game.scene.draw(name)
    game.scene.reveal()
    choice = game.scene.show()["choices"][number - 1]
    game.scene.choose(number, **({} if passed is None else {"dice": [20 if passed else 1]}))
    return choice["failure" if passed is False else "success"]["stakes"]


def factions(game):
    return [(each.name, each.standing, each.hidden) for each in state_of(game).factions.values()]


def test_a_scene_that_names_a_person_happens_once_and_so_does_any_that_leads_to_it():
    for scene in SCENES.values():
        written = json.encode(scene).decode()
        if scene.cast or any(casting.newcomers(scene)) or any(name in written for name in PEOPLE):
            assert scene.once, scene.id
        if any(SCENES[name].once for name in house.sequels(scene, BOOK.rules)):
            assert scene.once, scene.id
    assert set(house.people_to_be_made(SCENES.values())) <= set(PEOPLE)


def test_every_fact_that_a_scene_asks_for_is_set_by_another():
    asked = [when for scene in SCENES.values() for part in (scene, *scene.choices) for when in part.when]
    read = [conditions.read(when, BOOK.rules) for when in asked]
    ends = [end for scene in SCENES.values() for end in scene.outcomes]
    effects = [effect for end in ends for effect in table.read(end.effects, BOOK.rules, SCENES.keys)]
    wanted = {condition.name for condition in read if isinstance(condition, conditions.Fact)}
    assert wanted and wanted == {effect.name for effect in effects if isinstance(effect, Fact)}


def test_every_scene_can_be_copied_into_a_campaign_that_lacks_its_cast(game):
    """Loading refuses any name that is neither the campaign's nor in the shipped cast."""
    tables = {key: writing.as_table(scene) for key, scene in SCENES.items()}
    load(game, tomli_w.dumps({"scenes": tables}))
    assert library.house_scenes(state_of(game).rulebook).keys() == SCENES.keys() and not factions(game)
    settle(game, "articles", 1, passed=True)
    assert factions(game) == [(COMPANY, -1, False)]


def test_an_enemy_returns_once_under_her_new_name(game):
    assert not fits(game, "benefit-concert")
    stakes = settle(game, "articles", 1, passed=True)
    assert f"standing with {COMPANY} falls to −1, and the players learn of it" in stakes
    assert f"the players meet {CRAKE}, who lives at Near" in stakes
    assert fits(game, "benefit-concert") and not fits(game, "articles")
    game.crew.set(CRAKE, name="Red Isaude")
    game.faction.set(COMPANY, name="The Friday Club")
    game.scene.draw("benefit-concert")
    assert "Red Isaude stands on the capstan" in game.scene.show()["read"]
    settle(game, "benefit-concert", 3)
    assert factions(game) == [("The Friday Club", -3, False)] and not fits(game, "benefit-concert")


def test_a_friend_leaves_at_the_next_market_and_returns_as_the_same_person(game):
    game.body.set("Far", market="town")
    settle(game, "message-in-bottles", 1)
    (barnaby,) = state_of(game).met
    assert "cargo of wine" in state_of(game).met[barnaby].told and not fits(game, "day-one")
    game.sail(through=True)
    assert fits(game, "day-one")
    settle(game, "day-one", 3)
    found = [(c.id, c.role, c.ship) for c in state_of(game).creatures.values() if "Barnaby" in c.name]
    assert found == [(barnaby, "crew", state_of(game).party)]


def test_each_return_waits_for_its_first_meeting(new):
    start = stage(new("spheres"), "tradesman")
    for first, number, passed, second in [
        ("too-good", 2, True, "visiting-hours"),
        ("five-pirates", 2, None, "family-portrait"),
        ("same-words", 1, False, "the-other-key"),
        ("powder-boy", 1, True, "custody"),
        ("race", 2, True, "rematch"),
        ("admiral", 1, True, "sealed-orders"),
    ]:
        before, after = World(start), World(play_ending(start, SCENES[first], number, passed).state)
        assert casting.why_not(before, before.party_ship, SCENES[second]), second
        assert not casting.why_not(after, after.party_ship, SCENES[second]), second


def test_the_dead_do_not_return(game):
    settle(game, "map-seller", 2)
    assert fits(game, "forty-first-map")
    game.crew.set("Honest Crispin", state="dead")
    assert not fits(game, "forty-first-map") and not fits(game, "map-seller")


def test_a_faction_that_was_removed_stays_away_and_a_table_s_own_is_used(game):
    game.faction.add(OFFICE, standing=2)
    settle(game, "hull-survey", 1)
    settle(game, "season-ticket", 1)
    game.faction.remove(COMPANY)
    settle(game, "season-ticket", 1)
    assert factions(game) == [(OFFICE, 3, False), ("The Carriers' Mutual", -2, False)]


def test_meeting_a_person_does_not_unmask_her_faction(game):
    settle(game, "admiral", 2, passed=True)
    game.scene.draw("inspection")
    game.scene.reveal()
    sent = "".join(sent_to_players(game).values())
    assert factions(game) == [(OFFICE, 0, True)]
    assert "Hesper Coyle" in sent and "Office of Lanes" not in sent and "head office" not in sent


def test_a_campaign_of_an_earlier_release_gains_the_cast_and_keeps_its_own_crispin(folder):
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "2-defaults.voidsail", folder))
    game.crew.add("Honest Crispin")
    assert not fits(game, "map-seller") and fits(game, "forty-first-map")
    settle(game, "season-ticket", 1)
    assert (COMPANY, 1, False) in factions(game)


def test_over_a_long_campaign_nobody_is_rescued_twice_and_no_theme_runs_dry(new):
    game = new("spheres")
    stage(game, "citadel")
    game.ship.set(at="Near")  # A surface scene needs ground.
    state, luck, played = state_of(game), Random(1), Counter()
    # A draw for each scene, and two more from each theme, so that the deck is used up and comes round.
    themes = [scene.theme for scene in SCENES.values() if scene.theme]
    for theme in themes + sorted(set(themes)) * 2:
        state = apply(state, Draw(theme=theme)).state
        scene = decode_scene(state.scene.text)
        # Fights only make the test slow. A rescue is taken whenever there is one.
        quiet = [n for n, choice in enumerate(scene.choices, 1) if not _is_slow(choice)] or [1]
        rescues = [n for n in quiet if "aboard" in str(scene.choices[n - 1].success.effects)]
        state = apply(state, Choose(luck.choice(rescues or quiet))).state
        played[scene.id] += 1
    assert {played[key] for key, scene in SCENES.items() if scene.once} <= {0, 1}
    names = [creature.name for creature in state.creatures.values()]
    counts = [sum(person in name for name in names) for person in PEOPLE]
    assert max(counts) == 1 and sum(counts) >= 8
    assert sum(bool(SCENES[key].cast) for key in played) >= 2


def _is_slow(choice):
    kinds = {kind for end in (choice.success, choice.failure) for effect in end.effects for kind in effect}
    return bool(kinds & {"battle", "melee", "chase"})
