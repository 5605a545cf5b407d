"""How the shipped scenes treat a party, and how fast a voyage's odds come."""

from functools import cache, partial

from bench.figures import figure, scratch, whole
from voidsail import Campaign
from voidsail.catalogue.demo import make_demo


@cache
def demo_bound_for(days):
    """The demo's ship and crew, stocked for the way to a still world that is so many days off."""
    game = Campaign(make_demo(scratch(f"{days}.voidsail")).path)
    game.undo(to="in-port")
    game.ship.set(rations=18 * 2 * days)
    game.system.set("Lantern", edge="9000M")
    game.body.set("Mère-de-Glace", year_days="none", angle=0, orbit="100M")
    game.body.add("Goal", orbit=f"{100 + 100 * days}M", year_days="none", angle=0)
    plain = game.route(to="Goal")["seconds"] / 86_400
    game.body.set("Goal", orbit=f"{round(100 + 100 * days * days / plain)}M")
    assert abs(game.route(to="Goal")["seconds"] / 86_400 - days) < 1
    return game


@figure("the demo's 30-day voyages that fail, of 1,000", "%", most=10, runs=1)
def failures():
    return 100 * (1 - demo_bound_for(30).odds.voyage(to="Goal", runs=1000, seed=1)["arrives"])


def voyages(*more):
    return whole("odds", "voyage", "--to", "Goal", "--seed", "1", "-c", demo_bound_for(10).path, *more)


figure("1,000 ten-day voyages, whole", "s", most=10, runs=2)(voyages)
figure("those voyages on one core", "s", most=20, runs=1)(partial(voyages, "--cores", "1"))
