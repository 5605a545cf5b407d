"""The temper of the hands, from `-most` to `most`. From `telling` either way, it has an effect."""

from collections.abc import Iterable

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.ledger import MoraleChanged
from voidsail.model.base import FieldOf, earliest
from voidsail.model.creature import Creature
from voidsail.model.ledger import Morale
from voidsail.model.ship import Ship
from voidsail.play.ledger import purses
from voidsail.text.durations import DAY
from voidsail.world.world import World

RULE = "crew.morale"
_CONTENT = Morale()


def is_tracked(world: World, ship: Ship) -> bool:
    return purses.purse_of(world, ship) is not None and bool(world.muster(ship).hands)


def _mark(world: World, ship: Ship, **changes: FieldOf[Morale]) -> None:
    world.amend(ship, morale=replace(world.ships[ship.id].morale, **changes))


def level_after(world: World, ship: Ship, by: int) -> int:
    most = world.rules.crew.morale.most
    return max(-most, min(most, world.ships[ship.id].morale.level + by))


def change(world: World, ship: Ship, by: int, why: str) -> None:
    if not (by and is_tracked(world, ship)):
        return
    rule, old = world.rules.crew.morale, world.ships[ship.id].morale.level
    level = level_after(world, ship, by)
    _mark(world, ship, level=level, drift_at=world.now + rule.drift_every if level else None)
    if level != old:
        grave = world.of_party(ship) and any(level <= -mark < old for mark in (rule.telling, rule.most))
        attention = Attention.NOTABLE if grave else Attention.PLAIN
        world.note(ship, MoraleChanged(level, level - old, why), RULE, attention)


def lower_for_hardship(world: World, ship: Ship, why: str) -> None:
    """Lower morale for hunger or a death, at most once a day."""
    last = world.ships[ship.id].morale.grieved_at
    if is_tracked(world, ship) and (last is None or last // DAY != world.now // DAY):
        _mark(world, ship, grieved_at=world.now)
        change(world, ship, world.rules.crew.morale.grief, why)


def raise_for_victory(world: World, ship: Ship, fight: str = "battle") -> None:
    change(world, ship, world.rules.crew.morale.victory, f"a {fight} is won")


def raise_for_share(world: World, ship: Ship) -> None:
    """Raise morale for a handsome share, at most once a month."""
    last, month = world.ships[ship.id].morale.shared_at, world.rules.ledger.wages.every
    if is_tracked(world, ship) and (last is None or last // month != world.now // month):
        _mark(world, ship, shared_at=world.now)
        change(world, ship, world.rules.crew.morale.share, "a handsome share")


def carry_over(world: World, movers: Iterable[Creature], ship: Ship) -> None:
    """Morale belongs to the hands: those about to move to a ship that has no hands bring theirs along."""
    hand = next((creature for creature in movers if creature.is_hand and creature.ship), None)
    if hand and hand.ship and not world.muster(ship).hands:
        world.amend(ship, morale=world.ships[hand.ship].morale)


def bonus(world: World, ship: Ship) -> int:
    """What morale adds to the ship's initiative and attacks."""
    if not (level := ship.morale.level):
        return 0
    rule = world.rules.crew.morale
    return rule.bonus * ((level >= rule.telling) - (level <= -rule.telling))


def settle(world: World, ship: Ship) -> None:
    """Reset morale if it is not tracked. Otherwise start or stop the timer by which foul air lowers it."""
    own = ship.morale
    if not ((ship.purse or ship.banker) and is_tracked(world, ship)):
        if own != _CONTENT:
            world.put(replace(ship, morale=_CONTENT))
    elif (ship.air.quality == "foul") != (own.foul_at is not None):
        _mark(world, ship, foul_at=None if own.foul_at else world.now + world.rules.crew.morale.foul_every)


def due(world: World, ship: Ship) -> int | None:
    return earliest(ship.morale.drift_at, ship.morale.foul_at) if ship.purse or ship.banker else None


def tick(world: World, ship: Ship) -> None:
    if ship.morale.foul_at == world.now:
        rule = world.rules.crew.morale
        _mark(world, ship, foul_at=world.now + rule.foul_every)
        change(world, ship, rule.foul_air, "another week of foul air")
    if (own := world.ships[ship.id].morale).drift_at == world.now:
        change(world, ship, -1 if own.level > 0 else 1, "time passes")
