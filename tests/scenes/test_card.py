"""A card says what each outcome would do to this ship now."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.helpers import GP, PRESETS, chart, pair, ship, state_of
from tests.scenes.stagehand import every_ending, load, play, play_ending, scene, stage
from voidsail.events.story.scenes import say_fortune
from voidsail.model.state import OpenScene
from voidsail.model.story.scenes import encode_scenes
from voidsail.scenes import playing
from voidsail.world.world import World


def card(game, effects):
    load(game, scene(effects))
    game.scene.draw("own")
    return game.scene.show()["choices"][0]["success"]["stakes"]


# The tradesman has 200 hit points, 100 gp, and 100 rations for 5 eaters. It left open air 50 minutes ago.
@pytest.mark.parametrize(
    ("effects", "said"),
    [
        ('{ mend = "15%" }', ["nothing to mend"]),
        ('{ hull = "5%" }, { mend = "15%" }', ["−10 hull (then 190)", "+10 hull (then whole)"]),
        ('{ hull = "100%" }, { mend = "15%" }', ["−199 hull (then 1)", "+30 hull (then 31)"]),
        ('{ hull = "2d6" }, { mend = "15%" }', ["2d6 damage to the hull (now 200)", "up to +30 hull"]),
        ('{ air = "+9d" }, { air = "+1d" }', ["+50 min (then full)", "the air is full already"]),
        ('{ air = "+9d" }, { delay = "2d" }, { air = "+9d" }', [..., "2 days lost", "+2 days (then full)"]),
        ('{ rations = "-99d" }, { rations = "-1d" }', ["−20 days (all that there is)", "no rations to lose"]),
        (
            '{ coin = "-70gp" }, { coin = "-50gp" }, { coin = "-2d6gp" }',
            ["−70 gp", "−30 gp (all that there is, of 50 gp asked)", "no coin to pay 2d6gp"],
        ),
        (
            '{ coin = "-2d6*10gp" }, { coin = "-5gp" }',
            ["−2d6*10gp (at most the 100 gp that there is)", "−5 gp (or all that there is)"],
        ),
        ('{ cargo = { good = "any", tons = -1 } }', ["no cargo to lose"]),
        (
            '{ cargo = { good = "iron", tons = 0.5 } }, { cargo = { good = "any", tons = -1 } }',
            ["+0.5 tons of iron", "−0.5 tons of iron (all that there is)"],
        ),
        ("{ morale = 7 }, { morale = 1 }", ["+5 morale (then at its best)", "morale is at its best already"]),
        ('{ battle = true }, { stage = "tradesman" }', ["a tradesman appears", "a fair battle"]),
        (
            '{ stage = "wasp" }, { mend = "100%", target = "@other" }, { mend = "5%", target = "@other" }',
            [..., ..., "nothing to mend"],
        ),
        ('{ hull = "5%", target = "@other" }', ["no other ship or monster is here"]),
        (
            '{ check = { who = "@prisoners", save = "dex", dc = 9 } }',
            ["nobody is there to make the Dex save"],
        ),
        (
            '{ check = { who = "@party", save = "dex", dc = 9, damage = "5" } }',
            ["Dex save 9 for Kit, or 5 damage"],
        ),
        ("{ chart = true }", ["a new place in Pair is revealed"]),
    ],
)
def test_the_worked_cards(game, effects, said):
    before = state_of(game)
    lines = [re.sub(" of (air|rations)", "", line) for line in card(game, effects)]
    assert [... if wanted is ... else line for line, wanted in zip(lines, said, strict=True)] == said
    assert state_of(game).ships[before.party].hp == before.ships[before.party].hp


def test_a_card_says_who_is_past_the_complement(game):
    most = state_of(game).rulebook.rules.hulls["tradesman"].max_crew
    assert card(game, f'{{ aboard = {{ name = "Monk", count = {most - 5} }} }}, {{ aboard = "Wick" }}') == [
        f"Monk ×{most - 5} aboard, as passenger to the next market",
        f"Wick aboard, as passenger to the next market (past the ship's complement of {most})",
    ]


def test_an_effect_whose_good_was_dropped_says_so_and_the_rest_happen(game):
    game.rules.set("goods.amber.gp=10")
    assert card(game, '{ cargo = { good = "amber", tons = 1 } }, { coin = "5gp" }')[0] == "+1 ton of amber"
    game.rules.set(reset=["goods.amber"])
    assert "no good 'amber'" in game.scene.show()["choices"][0]["success"]["stakes"][1]
    assert "no good 'amber'" in str(game.scene.choose(1)) and ship(game)["purse"] == (100 + 5) * GP


def promised(lines):
    """The changes that a card states, read as a game master would."""
    found = Counter()
    for line in lines:
        if match := re.match(r"([+−])(.*?)(?: \(.*)?$", line):
            found[match[1], "dice" if re.search(r"\dd\d", match[2]) else match[2]] += 1
        found["a place"] += line.endswith("is revealed")
        found["a battle"] += bool(re.match("an? (easy|fair|deadly) battle", line))
    return +found


def brought(start, done, dice):
    """The same, from what happened."""
    found, hp = Counter(), start.ships[start.party].hp
    for event in done.events:
        facts, change = event.facts, None
        if event.kind == "fortune" and facts["amount"]:
            change = facts["amount"], say_fortune(facts["what"], abs(facts["amount"]))
        elif event.kind == "entry" and facts["category"] == "scene":
            change = facts["amount"], say_fortune("coin", abs(facts["amount"]))
        elif event.kind == "morale" and facts["why"] == "on the voyage":
            change = facts["by"], f"{abs(facts['by'])} morale"
        elif event.kind in ("ship-damage", "repaired"):
            change, hp = (facts["hp"] - hp, f"{abs(facts['hp'] - hp)} hull"), facts["hp"]
        if change:
            rolled = dice and change[1].endswith("gp")
            found["+" if change[0] > 0 else "−", "dice" if rolled else change[1]] += 1
        found["a place"] += event.kind == "body-revealed"
        found["a battle"] += event.kind == "battle-started"
    return +found


@pytest.mark.parametrize(("rules", "worn"), list(zip(PRESETS, (False, True, False, True), strict=True)))
def test_every_shipped_card_comes_true(new, rules, worn):
    """On a sound and full ship, and on one that is short of everything."""
    game = new(rules)
    stage(game, "tradesman", purse=rules != "bubble")
    game.body.reveal("Lost")
    if worn:
        game.ship.set(current_hp=175, rations=8)
        game.purse.spend("170gp")
    start = state_of(game)
    for drawn, number, passed in every_ending(start):
        choice, current = drawn.choices[number - 1], OpenScene(start.party, encode_scenes(drawn), drawn.theme)
        outcome = choice.failure if passed is False else choice.success
        lines = playing.card(World(replace(start, scene=current)), current, outcome, None)
        dice = any(re.match(r"[+−]\dd\d", line) for line in lines)
        assert promised(lines) == brought(start, play_ending(start, drawn, number, passed), dice), lines


def places(game):
    return {body.name: body for system in state_of(game).systems.values() for body in system.bodies}


def test_a_chart_makes_a_small_place_where_none_is_hidden(game):
    game.body.add("Lost", orbit="200M", hidden=True)
    assert card(game, "{ chart = true }") == ["Lost is revealed"]
    arrival = game.route()["arrives_at"]
    play(game, ", ".join(["{ chart = true }"] * 14))
    made = [body for name, body in places(game).items() if name not in ("Near", "Far", "Lost")]
    assert len(made) == 13 and len({body.secret for body in made}) == 12
    assert all(body.size == "A" and body.orbit <= 250_000_000 and not body.year_days for body in made)
    assert {body.market for body in made} == {"none"} and any(body.breathable for body in made)
    told = str(game.log(players=True)["events"])
    assert all(body.name in told.replace("\\", "") and body.secret[:20] not in told for body in made)
    assert game.route()["arrives_at"] == arrival
    game.sail(to=made[0].name, through=True)
    assert ship(game)["place"] == made[0].name


def test_beyond_the_edge_a_chart_is_of_the_system_ahead(new):
    game = new()
    stage(game, "tradesman")
    chart(game, pair("Yonder", "Hither", "Thither"))
    game.sail(to="Thither", set_course=True, crossing="20d")
    while not state_of(game).ships[state_of(game).party].beyond:
        game.advance("10d", through=True)
    assert card(game, "{ chart = true }") == ["a new place in Yonder is revealed"]
    game.scene.choose(1)
    assert [len(system.bodies) for system in state_of(game).systems.values()] == [3, 3]


def test_with_no_system_the_card_promises_no_place(new):
    game = new()
    game.ship.add("Monarch", hull="tradesman")
    assert card(game, "{ chart = true }") == ["the party knows of no system to chart"]
