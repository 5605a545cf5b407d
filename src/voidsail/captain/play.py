"""Letting the captain play."""

from collections.abc import Callable

from voidsail.captain import orders
from voidsail.clock import battle_orders, battle_pilot, battle_turns
from voidsail.clock.battle import Fight


def play_turn(fight: Fight, alarmed: Callable[[], bool] | None = None) -> None:
    """Play and end the present turn. If `alarmed` after any step, it leaves the turn there."""
    ship = fight.acting.ship
    for step in orders.turn(fight) if fight.fighters[ship].out is None else ():
        if step is None:
            battle_turns.surrender(fight, ship)
        elif isinstance(step, str):
            battle_pilot.move(fight, step)
        else:
            battle_orders.act(fight, step)
        if fight.over or (alarmed and alarmed()):
            return
        if fight.fighters[ship].out:
            break
    battle_turns.end_turn(fight)
