"""Shots, and what they hit."""

from functools import partial

from voidsail.battle import harm
from voidsail.battle.attacks import critical_from, roll_attack, roll_damage, standing, use_help
from voidsail.battle.fight import Fight
from voidsail.dice import lots
from voidsail.dice.requests import Attention, D20Test, Grade, Throw, net_advantage
from voidsail.dice.table import roll_purpose
from voidsail.events.battle.fight import DeckSwept, ShipFires, ShotHit, ShotMissed, SweepCarries, Tangled
from voidsail.events.battle.prizes import Fouled
from voidsail.model.creature import Creature, TimedEffect, Vitals
from voidsail.play.crew import creatures
from voidsail.rules.combat import guns
from voidsail.rules.combat.guns import RULE, Gun
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import Moment, save
from voidsail.text.message import message
from voidsail.text.names import key_as_words
from voidsail.text.numbers import plural
from voidsail.world.world import World

Shot = tuple[Gun, int]  # a gun, and its target's id


def gun_attack(fight: Fight, ship: int, gun: Gun, target: int, *, at_will: bool, helped: bool) -> D20Test:
    return guns.attack(
        gun.weapon.attack + fight.company(ship).bonus + fight.acting.attack_bonus,
        fight.combatants[target].ac,
        net_advantage(helped, at_will or fight.fighters[target].rolling),
        critical_from(fight, ship),
    )


def _shoot(fight: Fight, ship: int, gun: Gun, target: int, at_will: bool, shot: str | None) -> bool:
    """Make one attack, and return whether it hit. `shot` is `oil` or `sewage`, or None for the usual."""
    world, weapon, other = fight.world, gun.weapon, fight.combatants[target]
    helped = use_help(fight, ship, "gunner") or fight.fighters[ship].drilled
    test = gun_attack(fight, ship, gun, target, at_will=at_will, helped=helped)
    grade, name = roll_attack(fight, ship, "gunner", target, test), fight.name(target)
    if grade <= 0:
        fight.note(ship, ShotMissed(gun.name, name), RULE)
        return False
    if shot == "sewage":
        fight.note(ship, ShotHit(gun.name, name, harmed=True, critical=False), "combat.shot")
        _foul(fight, target)
        return True
    vessel, kind, critical = fight.is_ship(target), weapon.damage_type or None, grade is Grade.CRITICAL
    amount = roll_damage(fight.dice(ship, "gunner"), weapon.damage, RULE, doubled=critical and not vessel)
    amount //= fight.rules.shot.oil_divide if shot == "oil" else 1
    if weapon.special == "sweeper" and vessel:
        fight.note(ship, DeckSwept(gun.name, name, amount), "combat.sweeper")
        _sweep(fight, target, amount, kind)
        return True
    dealt = other.takes(amount, kind)
    fight.note(ship, ShotHit(gun.name, name, harmed=dealt > 0, critical=critical and dealt > 0), RULE)
    harm.damage(fight, target, amount, kind, RULE)
    kindles = weapon.special == "fire" or shot == "oil"
    if kindles and not fight.over and harm.can_burn(world.ships.get(target)):
        harm.ignite(fight, target)
    if critical and dealt and vessel and standing(fight, target):
        if weapon.special == "cannon":
            harm.hole(fight, target)
        else:
            harm.critical(fight, target, dealt)
    return True


def _foul(fight: Fight, target: int) -> None:
    """A hit with sewage: everyone on the target's deck saves, or is poisoned for some rounds."""
    rule, key = fight.rules.shot, "combat.shot"

    def retch(world: World, creature: Creature) -> None:
        now = creatures.moment_of(world, creature)
        if now.immune_to_condition("poisoned"):
            return
        passed = save(creature.vitals, now, "con", rule.sewage_dc, key).passed
        if not passed:
            rounds = max(1, now.roll.total(Throw(key, "rounds", rule.sewage_rounds)))
            poisoned = TimedEffect("sewage", world.now + rounds * fight.rules.round.lasts, {}, ("poisoned",))
            world.amend(creature, effects=(*creature.effects, poisoned))
        attention = Attention.ROUTINE if passed and not creature.pc else Attention.PLAIN
        now.roll.note(Fouled(passed), key, attention)

    fight.world.together(harm.deck(fight, target) if fight.is_ship(target) else [target], retch)
    fight.settle()


