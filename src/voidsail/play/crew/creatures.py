"""Creatures on the clock: their surroundings, and the hazard rules applied to them."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from voidsail.events.crew import EffectEnded, Woke
from voidsail.model.base import Quality
from voidsail.model.creature import Creature, Surroundings, Vitals
from voidsail.model.ship import Ship
from voidsail.play.ledger import wages
from voidsail.play.ship import helms
from voidsail.rules.creature import hazards, rest
from voidsail.rules.creature.moment import Moment
from voidsail.world import places
from voidsail.world.world import World


def conditions_of(world: World, creature: Creature) -> frozenset[str]:
    """The conditions that the rules act on: those it was given, its effects', and that of a pilot's seat."""
    given = frozenset(creature.present_conditions if creature.conditions or creature.effects else ())
    return given | {"restrained"} if helms.restrains(world, creature) else given


def surroundings(world: World, creature: Creature) -> Surroundings:
    around = _spot(world, creature)
    if creature.pc and (melee := world.state.melee) and creature.id in melee.sides:
        around = replace(around, melee=True)
    if conditions := conditions_of(world, creature):
        around = replace(around, conditions=conditions, unfelt=creature.unfelt)
    return replace(around, gravity=creature.gravity) if creature.gravity else around


def _spot(world: World, creature: Creature) -> Surroundings:
    """The air, cold, gravity and realm where a creature is: in space, adrift, on a world or by its ship."""
    ship = world.ship_of(creature)
    if creature.where == "space":
        return Surroundings(realm="sea" if creature.flight else "system")
    if creature.where == "ashore" and creature.offstage:
        # Someone who lives offstage has found shelter, even on an airless rock.
        return Surroundings()
    if creature.where == "adrift" and creature.drift:
        realm = places.realm(world, creature.drift.beyond)
        if realm == "sea":
            return Surroundings(realm=realm)
        cold = places.freezing(world, creature.drift.system, creature.drift.beyond)
        return Surroundings(air="none", cold=cold, gravity="none", realm=realm)
    if creature.fall or ship is None:
        body = world.atlas.bodies[creature.fall.body if creature.fall else creature.body or 0]
        system = world.atlas.system.get(body.id)
        cold = not body.breathable and places.freezing(world, system.id if system else None, False)
        realm, hot = places.realm(world, not system), places.scorching(world, body)
        return Surroundings("fresh" if body.breathable else "none", cold, body.gravity, realm, hot=hot)
    realm = places.realm(world, ship.beyond)
    gravity = "none" if creature.where == "overboard" and realm != "sea" else places.ship_gravity(world, ship)
    in_vacuum = creature.trapped and not places.open_air(world, ship)  # in a holed compartment
    air = "none" if in_vacuum else _air_aboard(world, ship, creature.cabin)
    melee, hot = ship.melee and creature.pc, places.lies_in_heat(world, ship)
    return Surroundings(air, ship.air.cold, gravity, realm, melee, ship.air.stalled_at, hot)


def _air_aboard(world: World, ship: Ship, cabin: str | None) -> Quality:
    """The air on deck (None) or in a cabin. If the ship's air is taken, a shut cabin keeps some a while."""
    air = ship.air
    if cabin in air.breached_cabins and not places.open_air(world, ship):
        return "none"
    if air.quality == "none" and air.taken and cabin and not ship.wrecked:
        lasts = any(shut.name == cabin and world.now < shut.airless_at for shut in air.cabins)
        return "fresh" if lasts else "deadly"
    return air.quality


def moment_of(world: World, creature: Creature, *also: int) -> Moment:
    roll = world.roller(creature, *also)
    return Moment(world.now, creature.present_traits, surroundings(world, creature), world.rules, roll, ())


def affect(world: World, creature: Creature, rule: Callable[[Vitals, Moment], Vitals]) -> Creature:
    """Apply a rule to a creature's vitals, then start or stop its hazards' timers to suit.

    Any harm to a pilot is kept in `world.blows`, so that the pilot can save to hold the helm.
    """
    creature = world.creatures[creature.id]
    moment = moment_of(world, creature)
    vitals = hazards.settle(rule(creature.vitals, moment), moment)
    hurt = bool(moment.harm) or (vitals.choked and not creature.vitals.choked)
    if moment.harm and (ship := world.ship_of(creature)) and ship.helm.pilot == creature.id:
        world.blows[creature.id] = (*world.blows.get(creature.id, ()), *moment.harm)
    if hurt or vitals != creature.vitals:
        creature = replace(creature, vitals=vitals, hurt_at=world.now if hurt else creature.hurt_at)
        world.put(creature)
    return creature


def hazards_due(creature: Creature) -> int | None:
    return hazards.due(creature.vitals)


def suffer_hazards(world: World, creature: Creature) -> None:
    affect(world, creature, hazards.tick)


def effects_due(creature: Creature) -> int | None:
    return min(effect.ends_at for effect in creature.effects) if creature.effects else None


def end_effects(world: World, creature: Creature) -> None:
    if ended := [effect for effect in creature.effects if effect.ends_at <= world.now]:
        world.amend(creature, effects=tuple(effect for effect in creature.effects if effect not in ended))
        for effect in ended:
            world.note(creature, EffectEnded(effect=effect.name))


def _out_by_condition(world: World, creature: Creature) -> Creature:
    """A creature is knocked out for as long as it has the condition `unconscious`."""
    vitals, out = creature.vitals, "unconscious" in creature.present_conditions
    if vitals.dead or vitals.knocked_out != (None if out else "condition"):
        return creature
    creature = replace(creature, vitals=replace(vitals, knocked_out="condition" if out else None))
    world.put(creature)
    if creature.vitals.conscious:
        world.note(creature, Woke())
    return creature


def settle(
    world: World,
    due: Callable[[Creature], int | None],
    steps: Sequence[Callable[[World, Creature], None]] = (),
) -> None:
    """Bring every changed creature into line with its surroundings, and note when it is next `due`."""
    for key in sorted(world.unsettled):
        for step in steps:
            step(world, world.creatures[key])
        creature = _out_by_condition(world, affect(world, world.creatures[key], lambda vitals, _: vitals))
        has_sea = world.rules.travel.sea is not None
        at_sea = has_sea and not creature.vitals.dead and _spot(world, creature).realm == "sea"
        if at_sea != (creature.sea_at is not None):
            ageless = seconds_in_sea(creature, world.now)  # nobody ages there
            world.put(creature := replace(creature, ageless=ageless, sea_at=world.now if at_sea else None))
        if creature.unattuned and not creature.vitals.exhaustion:  # the loser of a duel has recovered
            world.put(creature := replace(creature, unattuned=False))
        wages.settle(world, creature)
        live = not world.is_offstage(creature)
        time = due(creature) if live else None
        if time is None:
            world.timers.pop(key, None)
        else:
            world.timers[key] = time
        hungry = creature.missed_meals and not creature.vitals.dead
        if live and (hungry or rest.needs_rest(creature.vitals, creature.present_traits)):
            world.needy.add(key)  # the daily meal and rest look only at these
        else:
            world.needy.discard(key)
    world.unsettled.clear()


def seconds_in_sea(creature: Creature, now: int) -> int:
    """All the seconds that the creature has spent in the Astral Sea."""
    return creature.ageless + (0 if creature.sea_at is None else now - creature.sea_at)
