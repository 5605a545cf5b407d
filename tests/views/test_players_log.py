"""What players were told is settled when it happens, and what they were not is marked."""

import random

import pytest

from tests.helpers import EXAMPLES, built_once, crewed, state_of
from voidsail import Refusal
from voidsail.views.players.document import shared_view
from voidsail.world.world import World


@pytest.fixture
@built_once
def game(new):
    game = new("spheres")
    game.system.add(EXAMPLES / "lantern.toml")
    return crewed(game, 2, at="Verdance", rations=500)


def told(game):
    return [event["text"] for event in game.log(players=True)["events"]]


def test_a_hidden_world_gives_away_neither_its_distance_nor_an_earlier_name(game):
    assert game.sail(to="Drowned", set_course=True)["events"][0]["secret"]
    assert told(game)[-1] == "Monarch sets a course for an uncharted place."
    game.body.set("Drowned", name="Haven")
    game.body.reveal("Haven")
    assert told(game)[-2] == "Monarch sets a course for Haven."
    before = told(game)
    game.body.hide("Haven")
    game.body.set("Haven", name="Lair")
    game.ship.hold(drop_course=True)
    game.sail(to="Lair", set_course=True)
    assert told(game) == [
        *before,
        "Monarch gives up its course.",
        "Monarch sets a course for an uncharted place.",
    ]


def test_a_hidden_stop_on_the_way_hides_the_length(game):
    game.sail(to="Anvil", via="Drowned", set_course=True)
    assert told(game)[-1] == "Monarch sets a course for Anvil."


@pytest.mark.parametrize("seed", range(6))
def test_only_a_reveal_changes_what_was_told(game, seed):
    rng, places = random.Random(seed), ["Cinder", "Anvil", "Drowned", "Foe"]
    for number in range(40):
        before, place = told(game), rng.choice(places)
        words, args, options = rng.choice(
            [
                ("ship add", ["Foe"], {"hull": "wasp", "offstage": rng.random() < 0.5}),
                ("ship remove", ["Foe"], {}),
                ("ship set", ["Foe"], {"offstage": True}),
                ("crew move", ["Bo"], {"to": place}),
                ("crew move", ["Bo"], {"to": "Monarch"}),
                ("sail", [], {"to": place, "set_course": True}),
                ("body hide", [place], {}),
                ("body set", [place], {"name": f"{place} {number}"}),
                ("system set", [], {"hidden": True}),
            ]
        )
        try:
            game.do(words, *args, **options)
        except Refusal:
            continue
        assert told(game)[: len(before)] == before, words


def test_a_scheduled_event_is_secret_unless_it_is_public(game):
    game.schedule("The ambush", in_="1h")
    game.schedule("The feast", in_="2h", public=True)
    assert "[secret] The ambush" in str(game.status())
    assert "Stopped at Day 1, 01:00: [secret] The ambush" in str(game.advance("3h"))
    assert "[secret]" not in str(game.advance("3h"))
    assert told(game)[-1] == "The feast" and "The ambush" not in told(game)
    with pytest.raises(Refusal, match="one of them"):
        game.schedule("Both", in_="1h", public=True, secret=True)


def test_a_stowaway_breathes_and_eats_and_is_never_seen(game):
    game.sail(to="Mère", set_course=True)
    game.advance("1h")

    def seen():
        return shared_view(World(state_of(game)), []), told(game)

    before, air = seen(), game.status()["ships"][0]["air"]["changes_in"]
    game.crew.add("Mouse", hidden=True, classes="wizard 20", station="pilot", pc=True, count=30)
    game.crew.hurt("Mouse 1", 3)
    assert seen() == before
    assert game.status()["ships"][0]["air"]["changes_in"] < air
    assert game.status()["ships"][0]["helm"]["bill"] == ["Ada", "Bo"]
    game.advance("6h")
    assert "2 eat aboard Monarch (468 rations left)." in told(game)
    assert "Mouse" not in str(told(game))
    game.crew.set("Mouse 1", hidden=False)
    assert told(game)[-1] == "Mouse 1 comes out of hiding."


def test_routine_is_never_printed_after_what_came_later(new):
    game = new()
    game.battle.start("galleon", "flitter")
    answer = game.battle.auto()
    lines = str(answer).splitlines()
    won = next(at for at, line in enumerate(lines) if "wins the battle" in line)
    assert "trimmed" in [event["kind"] for event in answer["events"]]
    assert not [line for line in lines[won:] if "Routine" in line or "trim" in line]


def test_the_printed_log_reads_only_as_far_as_it_needs(game, shell):
    for number in range(70):
        game.note(f"Entry {number}")
        game.advance("1m")
    assert shell("log") == str(game.log()) + "\n"
    assert "Entry 10" in shell("log") and "Entry 9" not in shell("log")
