"""Prices, a market's limits, and what it remembers. Each figure is worked out from the rules' own numbers."""

import re
from functools import cache

import pytest
from msgspec.structs import replace

from tests.helpers import DAY, GP, HOUR
from tests.ledger.test_wages import entries, wait
from tests.stage import empty, in_port
from voidsail import Refusal
from voidsail.model.ledger import Dealings, Lot, Market
from voidsail.play.ledger import markets, trading
from voidsail.rules.ledger import prices

IRON, SALT = 200 * GP, 100 * GP
# Percentages: of an export and an import, and when the party buys and sells.
EXPORT, IMPORT, BUYING, SELLING = 90, 110, 110, 90


def refused(stage, start, *command, **values):
    with pytest.raises(Refusal, match="^" + re.escape(start)):
        stage.after(*command, **values)


def market(stage, place):
    return markets.market_at(stage.world(), stage[place].id)


def carrying(stage, *lots):
    return stage.amended("Monarch", hold=lots)


@cache
def roomy():
    return in_port().after("ship set", "Monarch", cargo=200)


def test_the_price_of_a_ton():
    rules, near = empty().world().rules, market(empty(), "Near")
    for good, gp, place in (("iron", 200, EXPORT), ("salt", 100, IMPORT), ("copper", 1_000, 100)):
        for buying, haggled, side in ((1, 0, BUYING), (0, 0, SELLING), (1, 1, 107), (0, 1, 93)):
            ton = prices.price(near, good, 97, rules, buying=buying, haggled=haggled)
            assert ton == gp * GP * place * 97 * side // 100**3


