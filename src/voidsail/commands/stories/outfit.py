"""Reading a story's abilities, fittings and weapons."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from voidsail import limits
from voidsail.commands.abilities.edit import AddAbility
from voidsail.commands.request import Field, fields, read_value
from voidsail.model.abilities import Ability, with_ability
from voidsail.model.attacks import parse_damage
from voidsail.model.ship import Mounted, Ship
from voidsail.play.ledger import quotes
from voidsail.rules.ship import hull
from voidsail.rulesets.tables import Keys, listed, prefix_refusals, text, words
from voidsail.text.names import choose
from voidsail.world.world import World

ABILITY = {field.name: field for field in fields(AddAbility) if field.name != "who"}


def flag_values(keys: Keys, flags: Iterable[Field]) -> dict[str, Any]:
    """The keys that are also a command's flags, each read as that flag is."""
    found = {}
    for field in (field for field in flags if field.name in keys.values):
        with prefix_refusals(field.name):
            given = keys.values[field.name]
            read = tuple(read_value(field, item) for item in (listed(given) if field.many else [given]))
            found[field.attribute] = read if field.many else read[0]
    return found


def _ability(table: object) -> Ability:
    keys = Keys(table, (*ABILITY, "extra"))
    keys.need("name", words)
    given = flag_values(keys, ABILITY.values())
    extra, kind = keys.get("extra", lambda dice: parse_damage(text(dice)), ("", ""))
    return replace(AddAbility(who="", **given).ability(), extra=extra or None, extra_type=kind or None)


def read_abilities(keys: Keys) -> tuple[Ability, ...]:
    found: tuple[Ability, ...] = ()
    for number, table in enumerate(listed(keys.values.get("abilities", [])), 1):
        with prefix_refusals(f"abilities: number {number}"):
            found = with_ability(found, _ability(table))
    return found


def outfitted(world: World, ship: Ship, keys: Keys) -> Ship:
    """The ship with the table's `fittings`, and with its `weapons` if it lists any."""
    rules = world.rules
    with prefix_refusals("fittings"):
        for name in listed(keys.values.get("fittings", [])):
            fitting, _ = quotes.fitting_from_list(world, ship, choose(text(name), rules.fittings, "fitting"))
            ship = hull.fitted(ship, fitting, rules)
    if "weapons" not in keys.values:
        return ship
    with prefix_refusals("weapons"):
        limits.within(len(given := listed(keys.values["weapons"])), 0, limits.SHIP_WEAPONS, "their number")
        names = [choose(text(name), rules.weapons, "weapon") for name in given]
    return replace(ship, weapons=tuple(Mounted(name, rules.weapons[name]) for name in names))
