"""Wonders: buying one, saving for one, and what each does."""

import pytest
from msgspec.structs import fields, replace

from tests.helpers import DAY, GP, ship, state_of, times, who
from tests.ledger.port import balance, in_port
from voidsail.errors import Refusal
from voidsail.model.magic import Magic
from voidsail.play.ledger import markets, wonders
from voidsail.rulesets import mixing
from voidsail.world.world import World

WONDERS = {name: rule for name, rule in mixing.rulebook().rules.fittings.items() if rule.magic}


def give(game, *names):
    game.scene.draw("harbour-dues")
    game.scene.rule("A gift", effect=[f"fitting={name}" for name in names])


def on_sale(game):
    return {wonder["name"]: wonder for wonder in game.yard.show()["wonders"]}


def test_every_kind_of_magic_has_a_wonder_within_the_range_of_prices():
    assert all(500 <= rule.gp <= 20_000 and rule.description.count(". ") == 1 for rule in WONDERS.values())
    for field in fields(Magic):
        assert any(
            getattr(rule.magic, field.name) != getattr(Magic(), field.name) for rule in WONDERS.values()
        )


@pytest.mark.parametrize(
    ("rules", "useless"),
    [("bubble", {"lung-orchard", "brass-understudy"}), ("spheres", set()), ("astral", {"brass-understudy"})],
)
def test_a_city_has_three_each_month_and_in_time_all_that_are_of_use(new, rules, useless):
    state, seen = state_of(in_port(new(rules))), set()
    for month in range(60):
        world = World(replace(state, seconds=28 * DAY * month))
        market = markets.market_of(world, world.party_ship)
        names = wonders.for_sale(world, market, world.party_ship)
        assert len(set(names)) == 3 and WONDERS[names[0]].gp <= 2_000 and WONDERS[names[2]].gp >= 6_000
        assert not wonders.for_sale(world, replace(market, size="town"), world.party_ship)
        seen.update(names)
    assert WONDERS.keys() - seen == useless


def test_the_party_saves_for_a_wonder_which_is_kept_until_it_is_bought(new):
    game = in_port(new(), purse="100gp")
    *_, dear = on_sale(game).values()
    with pytest.raises(Refusal, match="not for sale"):
        game.yard.fit(min(WONDERS.keys() - on_sale(game).keys()))
    game.purse.goal(dear["title"], f"{dear['cost']}cp")
    goal = game.purse.show()["goal"]
    assert (goal["saved"], goal["left"], goal["kept_at"]) == (100 * GP, dear["cost"] - 100 * GP, "Near")
    for _ in range(4):
        game.advance("28d", through=True)
        assert len(now := on_sale(game)) == 3 and now[dear["name"]]["kept"]
    short = dear["cost"] - balance(game)
    assert not times(game.purse.add(f"{short - 1}cp"), "goal-reached")
    assert times(game.purse.add("1cp"), "goal-reached")
    game.yard.fit(dear["name"])
    assert game.purse.show()["goal"] is None
    game.yard.cancel()
    assert game.purse.show()["goal"]["kept_at"] == "Near"
    game.undo()
    game.advance("1d", through=True)
    assert [fitting["name"] for fitting in ship(game)["fittings"]] == [dear["name"]]
    assert balance(game) == 0 and game.purse.show()["goal"] is None and dear["name"] not in on_sale(game)
    for given in (("a parrot", "2d6gp"), ("a parrot", 0), ("a parrot",)):
        with pytest.raises(Refusal):
            game.purse.goal(*given)


@pytest.mark.parametrize("rules", ["astral", "spheres"])
def test_the_countdowns_allow_for_air_food_and_watches(new, rules):
    game = in_port(new(rules), rations=40)
    game.crew.add("Hand", count=19)
    game.sail(to="Far", set_course=True)
    game.advance("2h", through=True)
    before = ship(game)
    give(game, "lung-orchard", "grandmother-cauldron", "brass-understudy", "stolen-cellar")
    game.sail(set_course=True)
    after = ship(game)
    assert after["air"]["changes_in"] == pytest.approx(2 * before["air"]["changes_in"], abs=2)
    assert (before["meals_left"], after["meals_left"]) == (2, 5)
    assert after["hold"]["capacity"] == before["hold"]["capacity"] + 10
    # A lone pilot of the spheres rests for half of the way, which is a day and a half at the helm.
    assert after["arrives_in"] < 1.5 * DAY and (before["arrives_in"] > 2 * DAY) == (rules == "spheres")
    start = game.status()["seconds"]
    assert times(game.sail(through=True), "arrived") == [start + after["arrives_in"]]


def test_duties_gain_their_bonus_and_mending_is_free_and_whole(new):
    game = in_port(new(), pilots=2)
    give(game, "greenwood-keel")
    game.ship.set(current_hp=ship(game)["max_hp"] - 5)
    game.duty.set("Bo", "mend")
    # DC 12, less a proficiency bonus of 4 and the keel's 5.
    game.sail(to="Far", set_course=True, dice=[3])
    assert ship(game)["hp"] == ship(game)["max_hp"] and balance(game) == 100_000 * GP


def test_nobody_is_lost_overboard_in_play_or_in_the_odds(new):
    game = in_port(new("vacuum"), pilots=2)
    give(game, "sheepdog-rope")
    game.sail(to="Far", set_course=True)
    game.advance("3h", through=True)
    assert game.odds.rescue("Bo")["rail"] == 1
    assert times(game.overboard("Bo"), "pulled-back") and who(game, "Bo")["where"] == "hanging"


def test_the_painted_wreck_goes_down_once(new):
    game = in_port(new())
    give(game, "painted-wreck")
    game.ship.hurt("Monarch", 9_999)
    assert ship(game)["hp"] == ship(game)["max_hp"] // 2 and not ship(game)["fittings"]
    game.ship.hurt("Monarch", 9_999)
    assert ship(game)["wrecked"]


def test_in_battle(new):
    from voidsail.battle import combatants, harm

    game = in_port(new("spheres"))
    game.crew.add("Hand", count=8)

    def figures():
        world = World(state_of(game))
        vessel = combatants.combatant(world, world.state.party)
        gun = vessel.company().guns[0].weapon
        return (
            vessel.company().speed,
            vessel.ac,
            gun.attack,
            gun.max_hexes,
            gun.damage,
            harm.can_burn(vessel.thing),
        )

    speed, ac, attack, hexes, damage, burns = figures()
    give(
        game, "comet-bridle", "yesterday-paint", "grudge-anvil", "long-argument", "caged-thunder", "ember-cat"
    )
    assert burns and figures() == (speed + 2, ac + 3, attack + 2, hexes + 2, f"{damage}+1d10", False)
    give(game, "tomorrow-bell")
    game.ship.add("Foe", hull="wasp", at="Near")
    game.ship.hire("Foe")
    started = game.battle.start("Monarch", "Foe", dice=[10, 10])
    assert next(e["facts"]["total"] for e in started["events"] if e["kind"] == "initiative") == 15


def test_the_inkwell_adds_to_a_chase(new):
    game = in_port(new("spheres"))
    game.sail(to="Far", set_course=True)
    game.advance("3h", through=True)
    give(game, "midnight-inkwell")
    speed = ship(game)["helm"]["speed"]
    game.scene.draw("harbour-dues")
    chase = 'chase = { escape = "pirates-astern", caught = "pirates-alongside" }'
    done = game.scene.rule("They run", effect=["stage=wasp", chase])
    ours = next(event for event in done["events"] if event["kind"] == "chase-round")
    assert ours["rolls"][0]["bonus"] == speed + 5
