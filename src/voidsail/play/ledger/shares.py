"""Dividing the takings."""

from voidsail.errors import Refusal
from voidsail.events.ledger import SharedOut
from voidsail.model.ship import Ship
from voidsail.play.ledger import morale, purses, wages
from voidsail.text.money import say_money
from voidsail.text.numbers import plural
from voidsail.world.world import World

RULE = "ledger.shares"


def share_out(world: World, ship: Ship, amount: int, reason: str = "") -> None:
    """Pay equal shares: one to each player character aboard, and one to all the hands together."""
    purses.require_funds(world, ship, amount, "that")
    heirs = [hero for hero in world.living(ship) if hero.pc and hero.on_ship and not hero.hidden]
    hands = [world.creatures[key] for key in world.muster(ship).hands]
    if not (count := len(heirs) + bool(hands)):
        raise Refusal(f"{ship.name} has no player character aboard, and no hands, to share among")
    if not (each := amount // count):
        raise Refusal(f"{say_money(amount)} is too little for {count} shares")
    purses.spend(world, ship, each * count, "shares", reason or plural(count, "share"), RULE)
    for heir in heirs:
        world.amend(heir, shares=heir.shares + each)
    names = [heir.name for heir in heirs] + (["the hands"] if hands else [])
    world.note(ship, SharedOut(each, ", ".join(names)), RULE)
    if hands and each >= sum(wages.wage(world, hand) for hand in hands):
        morale.raise_for_share(world, ship)
