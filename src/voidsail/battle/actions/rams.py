"""The pilot's attacks: a ram, a shear and a crash."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from voidsail.battle import harm
from voidsail.battle.actions.base import Aimed, Attack
from voidsail.battle.attacks import (
    critical_from,
    is_fed,
    named,
    require_ship,
    roll_attack,
    roll_damage,
    standing,
)
from voidsail.battle.fight import Fight
from voidsail.battle.moving import under_way
from voidsail.dice.notation import repeat_dice
from voidsail.dice.requests import D20Test, Grade, Throw, net_advantage
from voidsail.errors import Refusal
from voidsail.events.battle.fight import ChargeHit, ChargeMissed, Grappled, ShipCharges
from voidsail.model.hull import Weapon
from voidsail.play.ledger import morale
from voidsail.play.ship import mishaps
from voidsail.rules.combat import crews, guns
from voidsail.rules.combat.hexes import ahead, say_hex
from voidsail.rules.ship import hull
from voidsail.text.message import message
from voidsail.text.names import key_as_words
from voidsail.text.numbers import plural

RAM = "combat.ram"


def ram_of(fight: Fight, ship: int, wanted: int | None = None) -> Weapon | None:
    """The ram at this index, or else the heaviest, if it works."""
    for index in fight.company(ship).rams:
        if wanted in (None, index) and all(jam.what != index for jam in fight.fighters[ship].jammed):
            return fight.world.ships[ship].weapons[index].weapon
    return None


def must_crash(fight: Fight, ship: int, target: int) -> bool:
    """Whether a charge can only be a crash: the ship has no working ram, or the target is far heavier."""
    if not fight.is_ship(target):
        return ram_of(fight, ship) is None
    ours, theirs = (hull.tons(fight.world.ships[key].hull, fight.world.rules) for key in (ship, target))
    return ram_of(fight, ship) is None or theirs > ours * fight.rules.ram.most_tons_times


def ram_attack(fight: Fight, ship: int, target: int) -> D20Test:
    pilot = fight.holder(ship, "pilot")
    bonus = crews.spell_attack(pilot.present_traits if pilot else None, fight.world.rules)
    bonus += morale.bonus(fight.world, fight.world.ships[ship])
    if fight.turn and fight.turn.ship == ship:
        bonus += fight.turn.attack_bonus
    edge = net_advantage(fight.fighters[ship].drilled, fight.fighters[target].rolling)
    return guns.attack(bonus, fight.combatants[target].ac, edge, critical_from(fight, ship), RAM)


def ram_dice(fight: Fight, ship: int, ram: Weapon, straight: int) -> str:
    return f"{ram.damage}+{repeat_dice(fight.rules.ram.per_hex, min(straight, fight.speed(ship)))}"


def _ram(fight: Fight, ship: int, target: int, ram: Weapon, straight: int, grade: Grade) -> None:
    """A ram has hit: roll its damage, and whether it also holes or shakes the target."""
    roll, die = fight.dice(ship, "pilot"), fight.rules.ram.effect_die
    is_ship, dice = fight.is_ship(target), ram_dice(fight, ship, ram, straight)
    amount = roll_damage(roll, dice, RAM, doubled=grade is Grade.CRITICAL and not is_ship)
    has_effect = is_ship and roll.total(Throw(RAM, "ram's effect", f"1d{die}", own=True)) == die
    dealt = fight.combatants[target].takes(amount, ram.damage_type)
    fight.note(ship, ChargeHit(other=fight.name(target), harmed=dealt > 0), RAM)
    harm.damage(fight, target, amount, ram.damage_type or None, RAM)
    if has_effect and standing(fight, target):
        (harm.hole if ram.special == "piercing-ram" else harm.shake)(fight, target)
    if dealt and grade is Grade.CRITICAL and standing(fight, target):
        harm.critical(fight, target, dealt)


class _Charge(Aimed, frozen=True):
    """An attack on the ship ahead, after a run-up. With no suitable ram, any charge becomes a crash."""

    station = "pilot"

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        """A crash is offered only under its own name, and nothing against a friend or a prize."""
        own = fight.current
        front = ahead(own.hex, own.facing)
        for enemy in fight.enemies(own.ship):
            if enemy.hex == front and cls()._kind_of_charge(fight, enemy.ship) == cls.name:
                yield cls((enemy.ship,))

    def _ram(self, fight: Fight) -> Weapon | None:
        return ram_of(fight, fight.acting.ship)

    def _kind_of_charge(self, fight: Fight, target: int) -> str:
        return "crash" if must_crash(fight, fight.acting.ship, target) else self.name

    def _require_target_ahead(self, fight: Fight) -> int:
        own, least = under_way(fight), fight.rules.ram.straight
        front = ahead(own.hex, own.facing)
        other = next((other for other in fight.others(own.ship) if other.hex == front), None)
        if other is None or self.targets not in ((), (other.ship,)):
            who = fight.name(self.targets[0]) + " is not" if self.targets else "no ship is"
            raise Refusal(
                f"{who} in the hex ahead, {say_hex(front)}; sail {least} hexes straight up to it first"
            )
        if (straight := fight.acting.straight) < least:
            raise Refusal(f"it takes a run of {least} hexes straight in this turn, not {straight}")
        return named(fight, other.ship).ship

    def check(self, fight: Fight) -> None:
        target, ram = self._require_target_ahead(fight), self._ram(fight)
        if self._kind_of_charge(fight, target) != "ram" or (ram and ram.special == "grappling-ram"):
            require_ship(fight, target, "sheared, grappled or crashed into")

    def do(self, fight: Fight) -> None:
        ship, target, straight = fight.acting.ship, self._require_target_ahead(fight), fight.acting.straight
        ram, how = self._ram(fight), self._kind_of_charge(fight, target)
        other, rule = fight.name(target), "combat.crash" if how == "crash" else RAM
        fight.acting = replace(fight.acting, straight=0)
        opening = len(fight.world.events)
        fight.seen(ship, ShipCharges(other, how), rule)
        grade = roll_attack(fight, ship, "pilot", target, ram_attack(fight, ship, target))
        if grade <= 0:
            fight.note(ship, ChargeMissed(other), rule)
            fight.tell_misses(ship, opening, ShipCharges(other, how, 1, 1))  # one miss, of one attack
        elif ram and how == "ram" and ram.special != "grappling-ram":
            _ram(fight, ship, target, ram, straight, grade)
        else:
            fight.note(ship, ChargeHit(other=other, harmed=True), rule)
            if how == "crash":
                harm.crash(fight, target, ship)
            elif how == "shear":
                harm.slow(fight, target)
            else:
                fight.seen(ship, Grappled(other=other, passed=True), rule)
                fight.bind(ship, target)
                mishaps.tumble(fight.world, [fight.world.ships[key] for key in (ship, target)])
                fight.settle()

    def attacks(self, fight: Fight) -> list[Attack]:
        own = fight.current
        target, ram = self._require_target_ahead(fight), self._ram(fight)
        how, dice, threshold = self._kind_of_charge(fight, target), None, fight.combatants[target].threshold
        if how == "crash":
            dice, threshold = fight.rules.crash.damage, 0
        elif ram and how == "ram" and ram.special != "grappling-ram":
            dice = ram_dice(fight, own.ship, ram, fight.acting.straight)
        test = ram_attack(fight, own.ship, target)
        return [Attack(how, target, test, is_fed(own, "pilot"), dice, threshold)]


class Ram(_Charge, frozen=True):
    """Strikes the ship ahead with a ram: the one named, or else the heaviest."""

    name = "ram"

    weapon: int | None = None

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        ship = fight.world.ships[fight.acting.ship]
        rams = {ship.weapons[index].name: index for index in fight.company(ship.id).rams}
        for offer in super().offers(fight):
            for index in rams.values() if len(rams) > 1 else [None]:
                yield replace(offer, weapon=index)

    def _ram(self, fight: Fight) -> Weapon | None:
        return ram_of(fight, fight.acting.ship, self.weapon)

    def _weapon_name(self, fight: Fight) -> str:
        return key_as_words(fight.world.ships[fight.acting.ship].weapons[self.weapon or 0].name)

    def check(self, fight: Fight) -> None:
        super().check(fight)
        if self.weapon is not None and self._ram(fight) is None:
            names = self._weapon_name(fight), fight.name(fight.acting.ship)
            raise Refusal(message("the {} of {} is not a ram that works; leave out --weapon", *names))

    def label(self, fight: Fight) -> str:
        return super().label(fight) + ("" if self.weapon is None else f" with the {self._weapon_name(fight)}")


class Shear(_Charge, frozen=True):
    """Rakes the ship ahead with a ram, which deals no damage but slows it."""

    name = "shear"

    def check(self, fight: Fight) -> None:
        super().check(fight)
        if self._ram(fight) is None:
            name = fight.name(fight.acting.ship)
            raise Refusal(
                message("a shear needs a ram, and {} has none that works; `ship arm` fits one", name)
            )


class Crash(_Charge, frozen=True):
    """Runs into the ship ahead, which harms both alike."""

    name = "crash"

    def cost(self, fight: Fight) -> str:
        crash = fight.rules.crash
        return f"{crash.damage} damage, {plural(crash.holes, 'hole')} and a shock to your own ship too"

    def label(self, fight: Fight) -> str:
        return f"into {super().label(fight)}" if self.targets else ""
