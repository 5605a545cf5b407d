"""A creature's traits and abilities, and a ship's figures and gear, under a story file's keys."""

from typing import Any

from voidsail.commands.ship.flags import FEATURES, FIGURES
from voidsail.commands.stories.outfit import ABILITY
from voidsail.commands.stories.parts import TRAITS
from voidsail.model.abilities import Ability
from voidsail.model.attacks import write_attacks, write_breath
from voidsail.model.ship import Ship
from voidsail.model.traits import ABILITIES, SKILLS, Traits, write_classes
from voidsail.model.values.rulebook import Rules
from voidsail.rules.ship import hull
from voidsail.scenes.writing import stated
from voidsail.text.durations import write_duration
from voidsail.text.names import key_as_words

_FIELDS = {"hp": "max_hp", "breath": "breathes", "food": "eats"}


def _values(traits: Traits) -> dict[str, Any]:
    """Every trait by its key. A proficiency has no key, and so is written as the bonus that it gives."""
    found = {key: getattr(traits, _FIELDS.get(key, field.attribute), None) for key, field in TRAITS.items()}
    saves = [name for name in ABILITIES if traits.stated(name) is not None or traits.ticks(name)]
    skills = [name for name in SKILLS if traits.stated(name) is not None or traits.ticks(name)]
    return found | {
        **dict.fromkeys(("construct", "con_save", "dex_save", "survival", "medicine")),  # under other keys
        "save": [f"{name}={traits.save(name) - traits.save_bonus:+}" for name in saves],
        "skill": [f"{name}={traits.bonus(name):+}" for name in skills],
        "classes": write_classes(traits.classes),
        "immune": [*traits.immune, *traits.condition_immune],
        "attack": write_attacks(traits.attacks),
        "breath_weapon": write_breath(traits.breath_weapon),
    }


def trait_keys(traits: Traits, base: Traits) -> dict[str, Any]:
    """The traits that differ from those of the `base`."""
    values, usual = _values(traits), _values(base)
    found = {
        key: "none" if value in ("", (), []) else list(value) if isinstance(value, tuple) else value
        for key, value in values.items()
        if value != usual[key] and value is not None
    }
    # A type decides these two, unless they are stated.
    return found | ({key: values[key] for key in ("breath", "food")} if "type" in found else {})


def ability_keys(ability: Ability) -> dict[str, Any]:
    plain = Ability("")
    found = {
        key: write_duration(value) if field.arg.kind == "duration" else value
        for key, field in ABILITY.items()
        if (value := getattr(ability, field.attribute)) != getattr(plain, field.attribute)
    }
    return found | stated(extra=" ".join(filter(None, (ability.extra, ability.extra_type))))


def gear_keys(ship: Ship, rules: Rules) -> tuple[dict[str, Any], list[str]]:
    """A ship's fittings, and its weapons if they are not its hull's; and those that the rules do not list."""
    fittings = [fitting.name for fitting in ship.fittings]
    weapons = [mounted.listed_as or mounted.name for mounted in ship.weapons]
    found = stated(fittings=[name for name in fittings if name in rules.fittings])
    if weapons != [mounted.name for mounted in hull.armament(ship.hull, rules)]:
        found["weapons"] = [name for name in weapons if name in rules.weapons]
    unlisted = [name for name in fittings if name not in rules.fittings]
    unlisted += [name for name in weapons if name not in rules.weapons]
    return found, [f"the {key_as_words(name)} of {ship.name}" for name in dict.fromkeys(unlisted)]


def figure_keys(ship: Ship) -> dict[str, Any]:
    """The figures in which a ship differs from its hull, and its features, such as a guide for the Flow."""
    features = stated(**{key: getattr(ship, field.attribute) for key, field in FEATURES.items()})
    return features | {
        key: ship.overrides[field.attribute]
        for key, field in FIGURES.items()
        if field.attribute in ship.overrides
    }
