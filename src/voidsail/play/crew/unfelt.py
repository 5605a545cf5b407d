"""What a secret check has done to a creature, which stays off the phones until it shows."""

from collections.abc import Collection

from msgspec.structs import replace

from voidsail.events.crew import Felt
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.ship import helms
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import EXHAUSTION
from voidsail.world.world import World

RULE = "crew.check"


def hide_new(world: World, before: Creature) -> None:
    """Hide from a creature's player the conditions and exhaustion that it has gained since `before`.

    What nobody could miss stays visible: being unable to act, or losing half their hit points.
    """
    after, rules = world.creatures[before.id], world.rules
    if after.vitals.dead:
        return
    obvious = {*rules.helm.fit.unfit, "unconscious"}
    new = set(after.present_conditions) - set(before.present_conditions) - obvious
    unfelt_exhaustion = before.vitals.unfelt + after.vitals.exhaustion - before.vitals.exhaustion
    max_hp_before = vitals.max_hp(before.vitals, before.present_traits, rules)
    max_hp_now = vitals.max_hp(after.vitals, after.present_traits, rules)
    hidden = replace(after.vitals, unfelt=unfelt_exhaustion if max_hp_now == max_hp_before else 0)
    world.amend(after, unfelt=tuple(sorted(new.union(before.unfelt))), vitals=hidden)


def as_felt(creature: Creature) -> Creature:
    """The creature as its player believes it to be."""
    if not (creature.unfelt or creature.vitals.unfelt):
        return creature

    def felt(conditions: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in conditions if name not in creature.unfelt)

    life = creature.vitals
    return replace(
        creature,
        vitals=replace(life, exhaustion=life.exhaustion - life.unfelt, unfelt=0),
        conditions=felt(creature.conditions),
        effects=tuple(replace(effect, conditions=felt(effect.conditions)) for effect in creature.effects),
        unfelt=(),
    )


def _feel(world: World, creature: Creature, names: Collection[str]) -> None:
    """Tell a player of the hidden conditions, or exhaustion, that are among these `names`."""
    shown = [name for name in creature.unfelt if name in names]
    world.amend(creature, unfelt=tuple(name for name in creature.unfelt if name not in names))
    if EXHAUSTION in names and creature.vitals.unfelt:
        shown.append(f"exhaustion {creature.vitals.exhaustion}")
        world.amend(creature, vitals=replace(creature.vitals, unfelt=0))
    if shown and not creature.vitals.dead:
        world.note(creature, Felt(" and ".join(shown)), RULE)


def settle(world: World, creature: Creature) -> None:
    """Tell a player what an open roll has given away, and forget a condition that has ended unnoticed."""
    if names := world.betrayed.pop(creature.id, ()):
        _feel(world, creature, names)
    if unfelt := world.creatures[creature.id].unfelt:
        world.amend(creature, unfelt=tuple(name for name in unfelt if name in creature.present_conditions))


def settle_pilot(world: World, ship: Ship) -> None:
    """In a battle a pilot's exhaustion shows at once, in the ship's Speed."""
    if ship.fighting and (pilot := helms.pilot_of(world, ship)) and pilot.vitals.unfelt:
        _feel(world, pilot, [EXHAUSTION])
