"""The abilities that a creature has, whether stored or worked out, and how far they reach on the map."""

from voidsail.model.abilities import Ability
from voidsail.model.creature import Creature
from voidsail.model.traits import Attack, Breath
from voidsail.model.values.rulebook import Rules
from voidsail.text.names import fold

USUAL_ATTACK = "Usual attack"


def usual_attack(creature: Creature, rules: Rules) -> Ability | None:
    """The estimate for a creature with class levels, until it has a ranged at-will ability of its own."""
    traits, rule = creature.present_traits, rules.ability.usual
    ranged = rules.ability.reach.across_feet
    at_will = (own for own in creature.abilities if own.at_will and own.damage)
    if not traits.classes or any(own.reach >= ranged for own in at_will):
        return None
    tier = sum(traits.level >= level for level in rule.levels)
    return Ability(
        USUAL_ATTACK,
        rule.reach,
        attack=traits.proficiency_bonus + rule.bonus,
        damage=rule.damage[min(tier, len(rule.damage) - 1)],
        at_will=True,
        estimated=True,
    )


def from_attack(attack: Attack) -> Ability:
    return Ability(
        attack.name,
        attack=attack.bonus,
        damage=attack.damage,
        type=attack.type or None,
        extra=attack.extra or None,
        extra_type=attack.extra_type or None,
        at_will=True,
    )


def from_breath(breath: Breath, rules: Rules) -> Ability:
    maul = rules.combat.maul
    return Ability(
        breath.name,
        maul.breath_hexes * rules.ability.reach.hex_feet,
        maul.breath_creatures,
        save=breath.save,
        dc=breath.dc,
        half=True,
        damage=breath.damage,
        type=breath.type or None,
    )


def as_attack(ability: Ability) -> Attack:
    """The attack roll and the damage of an ability, as a stat block would give them."""
    return Attack(
        ability.name,
        ability.attack or 0,
        ability.damage or "",
        ability.type or "",
        extra=ability.extra or "",
        extra_type=ability.extra_type or "",
    )


def abilities_of(creature: Creature, rules: Rules) -> list[Ability]:
    """The stored abilities, then the attacks, the breath and the usual attack. The first of a name wins."""
    traits = creature.present_traits
    breath = traits.breath_weapon and from_breath(traits.breath_weapon, rules)
    attacks, by_name = map(from_attack, traits.attacks), dict[str, Ability]()
    for ability in (*creature.abilities, *attacks, breath, usual_attack(creature, rules)):
        if ability:
            by_name.setdefault(fold(ability.name), ability)
    return list(by_name.values())


def hexes_reached(feet: int, rules: Rules) -> int:
    """A reach on the map. 0 is only a grappled ship or an adjacent monster."""
    rule = rules.ability.reach
    return max(1, feet // rule.hex_feet) if feet >= rule.across_feet else 0


def harms(ability: Ability, rules: Rules) -> bool:
    return bool(ability.damage) or ability.condition not in (None, *rules.ability.consent.harmless)
