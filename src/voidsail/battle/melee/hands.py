"""How anyone but a player character fights hand to hand, in a melee's order or all at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from voidsail.battle import blows
from voidsail.dice.requests import Attention, D20Test
from voidsail.events.battle.prizes import Nerve
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.traits import Attack
from voidsail.play.crew import duties
from voidsail.world.world import World

RULE = "combat.hands"


def strike(world: World, attacker: Creature, attack: Attack, victim: Creature, rule: str) -> bool:
    """Make one attack, with the bonus of a crew that has drilled, and give whether it hit."""
    ship = world.ship_of(attacker)
    if ship and duties.success_counts(world, ship, "drill"):
        attack = replace(attack, bonus=attack.bonus + world.rules.duty.drill.bonus)
    return blows.at_creature(world, attacker, attack, victim, rule)


def fold(world: World, first_event: int) -> None:
    """Mark the events from `first_event` on as routine, which the log only counts, but for a character's."""
    for index, event in enumerate(world.events[first_event:], first_event):
        subject = world.creatures.get(event.about[0]) if event.about else None
        if not (subject and subject.pc):
            attention = event.attention & Attention.SECRET | Attention.ROUTINE
            world.events[index] = replace(event, attention=attention)


def yields(world: World, side: Sequence[Creature], ship: Ship | None, *, spent: bool = False) -> bool:
    """Whether a side gives up at the end of a round. It has the morale of its `ship`, if it has one.

    A side checks once half of it is down, or if it is `spent`: it has no hands left to fight.
    """
    standing = [creature for creature in side if creature.vitals.conscious]
    if any(creature.pc for creature in standing) or not (spent or 2 * len(standing) <= len(side)):
        return False
    roll, morale = world.roller(ship or side[0]), ship.morale.level if ship else 0
    passed = roll.test(D20Test(RULE, "morale check", morale, world.rules.combat.hands.dc)).passed
    roll.note(Nerve(passed), RULE)
    return not passed
