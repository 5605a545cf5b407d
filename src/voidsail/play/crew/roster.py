"""Signing creatures on, changing them, and letting them go."""

from itertools import count, islice

from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.crew import Joined
from voidsail.events.warnings import WarnClass, WarnCrowded
from voidsail.model.base import FieldOf
from voidsail.model.creature import Creature, Life, Vitals
from voidsail.model.ship import Ship
from voidsail.model.traits import Traits
from voidsail.play.crew import creatures
from voidsail.play.ledger import wages
from voidsail.play.overboard import drifters
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import Moment
from voidsail.rules.ship import air, helm
from voidsail.text.message import message
from voidsail.text.names import clean_name, fold, slug
from voidsail.world.world import World


def newcomer(ship: Ship | None, traits: Traits) -> Creature:
    """An unhurt creature with no id or name yet: aboard the ship or, with no ship, offstage."""
    creature = Creature(0, "", traits, Vitals(traits.max_hp))
    return replace(creature, ship=ship.id) if ship else replace(creature, where="space", offstage=True)


def enlist(
    world: World, ship: Ship | None, name: str, traits: Traits, **fields: FieldOf[Creature]
) -> Creature:
    return enlist_as(world, name, replace(newcomer(ship, traits), **fields))


def enlist_as(world: World, name: str, recruit: Creature) -> Creature:
    """Add a newcomer. The caller has checked the name, and checks the ship's room once all are added."""
    creature = replace(recruit, id=world.new_id(), name=name)
    world.put(creature)
    check_spelling(world, creature)
    return creature


def numbered_names(world: World, name: str, number: int) -> list[str]:
    """Names for more of a group, passing over the numbers that are taken."""
    taken = {fold(creature.name) for creature in world.creatures.values()}
    names = (f"{name} {index}" for index in count(1))
    return list(islice((numbered for numbered in names if fold(numbered) not in taken), number))


def check_spelling(world: World, creature: Creature) -> None:
    for typed, meant in helm.misspelt_classes(creature.traits, world.rules.helm.rating).items():
        world.note(creature, WarnClass(typed=typed, meant=meant), "helm.rating")


def note_joined(
    world: World, ship: Ship, name: str, added: list[Creature], attention: Attention = Attention.PLAIN
) -> None:
    """One line for a creature, or for a whole group under its `name`."""
    subject = added[0] if len(added) == 1 else replace(added[0], name=name)
    roll = world.roller(subject, ship.id, *(creature.id for creature in added[1:]))
    roll.note(Joined(other=ship.name, count=len(added)), "", attention)


def check_headcount(world: World, more: int = 0) -> None:
    limits.within(len(world.creatures) + more, 0, limits.CREATURES, "the number of creatures in a campaign")


def check_room(world: World, ship: Ship) -> None:
    check_headcount(world)
    air.require_room(ship.hull, world.muster(ship).air_use.breathers, world.rules.air.supply, ship.name)


def check_newcomers(world: World, ship: Ship) -> None:
    """Refuse more than the ship can hold, and warn of more than it was built for."""
    check_room(world, ship)
    if (crew := world.muster(ship).living) > ship.hull.max_crew:
        world.note(ship, WarnCrowded(crew=crew, most=ship.hull.max_crew), "air.supply")


def with_traits(world: World, creature: Creature, traits: Traits) -> Creature:
    """The creature with new traits. It keeps its wounds, and a new maximum never drops or revives it."""
    life, after = creature.vitals, replace(creature, traits=traits)
    if traits.classes != creature.traits.classes:
        check_spelling(world, after)
    old_most = vitals.max_hp(life, creature.present_traits, world.rules)
    gain = vitals.max_hp(life, after.present_traits, world.rules) - old_most
    return replace(after, vitals=replace(life, hp=max(1, life.hp + gain)) if life.hp else life)


def cabin_name(text: str | None) -> str | None:
    """A cabin's name as it is stored, or None for on deck."""
    return None if text is None or slug(text) in ("", "none", "deck", "on-deck") else fold(clean_name(text))


def overrule(world: World, creature: Creature, hp: int | None, level: int | None, state: Life | None) -> None:
    """Set hit points, exhaustion `level` or state by the game master's word. None means not given."""
    if level is not None:
        limits.within(level, 0, world.rules.vitals.exhaustion.death, "exhaustion")
        if level and vitals.immune_to_exhaustion(creature.present_traits):
            raise Refusal(message("{} is immune to exhaustion; lift that with --immune first", creature.name))
    if state and hp is not None and (hp > 0) != (state in ("conscious", "unconscious")):
        raise Refusal(f"a creature cannot be {state} with {hp} hit points; give just one of them")
    if creature.vitals.dead and hp and not state:
        raise Refusal(message("{} is dead; `crew revive` brings them back", creature.name))

    if state == "conscious" and "unconscious" in creature.present_conditions:
        effects = tuple(effect for effect in creature.effects if "unconscious" not in effect.conditions)
        conditions = tuple(name for name in creature.conditions if name != "unconscious")
        world.put(replace(creature, effects=effects, conditions=conditions))

    def overruled(life: Vitals, moment: Moment) -> Vitals:
        """The vitals as ordered. A given `level` replaces any secret (`unfelt`) exhaustion too."""
        if life.dead and state not in (None, "dead"):
            life = vitals.revived(life, moment)
        life = life if level is None else vitals.with_exhaustion(replace(life, unfelt=0), level)
        if life.dead:
            return life
        if state == "dead" or life.exhaustion >= moment.rules.vitals.exhaustion.death:
            return vitals.die(life, moment, "vitals.dying" if state else "vitals.exhaustion")
        if hp is not None:
            most = vitals.max_hp(life, moment.traits, moment.rules)
            limits.within(hp, 0, most, f"the hit points of {creature.name}")
        if hp is None and state is None:
            return life
        points = hp if hp is not None else max(1, life.hp) if state in ("conscious", "unconscious") else 0
        knocked_out = life.knocked_out if state is None else "overruled" if state == "unconscious" else None
        life = replace(
            life, hp=points, stable=state == "stable", successes=0, failures=0, knocked_out=knocked_out
        )
        # A creature that still has no air starts again with a full breath.
        fresh = bool(points or life.stable) and (life.choked or life.suspended)
        return replace(life, choked=False, suspended=False, airless=False) if fresh else life

    creatures.affect(world, creature, overruled)


def dismiss(world: World, creature: Creature) -> None:
    wages.pay_off(world, world.creatures[creature.id])
    world.remove(creature)
    if creature.drift:
        drifters.update_wait(world, creature.ship)