def _sweep(fight: Fight, target: int, amount: int, kind: str | None) -> None:
    """A sweeper's hit: some on deck are hurt and may be tangled, and the shot may carry on to more."""
    world, rule, key = fight.world, fight.rules.sweeper, "combat.sweeper"
    left, roll, caught = harm.deck(fight, target), fight.dice_of(target), list[int]()

    def struck(victim: int, life: Vitals, moment: Moment) -> Vitals:
        life = vitals.hurt(life, moment, amount, kind, key)
        if not life.dead:
            passed = save(life, moment, "dex", rule.dc, key).passed
            moment.roll.note(Tangled(passed=passed), key)
            if not passed:
                caught.append(victim)
        return life

    for first in (True, False):
        for _ in range(min(rule.creatures, len(left))):
            left.remove(victim := lots.pick(roll, left, key))
            creatures.affect(world, world.creatures[victim], partial(struck, victim))
        if not (first and left):
            break
        onward = roll.total(Throw(key, "carries on", f"1d{rule.carry_die}")) == rule.carry_die
        roll.note(SweepCarries(onward=onward), key)
        if not onward:
            break
    for victim in caught:
        fight.floor(target, victim, "prone", "grappled")
    fight.settle()


def volley(fight: Fight, ship: int, shots: list[Shot], at_will: bool, shot: str | None = None) -> None:
    """Fire each gun at its target while that stands. `shot` is `oil` or `sewage`, if either is thrown."""
    names = ", ".join(dict.fromkeys(fight.name(target) for _, target in shots))
    opening, fired, missed, gunner = len(fight.world.events), 0, 0, fight.held_by(ship, "gunner")
    fight.seen(ship, ShipFires(other=names, at_will=at_will), "combat.at_will" if at_will else RULE)
    for gun, target in shots:
        for _ in range(gun.shots):
            if not standing(fight, target):
                continue
            fired += 1
            if not fight.world.dice.asking:
                missed += not _shoot(fight, ship, gun, target, at_will, shot)
                continue
            with roll_purpose(f"the {key_as_words(gun.name)}, at {fight.name(target)}", gunner):
                missed += not _shoot(fight, ship, gun, target, at_will, shot)
    if missed:
        fight.tell_misses(ship, opening, ShipFires(names, at_will, missed, fired))


def why_not(fight: Fight, ship: int, index: int, split: bool, hexes: int) -> str:
    """Why this weapon cannot fire."""
    own, hands = fight.world.ships[ship], len(fight.company(ship).hands)
    mounted = own.weapons[index]
    name = f"the {key_as_words(mounted.name)} of {own.name}"
    gun = next((gun for gun in fight.company(ship).guns if (gun.index, gun.split) == (index, split)), None)
    if not guns.is_intact(mounted):
        return message("{} is destroyed; `ship repair` mends it", name)
    if mounted.weapon.special in guns.RAMS:
        return message("{} is not fired; use it with `battle act ram`", name)
    if gun is None:
        return f"{name} cannot be split; only a sweeper can"
    if gun not in fight.ready(ship):
        return message("{} is out for now; `battle show` says for how long", name)
    if gun.crew > hands:
        return f"{name} needs a crew of {gun.crew}, and {hands} can serve it; choose another action"
    least, most = gun.weapon.min_hexes, gun.weapon.max_hexes
    reach = (f"{least} to " if least < most else "") + plural(most, "hex", "hexes")
    return f"{name} reaches {reach}, and the target is {hexes} away; move first"
