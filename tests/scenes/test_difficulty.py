"""An enemy is staged to be easy, fair or deadly. The benchmark `staging` checks the bands at length."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from tests.scenes.stagehand import scene
from tests.stage import empty, in_port
from voidsail.commands.request import File
from voidsail.errors import Refusal
from voidsail.events.story.encounters import StagedOdds
from voidsail.odds.sampled.battle import battle_odds, lined_up
from voidsail.rules.ship import hull
from voidsail.scenes import staging
from voidsail.scenes.enemies import choosing, forces
from voidsail.views.log.events import describe
from voidsail.views.offers.staging import fights
from voidsail.views.status.scene import scene_status

PARTY = {"pilot": "wizard", "gunner": "fighter", "engineer": "rogue", "magic-officer": "cleric"}
BANDS = {"easy": (0.85, 1), "fair": (0.55, 0.9), "deadly": (0.15, 0.55)}


@cache
def party(kind="tradesman", level=11):
    stage = empty().after("ship add", "Monarch", hull=kind, at="Near").after("ship hire", "Monarch", count=10)
    for station, calling in PARTY.items():
        stage = stage.after(
            "crew add", calling, pc=True, classes=f"{calling} {level}", hp=3 + 7 * level, station=station
        )
    return stage


def foes(stage):
    state = stage.state
    monsters = [creature for creature in state.creatures.values() if creature.where == "space"]
    return [ship for ship in state.ships.values() if ship.id != state.party] + monsters


def told(stage):
    return next(odds for event in stage.news() if (odds := event.read(StagedOdds)))


def said(stage):
    return " ".join(describe(event, stage.state.calendar) for event in stage.news())


def with_scene(stage, effects):
    return stage.after("rules set", house=File("own.toml", scene(effects).encode())).after(
        "scene draw", "own"
    )


def card(stage):
    return scene_status(stage.world(), stage.state.scene).choices[0].success.stakes


def test_the_order_of_mixed_enemies_does_not_change_the_estimate():
    stage = (
        party().after("monster add", "Smoke", kind="dragon").after("monster add", "Nip", kind="gray-scavver")
    )
    world, enemies = stage.world(), foes(stage)
    forward, backward = (
        choosing.matchup(world, stage["Monarch"], order) for order in (enemies, enemies[::-1])
    )
    assert forward.log_odds() == pytest.approx(backward.log_odds())


def test_real_battles_are_harder_at_each_difficulty():
    wins = []
    for difficulty in BANDS:
        stage = party("wasp", 17).after("encounter stage", theme="pirates", difficulty=difficulty)
        lined = lined_up(stage.world(), [stage.state.party], [foe.id for foe in foes(stage)])
        wins.append(battle_odds(lined, 40, 1, cores=1).win)
    assert wins[0] >= 0.8 and wins[0] > wins[1] > wins[2] and wins[2] <= 0.6, wins


@pytest.mark.parametrize(
    "theme", ["pirates", "a smaller ship", "a larger ship", "a ship of your size", "dragon"]
)
def test_the_theme_holds_at_each_difficulty(theme):
    for difficulty, (least, most) in BANDS.items():
        stage = party().after("encounter stage", theme=theme, difficulty=difficulty)
        assert told(stage).difficulty == difficulty and least <= told(stage).win <= most
        for foe in foes(stage):
            assert foe.offstage
            assert {
                "pirates": lambda foe: foe.weapons and foe.boards,
                "a smaller ship": lambda foe: foe.hull.tons < 25,
                "a larger ship": lambda foe: foe.hull.tons > 25,
                "a ship of your size": lambda foe: 13 <= foe.hull.tons <= 50,
                "dragon": lambda foe: foe.kind == "dragon",
            }[theme](foe)


def test_a_ship_is_made_as_it_was_planned_and_its_arms_fit():
    pick = Random(1)
    for name in sorted(party().state.rulebook.rules.hulls.keys() - {"citadel"}):
        world = party().world()
        wanted = choosing.Wanted("pirates", name, quality=pick.choice((None, "green", "crack")))
        enemy = choosing.ships(world, world.party_ship, wanted, pick.choice(list(BANDS)))
        ship = staging.stage_ship(world, "pirates", world.party_ship, enemy, None, storied=False)
        assert forces.of_ship(world, ship) == replace(
            forces.Planner(world.rules).force(enemy.plan), hp=enemy.hp
        )
        assert ship.hull_name == name and wanted.quality in (None, enemy.plan.quality)
        assert hull.mounts_hold(ship.hull, [mounted.weapon for mounted in ship.weapons])


def test_the_enemy_follows_the_party_as_it_is_now():
    def dragon(stage):
        return sum(foe.vitals.hp for foe in foes(stage.after("encounter stage", theme="dragon")))

    hurt = party().after("ship set", "Monarch", current_hp=70)
    fallen = party().after("crew set", ["rogue", "cleric"], state="dead")
    assert max(map(dragon, (party(level=3), hurt, fallen))) < dragon(party()) < dragon(party(level=17))


def test_an_unarmed_party_gets_the_nearest_and_is_told_so():
    stage = (
        in_port().after("crew set", "Ada", classes="none", spellcaster=True).amended("Monarch", weapons=())
    )
    staged = stage.after("encounter stage", theme="pirates")
    assert "all but hopeless). Nothing that fits would be fair, so this is the nearest." in said(staged)
    assert [bool(foe.weapons) for foe in foes(staged)] == [True]
    assert "nearest" not in said(party().after("encounter stage", theme="pirates"))


def buttons(stage):
    world = stage.world()
    return {offer.text: offer for offer in fights(world, world.party_ship, always=True)}


def press(stage, text):
    return stage.after("encounter stage", **buttons(stage)[text].arguments)


@pytest.mark.parametrize("theme", ["trader", "dragon"])
def test_another_difficulty_replaces_the_enemy_and_its_button_says_how_hard_it_is(theme):
    easy = party().after("encounter stage", theme=theme, difficulty="easy")
    deadly = press(easy, "Deadly")
    for stage, words in ((easy, "an easy battle"), (deadly, "a deadly battle")):
        assert [text.rpartition(": ")[2] for text in buttons(stage) if "Fight" in text] == [words]
    assert deadly.state.staged.met.theme == theme and not deadly.state.dangling_reference()
    assert not {foe.id for foe in foes(easy)} & {foe.id for foe in foes(deadly)}


@pytest.mark.parametrize("harmless", ["wrecks", "deserted"])
def test_a_tap_passes_over_a_theme_that_a_house_rule_has_made_harmless(harmless):
    assert buttons(party())["Fair"].detail == "pirates"
    ruled = party().after("rules set", [f'combat.stage.{harmless}=["pirates"]'])
    for stage in (ruled, ruled.after("encounter", theme="pirates")):
        assert buttons(stage)["Fair"].detail == "convoy"


def test_a_tap_follows_a_house_rule_that_changes_an_encounters_ship():
    def with_themes(stage, storm, pirates):
        themes = f'{{name="storm", prompt="Grit."{storm}}}, {{name="pirates", prompt="A sail."{pirates}}}'
        return stage.after("rules set", [f"travel.encounter.themes=[{themes}]"])

    for met in ("storm", "pirates"):
        stage = party().after("sail", to="Far", set_course=True).after("encounter", theme=met)
        assert press(with_themes(stage, ', ship="armed"', ""), "Fair").state.staged.met.theme == "storm"


def test_an_enemy_that_the_game_master_has_kept_is_not_replaced():
    staged = party().after("encounter stage", theme="pirates", name="Shrike")
    for kept in (
        staged.after("advance", "1m"),
        staged.after("ship set", "Shrike", name="Kestrel"),
        staged.after("crew add", "Vex", ship="Shrike"),
        staged.after("ship reveal", "Shrike"),
    ):
        assert staged["Shrike"].id in press(kept, "Easy").state.ships
        with pytest.raises(Refusal, match="no enemy to replace"):
            kept.after("encounter stage", instead=True)


def test_several_are_listed_and_fight_as_one_side(tmp_path):
    game = party("galleon", 17).saved_in(tmp_path)
    names = game.encounter.stage(theme="pirates", hull="wasp", difficulty="deadly")["staged"]
    assert len(set(names)) > 1
    assert game.encounter.stage(theme="pirates", hull="wasp", name="Lone")["staged"] == ["Lone"]
    assert not any(word in str(game.log(players=True)) for word in (*names, "deadly", "fair"))
    game.battle.start("Monarch", *names)
    assert len({ship["side"] for ship in game.battle.show()["ships"]}) == 2


@pytest.mark.parametrize("effect", ['stage = { name = "armed", ', 'monster = { name = "grasper", '])
@pytest.mark.parametrize("difficulty", BANDS)
def test_a_card_says_how_hard_the_battle_is(effect, difficulty):
    stage = with_scene(party(), f'{{ {effect}difficulty = "{difficulty}" }} }}, {{ battle = true }}')
    assert card(stage)[-1].endswith(f" {difficulty} battle")
    assert told(stage.after("scene choose", 1)).difficulty == difficulty


@pytest.mark.parametrize(
    ("kind", "words"), [("wasp", "an easy battle"), ("armada", "a deadly battle (all but hopeless)")]
)
def test_a_ship_of_the_campaign_comes_as_it_is_and_the_card_says_how_hard(kind, words):
    stage = party().after("villain add", "Vex", ship="Shrike", hull=kind)
    stage = with_scene(stage, '{ stage = { name = "Shrike", difficulty = "fair" } }, { battle = true }')
    assert card(stage) == ["Shrike appears", words]
    assert [(foe.hp, foe.weapons) for foe in foes(stage.after("scene choose", 1))] == [
        (stage["Shrike"].hull.hp, stage["Shrike"].weapons)
    ]


def test_a_misspelt_difficulty_is_refused():
    with pytest.raises(Refusal, match=r"difficulty.*did you mean deadly"):
        with_scene(party(), '{ stage = { name = "armed", difficulty = "dedly" } }')


@pytest.mark.parametrize(("role", "returns"), [("passenger", True), ("prisoner", False)])
def test_a_captain_who_has_been_aboard_and_left_is_back_on_her_own_ship(role, returns):
    stage = in_port().after("villain add", "Vex", ship="Shrike", hull="wasp")
    stage = with_scene(stage, f'{{ aboard = {{ name = "Vex", role = "{role}" }} }}').after("scene choose", 1)
    stage = with_scene(stage.after("sail", to="Far", through=True), '{ stage = "Shrike" }')
    vex = (stage := stage.after("scene choose", 1))["Vex"]
    assert (vex.ship == stage["Shrike"].id and vex.station == "captain" and vex.role == "crew") == returns


def test_a_ship_stops_chasing_a_monster_that_it_cannot_catch():
    stage = (
        party("galleon", 3)
        .after("monster add", "Old", kind="leviathan")
        .after("ship set", "Monarch", mr=2, min_crew=1)
    )
    stage = stage.amended("Old", vitals=replace(stage["Old"].vitals, hp=130))
    odds = battle_odds(lined_up(stage.world(), [stage.state.party], [stage["Old"].id]), 2, 1, cores=1)
    assert odds.win == 1
