"""Going over the rail, and in what state a creature is got back."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from voidsail.dice.enumerator import outcomes
from voidsail.dice.requests import D20Test
from voidsail.model.base import earliest
from voidsail.model.creature import Creature
from voidsail.odds.exact.chain import Spread
from voidsail.odds.exact.curve import round_chance
from voidsail.odds.exact.sandbox import Sandbox
from voidsail.odds.exact.stepping import advance, settle
from voidsail.play.crew.checks import turning_check
from voidsail.play.overboard import drifters
from voidsail.play.ship import helms, relief
from voidsail.rules.creature import overboard
from voidsail.rules.ship import air
from voidsail.text.durations import ROUND


class Return(Struct, frozen=True):
    """The chance that a creature is back at just this second, and back then and conscious, or alive."""

    seconds: int
    chance: float
    conscious: float
    alive: float


class Rescue(Struct, frozen=True):
    rail: float
    conscious: float
    alive: float
    returns: tuple[Return, ...]


class _Branch(Struct, frozen=True):
    """One course of the rescue so far. Its spread adds up to the chance of that course."""

    creature: Creature
    now: int
    spread: Spread


def pilot_check(sandbox: Sandbox, bonus: int | None) -> tuple[Creature | None, D20Test]:
    """The check to turn back: at this bonus, or else by whoever has the helm once the creature is gone."""
    world, creature, pilot = sandbox.world, sandbox.creature, None
    if bonus is None and (ship := sandbox.ship):
        world.put(replace(creature, where="overboard"))
        relief.relieve(world, ship)
        pilot = helms.turning_pilot(world, world.ships[ship.id])
        world.put(creature)
    return pilot, turning_check(world, pilot, bonus or 0)


def rescue(sandbox: Sandbox, pilot: D20Test, *, line: bool = False, at_helm: bool = False) -> Rescue:
    """The odds of getting a creature back, from the rail or from where it drifts.

    `pilot` is the check to turn back. With `line`, one is thrown each round while it reaches. A creature that
    goes over from `at_helm` is restrained for its save at the rail, and free after it.
    """
    branches = list(_over_the_rail(sandbox, at_helm))
    rail = sum(sum(branch.spread.values()) for branch in branches if branch.creature.drift is None)
    back: defaultdict[int, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])  # a `Return`'s three chances
    while branches:
        branch = branches.pop()
        sandbox.budget.spend(steps=10)
        if branch.creature.drift is None:
            sums = back[branch.now - sandbox.start]
            for vitals, chance in branch.spread.items():
                for index, counts in enumerate((True, vitals.conscious, not vitals.dead)):
                    sums[index] += chance * counts
        elif _awaits_ship(branch.creature):
            branches += _turned_back(sandbox, branch, pilot)
        else:
            branches += _drifted(sandbox, branch, line)
    returns = tuple(Return(seconds, *map(round_chance, sums)) for seconds, sums in sorted(back.items()))
    _, conscious, alive = (round_chance(sum(column)) for column in zip(*back.values(), strict=True))
    return Rescue(round_chance(rail), conscious, alive, returns)


def _settled(sandbox: Sandbox, creature: Creature, now: int, spread: Spread) -> _Branch:
    return _Branch(creature, now, settle(sandbox.chain(creature, now), spread, now)[0])


def _over_the_rail(sandbox: Sandbox, at_helm: bool) -> Iterator[_Branch]:
    """The branches after the save at the rail: held, or overboard. One who is off already has just one."""
    creature, now, rules = sandbox.creature, sandbox.start, sandbox.world.rules
    start = _settled(sandbox, creature, now, {creature.vitals: 1.0})
    ship = sandbox.ship
    if creature.where != "aboard" or ship is None:
        yield start
        return
    drift = overboard.start_drift(now, air.reach(ship.hull, rules), rules)
    at_rail = replace(creature, conditions=(*creature.conditions, "restrained")) if at_helm else creature
    parts = sandbox.chain(at_rail, now).split(partial(overboard.hangs_on, ship), start.spread, now)
    for held, spread in parts.items():
        lost = replace(creature, where="overboard", cabin=None, drift=drift)
        yield _settled(sandbox, creature if held else lost, now, spread)


def _awaits_ship(creature: Creature) -> bool:
    """Whether the pilot turns back now: the creature has left the air, or never will, and has no help."""
    drift = creature.drift
    assert drift
    unhelped = drift.by is None or (drift.by == "itself" and creature.where == "adrift")
    return unhelped and drift.leaves_at is None


def _turned_back(sandbox: Sandbox, branch: _Branch, pilot: D20Test) -> Iterator[_Branch]:
    """A branch for each time that the ship may take to fetch the creature, by the `pilot`'s check."""
    creature, drift, rules = branch.creature, branch.creature.drift, sandbox.world.rules
    assert drift
    cruised = drifters.cruised_since(sandbox.world, creature)
    for seconds, share in outcomes(lambda roll: overboard.turn_back(pilot, cruised, rules, roll)).items():
        fetched = replace(creature, drift=replace(drift, aboard_at=branch.now + seconds, by="ship"))
        yield _Branch(
            fetched, branch.now, {vitals: chance * share for vitals, chance in branch.spread.items()}
        )


def _line_reaches(sandbox: Sandbox, creature: Creature, now: int) -> bool:
    drift, rules = creature.drift, sandbox.world.rules
    if drift is None or drift.by == "line":
        return False
    gone = overboard.left_behind(drifters.cruised_since(sandbox.world, creature), rules)
    return not gone and overboard.in_reach(drift, now, rules)


def _drifted(sandbox: Sandbox, branch: _Branch, line: bool) -> Iterator[_Branch]:
    """Carry a branch on to the next second at which the creature's place changes or a line is thrown."""
    creature, rules = branch.creature, sandbox.world.rules
    throw = branch.now + ROUND - (branch.now - sandbox.start) % ROUND
    throwing = line and _line_reaches(sandbox, creature, throw)
    now = earliest(sandbox.due(creature, branch.now), throw if throwing else None)
    assert now is not None
    chain = sandbox.chain(creature, branch.now)
    spread, _ = advance(chain, branch.spread, now)
    creature = sandbox.moved(creature, now)
    unchanged = sandbox.chain(creature, now) is chain
    after = _Branch(creature, now, spread) if unchanged else _settled(sandbox, creature, now, spread)
    if not (throwing and now == throw and creature.drift):
        yield after
        return
    hauled = replace(creature, drift=overboard.hauled(creature.drift, now, rules))
    parts = sandbox.chain(creature, now).split(overboard.catches_line, after.spread, now)
    for caught, spread in parts.items():
        yield _Branch(hauled if caught else creature, now, spread)
