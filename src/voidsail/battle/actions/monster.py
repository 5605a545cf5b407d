"""What a monster does with its turn."""

from collections.abc import Iterator
from typing import Self

from voidsail.battle import blows, harm
from voidsail.battle.actions.base import Aimed, Attack
from voidsail.battle.attacks import roll_damage, standing
from voidsail.battle.fight import Fight
from voidsail.dice import lots
from voidsail.errors import Refusal
from voidsail.events.battle.prizes import Breathes, Mauls, Struck
from voidsail.model.creature import Creature, Vitals
from voidsail.play.crew import creatures
from voidsail.rules.combat import crews
from voidsail.rules.combat.hexes import distance
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import Moment, damage_after_save, save
from voidsail.text.message import message

RULE = "combat.maul"


class _Onslaught(Aimed, frozen=True):
    station = None

    def _monster(self, fight: Fight) -> Creature:
        return fight.world.creatures[fight.acting.ship]

    def _require_target_within(self, fight: Fight, most: int) -> int:
        """The target's id. Refuses unless a monster has the turn, can attack, and is within `most` hexes."""
        own = fight.current
        name = fight.name(own.ship)
        if fight.is_ship(own.ship):
            raise Refusal(f"that is a monster's action, and it is the turn of {name}")
        if own.ship in fight.acting.done or not fight.company(own.ship).steered:
            raise Refusal(message("{} can make no more attacks in this turn; `battle next` ends it", name))
        other = self.target(fight)
        name, hexes = fight.name(other.ship), distance(own.hex, other.hex)
        if hexes > most:
            raise Refusal(f"{name} is {hexes} hexes away, and that reaches {most}; move first")
        return other.ship

    def actor(self, fight: Fight) -> int:
        return fight.acting.ship


class Maul(_Onslaught, frozen=True):
    """The monster makes its multiattack, or its best attack, on an adjacent hull or on those on its deck."""

    name = "maul"

    deck: bool = False

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        enemies = fight.enemies(fight.acting.ship)
        return (cls((enemy.ship,), deck) for enemy in enemies for deck in (False, True))

    def check(self, fight: Fight) -> None:
        target, monster = self._require_target_within(fight, 1), self._monster(fight)
        if not monster.present_traits.attacks:
            raise Refusal(message("{} has no attack; `crew set --attack` gives it one", monster.name))
        if self.deck and not (fight.is_ship(target) and harm.deck(fight, target)):
            raise Refusal(message("nobody is on the deck of {}; leave out --deck", fight.name(target)))

    def do(self, fight: Fight) -> None:
        world, monster, target = fight.world, self._monster(fight), self.target(fight).ship
        opening, hits, name = len(world.events), [], fight.name(target)
        fight.seen(monster.id, Mauls(name, self.deck), RULE)
        on_deck = harm.deck(fight, target) if self.deck else []
        for attack in crews.attack_routine(monster.present_traits):
            if not self.deck and standing(fight, target):
                hits.append(blows.at_combatant(fight, monster, attack, target, RULE))
            elif living := [hand for hand in on_deck if not world.creatures[hand].vitals.dead]:
                prey = [hand for hand in living if world.creatures[hand].vitals.hp] or living
                victim = world.creatures[lots.pick(fight.dice_of(target), prey, RULE)]
                hits.append(blows.at_creature(world, monster, attack, victim, RULE))
        fight.tell_misses(monster.id, opening, Mauls(name, self.deck, hits.count(False), len(hits)))
        if self.deck and any(hits):
            fight.settle()

    def attacks(self, fight: Fight) -> list[Attack]:
        monster, other, found = self._monster(fight), fight.combatants[self.target(fight).ship], []
        for attack in () if self.deck else crews.attack_routine(monster.present_traits):
            test = blows.combatant_test(fight, monster, attack, other.id, RULE)
            dice = f"{attack.damage}+{attack.extra or 0}"
            found.append(Attack(attack.name, other.id, test, False, dice, other.threshold))
        return found

    def label(self, fight: Fight) -> str:
        return ("those on the deck of " if self.deck else "") + super().label(fight)


class Breathe(_Onslaught, frozen=True):
    """The monster looses its breath on a ship nearby, and on some of those on its deck."""

    name = "breath"
    aliases = ("breathe",)

    def check(self, fight: Fight) -> None:
        self._require_target_within(fight, fight.rules.maul.breath_hexes)
        monster = self._monster(fight)
        if monster.present_traits.breath_weapon is None or fight.fighters[monster.id].winded:
            raise Refusal(f"{monster.name} has no breath to use now; choose another action")

    def do(self, fight: Fight) -> None:
        monster, target = self._monster(fight), self.target(fight).ship
        breath = monster.present_traits.breath_weapon
        assert breath
        fight.change(monster.id, winded=True)
        fight.seen(monster.id, Breathes(breath.name, fight.name(target)), RULE)
        roll, kind = fight.world.roller(monster), breath.type or None
        amount = roll_damage(roll, breath.damage, RULE)
        roll.note(Struck(breath.name, fight.name(target), True), RULE)

        def caught(life: Vitals, moment: Moment) -> Vitals:
            passed = save(life, moment, breath.save, breath.dc, RULE).passed
            taken = damage_after_save(life, moment, amount, breath.save, passed=passed)
            return vitals.hurt(life, moment, taken, kind, RULE)

        if fight.is_ship(target):
            most = fight.rules.maul.breath_creatures
            victims = lots.pick_several(fight.dice_of(target), harm.deck(fight, target), most, RULE)
            fight.world.together(victims, lambda world, victim: creatures.affect(world, victim, caught))
        harm.damage(fight, target, amount, kind, RULE)
        fight.settle()

    def label(self, fight: Fight) -> str:
        return f"on {super().label(fight)}"