def test_odd_coppers_go_to_the_market():
    assert (prices.cost(1_001, 3), prices.proceeds(1_009, 0, 3)) == (301, 302)
    assert prices.proceeds(1_009, 7, 10) == 1_079  # 1,009 × 1.07 is 1,079.63
    assert trading.rations_cost(empty().world(), 1) == -(-50 // trading.PORTIONS)


def test_prices_drift_by_market_good_and_month():
    stage = empty().after("rules set", "market.price.drift=1d1000")
    world, near, far = stage.world(), market(stage, "Near"), market(stage, "Far")
    cases = ((near, "iron", 0), (far, "iron", 0), (near, "wine", 0), (near, "iron", 1))
    assert len({prices.drift(*case, world.state.secret, world.rules) for case in cases}) == 4
    drifted = prices.drift(near, "iron", 0, world.state.secret, world.rules)
    assert drifted != prices.drift(near, "iron", 0, "f" * 32, world.rules)
    ton = markets.price(world, markets.as_seen_now(world, near), "iron", buying=True)
    assert ton == IRON * EXPORT * drifted * BUYING // 100**3
    free = empty().after("rules set", "market.price.drift=1d1-1").world()
    assert prices.drift(near, "iron", 0, free.state.secret, free.rules) == 1


def test_each_size_of_market_has_its_limits():
    rules, fresh = empty().world().rules, Dealings(0)
    done, glutted = (Dealings(0, {"iron": tenths}, {"salt": tenths}) for tenths in (15, 9_000))
    for size, sells, buys in (("none", 0, 0), ("village", 4, 2), ("town", 12, 6), ("city", 40, 20)):
        here = Market(1, 1, size, ("iron",), ("salt",))
        assert [prices.for_sale(here, good, fresh, rules) for good in ("iron", "salt")] == [sells * 10, 0]
        assert [prices.wanted(here, good, fresh, rules) for good in ("iron", "salt")] == [
            buys * 10,
            buys * 20,
        ]
        assert prices.for_sale(here, "iron", done, rules) == max(0, sells * 10 - 15)
        assert prices.wanted(here, "salt", done, rules) == max(0, buys * 20 - 15)
        assert (
            prices.for_sale(here, "iron", glutted, rules) == prices.wanted(here, "salt", glutted, rules) == 0
        )


def test_trained_hands_are_rolled_for_each_month_less_those_hired():
    world = empty().world()

    def hands(size, month=0, hired=0):
        return prices.trained_hands(
            Market(1, 1, size), Dealings(month, hired=hired), world.state.secret, world.rules
        )

    assert {hands("town", month) for month in range(80)} == set(range(1, 11))
    assert (hands("none"), hands("village"), hands("city", hired=31)) == (0, 0, 0)
    assert hands("city", hired=2) == hands("city") - 2


def test_a_market_sells_only_its_exports_and_only_so_much_in_a_month():
    bought = (
        roomy()
        .after("market buy", "iron", 15)
        .after("market buy", "wine", 1)
        .after("market buy", "iron", 24.9)
    )
    ton = IRON * EXPORT * BUYING // 100**2
    assert entries(bought) == [(-ton * 249 // 10, "purchase", "24.9 tons of iron", "market.price")]
    assert bought["Monarch"].hold[0] == Lot("iron", 399, ton * 399 // 10, bought["Near"].id)
    refused(bought, "Near has 0.1 tons of iron left this month, not 0.2 tons", "market buy", "iron", 0.2)
    bought.after("market buy", "iron", 0.1)
    refused(wait(bought, 27), "Near has 0.1 tons", "market buy", "iron", 1)
    wait(bought, 28).after("market buy", "iron", 1)
    refused(bought, "Near does not sell salt; it sells iron, wine", "market buy", "salt", 1)
    assert (
        roomy().amended("Monarch", cruised=DAY).after("market buy", "iron", 1)["Monarch"].hold[0].since == DAY
    )


def test_a_market_buys_only_so_much_in_a_month():
    laden = carrying(roomy(), Lot("salt", 450), Lot("iron", 10))
    sold = laden.after("market sell", "salt", 10).after("market sell", "iron").after("market sell", "salt", 5)
    assert entries(sold) == [
        (5 * SALT * IMPORT * SELLING // 100**2, "sale", "5 tons of salt", "market.price")
    ]
    refused(sold, "Near wants 25 tons more of salt this month, not 25.1 tons", "market sell", "salt", 25.1)
    refused(sold, "Monarch has 30 tons of salt to sell, not 31 tons", "market sell", "salt", 31)
    with pytest.raises(Refusal, match=r"^Monarch has 0 tons of iron to sell$"):
        sold.after("market sell", "iron")
    glutted = sold.after("market sell", "salt")
    assert glutted["Monarch"].hold == (Lot("salt", 450 - 400),)
    refused(glutted, "Near wants no more salt", "market sell", "salt")


def test_goods_fetch_more_for_each_day_of_their_carriage():
    """Far is 150 million miles from Near, which is a day and a half. Outer is ten days from it."""
    stage = (
        in_port()
        .after("body add", "Outer", orbit="1100M")
        .after("body add", "Pebble", moon_of="Near")
        .after("port add", "Haven")
        .amended("Monarch", cruised=150 * DAY)
    )
    world, ship, near = stage.world(), stage["Monarch"], market(stage, "Near")
    ton = SALT * IMPORT * SELLING // 100**2
    for place, far, since, percent in (
        ("Far", False, 0, 1),
        ("Outer", False, 0, 10),
        ("Outer", True, 120 * DAY + HOUR, 29),
        ("Haven", False, 147 * DAY, 3),
        ("Haven", False, 0, 100),
        ("Pebble", True, 0, 0),
        (None, False, 0, 0),
    ):
        lot = Lot("salt", 20, 9_999 * GP, place and stage[place].id, since, far)
        assert trading.sale_value(world, ship, lot, near) == 2 * ton * (100 + percent) // 100, place
    lot = Lot("salt", 20, 5 * GP, stage["Far"].id, 148 * DAY)
    assert trading.carry_percent(world, ship, lot, market(stage, "Haven")) == 2
    assert trading.sale_value(world, ship, Lot("salt", 20, 5 * GP, stage["Near"].id), near) == 5 * GP
    for unsaleable in (Lot("salt", 0), Lot("salt", 10, job="ab12"), Lot("a statue", 10)):
        assert trading.sale_value(world, ship, unsaleable, near) is None


def test_the_lot_that_fetches_most_for_each_ton_is_sold_first():
    near = in_port()["Near"].id
    cheap, dear = Lot("salt", 50, 50 * GP, near), Lot("salt", 1, 150, near, since=1)
    sold = carrying(in_port(), cheap, dear).after("market sell", "salt", 0.2)
    assert (entries(sold)[0][0], [lot.tenths for lot in sold["Monarch"].hold]) == (150 + 1 * GP, [49])
    gift = carrying(in_port(), Lot("salt", 10, 0, near)).after("market sell", "salt")
    assert gift["Monarch"].purse.balance == 10_000 * GP


def test_stores():
    fed = in_port().after("market buy", "rations", 3).after("market buy", "rations", 4)
    assert entries(fed) == [(-4 * 50, "stores", "4 rations", "market.stores")]
    assert fed["Monarch"].rations == (3 + 4) * trading.PORTIONS
    fuelled = in_port().after("market buy", "crystal", "2d").after("market buy", "crystal", "1h")
    assert entries(fuelled) == [
        (-42, "stores", "crystal for 1 h", "market.stores")
    ]  # 1,000 cp / 24, rounded up
    assert fuelled["Monarch"].helm.crystal == 2 * DAY + HOUR
    fished = in_port().after("fish", "Ada", through=True)
    assert entries(fished) == [(-10, "stores", "fishing tackle", "market.stores")]
    assert entries(fished.after("fish", "Ada", through=True)) == []
    assert entries(in_port().amended("Monarch", purse=None).after("fish", "Ada", through=True)) == []


def test_haggling_is_once_a_month_against_dc_15():
    for face, side in ((14, BUYING), (15, 107)):
        haggled = wait(in_port(), 30).after("market haggle", "Ada", dice=[face])
        (event,) = haggled.news()
        assert (event.subject, event.rule, event.facts) == ("Ada", "market.haggle", {"passed": face == 15})
        assert event.rolls[0].label.startswith("Persuasion")
        assert entries(haggled.after("market buy", "iron", 1))[0][0] == -IRON * EXPORT * side // 100**2
        again = "Near has been haggled with this month; try again in 26 days"
        refused(haggled, again, "market haggle", "Ada")


def test_a_new_month_forgets_all_but_the_jobs_that_were_taken():
    stage = in_port().after("job take", "fa19").after("market buy", "iron", 1)
    near = market(stage, "Near")
    assert markets.dealings(stage.with_state(seconds=28 * DAY).world(), near) == Dealings(1, taken=("fa19",))


def test_where_no_trade_is_done():
    for stage, start in (
        (in_port().amended("Monarch", fighting=True), "Monarch is in a battle"),
        (in_port().amended("Monarch", place=None), "Monarch lies at no world"),
        (in_port().after("body set", "Near", market="none"), "Near has no market"),
        (in_port().amended("Monarch", purse=None), "Monarch has no purse"),
    ):
        refused(stage, start, "market buy", "rations", 1)
        refused(stage, start, "market buy", "crystal", 1)


def test_a_place_with_air_has_a_town_unless_it_is_red():
    for facts, size in (({}, "town"), ({"colour": "red"}, "none"), ({"breathable": False}, "none")):
        stage = empty().after("body add", "Third", orbit="400M", **{"breathable": True} | facts)
        third = market(stage, "Third")
        assert (third.id, third.seat, third.size) == (stage["Third"].id, stage["Third"].id, size)
        assert len({*third.exports, *third.imports}) == (0 if size == "none" else 3 + 3)
        assert len(markets.all_markets(stage.world())) == (2 if size == "none" else 3)
        assert (third.id in markets.all_seats(stage.world())) == (size != "none")


def test_a_world_shares_its_largest_market_with_its_moons_unless_that_is_hidden():
    stage = empty().after("body add", "Pebble", moon_of="Far", market="city", exports="glass")
    far, pebble = stage["Far"].id, stage["Pebble"].id
    shared = Market(far, pebble, "city", ("glass",), ("iron", "wine"))
    assert market(stage, "Far") == market(stage, "Pebble") == shared
    assert len(markets.all_markets(stage.world())) == 2
    assert markets.all_seats(stage.world()) == {stage["Near"].id, pebble}
    hidden = stage.after("body hide", "Pebble")
    assert (market(hidden, "Far").size, market(hidden, "Pebble").size) == ("town", "city")


def test_a_markets_trade_is_drawn_by_the_secret_and_kept_when_the_goods_change():
    stage = (
        empty()
        .after("body add", "Third", orbit="400M", market="town")
        .after("port add", "Haven", market="town")
    )
    third = market(stage, "Third")
    assert third.exports != market(stage, "Haven").exports
    assert third.exports != market(stage.with_state(secret="f" * 32), "Third").exports
    clash = market(stage.after("body set", "Third", imports=third.exports[0]), "Third")
    assert (clash.imports, clash.exports[:2], len(clash.exports)) == (third.exports[:1], third.exports[1:], 3)
    clash = market(stage.after("body set", "Third", exports=third.imports[0]), "Third")
    assert (clash.exports, clash.imports[:2], len(clash.imports)) == (third.imports[:1], third.imports[1:], 3)
    more = stage.after("rules set", [f"goods.spice-{letter}.gp=5" for letter in "abcdefghijklmnopqrst"])
    assert market(more, "Third") == third


def test_the_party_remembers_only_markets_that_it_has_openly_lain_at():
    def remembered(stage):
        return {
            stage.world().atlas.bodies[key].name: seen.month for key, seen in stage.state.glimpses.items()
        }

    assert remembered(wait(in_port(), 28).after("ship set", "Monarch", at="Far")) == {"Near": 1, "Far": 1}
    assert remembered(in_port().after("body set", "Near", market="none")) == {}
    assert remembered(empty().after("ship add", "Monarch", hull="wasp", at="Near")) == {}
    stranger = (
        in_port().after("ship add", "Hulk", hull="wasp", at="Far").after("purse open", "1gp", ship="Hulk")
    )
    cave = in_port().after("port add", "Cave", on="Far", hidden=True).after("ship set", "Monarch", at="Cave")
    assert remembered(stranger) == remembered(cave) == {"Near": 0}
    hidden = in_port().after("body hide", "Far").after("ship set", "Monarch", at="Far")
    assert remembered(hidden) == {"Near": 0, "Far": 0}


def test_carriage_goes_by_where_the_worlds_stand_now_or_by_the_days_under_way():
    """Half of its year on, Far is on the other side of the sun: 350 million miles away."""
    stage = in_port().after("body set", "Far", year_days="100").with_state(seconds=50 * DAY)
    lot = Lot("salt", 10, 0, stage["Far"].id)
    assert trading.carry_percent(stage.world(), stage["Monarch"], lot, market(stage, "Near")) == 3
    far_come = carrying(in_port().amended("Monarch", cruised=20 * DAY), replace(lot, far=True))
    assert entries(far_come.after("market sell", "salt"))[0][0] == SALT * IMPORT * SELLING * 120 // 100**3


def test_a_haggle_with_real_dice_names_its_rule():
    (roll,) = in_port().after("market haggle", "Ada", ask=True).state.pending.waiting
    assert (roll.test.rule, roll.test.dc) == ("market.haggle", 15)


def test_a_ship_in_open_space_has_no_market():
    stage = in_port().amended("Monarch", place=None)
    assert markets.market_of(stage.world(), stage["Monarch"]) is None


def test_a_size_that_house_rules_leave_out_has_nothing_to_deal_in():
    rules, town, none_yet = empty().world().rules, market(empty(), "Far"), Dealings(0)
    depth, hands = replace(rules.market.depth, buys={}, sells={}), replace(rules.market.hands, trained={})
    rules = replace(rules, market=replace(rules.market, depth=depth, hands=hands))
    assert prices.for_sale(town, "salt", none_yet, rules) == prices.wanted(town, "salt", none_yet, rules) == 0
    assert prices.trained_hands(town, none_yet, "f" * 32, rules) == 0


def test_a_systems_markets_are_those_of_its_worlds_and_none_twice():
    stage = (
        empty()
        .after("body add", "Pebble", moon_of="Far")
        .after("body add", "Third", orbit="400M", market="none")
    )
    (system,) = stage.state.systems.values()
    assert markets.in_system(stage.world(), system) == [market(stage, "Near"), market(stage, "Far")]


def test_each_point_of_standing_is_a_percent_and_a_closed_market_buys_nothing():
    def held(standing):
        stage = in_port().after("faction add", "Guild", standing=standing, public=True)
        return stage.after("body set", "Near", faction="Guild").world()

    world, near, salt = held(2), market(in_port(), "Near"), Lot("salt", 10)
    bought = markets.price(world, markets.as_seen_now(world, near), "iron", buying=True)
    assert bought == IRON * EXPORT * (BUYING - 2) // 100**2
    assert trading.sale_value(world, world.party_ship, salt, near) == SALT * IMPORT * (SELLING + 2) // 100**2
    assert trading.sale_value(held(-3), world.party_ship, salt, near) is None
    assert prices.price(near, "iron", 100, world.rules, buying=True, haggled=False, standing=BUYING + 1) == 0
