"""Letting the captain play."""

from collections.abc import Callable

from voidsail.battle import boarding, moving, turns
from voidsail.battle.abilities import using
from voidsail.battle.actions import table
from voidsail.battle.fight import Fight
from voidsail.captain import orders
from voidsail.captain.monsters import Swoop


def play_turn(fight: Fight, alarmed: Callable[[], bool] | None = None) -> None:
    """Play and end the present turn. If `alarmed` is true after any step, stop with the turn unfinished."""
    ship = fight.acting.ship
    for step in orders.turn(fight) if fight.fighters[ship].out is None else ():
        if step is None:  # the captain gives up
            turns.surrender(fight, ship)
        elif isinstance(step, str):  # a path, such as FFL
            moving.move(fight, step)
        elif isinstance(step, Swoop):
            moving.swoop(fight, step.hex, step.cost)
        elif isinstance(step, orders.Board):
            boarding.board(fight, ship, step.target)
        elif isinstance(step, using.Use):
            using.use(fight.world, fight, step)
        elif not table.spent(fight, step):
            table.act(fight, step)
        if fight.over or (alarmed and alarmed()):
            return
        if fight.fighters[ship].out:
            break
    turns.end_turn(fight)
