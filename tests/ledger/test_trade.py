"""Markets, the hold, jobs and the yard."""

import pytest
from msgspec.structs import replace

from tests.helpers import DAY, GP, HOUR, ship, state_of, who
from tests.ledger.port import balance, in_port, priced
from voidsail import Refusal, clock
from voidsail.play.ledger import markets, quotes, yard
from voidsail.rules.ledger import postings
from voidsail.world.world import World


def test_a_ton_of_iron(new):
    game = in_port(new())
    game.body.set("Far", orbit="1350M")
    game.rules.set("market.price.drift=100")
    game.market.buy("iron", 1)
    # Iron is 200 gp a ton: 90% of that where it is exported, and 110% of that to buy.
    assert balance(game) == 100_000 * GP - 200 * GP * 90 * 110 // 100**2
    game.sail(to="Far", through=True)
    game.rules.set("market.price.drift=94")
    # It is 110% where it is imported, 94% by the drift and 90% to sell. Twelve days' carriage adds 12%.
    ton = 200 * GP * 110 * 94 * 90 // 100**3
    assert priced(game, "iron")["sell"] == ton
    game.market.sell("iron", 1)
    assert game.purse.show()["entries"][-1]["amount"] == ton * 112 // 100


def test_what_cannot_be_done_is_refused_with_its_figures(new):
    game = in_port(new(), "500gp")
    assert ship(game)["hold"]["capacity"] == 12
    before = state_of(game)
    for good, tons, why in [
        ("grain", 12.1, "12.1 tons of cargo will not fit: Monarch has 12 tons free"),
        ("wine", 5, "has 500 gp"),
        ("salt", 1, "does not sell salt; it sells iron, wine, grain"),
        ("grain", 41, "40 tons of grain left"),
        ("grain", 0.05, "a tenth of a ton"),
    ]:
        with pytest.raises(Refusal, match=why):
            game.market.buy(good, tons)
    assert state_of(game) == before


def test_posted_jobs_pay_by_the_days_of_a_cruise(new):
    game = in_port(new())
    posted = game.market.show()["jobs"]
    assert len(posted) == 4
    for job in posted:
        assert (job["to"], job["days"], job["pay"]) == (
            "Far",
            2,
            2 * (300 * job["tons"] + 200 * job["passengers"]),
        )
    game.job.take(posted[0]["id"].upper())
    assert game.market.show()["jobs"] == posted[1:]
    game.sail(to="Far", through=True)
    assert (balance(game), ship(game)["crew"], ship(game)["hold"]["used"]) == (
        100_000 * GP + posted[0]["pay"],
        1,
        0,
    )


def test_no_two_jobs_on_a_board_are_alike(new):
    world = World(state_of(in_port(new())))
    city = replace(markets.market_of(world, world.party_ship), size="city")
    for week in range(30):
        board = postings.jobs_posted(city, week, {1: 5}, world.state.secret, world.rules)
        assert len({(job.tenths, job.passengers) for job in board}) == len(board) == 4


def test_a_late_job_pays_half_and_its_freight_cannot_be_sold(new):
    game = in_port(new(), purse=0)
    game.job.add("iron", to="Far", pay="100gp", tons=2, passengers=2, within="1d")
    assert who(game, "Passenger 2")["role"] == "passenger"
    with pytest.raises(Refusal, match="0 tons of iron"):
        game.market.sell("iron", 1)
    game.sail(to="Far", through=True)
    assert balance(game) == 100 * GP // 2


def test_a_prisoner_does_not_fly_the_ship(new):
    game = in_port(new())
    game.crew.set("Ada", role="prisoner")
    with pytest.raises(Refusal, match="cannot sail"):
        game.sail(to="Far")


@pytest.mark.parametrize(("market", "gp", "seconds"), [("town", 1_400, 7 * DAY), ("city", 700, 42 * HOUR)])
def test_sixty_hit_points_and_a_hole(new, market, gp, seconds):
    game = in_port(new(), market=market, current_hp=140)
    world = World(state_of(game))
    world.amend(world.party_ship, holes=1)
    work = quotes.repair(world, world.party_ship)
    assert (work.cost, work.seconds) == (gp * 100, seconds)
    yard.order(world, world.party_ship, work)
    clock.run(world, seconds)
    assert (world.party_ship.hp, world.party_ship.holes) == (200, 0)


def test_cancelled_work_keeps_what_is_mended(new):
    game = in_port(new(), "2000gp", "town", current_hp=140)
    game.yard.repair()
    with pytest.raises(Refusal, match="in the yard"):
        game.sail(to="Far")
    game.advance("1d13h")
    game.yard.cancel()
    assert (ship(game)["hp"], balance(game)) == (140 + 15, (2_000 - 15 * 20) * GP)


def test_a_frame_and_then_rigging(new):
    game = in_port(new(), "7500gp")
    game.ship.set(min_crew=10)
    game.yard.fit("frame")
    game.yard.fit("rigging")
    assert game.advance()["seconds"] == 14 * DAY
    assert [ship(game)[key] for key in ("purse", "max_hp", "mr", "min_crew")] == [0, 225, 4, 15]
    with pytest.raises(Refusal, match="once"):
        game.yard.fit("frame")


def test_a_wasp_is_sold(new):
    game = in_port(new(), purse=0)
    game.ship.add("Sting", hull="wasp", at="Near", current_hp=40)
    game.cargo.add("ale", tons=2, ship="Sting")
    game.crew.add("Sam", ship="Sting")
    game.ship.set("Sting", ours=True)
    game.yard.sell("Sting")
    # A tenth of 18 tons at 1,000 gp, less 60 hit points at 10 gp. The ballista's 3d10 has a mean of 16.5.
    hull, ballista = 18 * 1_000 / 10 - 60 * 10, 16.5 * 100 / 4
    assert (balance(game), who(game, "Sam")["ship"]) == ((hull + ballista) * GP, "Monarch")
    assert [lot["name"] for lot in ship(game)["hold"]["lots"]] == ["ale", "minor helm"]


def test_a_new_hull_sails_once_it_has_a_helm(new):
    game = in_port(new())
    game.yard.buy("Gnat", hull="wasp")
    game.crew.move("Ada", to="Gnat")
    with pytest.raises(Refusal, match="no helm"):
        game.sail("Gnat", to="Far")
    game.yard.fit("minor", ship="Gnat")
    game.advance("1d")
    game.sail("Gnat", to="Far", through=True)
    assert (ship(game, "Gnat")["place"], balance(game)) == ("Far", (100_000 - 18_000 - 5_000) * 100)
