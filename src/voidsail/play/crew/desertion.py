"""Unhappy hands who leave the ship."""

from voidsail.dice.requests import Attention, Throw
from voidsail.events.ledger import Deserted, StayedOn
from voidsail.model.ship import Ship
from voidsail.play.crew.roster import dismiss
from voidsail.play.ledger.morale import RULE
from voidsail.world.world import World


def roll_desertions(world: World, ship: Ship) -> None:
    """The ship has arrived at a market, where unhappy hands may leave."""
    rule = world.rules.crew.morale
    if world.ships[ship.id].morale.level > -rule.telling:
        return
    for key in world.muster(ship).hands:
        hand = world.creatures[key]
        if hand.where != "aboard" or not hand.vitals.conscious:
            continue
        roll = world.roller(hand)
        if roll.total(Throw(RULE, "desertion", "1d20")) <= rule.desert_on:
            roll.note(Deserted(), RULE)
            dismiss(world, hand)
        else:
            roll.note(StayedOn(), RULE, Attention.ROUTINE)
