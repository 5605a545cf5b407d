"""Wounds, healing, effects and rest."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.battle.melee.fray import require_turn
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.crew.traits import TraitFlags, condition_name
from voidsail.commands.request import Arg
from voidsail.commands.rolled import Damage, DamageType, OptionalAmount, roll_amount, typed_damage
from voidsail.errors import Refusal
from voidsail.events.crew import EffectGiven, Revived
from voidsail.model.creature import Creature, TimedEffect, Vitals
from voidsail.play.crew import creatures, first_aid
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import Moment
from voidsail.text.changes import say_changes
from voidsail.text.message import message
from voidsail.text.names import clean_name, fold
from voidsail.world.world import World

RULE = "vitals.dying"


class Hurt(Command, frozen=True):
    """Deal damage to a creature or a group. Dice are rolled for each."""

    words = "crew hurt"
    example = "crew hurt Pip 2d6 --type cold"

    name: finding.Group
    amount: Damage
    type: DamageType = None
    critical: Annotated[bool, Arg("A critical hit, which is worse at 0 hit points.")] = False
    ship: finding.Among = None

    def check(self, world: World) -> None:
        typed_damage(self.amount, self.type)
        finding.living(world, [self.name], self.ship)

    def run(self, world: World) -> None:
        dice, kind = typed_damage(self.amount, self.type)

        def rule(before: Vitals, moment: Moment) -> Vitals:
            amount = roll_amount(dice, "damage", RULE, moment.roll)
            return vitals.hurt(before, moment, amount, kind, RULE, critical=self.critical)

        for creature in finding.living(world, [self.name], self.ship):
            creatures.affect(world, creature, rule)


def _require_unchoked(found: list[Creature]) -> list[Creature]:
    """The creatures that are not choked. Refuses if all of them are."""
    if all(creature.vitals.choked for creature in found):
        raise Refusal(f"{found[0].name} is choked, and cannot heal or become stable until there is air")
    return [creature for creature in found if not creature.vitals.choked]


class Heal(Command, frozen=True):
    """Restore hit points, or give temporary ones."""

    words = "crew heal"
    example = "crew heal Pip 2d4+2"

    name: finding.Group
    amount: OptionalAmount = None
    temporary: Annotated[bool, Arg("They are temporary hit points.")] = False
    ship: finding.Among = None

    def _patients(self, world: World) -> list[Creature]:
        if self.temporary and self.amount is None:
            raise Refusal(
                message("say how many temporary hit points[[, as in: crew heal Pip 5 --temporary]]")
            )
        found = finding.living(world, [self.name], self.ship)
        return found if self.temporary else _require_unchoked(found)

    def check(self, world: World) -> None:
        self._patients(world)

    def run(self, world: World) -> None:
        def rule(before: Vitals, moment: Moment) -> Vitals:
            restore = vitals.add_temp_hp if self.temporary else vitals.heal
            if self.amount is None:
                return restore(before, moment, moment.traits.max_hp, RULE)
            return restore(before, moment, roll_amount(self.amount, "healing", RULE, moment.roll), RULE)

        for creature in self._patients(world):
            creatures.affect(world, creature, rule)


class Stabilise(Command, frozen=True):
    """Make dying creatures stable: at once, or by someone's first aid."""

    words = "crew stabilise"
    example = "crew stabilise Pip --by Ilsa"

    names: finding.CreatureNames
    by: Annotated[str | None, Arg("Who makes the Medicine check.", kind="creature")] = None
    ship: finding.Among = None

    def run(self, world: World) -> None:
        found = finding.living(world, self.names, self.ship)
        dying = [creature for creature in found if creature.vitals.state == "dying"]
        if not dying:
            raise Refusal(f"{found[0].name} is {found[0].vitals.state}, not dying")
        for creature in _require_unchoked(dying):
            if self.by is None:
                creatures.affect(world, creature, vitals.stabilise)
            else:
                _check_medic(world, medic := finding.conscious(world, self.by), creature)
                first_aid.give(world, medic, creature)


