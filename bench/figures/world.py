"""What a large story costs the commands that do not look at it."""

from contextlib import suppress
from functools import cache
from random import Random

from bench.figures import figure, scratch, whole
from tests.helpers import EXAMPLES, chart, crewed, pair, state_of
from voidsail import Campaign, Refusal
from voidsail.play.ledger.markets import all_markets
from voidsail.world.world import World

FACTIONS, PLANS, SCENES = 100, 100, 1_000
PROSE = "The harbour bells ring of themselves, and nobody will say why. " * 5


def _scenes():
    return "".join(
        f'[scenes.own-{number}]\ntheme = "trader"\nread = "{PROSE}"\nsecret = "{PROSE}"\n'
        'choice = [{ label = "Pay", success = { effects = [{ coin = "-5gp" }] } }, { label = "Leave" }]\n'
        for number in range(SCENES)
    )


def _add_story(game):
    """Each plan has three steps with news and effects, all of which fall due within the year."""
    for number in range(FACTIONS):
        game.faction.add(f"House {number}", description=PROSE, secret=PROSE, public=number % 2 == 0)
    game.body.set("Near", faction="House 0")
    for number in range(PLANS):
        plan, effects = f"Plot {number}", [f'fact = {{ name = "unrest {number}", add = 1 }}']
        game.plan.add(plan, of=f"House {number % FACTIONS}")
        for _ in range(3):
            game.plan.step(plan, PROSE, after=f"{20 + number}d", news=PROSE[:62], effect=effects)
    scratch("scenes.toml").write_text(_scenes(), encoding="utf-8")
    game.rules.set(house=scratch("scenes.toml"))


@cache
def campaign(storied):
    game = Campaign.new(scratch(f"{storied}.voidsail"), seed=1)
    chart(game, pair())
    crewed(game, pilots=3, at="Near", rations=10_000).crew.add("Hand", count=15)
    game.purse.open("10000gp")
    if storied:
        _add_story(game)
    return game.path


def _times_as_long(*command):
    return whole(*command, "-c", campaign(True)) / whole(*command, "-c", campaign(False))


@figure("status with 100 factions, 100 plans and 1,000 scenes, over none", "×", most=1.5, runs=9, new=True)
def status():
    return _times_as_long("status")


@figure("a year's advance with those, over none", "×", most=1.5, runs=9, new=True)
def year():
    return _times_as_long("advance", "364d", "--through", "--dry-run")


@cache
def voyager(storied):
    """A ship with over a year to sail. Each day a story's scene is overdue, and none of them fits."""
    game = Campaign.new(scratch(f"voyager-{storied}.voidsail"), seed=1)
    chart(game, pair(extra='edge = "90000M"').replace("250M", "40000M"))
    crewed(game, pilots=3, at="Near", rations=10_000).rules.set(use=["air=sealed"])
    if storied:
        waiting = _scenes().replace("theme =", 'when = [{ fact = "bell", at_least = 1 }]\ntheme =')
        scratch("story.toml").write_text(f'name = "Bells"\n{waiting}', encoding="utf-8")
        game.story.start(scratch("story.toml"))
    game.sail(to="Far", set_course=True)
    return game.path


@figure("a year under way with a story of 1,000 scenes that wait, over none", "×", most=1.5, runs=9, new=True)
def year_under_way():
    storied, plain = (whole("advance", "364d", "--dry-run", "-c", voyager(way)) for way in (True, False))
    return storied / plain


def _meets_the_scene(seed):
    """Whether a party that sails between markets and trades there is offered the shipped story's scene."""
    game = Campaign.new(scratch(f"trader-{seed}.voidsail"), seed=seed)
    game.system.add(generate=True, seed=seed)
    for number in range(len(next(iter(state_of(game).systems.values())).bodies), 2):
        game.body.add(f"Outpost {number}", orbit=f"{number + 1}00M", market="town")
    game.ship.add("Monarch", hull="tradesman", rations=2_000, min_crew=1)
    for name in ("Ada", "Bo", "Cy"):
        game.crew.add(name, classes="wizard 10", station="pilot", hp=30)
    game.purse.open("2000gp")
    game.story.start(EXAMPLES / "story.toml")
    world, chance = World(state_of(game)), Random(seed)
    places = [market.seat for market in all_markets(world) if world.knows(market.seat)]
    others = [key for key in world.atlas.orbiter if world.knows(key) and world.atlas.bodies[key].orbit]
    while next(iter((state := state_of(game)).plans.values())).state != "done":
        if state.scene and game.status()["scene"]["id"] == "low-in-the-air":
            return True
        if (ship := state.ships[state.party]).course:
            game.sail()
            continue
        with suppress(Refusal):
            game.market.buy("grain", tons=1)
        game.advance(f"{chance.randint(1, 3)}d")
        goals = [key for key in places if key != ship.place] or [key for key in others if key != ship.place]
        game.sail(to=f"id:{chance.choice(goals)}")
    return False


@figure(
    "seeds of 40 on which a party that sails and trades misses a story's scene",
    "seeds",
    most=4,
    runs=1,
    new=True,
)
def missed_scenes():
    return sum(not _meets_the_scene(seed) for seed in range(40))
