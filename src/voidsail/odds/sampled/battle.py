"""The odds of a battle, from many that the captain plays for both sides."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from voidsail.battle import turns
from voidsail.battle.turns import Entry
from voidsail.model.ship import Ship
from voidsail.model.state import State
from voidsail.odds.sampled.pool import margin, sample
from voidsail.odds.sampled.trial import Trials
from voidsail.play.ledger import purses
from voidsail.world import places
from voidsail.world.world import World

_MEASURES = ("damage", "deaths", "exposed", "wrecked", "fled", "surrendered")


class ShipOutcome(Struct, frozen=True):
    """A ship's mean damage and deaths in a battle, and the chance of each way of being out."""

    name: str
    side: str
    hp: int
    crew: int
    damage: float
    deaths: float
    exposed: float  # left alive in a wreck
    wrecked: float
    fled: float
    surrendered: float


class Odds(Struct, frozen=True):
    """`rounds` is the median length; eight battles in ten last within `rounds_range`."""

    win: float
    lose: float
    draw: float
    margin: float
    rounds: int
    rounds_range: tuple[int, int]
    runs: int
    seed: int
    ships: tuple[ShipOutcome, ...]


def lined_up(world: World, ours: Sequence[int], theirs: Sequence[int]) -> State:
    """A state with only these ships, as they are now, lined up for battle and with no player to ask."""
    ships = {}
    for key in filter(world.ships.__contains__, (*ours, *theirs)):
        ship = replace(world.ships[key], leader=None, tug=None, jobs=(), works=())
        ship = replace(ship, purse=purses.purse_of(world, ship), banker=None)
        here = places.position(world, ship)
        ships[key] = replace(
            ship, course=None, position=here, fall=None, waits_at=None, offstage=False, melee=False
        )
    aboard = {
        creature.id: replace(creature, pc=False, simulated_pc=creature.pc, fishing=None)
        for creature in world.creatures.values()
        if creature.ship in ships and creature.where == "aboard"
    }
    aboard |= {
        key: replace(world.creatures[key], offstage=False) for key in (*ours, *theirs) if key not in ships
    }
    state = world.state
    chart = State(state.rulebook, "", world.now, state.last_id, systems=state.systems, ports=state.ports)
    alone = World(replace(chart, towns=state.towns, ships=ships, creatures=aboard))
    entries = [Entry(key, "a" if key in ours else "b") for key in (*ours, *theirs)]
    turns.line_up(alone, entries).save()
    return alone.freeze()


def battle_odds(
    state: State,
    runs: int,
    seed: int,
    *,
    cores: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Odds:
    """The odds for the first side of a state that has been `lined_up`."""
    assert state.battle
    sums = sample(partial(Trials, state, seed), runs, cores, progress)
    lengths = range(state.rulebook.rules.combat.end.rounds + 1)
    so_far = list(accumulate(sums["rounds", length] for length in lengths))
    short, usual, long = (bisect_left(so_far, part * runs) for part in (0.1, 0.5, 0.9))
    fates = []
    for fighter in state.battle.fighters:
        key = fighter.ship
        thing = state.ships.get(key) or state.creatures[key]
        hp = thing.hp if isinstance(thing, Ship) else thing.vitals.hp
        crew = sum(key in (hand.ship, hand.id) and not hand.vitals.dead for hand in state.creatures.values())
        means = (sums[what, key] / runs for what in _MEASURES)
        fates.append(ShipOutcome(thing.name, fighter.side, hp, crew, *means))
    win, lose, draw = (sums[what, 0] / runs for what in ("win", "lose", "draw"))
    return Odds(win, lose, draw, margin(sums["win", 0], runs), usual, (short, long), runs, seed, tuple(fates))
