"""A monster's turn, left to the captain."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from voidsail.battle import harm
from voidsail.battle.actions.base import Action
from voidsail.battle.actions.monster import Breathe, Maul
from voidsail.battle.fight import Fight
from voidsail.captain.firepower import attacks_worth, is_blunted
from voidsail.captain.gunnery import mark_of
from voidsail.model.battle import Fighter, Hex
from voidsail.rules.combat.hexes import ahead, distance


class Swoop(Struct, frozen=True):
    hex: Hex
    cost: int


def threat(fight: Fight, monster: int, target: int) -> float:
    """The damage that a monster can expect to deal a hull in a round, not counting its breath."""
    other, traits = fight.combatants[target], fight.world.creatures[monster].present_traits
    return attacks_worth(traits.attacks, other.ac, other.threshold, other.harmless)


def is_badly_hurt(fight: Fight, monster: int) -> bool:
    figures = fight.combatants[monster]
    return 100 * figures.hp <= fight.rules.monster.flees_percent * figures.max_hp


@lru_cache(maxsize=4096)
def _steps(here: Hex, other: Hex, wanted: int) -> list[Hex]:
    """The six hexes around `here`, starting with the nearest to the `wanted` distance from `other`."""
    around = (ahead(here, way) for way in range(6))
    return sorted(around, key=lambda spot: abs(distance(spot, other) - wanted))


def _move(fight: Fight, own: Fighter, other: Hex, wanted: int) -> Iterator[Swoop]:
    """Move toward the `wanted` distance from `other`, a hex at a time, stepping round what is in the way."""
    here, blocked, cost = own.hex, {fighter.hex for fighter in fight.others(own.ship)} | {own.hex}, 0
    speed = fight.speed_left()
    while cost < speed and (gap := abs(distance(here, other) - wanted)):
        step = next((spot for spot in _steps(here, other, wanted) if spot not in blocked), None)
        if step is None or abs(distance(step, other) - wanted) > gap:
            break
        blocked.add(step)
        here, cost = step, cost + 1
    if cost:
        yield Swoop(here, cost)


def _attack_on(fight: Fight, monster: int, target: int) -> Maul | None:
    """A monster's attack on a ship: on the hull, or on the crew if the threshold would stop most of it."""
    attacks, hull = fight.world.creatures[monster].present_traits.attacks, threat(fight, monster, target)
    if hull and not is_blunted(attacks, mark_of(fight, target)):
        return Maul((target,))
    if attacks and fight.is_ship(target) and harm.deck(fight, target):
        return Maul((target,), deck=True)
    return Maul((target,)) if hull else None


def turn(fight: Fight) -> Iterator[Swoop | Action]:
    """A monster's turn: close with the nearest enemy and attack, or flee if it is badly hurt or harmless."""
    own = fight.current
    prey = fight.nearest_enemy(own.ship)
    if own.ship in fight.acting.done or not fight.company(own.ship).steered:
        return
    breathes = fight.world.creatures[own.ship].present_traits.breath_weapon and not own.winded
    action = Breathe((prey.ship,)) if breathes else _attack_on(fight, own.ship, prey.ship)
    if action is None or is_badly_hurt(fight, own.ship):
        yield from _move(fight, own, prey.hex, distance(own.hex, prey.hex) + fight.speed_left())
        return
    reach = fight.rules.maul.breath_hexes if breathes else 1
    if distance(own.hex, prey.hex) > 1:
        yield from _move(fight, own, prey.hex, 1)
    if distance(fight.fighters[own.ship].hex, prey.hex) <= reach:
        yield action
