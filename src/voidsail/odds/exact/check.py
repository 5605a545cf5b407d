"""The exact odds of a called check."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from voidsail.dice.enumerator import Enumerator, totals
from voidsail.dice.requests import Throw
from voidsail.model.creature import Creature
from voidsail.model.story.called_checks import CalledCheck
from voidsail.model.values.rulebook import Rules
from voidsail.play.crew import called_checks
from voidsail.play.crew.creatures import moment_of
from voidsail.world.world import World


class CheckOdds(Struct, frozen=True):
    """One creature's odds. `drops` is the chance that it goes down to 0 hit points, or dies."""

    passes: float
    mean_damage: float
    drops: float


def _chance_that_group_passes(chances: Sequence[float], rules: Rules) -> float:
    import numpy

    ways = numpy.ones(1)  # at each index, the chance that just so many pass
    for chance in chances:
        ways = numpy.convolve(ways, (1 - chance, chance))
    passing = [count for count in range(len(ways)) if called_checks.group_passes(count, len(chances), rules)]
    return float(sum(ways[passing]))


def _harm(world: World, creature: Creature, call: CalledCheck, passes: float) -> tuple[float, float]:
    """The mean damage, and the chance of dropping, for a creature whose chance to pass is `passes`."""
    amounts = totals(Throw("", "", call.damage)) if call.damage else ((0, 1.0),)
    moment, mean, drops = replace(moment_of(world, creature), roll=Enumerator()), 0.0, 0.0
    for passed, weight in ((True, passes), (False, 1 - passes)):
        for amount, chance in amounts if weight else ():
            moment.harm = ()
            after = called_checks.apply_result(creature.vitals, moment, call, max(0, amount), passed)
            mean += weight * chance * sum(moment.harm)
            drops += weight * chance * (after.dead or (creature.vitals.hp > 0 and not after.hp))
    return mean, drops


def check_odds(
    world: World, who: Sequence[Creature], call: CalledCheck
) -> tuple[list[CheckOdds], float | None]:
    """The odds for each creature, and the group's chance if it is a group check."""
    chances = [called_checks.chance_for(world, creature, call) for creature in who]
    group = _chance_that_group_passes(chances, world.rules) if call.group else None
    found, harms = [], dict[object, tuple[float, float]]()
    for creature, chance in zip(who, chances, strict=True):
        alike = creature.present_traits, creature.present_conditions, creature.vitals, chance
        if alike not in harms:
            harms[alike] = _harm(world, creature, call, chance if group is None else group)
        found.append(CheckOdds(chance, *harms[alike]))
    return found, group