def _check_medic(world: World, medic: Creature, patient: Creature) -> None:
    """In a ship battle, a player character's helpers must be in reach, and have one try before each save."""
    require_turn(world, medic, patient.id)
    ship = world.ship_of(patient)
    if not (patient.pc and patient.vitals.death_save_at and ship and ship.fighting):
        return
    if medic not in first_aid.within_reach(world, patient):
        raise Refusal(f"{medic.name} is not a fit shipmate within reach of {patient.name}; choose another")
    first_aid.require_chance(world, medic, patient)


class Revive(Command, frozen=True):
    """Bring the dead back to life. Someone who died of exhaustion loses one level of it."""

    words = "crew revive"
    example = "crew revive Pip --current-hp 1"

    names: finding.CreatureNames
    current_hp: Annotated[int, Arg("The hit points that they come back with.", range=(1, 100_000))] = 1
    ship: finding.Among = None

    def run(self, world: World) -> None:
        def rule(health: Vitals, moment: Moment) -> Vitals:
            health = vitals.revived(health, moment)
            hp = min(self.current_hp, vitals.max_hp(health, moment.traits, moment.rules))
            moment.roll.note(Revived(hp=hp), RULE)
            return replace(health, hp=hp)

        found = finding.creatures(world, self.names, self.ship)
        dead = [creature for creature in found if creature.vitals.dead]
        if not dead:
            raise Refusal(message("{} is not dead; `crew heal` restores hit points", found[0].name))
        for creature in dead:
            world.put(replace(creature, missed_meals=0))
            creatures.affect(world, creature, rule)


class AddEffect(TraitFlags, Command, frozen=True):
    """Give creatures traits, conditions or a bonus to saves for a while."""

    words = "crew effect"
    example = 'crew effect Pip --for 1h --gear charm --called "air bubble"'

    names: finding.CreatureNames
    seconds: Annotated[int | None, Arg("How long it lasts.", name="for", kind="duration")] = None
    called: Annotated[str | None, Arg("What to call it.", kind="name")] = None
    condition: Annotated[tuple[str, ...], Arg("A condition that it brings.")] = ()
    end: Annotated[bool, Arg("End their effects now: all, or the one --called.")] = False
    ship: finding.Among = None

    def run(self, world: World) -> None:
        found = finding.living(world, self.names, self.ship)
        if self.end:
            self._end_effects(world, found)
            return
        changes, conditions = self.trait_changes(), tuple(map(condition_name, self.condition))
        if not self.seconds:
            raise Refusal(message("say how long the effect lasts, as in --for 1h"))
        if not (changes or conditions or self.called):
            raise Refusal(message("say what the effect is, as in --resist cold or --save-bonus 2"))
        stated = {key: value for key, value in changes.items() if value != []}
        stated |= {"condition": conditions} if conditions else {}
        name = clean_name(self.called) if self.called else say_changes(stated)
        for creature in found:
            moment = creatures.moment_of(world, creature)
            suffered = tuple(given for given in conditions if not moment.immune_to_condition(given))
            others = tuple(effect for effect in creature.effects if effect.name != name)
            effects = (*others, TimedEffect(name, world.now + self.seconds, changes, suffered))
            punctured = creature.punctured and "suit" not in changes.get("gear", ())
            world.put(replace(creature, effects=effects, punctured=punctured))
            world.note(creature, EffectGiven(effect=name, seconds=self.seconds))

    def _end_effects(self, world: World, found: list[Creature]) -> None:
        events_before = len(world.events)
        for creature in found:
            effects = tuple(
                replace(effect, ends_at=world.now) if fold(self.called or "") in fold(effect.name) else effect
                for effect in creature.effects
            )
            creatures.end_effects(world, replace(creature, effects=effects))
        if len(world.events) == events_before:
            raise Refusal(message("{} has no such effect; `status NAME` lists them", found[0].name))
