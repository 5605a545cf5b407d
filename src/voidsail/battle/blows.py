"""A creature's own attack, on a ship or on another creature."""

from msgspec.structs import replace

from voidsail.battle import harm
from voidsail.battle.attacks import roll_damage, roll_with_hidden_ac, standing
from voidsail.battle.fight import Fight
from voidsail.dice.requests import D20Test, Grade, Roller, Throw
from voidsail.events.battle.prizes import Recharged, Struck
from voidsail.model.creature import Creature, Vitals
from voidsail.model.ship import Ship
from voidsail.model.traits import Attack
from voidsail.play.crew import creatures
from voidsail.rules.combat import guns
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import Moment, attack_terms
from voidsail.world.world import World

# The damage of one blow: each amount with its type.
Parts = list[tuple[int, str | None]]


def _exposed(world: World, victim: Creature) -> bool:
    """Whether attacks on the creature have advantage."""
    conditions = creatures.conditions_of(world, victim)
    if not victim.vitals.conscious:
        conditions |= {"unconscious"}
    return not conditions.isdisjoint(world.rules.vitals.conditions.exposed)


def strike_test(
    world: World,
    attacker: Creature,
    bonus: int,
    target: Ship | Creature,
    rule: str,
    *,
    evading: bool = False,
) -> D20Test:
    """The roll to hit a hull or a creature. A target that is `evading`, by a barrel roll, hinders it."""
    if isinstance(target, Ship):
        ac, advantage = target.hull.ac, False
    else:
        ac, advantage = target.present_traits.ac, _exposed(world, target)
    now = creatures.moment_of(world, attacker)
    terms = attack_terms(attacker.vitals, now, bonus, advantage=advantage, hindered=evading)
    return replace(guns.attack(terms.bonus, ac, terms.edge, rule=rule), betrays=terms.betrays)


def combatant_test(fight: Fight, attacker: Creature, attack: Attack, target: int, rule: str) -> D20Test:
    """The roll to hit a ship or a monster on the map."""
    thing, rolling = fight.combatants[target].thing, fight.fighters[target].rolling
    return strike_test(fight.world, attacker, attack.bonus, thing, rule, evading=rolling)


def roll_to_hit(world: World, attacker: Creature, target: Ship | Creature, test: D20Test) -> Grade:
    """Players see their own attack rolls, so the armour class of a stranger is left out of them."""
    roll = world.roller(attacker)
    hide_ac = world.of_party(attacker) and not world.of_party(target)
    return roll_with_hidden_ac(world, roll, test) if hide_ac else roll.test(test)


def roll_parts(roll: Roller, attack: Attack, rule: str, *, doubled: bool) -> Parts:
    both = ((attack.damage, attack.type), (attack.extra, attack.extra_type))
    return [(roll_damage(roll, dice, rule, doubled=doubled), kind or None) for dice, kind in both if dice]


def as_one_hit(parts: Parts, harmless: tuple[str, ...]) -> tuple[int, str | None]:
    """The sum of the parts that a hull feels, with the first one's type. A threshold applies to that sum."""
    felt = [(amount, kind) for amount, kind in parts if kind not in harmless] or parts
    return sum(amount for amount, _ in felt), felt[0][1]


def wound(world: World, victim: Creature, parts: Parts, rule: str, *, critical: bool) -> Creature:
    """Deal one blow to a creature. However many types of damage it has, it fails one death save."""

    def wounded(life: Vitals, moment: Moment) -> Vitals:
        for amount, kind in parts if life.hp else parts[:1]:
            life = vitals.hurt(life, moment, amount, kind, rule, critical=critical)
            if not life.hp:
                break
        return life

    return creatures.affect(world, victim, wounded)


def at_creature(world: World, attacker: Creature, attack: Attack, victim: Creature, rule: str) -> bool:
    """Make one attack on a creature, and return whether it hit."""
    roll = world.roller(attacker)
    grade = roll_to_hit(world, attacker, victim, strike_test(world, attacker, attack.bonus, victim, rule))
    parts = roll_parts(roll, attack, rule, doubled=grade is Grade.CRITICAL) if grade > 0 else []
    roll.note(Struck(attack.name, victim.name, grade > 0), rule)
    if parts:
        wound(world, victim, parts, rule, critical=grade is Grade.CRITICAL)
    return grade > 0


def at_combatant(fight: Fight, attacker: Creature, attack: Attack, target: int, rule: str) -> bool:
    """Make one attack on a ship or monster on the map, and return whether it hit."""
    roll, other, vessel = fight.world.roller(attacker), fight.combatants[target], fight.is_ship(target)
    test = combatant_test(fight, attacker, attack, target, rule)
    grade = roll_to_hit(fight.world, attacker, other.thing, test)
    doubled = grade is Grade.CRITICAL and not vessel
    parts = roll_parts(roll, attack, rule, doubled=doubled) if grade > 0 else []
    roll.note(Struck(attack.name, fight.name(target), grade > 0), rule)
    if vessel and parts:
        parts = [as_one_hit(parts, other.harmless)]
    dealt = sum(
        harm.damage(fight, target, amount, kind, rule) for amount, kind in parts if standing(fight, target)
    )
    if dealt and grade is Grade.CRITICAL and standing(fight, target):
        harm.critical(fight, target, dealt)
    return grade > 0


def recharges(world: World, creature: Creature) -> bool:
    """Roll for a breath that is spent, and return whether the creature has it back."""
    breath = creature.present_traits.breath_weapon
    if not (breath and breath.recharge):
        return False
    roll = world.roller(creature)
    passed = roll.total(Throw("combat.maul", "recharge", "1d6")) >= breath.recharge
    roll.note(Recharged(passed), "combat.maul")
    return passed
