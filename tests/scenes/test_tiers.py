"""The party's tier, and what it does to a scaled scene."""

import shutil

import pytest

from tests.helpers import GP, ROOT, state_of, who
from tests.scenes.stagehand import load, scene
from voidsail import Campaign
from voidsail.errors import Refusal
from voidsail.play.story import tiers
from voidsail.world.world import World

BLAST = '{ check = { who = "@all", save = "dex", dc = 100, damage = "2d6" } }'


def test_the_tier_follows_the_mean_level_of_the_living_unless_it_is_fixed(new):
    game = new()
    game.ship.add("Monarch", hull="tradesman")
    game.crew.add("Archmage", classes="wizard 20")
    assert game.status()["tier"] == 1
    for name, level in zip("ABCD", (4, 5, 5, 5), strict=True):
        game.crew.add(name, classes=f"fighter {level}", pc=True, hp=10)
    assert game.status()["tier"] == 1
    game.crew.hurt("A", 100)
    assert game.status()["tier"] == 2
    game.undo()
    for name, level in zip("ABCD", (11, 11, 12, 10), strict=True):
        game.crew.set(name, classes=f"fighter {level}")
    assert game.status()["tier"] == 3
    game.rules.set("travel.scene.tier=4")
    assert game.status()["tier"] == 4
    with pytest.raises(Refusal):
        game.rules.set("travel.scene.tier=5")
    game.rules.set("travel.scene.tier=auto")
    assert game.status()["tier"] == 3


@pytest.mark.parametrize(
    ("scale", "dc", "times", "gp"), [("true", 16, 3, 200), ("false", 13, 1, 40)], ids=["scaled", "as written"]
)
def test_a_scene_at_tier_3(game, scale, dc, times, gp):
    game.rules.set("travel.scene.tier=3")
    game.crew.set("Hand", hp=20)
    check = 'check = { skill = "stealth", dc = 13 }'
    load(game, scene(f'{{ coin = "+40gp" }}, {BLAST}', head=f"scale = {scale}", check=check))
    game.scene.draw("own")
    choice = game.status()["scene"]["choices"][0]
    assert choice["check"] == f"Stealth check {dc}" and choice["chance"] == (26 - dc) / 20
    assert choice["success"]["stakes"][0] == f"+{gp} gp"
    assert ("×3 for player characters" in choice["success"]["stakes"][1]) == (times == 3)
    game.scene.choose(1, dice=[dc - 5, *[2] * 5, 3, 4])
    assert (30 - who(game, "Kit")["hp"], 20 - who(game, "Hand")["hp"]) == (7 * times, 7)
    assert game.purse.show()["balance"] == (100 + gp) * GP


def test_a_condition_and_a_job_scale_but_a_ruling_does_not(game):
    game.rules.set("travel.scene.tier=2")
    job = '{ job = { to = "Far", pay = "30gp" } }, { coin = "-1d4*10gp" }'
    load(game, scene(job, head="scale = true", check='when = [{ coin = "60gp" }]'))
    game.scene.draw("own")
    assert game.status()["scene"]["closed"][0]["why"].endswith("at least 120 gp")
    game.purse.add("20gp")
    offer, cost = game.status()["scene"]["choices"][0]["success"]["stakes"]
    assert offer.endswith("for 60 gp") and cost == "−1d4*10gp (×2)"
    game.scene.choose(1, dice=[3])
    assert game.purse.show()["balance"] == 60 * GP
    game.scene.draw("own")
    game.scene.rule("They pass the hat", effect=["coin=+10gp"])
    assert game.purse.show()["balance"] == 70 * GP


def test_a_campaign_of_an_earlier_release_stays_at_tier_1_until_it_takes_the_switch(folder):
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "2-defaults.voidsail", folder))
    for number in range(9):
        game.crew.add(f"Veteran {number}", classes="fighter 20", pc=True)
    game.rules.set("travel.encounter.percent=5")
    assert game.status()["tier"] == 1 and tiers.awaits_switch(World(state_of(game)))
    game.rules.set("travel.scene.tier=auto")
    assert game.status()["tier"] > 1 and not tiers.awaits_switch(World(state_of(game)))
