"""A creature as the game master sees it."""

from functools import lru_cache

from voidsail.model.creature import Creature
from voidsail.model.traits import ABILITIES, SKILLS, Traits
from voidsail.play.crew import creatures, projects
from voidsail.play.overboard import drifters
from voidsail.rules.combat import crews
from voidsail.rules.creature import overboard, vitals
from voidsail.rules.creature.abilities import abilities_of
from voidsail.rules.creature.moment import has_evasion
from voidsail.rules.ship import helm
from voidsail.text.durations import DAY
from voidsail.views.documents import only_fields_of
from voidsail.views.status.conditions import conditions, countdowns, exhaustion_effect, remedies
from voidsail.views.status.shapes import (
    AbilityStatus,
    AttackStatus,
    Condition,
    CreatureStatus,
    DeathSaves,
    EffectStatus,
    ProjectStatus,
)
from voidsail.world.world import World


@lru_cache(maxsize=256)
def _bonuses(traits: Traits) -> tuple[dict[str, int], dict[str, int]]:
    """The bonus to each save, and to each skill. These are kept, since most of a crew are alike."""
    saves = {ability: traits.save(ability) for ability in ABILITIES}
    return saves, {skill: traits.bonus(skill) for skill in SKILLS}


def with_exhaustion(world: World, creature: Creature, held: list[Condition]) -> list[Condition]:
    """The conditions that it has, after any exhaustion. Those that players are not yet told of say so."""
    health, details = creature.vitals, list(held)
    if health.exhaustion and not health.dead:
        effect = exhaustion_effect(health.exhaustion, world.rules.vitals.exhaustion)
        details.insert(0, Condition(f"exhaustion {health.exhaustion}", "vitals.exhaustion", effect))
    for condition in details:
        if condition.name in creature.unfelt or (condition.rule == "vitals.exhaustion" and health.unfelt):
            condition.effect += " (from a secret check; players are not yet told)"
    return details


def creature_status(world: World, creature: Creature) -> CreatureStatus:
    health, traits, rules = creature.vitals, creature.present_traits, world.rules
    ship, project = world.ship_of(creature), creature.project
    gravity = creatures.surroundings(world, creature).gravity
    held = conditions(world, creature, gravity)
    saves, skills = _bonuses(traits)
    return CreatureStatus(
        id=creature.id,
        name=creature.name,
        pc=creature.pc,
        hidden=creature.hidden,
        offstage=world.is_offstage(creature),
        ship=ship.name if ship else None,
        where=creature.where,
        place=world.atlas.bodies[creature.body].name if creature.body else None,
        cabin=creature.cabin,
        station=creature.station,
        state=health.state,
        hp=health.hp,
        max_hp=vitals.max_hp(health, traits, rules),
        temp_hp=health.temp_hp,
        exhaustion=health.exhaustion,
        death_saves=DeathSaves(successes=health.successes, failures=health.failures),
        conditions=[condition.name for condition in held],
        condition_details=with_exhaustion(world, creature, held),
        countdowns=countdowns(world, creature),
        feet_from_ship=overboard.distance(creature.drift, world.now) if creature.drift and ship else None,
        left_behind=drifters.cruised_since(world, creature) if creature.drift else 0,
        remedies=remedies(world, creature),
        effects=[EffectStatus(effect.name, effect.ends_at - world.now) for effect in creature.effects],
        gravity=gravity,
        missed_meals=creature.missed_meals,
        ageless_days=creatures.seconds_in_sea(creature, world.now) // DAY,
        size=traits.size,
        type=traits.type,
        ac=traits.ac,
        scores={short: getattr(traits, name) for short, name in ABILITIES.items()},
        saves=dict(saves),
        skills=dict(skills),
        initiative=crews.initiative(traits),
        swim=vitals.speed(health, traits.swim, rules),
        vulnerable=list(traits.vulnerable),
        attacks=[
            only_fields_of(AttackStatus, attack, count=attack.count or 1, in_multiattack=attack.count > 0)
            for attack in traits.attacks
        ],
        breath_weapon=traits.breath_weapon,
        abilities=[only_fields_of(AbilityStatus, ability) for ability in abilities_of(creature, rules)],
        evasion=has_evasion(traits, rules),
        favoured=creature.id in world.state.favoured,
        classes={part.name: part.level for part in traits.classes},
        caster_level=helm.caster_level(traits, rules.helm.rating),
        speed=vitals.speed(health, traits.speed, rules),
        fly=drifters.flying_speed(world, creature),
        breathes=traits.breathes,
        eats=traits.eats,
        resist=list(traits.resist),
        immune=list(traits.immune),
        condition_immune=list(traits.condition_immune),
        gear=list(traits.gear),
        quality=traits.quality,
        notes=creature.notes,
        duty=creature.duty.name if creature.duty else None,
        project=ProjectStatus(project.work, projects.seconds_left(project, world.now)) if project else None,
        role=creature.role,
        feeds=traits.feeds,
        wage=creature.pay.wage if creature.pay else creature.wage or 0,
        shares=creature.shares,
    )
