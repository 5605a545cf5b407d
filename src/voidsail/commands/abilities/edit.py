"""Writing and forgetting abilities."""

import re
from typing import Annotated

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.abilities.finding import ability_named
from voidsail.commands.base import Command
from voidsail.commands.crew.traits import condition_name
from voidsail.commands.request import Arg
from voidsail.commands.rolled import DamageType, read_amount, read_damage, typed_damage
from voidsail.errors import Refusal
from voidsail.events.abilities import AbilityForgotten, AbilityLearned
from voidsail.model.abilities import TARGETS, TOUCH, Ability, with_ability
from voidsail.model.attacks import parse_damage
from voidsail.model.story.called_checks import parse_save
from voidsail.model.traits import ABILITIES, BONUSES, CONDITIONS, DAMAGE_TYPES
from voidsail.rules.creature.abilities import abilities_of
from voidsail.text.message import message
from voidsail.text.names import clean_name, fold
from voidsail.text.numbers import parse_whole
from voidsail.world.world import World

RULE = "ability.use"
AbilityName = Annotated[str, Arg("The ability.", positional=True, kind="name")]


def _feet(text: str) -> int:
    """`60`, `60 ft`, `touch` or `self`, as a sheet has it."""
    if fold(text) in ("touch", "self"):
        return TOUCH
    return parse_whole(re.sub(r"(?i)\s*(feet|foot|ft\.?|['’])\s*$", "", text))


def _dice(help: str) -> Arg:
    return Arg(help, read=read_amount)


def _written(dice: str | int | None) -> str | None:
    return None if dice is None else parse_damage(str(dice))[0]


class AddAbility(Command, frozen=True):
    """Give a creature a spell, a weapon, a feature or an item. It replaces one that has the same name.

    With neither --attack nor --save it lands surely. With no damage or other effect, its use is only told.
    """

    words = "ability add"
    example = (
        "ability add Ilsa Fireball --reach 150 --targets 4 --save dex --dc 15 --half --damage 8d6 --type fire"
    )
    waits_for_rolls = False

    who: finding.CreatureName
    name: AbilityName
    reach: Annotated[int, Arg("Its reach in feet.", range=(0, 100_000), read=_feet, units=("ft", "feet"))] = (
        TOUCH
    )
    targets: Annotated[int, Arg("How many it can be used on at once.", range=TARGETS)] = 1
    attack: Annotated[int | None, Arg("The bonus of its attack roll.", range=BONUSES, bonus=True)] = None
    save: Annotated[
        str | None, Arg("Or the save that its targets make.", choices=tuple(ABILITIES), read=parse_save)
    ] = None
    dc: Annotated[int | None, Arg("The DC of that save.", range=(0, 100))] = None
    half: Annotated[bool, Arg("A successful save takes half the damage.")] = False
    damage: Annotated[
        str | int | None, Arg("Its damage, as in 8d6.", read=read_damage, units=DAMAGE_TYPES)
    ] = None
    type: DamageType = None
    heal: Annotated[str | int | None, _dice("The hit points that it restores, as in 1d8+3.")] = None
    temp_hp: Annotated[str | int | None, _dice("The temporary hit points that it gives.")] = None
    condition: Annotated[str | None, Arg("A condition that it brings.", choices=tuple(CONDITIONS))] = None
    lasts: Annotated[int | None, Arg("How long the condition lasts.", name="for", kind="duration")] = None
    advantage: Annotated[bool, Arg("It gives advantage on the target's next d20.")] = False
    mend: Annotated[str | int | None, _dice("The hit points that it restores to a hull or a weapon.")] = None
    at_will: Annotated[bool, Arg("It costs nothing, so the automatic captain may use it.")] = False
    concentration: Annotated[bool, Arg("It needs concentration.")] = False

    def _refuse_what_does_not_fit(self) -> None:
        if self.attack is not None and self.save:
            raise Refusal(message("give --attack or --save, not both"))
        if (self.save is None) != (self.dc is None):
            raise Refusal(message("--save and --dc go together; give both[[, as in: --save dex --dc 15]]"))
        if self.half and not (self.save and self.damage is not None):
            raise Refusal(message("--half needs --save and --damage"))
        if self.type and self.damage is None:
            raise Refusal(message("--type needs --damage"))
        if bool(self.condition) != bool(self.lasts):
            raise Refusal(message("--for is how long a --condition lasts; give both, and a time such as 1m"))

    def ability(self) -> Ability:
        self._refuse_what_does_not_fit()
        damage, kind = (None, None) if self.damage is None else typed_damage(self.damage, self.type)
        return Ability(
            clean_name(self.name),
            self.reach,
            self.targets,
            attack=self.attack,
            save=self.save,
            dc=self.dc,
            half=self.half,
            damage=damage,
            type=kind,
            heal=_written(self.heal),
            temp_hp=_written(self.temp_hp),
            condition=self.condition and condition_name(self.condition),
            lasts=self.lasts or None,
            advantage=self.advantage,
            mend=_written(self.mend),
            at_will=self.at_will,
            concentration=self.concentration,
        )

    def run(self, world: World) -> None:
        new = self.ability()
        for creature in finding.creatures(world, [self.who]):
            known = {fold(ability.name): ability for ability in abilities_of(creature, world.rules)}
            old = known.get(fold(new.name))
            # No flag states a second type of damage, so an edit that leaves the first alone keeps it.
            keeps_extra = old and (old.damage, old.type) == (new.damage, new.type)
            ability = replace(new, extra=old.extra, extra_type=old.extra_type) if old and keeps_extra else new
            world.amend(creature, abilities=with_ability(creature.abilities, ability))
            world.note(creature, AbilityLearned(ability.name, ability.summary, old is not None), RULE)


class RemoveAbility(Command, frozen=True):
    """Make a creature forget an ability."""

    words = "ability remove"
    example = "ability remove Ilsa Fireball"
    waits_for_rolls = False

    who: finding.CreatureName
    name: AbilityName

    def run(self, world: World) -> None:
        creature = finding.creature(world, self.who)
        ability = ability_named(world, creature, self.name, whole=True)
        traits = creature.traits
        if ability in creature.abilities:
            world.amend(creature, abilities=tuple(kept for kept in creature.abilities if kept != ability))
        elif any(attack.name == ability.name for attack in traits.attacks):
            attacks = tuple(attack for attack in traits.attacks if attack.name != ability.name)
            world.amend(creature, traits=replace(traits, attacks=attacks))
        elif traits.breath_weapon and traits.breath_weapon.name == ability.name:
            world.amend(creature, traits=replace(traits, breath_weapon=None))
        elif ability.estimated:
            raise Refusal(
                message(
                    "the usual attack is an estimate; it goes when `ability add` gives a ranged one --at-will"
                )
            )
        else:
            raise Refusal(message("{} comes from an effect; `crew effect --end` ends that", ability.name))
        world.note(creature, AbilityForgotten(ability.name), RULE)
